"""An archive as it is read back, and the line of descent of each of its turns."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, Field

from moderator import games
from moderator.engine.dice import Dice
from moderator.engine.events import Json
from moderator.engine.ruleset import Ruleset
from moderator.hosting.corrections.withdrawals import Withdrawal, luck
from moderator.hosting.record import seals

_TIME = r"@(\d+\.\d+)$"


def time_of(key: str) -> float:
    """A post's key ends with its time."""
    found = re.search(_TIME, key)
    return float(found[1]) if found else math.inf


class Entrant(BaseModel, extra="allow", strict=True):
    seat: str
    account: str
    name: str
    signup: str = Field(pattern=_TIME)

    @property
    def place(self) -> tuple[float, str]:
        return time_of(self.signup), self.signup

    @property
    def is_listed_by_host(self) -> bool:
        return self.signup.startswith("host@")


class Heading(BaseModel, extra="allow", strict=True):
    name: str
    rules: str
    settings: Json
    thread: str
    bot: str
    players: list[Entrant]
    arrangement: Json | None = None

    @property
    def as_sealed(self) -> Json:
        return self.model_dump(exclude_unset=True)


class Line(BaseModel, extra="allow", strict=True):
    """Of the journal."""

    kind: str


class Sealed(BaseModel, extra="allow", strict=True):
    number: int
    journal: list[Line]
    seal: str

    def fits(self, key: str, follows: str | Heading) -> bool:
        record = self.model_dump(exclude={"seal", "follows"}, exclude_unset=True)
        previous = follows if isinstance(follows, str) else follows.as_sealed
        return seals.seal(key, previous, record) == self.seal


class BegunTurn(Sealed):
    scene: Literal["main"]  # it goes into the dice, so it must not be free to choose
    rules_version: str
    orders: list[Json]
    settings: Json | None = None  # if the host changed the rules in this turn
    withdrawals: list[Withdrawal] = []


class ClosedTurn(BegunTurn):
    rolls: list[Any]
    events: list[Json]
    state: Json


class WithdrawnTurn(ClosedTurn):
    follows: str | Heading


class Holder(BaseModel, extra="allow", strict=True):
    name: str
    turn: int


class HeldSeat(BaseModel, extra="allow", strict=True):
    seat: str
    name: str
    replaced: list[Holder]


class Afterword(Sealed):
    threads: list[str] = Field(min_length=1)
    seats: list[HeldSeat]


class Archive(BaseModel, strict=True):
    format: int
    dice_key: str
    game: Heading
    turns: list[ClosedTurn] = Field(min_length=1)
    withdrawn: list[WithdrawnTurn] = []
    aborted: BegunTurn | None = None
    afterword: Afterword | None = None

    @property
    def threads(self) -> list[str]:
        return self.afterword.threads if self.afterword else [self.game.thread]

    @property
    def standing(self) -> list[BegunTurn]:
        return [*self.turns, *filter(None, [self.aborted])]

    @property
    def withdrawals(self) -> list[Withdrawal]:
        return [one for turn in self.standing for one in turn.withdrawals]


@dataclass(frozen=True)
class Play:
    """A closed turn, with all that it takes from those before it."""

    turn: ClosedTurn
    heading: Heading
    before: ClosedTurn | None  # None at a deal
    settings: Json
    withdrawals: list[Withdrawal]  # all that were made before it was sealed

    @property
    def is_withdrawn(self) -> bool:
        return isinstance(self.turn, WithdrawnTurn)

    @property
    def name(self) -> str:
        return f"{'withdrawn ' * self.is_withdrawn}turn {self.turn.number}"

    def ruleset(self) -> Ruleset[Any]:
        return games.load(self.heading.rules, self.settings)

    def dice(self, games_key: str) -> Dice:
        key, shuffles = luck(self.withdrawals, self.turn.number)
        players = [player.model_dump() for player in self.heading.players]
        return seals.dice(key or games_key, players, self.turn.scene, self.turn.number, shuffles)


def plays(archive: Archive) -> list[Play]:
    """In the order of sealing. A withdrawn turn that follows nothing here is left out."""
    standing = [_deal(archive.turns[0], archive.game)]
    for turn in archive.turns[1:]:
        standing.append(_next(standing[-1], turn))
    deals = [_deal(t, t.follows) for t in archive.withdrawn if isinstance(t.follows, Heading)]
    found = [*standing, *deals]
    found += _branches(found, [t for t in archive.withdrawn if isinstance(t.follows, str)])
    return sorted(found, key=lambda play: len(play.withdrawals))


def _branches(roots: list[Play], unplaced: list[WithdrawnTurn]) -> Iterator[Play]:
    placed = list(roots)
    for play in placed:
        for turn in [turn for turn in unplaced if turn.follows == play.turn.seal]:
            unplaced.remove(turn)
            placed.append(_next(play, turn))
            yield placed[-1]


def _deal(turn: ClosedTurn, heading: Heading) -> Play:
    return Play(turn, heading, None, turn.settings or heading.settings, turn.withdrawals)


def _next(last: Play, turn: ClosedTurn) -> Play:
    settings = last.settings if turn.settings is None else turn.settings
    return Play(turn, last.heading, last.turn, settings, [*last.withdrawals, *turn.withdrawals])
