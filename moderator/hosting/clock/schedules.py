"""When turns end, as hosts say it: "48h", "daily 21:00 Europe/Moscow", "Mon, Thu 20:00"."""

import calendar
import re
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import count, islice
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict

from moderator.hosting.clock import time_words
from moderator.hosting.clock.time_words import DAY, BadTime, on_the_clock
from moderator.press.times import zone_title

_LEAST_SHARE = 0.45  # under half, so that 12 hours are still enough when the clocks go forward
_SKIP = re.compile(
    r"\b(?:(?:skip|skips|skipping|except|excluding|no|not|without)[ -](?:on |the )?week-?ends?"
    r"|weekdays?(?: only)?|кроме выходных|по будням)\b"
)
_FILLERS = re.compile(r"[,;&()]|\b(?:at|on|every|each|once|and|во?|по|и|раз|кажд\w+)\b")
_EVERY = {"": 1, "daily": 1, "nightly": 1, "night": 1, "ежедневно": 1, "other day": 2}
_EXAMPLES = 'write it like 48h, "daily 21:00 Europe/Moscow" or "Mon, Thu 20:00"'


class _Schedule(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    zone: str | None = None  # None is the game's
    skips_weekends: bool = False

    def add(self, start: datetime, length: timedelta) -> datetime:
        """The clock stands still in a weekend that is skipped."""
        if not self.skips_weekends:
            return start + length
        weeks = self._working_weeks(start)
        begin, end = next(weeks)
        while length > end - begin:
            length -= end - begin
            begin, end = next(weeks)
        return begin + length

    def between(self, start: datetime, stop: datetime) -> timedelta:
        """The reverse of `add`."""
        if not self.skips_weekends:
            return stop - start
        total = timedelta()
        for begin, end in self._working_weeks(start):
            if begin >= stop:
                break
            total += min(end, stop) - begin
        return total

    def postponed(self, deadline: datetime, stopped: datetime, restarted: datetime) -> datetime:
        """The deadline, once the clock has stood still between those two moments."""
        left = self.between(stopped, deadline)
        if self.add(stopped, left) != deadline:  # a host has put it in a weekend
            return deadline + (restarted - stopped)
        return self.add(restarted, left)

    @property
    def _place(self) -> ZoneInfo:
        return ZoneInfo(self.zone or "UTC")

    def _working_weeks(self, start: datetime) -> Iterator[tuple[datetime, datetime]]:
        today = start.astimezone(self._place).date()
        for week in count():
            monday = today + (7 * week - today.weekday()) * DAY
            begin, end = (on_the_clock(monday, days * DAY, self._place) for days in (0, 5))
            if end > start:
                yield max(begin, start), end

    def _spelled(self, words: str) -> str:
        zone = f" {zone_title(self.zone)}" if self.zone else ""
        return words + zone + ", skip weekends" * self.skips_weekends


class Lasting(_Schedule):
    """Each turn is as long as the last."""

    length: timedelta

    def after(self, start: datetime, before: _Schedule) -> datetime:
        return self.add(start, self.length)

    def __str__(self) -> str:
        return self._spelled(time_words.brief(self.length))


class Fixed(_Schedule):
    """Turns end at one hour: every so many days, or on certain days of the week."""

    hour: timedelta  # since the day began
    every: int = 1
    weekdays: tuple[int, ...] = ()  # in order; Monday is 0

    @property
    def length(self) -> timedelta:
        """Of the shortest turn that runs from one such hour to another."""
        if not (days := self.weekdays):
            return self.every * DAY
        return min(b - a for a, b in zip(days, [*days[1:], days[0] + 7], strict=True)) * DAY

    @property
    def time(self) -> str:
        return "{:02}:{:02}".format(*divmod(self.hour // timedelta(minutes=1), 60))

    def after(self, start: datetime, before: _Schedule) -> datetime:
        """An hour is passed over if it would leave the turn less than half of what is usual.

        That depends on the schedule of the turn `before`: from 21:00 to 23:00 is a whole night.
        """
        usual = self.length / self.every
        if isinstance(before, Fixed):
            usual_start = next(before._hours(start))
            usual = min(usual, next(self._hours(usual_start)) - usual_start)
        return next(islice(self._hours(start + usual * _LEAST_SHARE), self.every - 1, None))

    def _hours(self, since: datetime) -> Iterator[datetime]:
        yesterday = since.astimezone(self._place).date() - DAY
        days = filter(self._counts, (yesterday + number * DAY for number in count()))
        hours = (on_the_clock(day, self.hour, self._place) for day in days)
        return (hour for hour in hours if hour > since)

    def _counts(self, day: date) -> bool:
        return day.weekday() in (self.weekdays or range(5 if self.skips_weekends else 7))

    def __str__(self) -> str:
        days = ", ".join(calendar.day_abbr[day] for day in self.weekdays)
        every = "daily" if self.every == 1 else f"every {self.every} days at"
        return self._spelled(f"{days or every} {self.time}")


Schedule = Lasting | Fixed


def read(text: str) -> Schedule:
    words, skips = _SKIP.subn(" ", time_words.tidied(text))
    zone, words = time_words.take_zone(words)
    hour, words = time_words.take_hour(words)
    words = " ".join(_FILLERS.sub(" ", re.sub(r"(?<=\d),(?=\d)", ".", words)).split())
    length, weekdays = time_words.length_in(words), _weekdays(words)
    if hour is None and length:
        return Lasting(length=length, zone=zone, skips_weekends=bool(skips))
    if hour is None and (weekdays or (words and words in _EVERY)):
        raise BadTime(f'{text!r} needs an hour; write it like "{words} 21:00"')
    if hour is None and skips and not words:
        raise BadTime(f'{text!r} needs a length or an hour; write it like "48h, skip weekends"')
    if hour is None or not (length or weekdays or words in _EVERY):
        raise BadTime(f"cannot read {text!r} as a deadline; {_hint(words)}")
    if weekdays:
        if skips and weekdays[-1] >= calendar.SATURDAY:
            raise BadTime(f"{text!r} both names a day of the weekend and skips weekends")
        return Fixed(hour=hour, weekdays=weekdays, zone=zone, skips_weekends=bool(skips))
    if length and length % DAY:
        raise BadTime('an hour needs whole days; write it like "every 2 days at 21:00", or 36h')
    every = length.days if length else _EVERY[words]
    return Fixed(hour=hour, every=every, zone=zone, skips_weekends=bool(skips))


def _weekdays(words: str) -> tuple[int, ...]:
    """Empty unless all of the words are days, or spans such as "mon-fri"."""
    days: set[int] = set()
    for span in re.sub(r" ?(?:[-–]| to ) ?", "-", words.replace("/", " ")).split():
        ends = span.split("-", 1)
        first, last = time_words.weekday(ends[0]), time_words.weekday(ends[-1])
        if first is None or last is None:
            return ()
        days.update((first + step) % 7 for step in range((last - first) % 7 + 1))
    return tuple(sorted(days))


def _hint(words: str) -> str:
    zones = (time_words.zone_of_city(word) for word in words.split())
    zone = next(filter(None, zones), None)
    return f"write its zone as {zone}" if zone else _EXAMPLES
