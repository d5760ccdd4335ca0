"""Reads what a host wants changed about a seat: "hp -2", "add poison for 3", "square C4"."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from moderator.engine.amender import ADD, CLEAR, REVIVE, STOCK, Change, Choice, Figure, Lever, Timed
from moderator.engine.datafiles import nearest, suggestion

L = TypeVar("L", bound=Lever)

Titles = Callable[[str], Sequence[str]]
"""What a key is called, in English first."""

_SYNONYMS = {
    ADD: ("give", "status", "+"),
    CLEAR: ("cure", "remove", "-"),
    REVIVE: ("resurrect", "alive", "restore"),
    "hp": ("health", "хп", "оз"),
    "armour": ("armor",),
    "vote": ("votes", "vote weight", "weight"),
    "shots": ("shot", "uses"),
    "charges": ("charge",),
    "square": ("move", "at"),
    "points": ("score",),
}
_LONGEST = 99  # turns
_MOST_NAMED = 60  # levers, beyond which a hint does not list every item
_NUMBER = r"(?P<sign>[+-]?) ?(?P<number>[0-9]{1,6})"
_FIGURES = (
    re.compile(rf"(?P<name>.*?[^\s0-9+-]) ?(?:(?:[=:]|\bto\b) ?)?{_NUMBER}"),
    re.compile(rf"{_NUMBER} ?(?P<name>\D.*)"),
)
_LASTING = re.compile(r"(.+?)(?:,? (?:for )?([0-9]{1,6})(?: (?:turn|night|round|phase)s?)?)?")


class Changes:
    """A mistake raises `ValueError`, with the cause."""

    def __init__(self, levers: Sequence[Lever], titles: Titles) -> None:
        self._levers, self._titles = levers, titles

    def read(self, text: str) -> tuple[Lever, Change]:
        text = re.sub(r"^set |[.!]+$", "", _plain(text))
        for lever in self._levers:
            if type(lever) is Lever and not lever.key and text in _words(lever.word):
                return lever, Change(lever.word)
            if isinstance(lever, Choice) and (value := _after(lever.word, text)):
                return lever, lever.read(value)
        figures = [lever for lever in self._levers if isinstance(lever, Figure)]
        for found in filter(None, (form.fullmatch(text) for form in _FIGURES)):
            if figure := self._one(figures, found["name"].rstrip(" =:")):
                return figure, self._reckoned(figure, found["sign"], int(found["number"]))
        if status := self._status(text):
            return status
        raise ValueError(f"{text[:40]!r} is not a change that can be made; {self._hint(text)}")

    def name(self, lever: Lever) -> str:
        """As a host would write it."""
        if not lever.key:
            return lever.word
        title = self._titles(lever.key)[0]
        namesakes = [one for one in self._levers if one.word == lever.word and one.key]
        if sum(self._titles(one.key)[0] == title for one in namesakes) > 1:
            title = lever.key
        return title if lever.word == STOCK else f"{lever.word} {title}"

    def _reckoned(self, figure: Figure, sign: str, number: int) -> Change:
        value = figure.value + int(f"{sign}{number}") if sign else number
        if not figure.least <= value <= figure.most:
            raise ValueError(
                f"{self.name(figure)} is {figure.value}, and may be from {figure.least} to "
                f"{figure.most}, not {value}"
            )
        return Change(figure.word, figure.key, value)

    def _status(self, text: str) -> tuple[Lever, Change] | None:
        timed = [lever for lever in self._levers if isinstance(lever, Timed)]
        if timed and (name := _after(CLEAR, text)):
            held = [lever for lever in self._levers if lever.word == CLEAR]
            if lever := self._one(held, f"{CLEAR} {name}"):
                return lever, Change(CLEAR, lever.key)
            has = ", ".join(self._titles(one.key)[0] for one in held) or "none"
            raise ValueError(f"there is no {name!r} to clear; the statuses held: {has}")
        asked = _after(ADD, text)
        found = _LASTING.fullmatch(asked or text)
        status = self._one(timed, f"{ADD} {found[1]}") if found else None
        if found and status:
            turns = int(found[2] or status.turns)
            if not 0 < turns <= _LONGEST:
                raise ValueError(f"a status lasts from 1 to {_LONGEST} turns, not {turns}")
            return status, Change(ADD, status.key, turns)
        if found and asked and timed:
            hint = suggestion(found[1], dict.fromkeys(self._titles(one.key)[0] for one in timed))
            raise ValueError(f"there is no status {found[1]!r}; {hint}")
        return None

    def _one(self, levers: Iterable[L], name: str) -> L | None:
        fitting = [lever for lever in levers if name in self._spellings(lever)]
        if len(fitting) > 1:
            raise ValueError(f"say which: {', '.join(map(self.name, fitting))}")
        return next(iter(fitting), None)

    def _spellings(self, lever: Lever) -> list[str]:
        words = _words(lever.word)
        titles = [_plain(one) for one in (lever.key, *self._titles(lever.key)) if lever.key]
        if lever.word == STOCK:
            return titles
        pairs = [(word, title) for word in words for title in titles]
        return [*words, *map(" ".join, pairs), *(f"{title} {word}" for word, title in pairs)]

    def _hint(self, text: str) -> str:
        forms = dict.fromkeys(map(self._form, self._levers))
        choices = f"choose from: {', '.join(forms)}"
        names = [self.name(lever) for lever in self._levers]
        words = re.sub(r"[0-9+=:-]", "", text).strip()
        meant = nearest(words, names) or nearest(words.partition(" ")[0], names)
        return f"did you mean {meant!r}? Otherwise {choices}" if meant else choices

    def _form(self, lever: Lever) -> str:
        match lever:
            case Figure() if lever.word == STOCK and len(self._levers) > _MOST_NAMED:
                return "ITEM N"
            case Figure():
                return f"{self.name(lever)} N"
            case Choice():
                return f"{lever.word} {lever.word.upper()}"
            case Timed():
                return f"{ADD} STATUS [for TURNS]"
        return self.name(lever)


def _plain(text: str) -> str:
    """A phone may send any dash for a minus."""
    return " ".join(re.sub("[−–—]", "-", text).casefold().split())


def _words(word: str) -> tuple[str, ...]:
    return word, *_SYNONYMS.get(word, ())


def _after(word: str, text: str) -> str:
    """What follows the word, if the text begins with it."""
    for one in _words(word):
        parting = r"\b ?(?:(?:[=:]|to\b) ?)?" if one.isalpha() else " ?"
        if found := re.fullmatch(rf"{re.escape(one)}{parting}(.+)", text):
            return found[1]
    return ""
