"""The phrases of phrases.toml, and how a message is cut into sentences that may be one."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from moderator.engine.datafiles import read_toml
from moderator.engine.events import Json

Found = dict[str, str]
"""A phrase's parts, by name. Those that were left out are empty."""

_SENTENCE_END = re.compile(r";|(?<=[.!?])(?<!\b[DM]r\.)(?<!\bMrs\.)(?<!\bSt\.)\s")
_BULLET = re.compile(r"^(?:[*•\- ]|\d{1,2}[.)] )+")
_JOINT = re.compile(r"(,? (?:and then|and|then|и|затем|потом) |, )", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_COUNTS = (
    re.compile(r"(?P<count>\d{1,6}) ?[x×х]? (?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+?) ?(?: [xх]|[×*]) ?(?P<count>\d{1,6})", re.IGNORECASE),
)


@cache
def _languages() -> Json:
    return read_toml(files(__package__) / "phrases.toml")


@cache
def _patterns(phrase: str) -> list[re.Pattern[str]]:
    written = (one for words in _languages().values() for one in words["read"].get(phrase, ()))
    return [re.compile(one, re.IGNORECASE) for one in written]


@cache
def _numbers() -> tuple[re.Pattern[str], dict[str, str]]:
    tables = (words["numbers"] for words in _languages().values())
    digits = {word: n for table in tables for n, some in table.items() for word in some}
    # The "two" of a two-handed shield is no count.
    return re.compile(rf"\b(?:{'|'.join(digits)})\b(?![ -]handed)", re.IGNORECASE), digits


def in_digits(text: str) -> str:
    words, digits = _numbers()
    return words.sub(lambda one: digits.get(one[0].lower(), one[0]), _THOUSANDS.sub("", text))


def match(phrase: str, text: str) -> Found | None:
    """If the text is that phrase, in any language. Numbers in words stay so, if they may."""
    text = text.strip(" .!,")
    forms = dict.fromkeys((text, in_digits(text)))
    tries = (one.fullmatch(form) for form in forms for one in _patterns(phrase))
    found = next(filter(None, tries), None)
    return None if found is None else {k: v.strip() for k, v in found.groupdict("").items()}


def spelt(phrase: str, language: str, **blanks: object) -> str:
    words = _languages().get(language) or _languages()["en"]
    return " ".join(words["spell"][phrase].format(**blanks).split())


def counted(text: str) -> tuple[str, int | None]:
    """A name and how many: "two daggers", "dagger x2"."""
    found = next(filter(None, (form.fullmatch(in_digits(text)) for form in _COUNTS)), None)
    return (found["name"], int(found["count"])) if found else (text, None)


def listed(text: str) -> list[str]:
    """The parts of "a, b and c"."""
    return _JOINT.split(text)[::2]


def sentences(text: str, is_talk: bool) -> Iterator[str]:
    """A player's. Unless it may be mere talk, each order stands alone, without its courtesies."""
    for line in text.splitlines():
        line = _BULLET.sub("", " ".join(line.split()))
        if match("story", line) is not None:
            yield line
            continue
        for sentence in (_BULLET.sub("", one) for one in _SENTENCE_END.split(line)):
            yield from [sentence] if is_talk or sentence.endswith("?") else _orders(sentence)


def _orders(sentence: str) -> list[str]:
    """As in "long rest and raise STR by 1". What a check is for may have verbs of its own."""
    first, *others = _JOINT.split(sentence)
    orders = [_bare(first)]
    for joint, part in zip(others[::2], others[1::2], strict=True):
        is_purpose = (match("check", orders[-1]) or match("investigate", orders[-1]) or {}).get(
            "words"
        )
        if not is_purpose and match("order", _bare(part)) is not None:
            orders.append(_bare(part))
        elif is_purpose or match("filler", part) is None:
            orders[-1] += joint + part
    return orders


def _bare(clause: str) -> str:
    return (match("courtesy", clause) or {}).get("rest", clause)
