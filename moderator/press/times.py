"""Lengths of time and moments, in words."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache

from babel import Locale
from babel.dates import format_datetime
from babel.units import format_unit

_MINUTE, _HOUR, _DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
_TIME_LEFT = re.compile(r"(\d{4}, \d\d:\d\d [\w:+-]+) \([^()\n]*\)")


@dataclass(frozen=True)
class Clock:
    """When a message is written."""

    now: datetime
    stopped: datetime | None = None  # the deadline that does not hold, since the game is paused


@lru_cache(maxsize=256)
def exactly(length: timedelta, locale: Locale) -> str:
    """Babel's own way would round a day and a half to two days."""
    parts = []
    for unit in ("day", "hour", "minute", "second"):
        count, length = divmod(length, timedelta(**{f"{unit}s": 1}))
        if count:
            parts.append(format_unit(count, f"duration-{unit}", locale=locale))
    return " ".join(parts) or format_unit(0, "duration-second", locale=locale)


def roughly(length: timedelta, locale: Locale) -> str:
    """In two units at most."""
    step = _HOUR if length >= _DAY else _MINUTE if length >= _MINUTE else timedelta(seconds=1)
    return exactly(max(round(length / step), 0) * step, locale)


def dated(local: datetime, locale: Locale) -> str:
    return f"{format_datetime(local, 'EEEE d MMMM y, HH:mm', locale=locale)} {zone_name(local)}"


def zone_name(local: datetime) -> str:
    """Many zones have no letters, and are called only "+03" or "+1030"."""
    name = str(local.tzname())
    if name[0] not in "+-":
        return name
    return f"UTC{int(name[:3]):+}" + (f":{name[3:]}" if name[3:] else "")


def zone_title(zone: str) -> str:
    """The signs in the names of fixed offsets are the wrong way round."""
    offset = re.fullmatch(r"Etc/GMT([+-]\d+)", zone)
    return f"UTC{-int(offset[1]):+}" if offset else zone


def timeless(text: str) -> str:
    """Without the time left after each moment: what a post says, whenever it is written."""
    return _TIME_LEFT.sub(r"\1", text)
