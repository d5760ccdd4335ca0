"""What a human host says of the game: that a day begins, a majority, a replacement."""

import re
from collections.abc import Iterator, Sequence

from moderator.reading import voice
from scrapers.forum import Post

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBER = rf"(?P<day>\d{{1,2}}|{'|'.join(_NUMBERS)})"
_DAY_BEGINS = [
    re.compile(pattern, re.IGNORECASE | re.MULTILINE | re.VERBOSE)
    for pattern in (
        rf"^[^\w\n]*(?:day|день)\ {_NUMBER}[^\w\n]*$",
        rf"""\b(?:day|день)\ {_NUMBER}\W{{1,3}}(?:now\ )?
             (?:begins|starts?|dawns|has\ (?:now\ )?(?:begun|started|dawned)|начался|начинается)
             \b(?!\ (?:in|on|at|when|after|tomorrow|once|завтра|через|в)\b)""",
        rf"""\b(?: it(?:\ is|['’]s)\ now | (?:start|beginning|dawn)\ of | welcome\ to
                 | начался | начинается | наступил | наступает | начало )
             \ (?:day|день|дня)\ {_NUMBER}\b""",
    )
]
_MAJORITY = re.compile(
    r"(?:\bit\ takes|\bit['’]s|\bit\ is|\bнужно|\bнужен)\ (\d{1,3})\ (?:votes?\ )?"
    r"(?:to\ (?:lynch|elim|exec|exile|hammer)|голос)",
    re.IGNORECASE,
)
_REPLACEMENT = re.compile(
    r"(?:^|[.!:] )@?(?P<new>[^\n:!]{1,40}?) (?:replaces|(?:has )?replaced|is replacing|заменяет) "
    r"@?(?!by )(?P<old>[^\n,!]{1,40}?)(?=[,!]|\.(?:\s|$)|$| effective)",
    re.IGNORECASE | re.MULTILINE,
)


def last_dawn(posts: Sequence[Post]) -> tuple[int, Post] | None:
    """The latest day that the host's posts announce, and the first of them to announce it."""
    days = [(_days(post), post) for post in posts]
    # An opening post that is kept up to date links to the start of every day.
    dawns = [(max(told), post) for told, post in days if len(told) == 1]
    return max(dawns, key=lambda dawn: dawn[0], default=None)


def majority(posts: Sequence[Post]) -> int | None:
    """As the host last stated it."""
    stated = [match[1] for post in posts for match in _MAJORITY.finditer(voice.said(post.body))]
    return (int(stated[-1]) or None) if stated else None


def replacements(posts: Sequence[Post]) -> Iterator[tuple[str, str]]:
    """What may be a newcomer's name, and that of the player whom they replace."""
    for post in posts:
        for match in _REPLACEMENT.finditer(voice.said(post.body)):
            yield match["new"], match["old"]


def _days(post: Post) -> set[int]:
    text = voice.said(post.body)
    told = (match["day"].lower() for form in _DAY_BEGINS for match in form.finditer(text))
    return {int(day) if day.isdecimal() else _NUMBERS.index(day) + 1 for day in told}
