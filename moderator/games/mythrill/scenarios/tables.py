"""The tables of a position. Validation turns names into keys, and players into seats."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    NonNegativeInt,
    PositiveInt,
    StrictBool,
    ValidationInfo,
)

from moderator.engine.datafiles import Model, known, suggestion
from moderator.engine.effects import Percent
from moderator.engine.events import Json, Seat
from moderator.games.mythrill.book import Book
from moderator.games.mythrill.entries import Feature
from moderator.games.mythrill.state import Where
from moderator.reading.names import fold

SEALED, VACANT = "none", "vacant"


@dataclass(frozen=True)
class Naming:
    """The context of validation."""

    book: Book
    keys: Mapping[str, list[str]]  # by folded name
    seats: Mapping[str, Seat]  # by player
    role: str | None = None  # whose entries go first, among several of one name

    def key(self, name: str, sort: str) -> str:
        choices = self._choices(sort)
        if name in choices:
            return name
        found = [key for key in self.keys.get(fold(name), ()) if key in choices]
        found = [key for key in found if self.book.root.get(key) == self.role] or found
        if len(found) > 1:
            raise ValueError(f"{name!r} could be any of: {', '.join(found)}")
        if not found:
            hint = suggestion(name, dict.fromkeys(self.book.entries[key].name for key in choices))
            raise ValueError(f"there is no {sort} {name!r}; {hint}")
        return found[0]

    def _choices(self, sort: str) -> Collection[str]:
        features = (e for e in self.book.entries.values() if isinstance(e, Feature))
        if sort == "resource":
            return [feature.key for feature in features if feature.resource]
        if sort == "thing to gain":
            return [feature.key for feature in features if feature.must_be_gained]
        if sort == "role or team":
            return [*self.book.roles, *self.book.teams]
        whole: dict[str, Collection[str]] = {
            "entry": self.book.entries,
            "status": self.book.statuses,
        }
        return whole.get(sort) or self.book.of_kind(sort)


def _naming(info: ValidationInfo) -> Naming:
    assert isinstance(info.context, Naming)
    return info.context


def _named(sort: str) -> AfterValidator:
    return AfterValidator(lambda name, info: _naming(info).key(name, sort))


def _seat(name: str, info: ValidationInfo) -> Seat:
    return _naming(info).seats[known(name, _naming(info).seats, "player")]


def _host(name: str, info: ValidationInfo) -> str:
    return name if name in (SEALED, VACANT) else _naming(info).key(name, "team")


def _keyed(value: Any) -> Any:
    """A name alone will do for a table that has only its key."""
    return {"key": value} if isinstance(value, str) else value


Player = Annotated[str, AfterValidator(_seat)]
EntryName = Annotated[str, _named("entry")]
RoleName = Annotated[str, _named("role")]
TeamName = Annotated[str, _named("team")]
ByAction = dict[Annotated[str, _named("action")], NonNegativeInt]
Offer = tuple[Annotated[str, _named("event")], ...]


class StatusTable(Model):
    key: Annotated[str, _named("status")]
    wait: NonNegativeInt = 0
    turns: PositiveInt | None = None
    source: Player | None = None
    about: Player | None = None


class FormTable(Model):
    key: Annotated[str, _named("form")]
    turns: PositiveInt = 2
    hp: PositiveInt | None = None
    max_hp: PositiveInt | None = None


class BlowTable(Model):
    amount: NonNegativeInt
    type: Literal["b", "s", "m", "a", "none"] = "b"
    riders: tuple[EntryName, ...] = ()


class DelayedTable(Model):
    rule: EntryName
    effect: NonNegativeInt = 0
    origin: Literal["action", "passive", "status", "event"] = "action"
    source: Player | None = None
    named: tuple[Player, ...] = ()
    pierces: tuple[str, ...] = ()
    blow: BlowTable | None = None


class UnitTable(Model):
    role: RoleName
    seat: str | None = None
    team: TeamName | None = None
    hp: NonNegativeInt | None = None
    alive: StrictBool = True
    inside: StrictBool | None = None
    seen: Where | None = None
    named: StrictBool | None = None
    removed: StrictBool = False
    sneaked: StrictBool = False
    form: Annotated[FormTable, BeforeValidator(_keyed)] | None = None
    doubles: dict[Annotated[str, _named("double")], PositiveInt] = Field(default={})
    statuses: tuple[Annotated[StatusTable, BeforeValidator(_keyed)], ...] = ()
    delayed: tuple[DelayedTable, ...] = ()
    artifacts: tuple[Annotated[str, _named("artifact")], ...] = ()
    gained: tuple[Annotated[str, _named("thing to gain")], ...] | None = None
    lost: tuple[EntryName, ...] = ()
    charges: ByAction = Field(default={})
    spent: ByAction = Field(default={})
    gifts: ByAction = Field(default={})
    cooldowns: ByAction = Field(default={})
    resources: dict[Annotated[str, _named("resource")], NonNegativeInt] = Field(default={})
    odds: dict[str, Percent] = Field(default={})
    knows: dict[Player, EntryName] = Field(default={})
    met: dict[Player, EntryName] = Field(default={})
    overheard: NonNegativeInt = 0


class RebirthTable(Model):
    seat: Player
    turn: PositiveInt
    cycle: Literal[1, 11]
    rule: EntryName


class QuestionTable(Model):
    seat: Player
    kind: Literal["joining", "defection", "second_life"]
    about: Annotated[str, _named("role or team")] | None = None


class PetitionTable(Model):
    seat: Player
    team: TeamName
    leader: Player | None = None


class CheckTable(Model):
    turn: PositiveInt
    checker: Player
    seat: Player
    role: RoleName


class StartTable(Model):
    turn: PositiveInt = 1
    host: Annotated[str, AfterValidator(_host)] | None = None
    captured_on: NonNegativeInt | None = None
    arriving: StrictBool = False
    altar: StrictBool = False
    offer: Offer | None = None
    happened: tuple[EntryName, ...] = ()
    rebirths: tuple[RebirthTable, ...] = ()
    questions: tuple[QuestionTable, ...] = ()
    petitions: tuple[PetitionTable, ...] = ()
    checks: tuple[CheckTable, ...] = ()
    departed: tuple[Player, ...] = ()
    fallen: tuple[Player, ...] = ()
    asked: tuple[Player, ...] = ()
    retired: dict[Player, RoleName] = Field(default={})


class PositionTables(Model):
    start: Json = Field(default={})
    players: dict[str, Json] = Field(min_length=1)
    previous: dict[str, Json] = Field(default={})


class TurnKeys(Model):
    offer: Offer | None = None
