"""The words for lengths, hours, days and zones, in English and Russian."""

import re
from datetime import UTC, date, datetime, timedelta
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel.dates import get_day_names, get_month_names

from moderator.engine.ruleset import BadSetting

DAY = timedelta(days=1)
YEAR = 365 * DAY

_UNITS = {
    r"w(?:eeks?|ks?)?|нед(?:ел[яюиь])?": 7 * DAY,
    r"d(?:ays?)?|д(?:ень|н(?:я|ей)?)?|сут(?:ки|ок)?": DAY,
    r"h(?:ours?|rs?)?|ч(?:ас(?:а|ов)?)?": timedelta(hours=1),
    r"m(?:in(?:ute)?s?)?|м(?:ин(?:ут[аыу]?)?)?": timedelta(minutes=1),
    r"s(?:ec(?:ond)?s?)?|с(?:ек(?:унд[аыу]?)?)?": timedelta(seconds=1),
}
_NUMBERS = {
    1: "a an one один одну одни",
    2: "two два две двое пару",
    3: "three три трое",
    4: "four четыре",
    5: "five пять",
    6: "six шесть",
    7: "seven семь",
    10: "ten десять",
}
_FIGURES = {word: str(number) for number, words in _NUMBERS.items() for word in words.split()}
_PART = rf"(\d{{1,9}}(?:[.,]\d{{1,2}})?) ?({'|'.join(_UNITS)})(?![^\W\d])"
_HOUR = re.compile(
    r"(?<![\w:.+-])(?P<hour>\d{1,2})"
    r"(?:(?:[:.](?P<minute>\d\d))? ?(?:час\w* )?(?P<half>[ap]\.?m\.?|утра|вечера|ночи)"
    r"|:(?P<exact>\d\d)(?::00)?)(?![\w:])"
    r"|\b(?:(?P<noon>noon|midday|полдень|полудня)|midnight|полночь|полуночи)\b"
)
_ZONE = re.compile(
    r"(?i)\(?\b(?:(?P<name>[a-z]{2,}/[a-z][\w/+-]+)|(?P<moscow>msk|мск|по москве)\b"
    r"|(?:utc|gmt)(?P<offset>[+-]\d\d?(?::?\d\d)?)?(?!\w))\)?"
)


class BadTime(BadSetting, ValueError):
    """Its text names the cause, with an example."""


def tidied(text: str) -> str:
    words = text.casefold().replace("ё", "е").strip(" \t\r\n.!\"'«»“”").split()
    return " ".join(_FIGURES.get(word, word) for word in words)


def duration(text: str) -> timedelta:
    """Read "48h", "1d 12h", "90 minutes" or "2 дня"."""
    if (length := length_in(text)) is None:
        raise BadTime(f"{text!r} is not a length of time; write it like 48h, 1d12h or 30m")
    return length


def length_in(text: str) -> timedelta | None:
    """None unless the whole text is one."""
    words = tidied(text)
    if re.fullmatch("|".join(_UNITS), words) and len(words) > 2:  # Russian leaves out "one"
        words = f"1 {words}"
    if not re.fullmatch(rf"(?:{_PART},? ?(?:and |и )?)+", words):
        return None
    seconds = sum(
        float(number.replace(",", ".")) * length.total_seconds()
        for number, unit in re.findall(_PART, words)
        for spelling, length in _UNITS.items()
        if re.fullmatch(spelling, unit)
    )
    if not 1 <= seconds <= YEAR.total_seconds():
        raise BadTime(f"{text!r} must be between a second and a year")
    return timedelta(seconds=round(seconds))


def brief(length: timedelta) -> str:
    """As `duration` reads it. Hosts count up to three days in hours."""
    parts = []
    for unit in ("days", "hours", "minutes", "seconds")[length <= 3 * DAY :]:
        count, length = divmod(length, timedelta(**{unit: 1}))
        parts.append(f"{count}{unit[0]}" * bool(count))
    return "".join(parts) or "0"


