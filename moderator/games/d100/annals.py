"""What a game remembers of its time outside fights. It is stored, as `State.annals`."""

from pydantic import Field, StrictBool, StrictInt, ValidationError

from moderator.engine.datafiles import Model
from moderator.engine.events import Json, Seat
from moderator.games.d100.state import State


class Regard(Model):
    karma: StrictInt = Field(0, ge=-100, le=100)
    fame: StrictInt = Field(0, ge=-100, le=100)

    @property
    def adjusted(self) -> int:
        """Fame changes the size of Karma, and never its sign."""
        sign = (self.karma > 0) - (self.karma < 0)
        return sign * min(100, max(0, abs(self.karma) + self.fame))


class Record(Model):
    """Of one character."""

    points: StrictInt = 0  # for abilities, as rolled
    wants: dict[str, int] = Field(default={})  # the days for which each need has gone unmet
    ailing: dict[str, int] = Field(default={})  # the days until each sickness passes
    slept_on: StrictInt = 0  # temporary ability damage that a night has not healed
    settled: StrictBool = False  # part of that has become permanent
    eased: dict[str, int] = Field(default={})  # lost ability points that cost half to regain
    regards: dict[str, Regard] = Field(default={})  # by whoever holds them
    difficulties: dict[str, str] = Field(default={})  # by skill; "" is for any


class Annals(Model):
    day: StrictInt = 1
    timed: StrictInt = 0  # the last turn in which time passed
    slept: StrictInt = 0  # and the last in which the party slept
    held: StrictInt = 0  # the interlude goes on until this turn has closed
    in_town: StrictBool = False
    tried: dict[Seat, list[str]] = Field(default={})  # the open turn's checks
    mysteries: dict[str, int] = Field(default={})  # the chance to solve each
    records: dict[Seat, Record] = Field(default={})


def of(state: State) -> Annals:
    return Annals.model_validate(state.annals)


def write(state: State, **changes: object) -> None:
    state.annals = of(state).model_copy(update=changes).model_dump(exclude_defaults=True)


def record(state: State, seat: Seat) -> Record:
    return Record.model_validate(state.annals.get("records", {}).get(seat, {}))


def note(state: State, seat: Seat, **changes: object) -> None:
    write(state, records=of(state).records | {seat: record(state, seat).model_copy(update=changes)})


def check(written: Json) -> None:
    """Of a scenario's. Raises `ValueError`."""
    try:
        Annals.model_validate(written)
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None
