"""How a game is hosted, whatever its rules. Each field is also a flag and a key: see `dials`."""

from datetime import timedelta
from typing import Annotated, Literal

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field

from moderator.hosting.clock.schedules import Lasting, Schedule
from moderator.hosting.clock.time_words import duration, zone
from moderator.hosting.options.attendance_options import AttendanceOptions
from moderator.hosting.options.seat_options import SeatOptions
from moderator.hosting.options.vote_options import VoteOptions

__all__ = ["Options", "duration", "zone"]

# Games that were stored before there were schedules hold a bare length.
_OR_LENGTH = BeforeValidator(
    lambda given: {"length": given} if isinstance(given, str | timedelta) else given
)


class Options(BaseModel):
    model_config = ConfigDict(frozen=True)

    language: str = Field("en", description="Of all that players read.")
    zone: str = Field("UTC", description="The time zone of deadlines, such as Europe/Moscow.")
    deadline: Annotated[Schedule, _OR_LENGTH] = Field(
        Lasting(length=timedelta(hours=48)),
        validation_alias=AliasChoices("deadline", "turn_length"),
        description='When turns end: 24h, "daily 21:00 Europe/Moscow", "every 2 days at 9pm" or '
        '"Mon, Thu 20:00". You may add "skip weekends".',
    )
    night_deadline: Annotated[Schedule | None, _OR_LENGTH] = Field(
        None,
        validation_alias=AliasChoices("night_deadline", "night_length"),
        description="The same for nights, if they differ from days.",
    )
    scene_deadline: dict[str, Schedule] = Field(
        {},
        description='The same for each kind of scene, in a game that has them: "guild: daily '
        '21:00; raid: 12h".',
    )
    approval: timedelta | None = Field(
        None, description="A turn that has ended waits this long for a host's approval."
    )
    maps: Literal["image", "text"] = Field(
        "image", description="With text, maps are drawn in letters, for a forum without images."
    )
    outage: timedelta = Field(
        timedelta(minutes=30),
        description="Extend a deadline if the forum is down this long before it.",
    )
    letters: Literal["approve", "auto"] = Field(
        "approve", description="With auto, a letter that passes the screen needs no approval."
    )
    votes: VoteOptions = VoteOptions()
    seats: SeatOptions = SeatOptions()
    attendance: AttendanceOptions = AttendanceOptions()

    def schedule(self, kind: str) -> Schedule:
        """For a "day", a "night" or a "round", with its zone filled in."""
        return self._in_zone((kind == "night" and self.night_deadline) or self.deadline)

    def scene_schedule(self, kind: str, hours: int | None) -> Schedule:
        """`hours` are what the rules give that kind of scene."""
        usual = Lasting(length=timedelta(hours=hours)) if hours else self.deadline
        return self._in_zone(self.scene_deadline.get(kind, usual))

    def _in_zone(self, chosen: Schedule) -> Schedule:
        return chosen.model_copy(update={"zone": chosen.zone or self.zone})

    @property
    def turn_length(self) -> timedelta:
        """Hosts' own templates may print this and `night_length`."""
        return self.deadline.length

    @property
    def night_length(self) -> timedelta | None:
        return self.night_deadline.length if self.night_deadline else None
