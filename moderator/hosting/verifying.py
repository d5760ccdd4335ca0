"""Replays an archive, and checks it against what its thread shows."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from moderator import games
from moderator.engine.events import Json
from moderator.engine.orders import Order
from moderator.engine.ruleset import Outcome, Ruleset
from moderator.hosting import seals
from moderator.hosting.errors import BadSetting


class _Heading(BaseModel, extra="allow", strict=True):
    name: str
    rules: str
    settings: Json
    thread: str
    bot: str
    players: list[Json]


class _Turn(BaseModel, extra="allow", strict=True):
    scene: str
    number: int
    rules_version: str
    orders: list[Json]
    rolls: list[Any]
    events: list[Json]
    state: Json
    seal: str


class Archive(BaseModel, strict=True):
    format: Literal[1]
    dice_key: str
    game: _Heading
    turns: list[_Turn] = Field(min_length=1)


def parse(text: bytes, source: str) -> Archive:
    try:
        return Archive.model_validate(json.loads(text))
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"])) or "the top level"
        problem = f"{key}: {first['msg']}"
    except ValueError as error:
        problem = f"not JSON ({error})"
    raise BadSetting(f"{source}: {problem}; give the archive.json that `mod game export` writes")


def replay(archive: Archive) -> Iterator[str]:
    """Yields each way in which the archive contradicts itself or the rules."""
    previous: str | Json = archive.game.model_dump()
    for turn in archive.turns:
        if seals.seal(archive.dice_key, previous, turn.model_dump(exclude={"seal"})) != turn.seal:
            yield f"turn {turn.number}: the seal does not fit the key and the record"
        previous = turn.seal
    ruleset = games.load(archive.game.rules, archive.game.settings)
    state: Json | None = None
    for number, turn in enumerate(archive.turns):
        if turn.number != number:
            yield f"turn {number} is missing"
            return
        if problem := _replay_turn(archive, ruleset, state, turn):
            if turn.rules_version != ruleset.version:
                problem += f" (played under rules {turn.rules_version}, not {ruleset.version})"
            yield f"turn {number}: {problem}"
            return
        state = turn.state
    if ruleset.victory(ruleset.load(archive.turns[-1].state)) is None:
        yield "the archive ends before anyone has won"


def against_thread(archive: Archive, texts: Sequence[str]) -> Iterator[str]:
    """`texts` are the bot's own posts, in order. Earlier and later games may share the thread."""
    commitment = seals.commitment(archive.dice_key)
    start = next((n for n, text in enumerate(texts) if commitment in text), None)
    if start is None:
        yield "the bot's posts show no commitment to this key"
        return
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


def _replay_turn(archive: Archive, ruleset: Ruleset[Any], state: Json | None, turn: _Turn) -> str:
    dice = seals.dice(archive.dice_key, archive.game.players, turn.scene, turn.number)
    outcome: Outcome[Any]
    try:
        if state is None:
            outcome = ruleset.set_up([player["seat"] for player in archive.game.players], dice)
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
