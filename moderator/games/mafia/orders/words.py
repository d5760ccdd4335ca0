"""Cuts a message into words, and marks each with all that it may be: a name, a verb, a keyword."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Generic, TypeVar

from moderator.engine.datafiles import read_toml
from moderator.engine.events import Seat
from moderator.engine.ruleset import Roster
from moderator.games.mafia.book import WORDS, Book
from moderator.reading.names import Names

T = TypeVar("T")

KEYWORDS: dict[str, dict[str, list[str]]] = read_toml(files(__package__) / "keywords.toml")
"""By language, and then by meaning."""

_TOKEN = re.compile(r"\w+|\S|\n")
_EVENED = str.maketrans("ё’‘", "е''")
_LABEL = re.compile(r"[nнdд]?\d{1,2}")  # "N2", or the number of an item in a list
_JOINTS = (" to ", " and ", " → ", ", ")
_NOTHING: frozenset[str] = frozenset()


@dataclass(slots=True)
class Word:
    """Several, where together they make a name or a phrase."""

    text: str
    start: int
    end: int
    seat: Seat | None = None  # whose name it is exactly
    actions: frozenset[str] = _NOTHING  # of which it is a verb
    meanings: frozenset[str] = _NOTHING

    @property
    def is_mark(self) -> bool:
        return not (self.seat or self.text[0].isalnum())

    def means(self, *meanings: str) -> bool:
        """As a keyword. A player's name is never taken for one."""
        return self.seat is None and not self.meanings.isdisjoint(meanings)

    @property
    def is_noise(self) -> bool:
        return self.is_mark or self.means("filler", "to", "then")


def _evened(text: str) -> list[str]:
    return [token.casefold().translate(_EVENED) for token in _TOKEN.findall(text)]


class _Index(Generic[T]):
    """Finds the longest phrase at a place, in a time that does not grow with their number."""

    def __init__(self, phrases: Iterable[tuple[str, T]]) -> None:
        self._found: dict[tuple[str, ...], list[T]] = {}
        self._longest: dict[str, int] = {}  # by first token
        for phrase, value in phrases:
            if tokens := tuple(_evened(phrase)):
                self._found.setdefault(tokens, []).append(value)
                self._longest[tokens[0]] = max(self._longest.get(tokens[0], 0), len(tokens))

    def at(self, tokens: list[str], start: int) -> tuple[int, list[T]]:
        for length in range(min(self._longest.get(tokens[start], 0), len(tokens) - start), 0, -1):
            if found := self._found.get(tuple(tokens[start : start + length])):
                return length, found
        return 0, []


class Players:
    """A roster, indexed once for all the messages that are read against it."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self._seen = dict(roster)
        self._seats = {name: seat for seat, name in roster.items()}

    @cached_property
    def index(self) -> _Index[Seat]:
        return _Index((name, seat) for seat, name in self._seen.items())

    def serves(self, roster: Roster) -> bool:
        return roster is self.roster or roster == self.roster == self._seen

    def exactly(self, text: str) -> Seat | None:
        seat = self._seats.get(text)
        return seat if seat and self.roster.get(seat) == text else None

    def among(self, seats: list[Seat], text: str) -> Seat | None:
        """Bob and BOB may be two players. And the roster may have changed since it was indexed."""
        seat = seats[0] if len(seats) == 1 else self.exactly(text)
        return seat if seat and self.roster.get(seat) == self._seen[seat] else None

    def names(self) -> Names[Seat]:
        return Names({seat: [name] for seat, name in self.roster.items()})


class Phrasebook:
    """The verbs of one book's actions and the keywords, in every language at once."""

    def __init__(self, book: Book) -> None:
        self.verbs = {
            key: [*book.names(key), *action.verbs, *WORDS.verbs(key)]
            for key, action in book.actions.items()
        }
        phrases = [
            (form, (True, key))
            for key, verbs in self.verbs.items()
            for verb in verbs
            for form in _forms(verb)
        ]
        phrases += [
            (phrase, (False, meaning))
            for language in KEYWORDS.values()
            for meaning, its_phrases in language.items()
            for phrase in its_phrases
        ]
        self._index = _Index(phrases)
        closed = not book.settings.open_setup
        self.secret = {key for key in book.actions if closed and not book.tables[key].shipped}
        keywords = {phrase for phrase, (is_verb, _) in phrases if not is_verb}
        self._plain: dict[str, frozenset[str]] = {}
        for phrase, (is_verb, key) in phrases:
            if is_verb and phrase.casefold() not in keywords:
                self._plain[phrase.casefold()] = self._plain.get(phrase.casefold(), _NOTHING) | {
                    key
                }

    def plainly(self, text: str, players: Players) -> tuple[Word, list[Seat]] | None:
        """A verb and one or two names, just as they are written. Most orders are no more."""
        verb, _, rest = text.partition(": " if ": " in text else " ")
        actions = self._plain.get(verb.casefold())
        if not actions:
            return None
        word = Word(verb, 0, len(verb), None, actions)
        if seat := players.exactly(rest):
            return word, [seat]
        for joint in _JOINTS:
            left, found, right = rest.partition(joint)
            if found and (one := players.exactly(left)) and (other := players.exactly(right)):
                return word, [one, other]
        return None

    def words(self, text: str, players: Players) -> list[Word]:
        spans = [match.span() for match in _TOKEN.finditer(text)]
        tokens, words, at = _evened(text), [], 0
        while at < len(tokens):
            name_length, seats = players.index.at(tokens, at)
            phrase_length, senses = self._index.at(tokens, at)
            length = max(name_length, phrase_length, 1)
            start, end = spans[at][0], spans[at + length - 1][1]
            word = Word(text[start:end], start, end)
            if name_length == length:
                word.seat = players.among(seats, word.text)
            if phrase_length == length:
                word.actions = frozenset(key for is_verb, key in senses if is_verb)
                word.meanings = frozenset(key for is_verb, key in senses if not is_verb)
            elif _LABEL.fullmatch(tokens[at]) and not name_length:
                word.meanings = frozenset(["filler"])
            words.append(word)
            at += length
        return words


def _forms(verb: str) -> Iterator[str]:
    """With "kill" go "kills" and "killing"; with "role block", "roleblock" and "role-block"."""
    words = verb.replace("-", " ").split()
    for joint in (" ", "-", "") if len(words) > 1 else ("",):
        yield (whole := joint.join(words))
        if whole.isascii() and len(whole) > 2:
            stems = {whole, whole.removesuffix("e"), whole + whole[-1]}
            yield from (whole + "s", whole + "es", *(stem + "ing" for stem in stems))