def zone(text: str) -> str:
    """Read "Europe/Moscow", in any case."""
    known, wanted = _zones(), text.strip().casefold()
    if wanted in known:
        return known[wanted]
    alike = [known[name] for name in get_close_matches(wanted, known, n=1)]
    example = zone_of_city(wanted) or next(iter(alike), "Europe/Moscow")
    raise BadTime(f"there is no time zone {text!r}; write it like {example}")


def zone_of_city(city: str) -> str | None:
    ending = f"/{city.replace(' ', '_')}"
    return next((name for key, name in _zones().items() if key.endswith(ending)), None)


def take_zone(words: str) -> tuple[str | None, str]:
    """The zone that the words name, and the rest of them."""
    if not (found := _ZONE.search(words)):
        return None, words
    name = found["name"] or ("Europe/Moscow" if found["moscow"] else "UTC")
    if found["offset"]:
        whole = re.fullmatch(r"([+-]\d\d?)(?::?00)?", found["offset"])
        if not (whole and -12 <= int(whole[1]) <= 14):
            raise BadTime(f"give {found[0].upper()!r} as a place, like Asia/Kolkata")
        name = f"Etc/GMT{-int(whole[1]):+}"  # whose signs are the wrong way round
    return zone(name), _without(found)


def take_hour(words: str) -> tuple[timedelta | None, str]:
    """How long after the start of a day it is, since "Friday midnight" ends Friday."""
    if not (found := _HOUR.search(words)):
        return None, words
    if not found["hour"]:
        return DAY / 2 if found["noon"] else DAY, _without(found)
    hour, minute, half = (
        int(found["hour"]),
        int(found["minute"] or found["exact"] or 0),
        found["half"],
    )
    if minute > 59 or (hour, minute) > ((12, 59) if half else (24, 0)):
        raise BadTime(f"{found[0]!r} is not a time of day; write it like 21:00 or 9pm")
    if half == "ночи" and hour > 8:
        hour += 12
    elif half:
        hour = hour % 12 + 12 * (half[0] in "pв")
    return timedelta(hours=hour, minutes=minute), _without(found)


def weekday(word: str) -> int | None:
    """Monday is 0."""
    return _weekdays().get(word.strip(".,"))


def month(word: str) -> int | None:
    return _months().get(word.strip(".,"))


def on_the_clock(day: date, hour: timedelta, zone: ZoneInfo) -> datetime:
    """An hour that the clocks skip or repeat has two readings. Nobody is late by the later one."""
    local = datetime(day.year, day.month, day.day, tzinfo=zone) + hour
    return max(local.replace(fold=fold).astimezone(UTC) for fold in (0, 1))


def hour_of(moment: datetime, zone: ZoneInfo) -> timedelta:
    local = moment.astimezone(zone)
    return timedelta(hours=local.hour, minutes=local.minute, seconds=local.second)


def _without(found: re.Match[str]) -> str:
    return " ".join(f"{found.string[: found.start()]} {found.string[found.end() :]}".split())


@cache
def _zones() -> dict[str, str]:
    return {name.casefold(): name for name in sorted(available_timezones())}


@cache
def _weekdays() -> dict[str, int]:
    words: dict[str, int] = {}
    for number, name in get_day_names(locale="en").items():
        words |= {f"{name}s"[:end].lower(): number for end in range(3, len(name) + 2)}
    for number, name in get_day_names(locale="ru").items():
        endings = ("", "а", "у", "ы", "е", "ам", "я", "ю", "ям")
        words |= {name.rstrip("ае") + ending: number for ending in endings}
    return words | {name: n for n, name in get_day_names("abbreviated", locale="ru").items()}


@cache
def _months() -> dict[str, int]:
    return {
        name[:end].lower(): number
        for language in ("en", "ru")
        for context in ("format", "stand-alone")
        for number, name in get_month_names("wide", context, language).items()
        for end in range(3, len(name) + 1)
    }
