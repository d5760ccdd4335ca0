"""Cuts a text into clauses, each a verb and what follows it. All else is talk."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

from moderator.engine.datafiles import read_toml
from moderator.engine.events import Json

# A full stop ends a sentence, but not in "Mk.2".
_SENTENCE = re.compile(r"(?:[^\n;.!?]|\.(?=\w))+\??")
_MARGIN = " \t>*•·–—-/:,\"'«»“”()"
_PLUS = r"\s\+\s(?!\d+\s*(?:,|$))"  # of "sword + buckler", not of "ATK + 1"
_BEGINS_A_WORD = r"(?:(?<![^\W\d])|(?!\w))"
_ENDS_A_WORD = r"(?:(?<!\w)|(?![^\W\d]))"


@dataclass(frozen=True)
class Clause:
    verb: str  # empty for talk
    text: str  # all of it, as it was written
    rest: str = ""
    adds: bool = False  # it began with "also"


@cache
def phrases() -> Json:
    return read_toml(files(__package__) / "phrases.toml")


@cache
def word(key: str) -> re.Pattern[str]:
    """Matches any of the words of that key, whole."""
    return whole(phrases()["words"][key])


@cache
def whole(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"{_BEGINS_A_WORD}(?:{pattern}){_ENDS_A_WORD}", re.IGNORECASE | re.VERBOSE)


def without(text: str, *keys: str) -> str:
    text = evened(text)
    for key in keys:
        text = word(key).sub(" ", text)
    return " ".join(text.split()).strip(_MARGIN)


def pieces(text: str) -> list[str]:
    """The parts of a list."""
    return [one for piece in _parting().split(text)[::2] if (one := piece.strip(_MARGIN))]


def beginnings(text: str) -> list[str]:
    """The text, and then ever less of it: as far as each comma or "and"."""
    return [text, *[text[: joint.start()] for joint in _parting().finditer(text)][::-1]]


def clauses(text: str, amid_orders: bool = False) -> list[Clause]:
    """`amid_orders`, a sentence may open with words for another reader: "N2, raise ATK"."""
    found: list[Clause] = []
    is_listing = False
    for sentence in _SENTENCE.findall(text.replace("’", "'")):
        cut = list(_cut(sentence, amid_orders))
        if is_listing and cut and not cut[0].verb:  # the lines under a heading such as "Buy:"
            heading, line = found.pop(), cut.pop(0).text
            cut.insert(0, _grown(heading, f", {line}"))
        elif cut:
            is_listing = bool(cut[-1].verb) and sentence.rstrip().endswith(":")
        found += cut
    return found


def _cut(sentence: str, amid_orders: bool) -> Iterator[Clause]:
    """A sentence that opens with talk is talk: "if I had the gold, buy a sword"."""
    if sentence.endswith("?"):
        yield Clause("", sentence.strip(_MARGIN))
        return
    clause: Clause | None = None
    parts = ["", *_parting().split(sentence)]
    for joint, piece in zip(parts[::2], parts[1::2], strict=True):
        opened = _opened(piece)
        if clause is None:
            clause = opened if opened.text else None
        elif opened.verb and (clause.verb or amid_orders) and not _is_within(opened, clause):
            yield clause
            clause = opened
        else:
            clause = _grown(clause, joint + piece)
    if clause:
        yield clause


def _is_within(part: Clause, clause: Clause) -> bool:
    """A runner's errand may begin with any verb, and end "and sell it"."""
    is_bare = not clause.rest.strip(_MARGIN + "#0123456789")
    return clause.verb == "runner" and (is_bare or part.verb in ("sell", "store"))


def _grown(clause: Clause, more: str) -> Clause:
    return replace(clause, text=clause.text + more, rest=clause.rest + more)


def _opened(piece: str) -> Clause:
    text, adds = re.sub(r"^\s*\d+\)", "", piece).lstrip(_MARGIN).rstrip(), False
    while True:
        even = evened(text)
        for verb, pattern in _verbs().items():
            if found := pattern.match(even):
                return Clause(verb, text, text[found.end() :].lstrip(" :"), adds)
        also = word("also").match(even)
        if not (lead := also or word("lead").match(even)):
            return Clause("", text)
        text, adds = text[lead.end() :].lstrip(_MARGIN), adds or bool(also)


def evened(text: str) -> str:
    """Of the same length, so that a match in it can cut the text."""
    return text.replace("ё", "е").replace("Ё", "Е")


@cache
def _verbs() -> dict[str, re.Pattern[str]]:
    return {verb: whole(pattern) for verb, pattern in phrases()["verbs"].items()}


@cache
def _parting() -> re.Pattern[str]:
    words = re.sub(r"\s", "", phrases()["words"]["parting"])
    return re.compile(rf"(,(?![^()]*\))|\s&\s|{_PLUS}|\s(?:{words})\s)", re.IGNORECASE)
