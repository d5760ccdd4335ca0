"""Moments, as people say them and as hosts are shown them."""

import re
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from babel import Locale

from moderator.hosting.clock import time_words
from moderator.hosting.clock.time_words import DAY, YEAR, BadTime
from moderator.press import times

_LAST_MINUTE = DAY - timedelta(minutes=1)
_FURTHEST_UNDATED = 300 * DAY  # a date with no year that is further off is one just gone by
_FILLERS = re.compile(
    r"(?<!\S)(?:until|untill|till?|to|by|for|on|at|the|of|this|next|through|thru"
    r"|до|по|во?|на|к|г|года|следующ\w+)\.?(?!\S)"
)
_DAYS_AHEAD = {
    **dict.fromkeys(["today", "tonight", "сегодня"], 0),
    **dict.fromkeys(["tomorrow", "завтра"], 1),
    **dict.fromkeys(["day after tomorrow", "послезавтра"], 2),
}
_DATES = (
    r"(?P<year>\d{4})-(?P<month>\d\d?)-(?P<day>\d\d?)",
    r"(?P<day>\d\d?)\.(?P<month>\d\d)(?:\.(?P<year>\d{4}|\d\d))?",
    r"(?P<day>\d\d?)(?:st|nd|rd|th|-?го|-?е)? ?(?P<month>[^\W\d]{3,})\.?(?: (?P<year>\d{4}))?",
    r"(?P<month>[^\W\d]{3,})\.? (?P<day>\d\d?)(?:st|nd|rd|th)?(?: (?P<year>\d{4}))?",
)


def shown(moment: datetime, zone: str, now: datetime) -> str:
    """Such as "Friday 8 March at 21:00 MSK (1 day 4 hours left)"."""
    rest = f"{left(moment - now)} left" if moment > now else f"{left(now - moment)} ago"
    return f"{named(moment, zone, with_year=abs(moment - now) > YEAR / 2)} ({rest})"


def named(moment: datetime, zone: str, *, with_year: bool = False) -> str:
    local = moment.astimezone(ZoneInfo(zone))
    day = f"{local:%A} {local.day} {local:%B}" + f" {local.year}" * with_year
    return f"{day} at {local:%H:%M} {times.zone_name(local)}"


def stamp(moment: datetime) -> str:
    """For the journal."""
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def left(length: timedelta) -> str:
    return times.roughly(length, Locale("en"))


def read(text: str, now: datetime, zone: str, *, base: datetime | None = None) -> datetime:
    """A moment within the coming year: "24h", "Friday 21:00", "until 3 Jan", "завтра в 9 вечера".

    `base` is a moment that is being moved. A length is added to it, and a day takes its hour.
    Without one, a length runs from now, and a day lasts to its end.
    """
    own_zone, words = time_words.take_zone(time_words.tidied(text))
    place = ZoneInfo(own_zone or zone)
    own_name = re.escape(str(now.astimezone(place).tzname()).lower())
    words = re.sub(rf"(?<=\d)t(?=\d)| {own_name}$", " ", words)
    words = " ".join(_FILLERS.sub(" ", words).split())
    moment = _by_length(words, now, base or now, place) or _by_calendar(words, now, base, place)
    if moment is None:
        raise BadTime(
            f"cannot tell when {text.strip()!r} is; write it like 24h, tomorrow, Friday 21:00 "
            "or 3 Jan 9pm"
        )
    if moment <= now:
        raise BadTime(f"{text.strip()!r} is past: it comes to {shown(moment, place.key, now)}")
    if moment - now > YEAR:
        raise BadTime(f"{text.strip()!r} is more than a year away")
    return moment


def length(text: str, *, from_now: bool = False) -> timedelta | None:
    """Of "24h", "by 2 days" or "-6h". With `from_now`, of "in 2h" too."""
    is_from_now, found = _length(" ".join(_FILLERS.sub(" ", time_words.tidied(text)).split()))
    return found if from_now or not is_from_now else None


def _length(words: str) -> tuple[bool, timedelta | None]:
    parts = re.fullmatch(r"(in |через )?([+−-]?) ?(.*?)( more| from now)?", words)
    if not parts or (found := time_words.length_in(parts[3])) is None:
        return False, None
    return bool(parts[1]) or parts[4] == " from now", -found if parts[2] in ("-", "−") else found


def _by_length(words: str, now: datetime, base: datetime, zone: ZoneInfo) -> datetime | None:
    is_from_now, length = _length(words)
    if length is None:
        return None
    start = now if is_from_now else base
    if length % DAY or re.search(r"\d ?[hч]", words):
        return start + length
    # A day more is the same hour of the next day, even if the clocks change in between.
    day = start.astimezone(zone).date() + length
    return time_words.on_the_clock(day, time_words.hour_of(start, zone), zone)


def _by_calendar(
    words: str, now: datetime, base: datetime | None, zone: ZoneInfo
) -> datetime | None:
    """The first of the days that the words may mean on which that hour is still to come."""
    hour, words = time_words.take_hour(words)
    words, today = " ".join(words.replace(",", " ").split()), now.astimezone(zone).date()
    if not words:
        days = [] if hour is None else [today, today + DAY]
    elif words in _DAYS_AHEAD:
        days = [today + _DAYS_AHEAD[words] * DAY]
    elif (weekday := time_words.weekday(words)) is not None:
        first = today + (weekday - today.weekday()) % 7 * DAY
        days = [first + 7 * DAY] if first == today and hour is None else [first, first + 7 * DAY]
    else:
        days = _dated(words, today)
    if hour is None:
        hour = time_words.hour_of(base, zone) if base else _LAST_MINUTE
    moments = [time_words.on_the_clock(day, hour, zone) for day in days]
    return next((moment for moment in moments if moment > now), moments[-1] if moments else None)


def _dated(words: str, today: date) -> list[date]:
    first, _, rest = words.partition(" ")
    if (weekday := time_words.weekday(first)) is not None:
        words = rest
    if re.fullmatch(r"\d+/\d+(/\d+)?", words):
        raise BadTime(f"{words!r} means different days in different countries; write it like 3 Jan")
    found = next(filter(None, (re.fullmatch(form, words) for form in _DATES)), None)
    if not found:
        return []
    month = int(found["month"]) if found["month"].isdecimal() else time_words.month(found["month"])
    if month is None:
        return []
    number = int(found["day"])
    year = 2000 + int(found["year"]) % 100 if found["year"] else today.year
    if found["year"] and len(found["year"]) == 4 and int(found["year"]) != year:
        return []
    if not found["year"] and (month, number) < (today.month, today.day):
        year += 1
    try:
        day = date(year, month, number)
    except ValueError:
        raise BadTime(f"the calendar has no {words!r}") from None
    if not found["year"] and day - today > _FURTHEST_UNDATED:
        raise BadTime(f"{words!r} is past; if you mean it in {year}, give the year")
    if weekday not in (None, day.weekday()):
        raise BadTime(f"{day.day} {day:%B %Y} is a {day:%A}, not {first!r}")
    return [day]
