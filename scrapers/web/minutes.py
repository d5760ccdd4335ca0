"""Times as a board prints them for people: to the minute, in a zone that it does not name."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import cache

from babel import Locale, UnknownLocaleError

_TIME = re.compile(r"(\d{1,2}):(\d\d)(?::(\d\d))?(?:\s*([ap])\.?m\b\.?)?", re.IGNORECASE)
_YESTERDAY = re.compile(r"yesterday|вчера", re.IGNORECASE)
_ZONE_STEP = timedelta(minutes=15)
_FARTHEST_ZONE = timedelta(hours=14)


@dataclass(frozen=True)
class WallClock:
    """How one page prints times. It has today's offset: across a change of clocks, an hour errs."""

    now: datetime  # in the page's zone
    language: str = "en"
    day_first: bool = False  # in a date that is all figures, and ends in the year

    @classmethod
    def of(cls, printed: str, now: datetime, language: str = "en") -> WallClock | None:
        """Learnt from the way in which the page prints the present moment, `now`."""
        now = now.astimezone(UTC)
        for day_first in (False, True):
            if shown := cls(now, language, day_first).read(printed):
                offset = round((shown - now) / _ZONE_STEP) * _ZONE_STEP
                if abs(offset) <= _FARTHEST_ZONE:
                    return cls(now.astimezone(timezone(offset)), language, day_first)
        return None

    def read(self, text: str) -> datetime | None:
        """In UTC, and at the start of its minute unless seconds are shown."""
        if (clock := _TIME.search(text)) is None:
            return None
        hour, minute, second = (int(figure or 0) for figure in clock.groups()[:3])
        if clock[4]:
            hour = hour % 12 + 12 * (clock[4].lower() == "p")
        try:
            day = self._day(text[: clock.start()])
            moment = datetime.combine(day, time(hour, minute, second), self.now.tzinfo)
            return moment.astimezone(UTC)
        except (ValueError, OverflowError):
            return None

    def _day(self, text: str) -> date:
        figures = [int(figure) for figure in re.findall(r"\d+", text)]
        if not figures:  # "Today", in any language
            return self.now.date() - timedelta(days=bool(_YESTERDAY.search(text)))
        if len(figures) == 2:
            return date(max(figures), self._month(text), min(figures))
        first, second, third = figures
        if first > 31:
            return date(first, second, third)
        third += 2000 * (third < 100)
        return date(third, second, first) if self.day_first else date(third, first, second)

    def _month(self, text: str) -> int:
        months = _months(self.language)
        for word in reversed(re.findall(r"[^\W\d]+", text.casefold())):  # a weekday comes first
            if word in months:
                return months[word]
        raise ValueError(text)


@cache
def _months(language: str) -> dict[str, int]:
    """Each way to write a month, in the board's language and in English."""
    locales = [Locale("en")]
    with suppress(ValueError, UnknownLocaleError):
        locales.append(Locale.parse(re.split(r"[-_]", language)[0]))
    names = [
        (name.casefold().rstrip("."), number)
        for locale in locales
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for number, name in locale.months[context][width].items()
    ]
    return {name[:3]: number for name, number in names} | dict(names)
