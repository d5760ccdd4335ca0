"""Replays an archive, and checks it against what its thread shows."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from moderator import games
from moderator.engine.events import Json
from moderator.engine.orders import Order
from moderator.engine.ruleset import BadSetting, Outcome, Ruleset
from moderator.hosting import seals
from moderator.hosting.archive import FORMAT, version
from moderator.hosting.errors import Declined

_TIME = r"@(\d+\.\d+)$"
_WHAT_TO_GIVE = "give the archive.json that `mod game export` writes"


class _Player(BaseModel, extra="allow", strict=True):
    seat: str
    account: str
    name: str
    signup: str = Field(pattern=_TIME)

    @property
    def place(self) -> tuple[float, str]:
        return _time(self.signup), self.signup


class _Heading(BaseModel, extra="allow", strict=True):
    name: str
    rules: str
    settings: Json
    thread: str
    bot: str
    players: list[_Player]


class _Turn(BaseModel, extra="allow", strict=True):
    scene: Literal["main"]  # it goes into the dice, so it must not be free to choose
    number: int
    rules_version: str
    orders: list[Json]
    rolls: list[Any]
    events: list[Json]
    state: Json
    seal: str
    settings: Json | None = None  # if the host changed the rules in this turn


class Archive(BaseModel, strict=True):
    dice_key: str
    game: _Heading
    turns: list[_Turn] = Field(min_length=1)


@dataclass(frozen=True)
class Shown:
    """A post of the thread."""

    key: str
    author_id: str
    text: str


def parse(text: bytes, source: str) -> Archive:
    try:
        document = json.loads(text)
        json.dumps(document, ensure_ascii=False).encode()  # JSON lets half a character through
    except (ValueError, RecursionError) as error:
        raise BadSetting(f"{source}: not JSON ({error}); {_WHAT_TO_GIVE}") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise BadSetting(f"{source}: format: not {FORMAT}; {_WHAT_TO_GIVE}, or upgrade mod")
    try:
        return Archive.model_validate(document)
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        raise Declined(f"the archive does not check out:\n{key}: {first['msg']}") from None


def replay(archive: Archive) -> Iterator[str]:
    """Yields each way in which the archive contradicts itself or the rules."""
    previous: str | Json = archive.game.model_dump()
    for turn in archive.turns:
        record = turn.model_dump(exclude={"seal"}, exclude_unset=True)
        if seals.seal(archive.dice_key, previous, record) != turn.seal:
            yield f"turn {turn.number}: the seal does not fit the key and the record"
        previous = turn.seal
    entrants = sorted(archive.game.players, key=lambda player: player.place)
    in_order = [(str(number), player) for number, player in enumerate(entrants, start=1)]
    if [(player.seat, player) for player in archive.game.players] != in_order:
        yield "the seats are not in the order of the sign-ups"
    try:
        yield from _replay_turns(archive)
    except BadSetting as error:
        yield str(error)


def turns_called(archive: Archive) -> str:
    ruleset = games.load(archive.game.rules, archive.game.settings)
    return " and ".join(sorted({f"{ruleset.phase(number).kind}s" for number in (1, 2)}))


def changes_of_rules(archive: Archive) -> list[int]:
    """The turns from which the host changed the rules."""
    return [turn.number for turn in archive.turns if turn.settings is not None]


def _replay_turns(archive: Archive) -> Iterator[str]:
    ruleset = games.load(archive.game.rules, archive.game.settings)
    state: Json | None = None
    for number, turn in enumerate(archive.turns):
        if turn.number != number:
            yield f"turn {number} is missing"
            return
        if turn.settings is not None:
            ruleset = games.load(archive.game.rules, turn.settings)
        if problem := _replay_turn(archive, ruleset, state, turn):
            if turn.rules_version != version(ruleset):
                problem += f" (played under rules {turn.rules_version}, not {version(ruleset)})"
            yield f"turn {number}: {problem}"
            return
        state = turn.state
    if ruleset.victory(ruleset.load(archive.turns[-1].state)) is None:
        yield "the archive ends before anyone has won"


def against_thread(archive: Archive, posts: Sequence[Shown]) -> Iterator[str]:
    """Only the bot's own posts count. Earlier and later games may share the thread."""
    own = [post for post in posts if post.author_id == archive.game.bot]
    texts = [post.text for post in own]
    commitment = seals.commitment(archive.dice_key)
    start = next((n for n, text in enumerate(texts) if commitment in text), None)
    if start is None:
        yield "the bot's posts show no commitment to this key"
        return
    if all(player.place[0] < _time(own[start].key) for player in archive.game.players):
        yield "the key was announced after all the sign-ups, and could have been picked for them"
    posted: dict[int, set[str]] = {}
    for text in texts[start:]:
        if set(seals.COMMITMENT.findall(text)) - {commitment} and posted:
            break
        for found in seals.SEAL.finditer(text):
            posted.setdefault(int(found[1]), set()).add(found[0])
    for turn in archive.turns:
        shown = posted.pop(turn.number, None)
        if shown is None:
            yield f"turn {turn.number}: the thread shows no seal; is a page missing?"
        elif shown != {turn.seal}:
            yield f"turn {turn.number}: the thread shows another seal"
    for number in posted:
        yield f"turn {number} is in the thread but not in the archive"


def unconfirmed_signups(archive: Archive, posts: Sequence[Shown]) -> list[str]:
    """The players whose sign-up, which went into the dice, the thread does not show.

    That is no proof of cheating, since players can delete their posts.
    """
    shown = {(post.author_id, post.key) for post in posts}
    return [p.name for p in archive.game.players if (p.account, p.signup) not in shown]


def _replay_turn(archive: Archive, ruleset: Ruleset[Any], state: Json | None, turn: _Turn) -> str:
    players = [player.model_dump() for player in archive.game.players]
    dice = seals.dice(archive.dice_key, players, turn.scene, turn.number)
    outcome: Outcome[Any]
    try:
        if state is None:
            outcome = ruleset.set_up([player["seat"] for player in players], dice)
        else:
            orders = [Order(**order) for order in turn.orders]
            outcome = ruleset.resolve(ruleset.load(state), orders, dice)
    except Exception as error:  # an altered archive can hold anything
        return f"its orders cannot be played ({error!r})"
    found = {
        "rolls": dice.rolls,
        "events": [event.to_json() for event in outcome.events],
        "state": ruleset.dump(outcome.state),
    }
    differing = [key for key in found if json.loads(json.dumps(found[key])) != getattr(turn, key)]
    return f"the replay gives other {', '.join(differing)}" if differing else ""


def _time(key: str) -> float:
    """A post's key ends with its time."""
    found = re.search(_TIME, key)
    return float(found[1]) if found else math.inf
