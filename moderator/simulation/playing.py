"""One game between random players. Its seed decides the deal, the dice and every choice."""

import hashlib
import json
import traceback
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from moderator import games
from moderator.engine.dice import Dice
from moderator.engine.events import Json
from moderator.engine.orders import Order
from moderator.engine.ruleset import Outcome, Ruleset

_SCENE = "main"


@dataclass(frozen=True)
class Setup:
    """What to play, in a form that can be sent to another process."""

    rules: str
    players: int
    settings: Json = field(default_factory=dict)

    @property
    def ruleset(self) -> Ruleset[Any]:
        return _ruleset(self.rules, json.dumps(self.settings))


@dataclass(frozen=True)
class Turn:
    number: int  # 0 is the deal
    before: Any
    orders: list[Order]
    outcome: Outcome[Any]


@dataclass(frozen=True)
class Result:
    winner: str | None
    turns: int
    sides: dict[str, int]  # the seats of each, as dealt


@dataclass(frozen=True)
class Crash:
    seed: int
    turn: int
    error: str
    traceback: str

    @classmethod
    def of(cls, error: Exception, seed: int, turn: int) -> "Crash":
        whole = "".join(traceback.format_exception(error))
        return cls(seed, turn, f"{type(error).__name__}: {error}", whole)


def seeds(first: int, count: int) -> Iterator[int]:
    """Any game can be repeated as a run of one, and runs with neighbouring seeds share no games."""
    for number in range(count):
        digest = hashlib.sha256(f"{first} {number}".encode()).digest()
        yield int.from_bytes(digest[:6]) if number else first


def dice_for(seed: int, turn: int) -> Dice:
    return Dice(str(seed).encode(), _SCENE, turn)


def turns(ruleset: Ruleset[Any], players: int, seed: int) -> Iterator[Turn]:
    seats = [str(number) for number in range(1, players + 1)]
    turn = Turn(0, None, [], ruleset.set_up(seats, dice_for(seed, 0)))
    yield turn
    while not ruleset.victory(state := turn.outcome.state):
        number = turn.number + 1
        whims = Dice(f"players {seed}".encode(), _SCENE, number)
        orders = [order for seat in seats for order in ruleset.improvise(state, seat, whims)]
        turn = Turn(number, state, orders, ruleset.resolve(state, orders, dice_for(seed, number)))
        yield turn


def play(setup: Setup, seed: int) -> Result | Crash:
    ruleset = setup.ruleset
    played: list[Turn] = []
    try:
        for turn in turns(ruleset, setup.players, seed):
            played.append(turn)
    except Exception as error:
        return Crash.of(error, seed, len(played))
    victory = ruleset.victory(played[-1].outcome.state)
    assert victory
    dealt = ruleset.standings(played[0].outcome.state).values()
    return Result(victory.side, played[-1].number, Counter(one.secrets["side"] for one in dealt))


@lru_cache(maxsize=8)
def _ruleset(name: str, settings: str) -> Ruleset[Any]:
    given = json.loads(settings)
    ruleset = games.load(name, given)
    finite = {key: value for key, value in ruleset.finite_settings.items() if not given.get(key)}
    return games.load(name, given | finite) if finite else ruleset
