"""What lets players check a game: a commitment to the dice key, and a seal on each turn."""

import hashlib
import hmac
import json
import re
from collections.abc import Sequence

from moderator.engine.dice import Dice
from moderator.engine.events import Json

COMMITMENT = re.compile(r"\bsha256-[0-9a-f]{64}\b")
SEAL = re.compile(r"\bseal-(\d+)-[0-9a-f]{32}\b")


def commitment(key: str) -> str:
    return f"sha256-{hashlib.sha256(key.encode()).hexdigest()}"


def dice(key: str, dealt_to: Sequence[Json], scene: str, turn: int, shuffles: int = 0) -> Dice:
    """The roster is mixed in, so that no key can be picked beforehand for its deal.

    Each turn gets a key of its own, which can be shown without giving away any other turn.
    """
    signups = [[player["account"], player["signup"]] for player in dealt_to]
    fresh = [shuffles] if shuffles else []
    return Dice(_digest(key, ["dice", signups, scene, turn, *fresh]), scene, turn)


def seal(key: str, previous: str | Json, record: Json) -> str:
    """Covers a turn and the seal before it; the first seal covers the archive's heading instead.

    It is keyed so that nobody can test guesses against it during the game.
    """
    return f"seal-{record['number']}-{_digest(key, ['seal', previous, record]).hex()[:32]}"


def _digest(key: str, value: object) -> bytes:
    canonical = json.dumps(json.loads(json.dumps(value)), sort_keys=True, separators=(",", ":"))
    return hmac.digest(key.encode(), canonical.encode(), "sha256")
