"""How a game is hosted, whatever its rules."""

import re
from datetime import timedelta
from difflib import get_close_matches
from typing import Literal
from zoneinfo import available_timezones

from pydantic import BaseModel, ConfigDict

from moderator.hosting.attendance_options import AttendanceOptions
from moderator.hosting.seat_options import SeatOptions
from moderator.hosting.vote_options import VoteOptions

_UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1}
_LONGEST = timedelta(days=365)


class Options(BaseModel):
    model_config = ConfigDict(frozen=True)

    language: str = "en"
    zone: str = "UTC"
    turn_length: timedelta = timedelta(hours=48)
    night_length: timedelta | None = None  # where nights are not as long as days
    maps: Literal["image", "text"] = "image"
    outage: timedelta = timedelta(minutes=30)  # how long a forum must be down to move a deadline
    letters: Literal["approve", "auto"] = "approve"
    votes: VoteOptions = VoteOptions()
    seats: SeatOptions = SeatOptions()
    attendance: AttendanceOptions = AttendanceOptions()


def duration(text: str) -> timedelta:
    """Read "48h", "1d 12h" or "90 minutes"."""
    part = r"\s*(\d{1,9})\s*(d(?:ays?)?|h(?:ours?)?|m(?:in(?:utes?)?)?|s(?:ec(?:onds?)?)?)\s*"
    if not re.fullmatch(f"(?:{part})+", text.lower()):
        raise ValueError(f"{text!r} is not a length of time; write it like 48h, 1d12h or 30m")
    seconds = sum(int(number) * _UNITS[unit[0]] for number, unit in re.findall(part, text.lower()))
    if not 0 < seconds <= _LONGEST.total_seconds():
        raise ValueError(f"{text!r} must be between a second and a year")
    return timedelta(seconds=seconds)


def zone(text: str) -> str:
    """Read "Europe/Moscow", in any case."""
    known = {name.casefold(): name for name in available_timezones()}
    wanted = text.strip().casefold()
    if wanted in known:
        return known[wanted]
    alike = [name for name in sorted(known) if name.endswith(f"/{wanted}")]
    example = next(iter(alike or get_close_matches(wanted, known, n=1)), "europe/moscow")
    raise ValueError(f"there is no time zone {text!r}; write it like {known[example]}")
