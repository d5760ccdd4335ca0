"""Finds the names of rules, and keywords, at either end of some words."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from importlib.resources import files
from typing import NamedTuple

from moderator.engine.datafiles import read_toml
from moderator.games.mythrill.book import Book
from moderator.games.mythrill.wording import WORDS
from moderator.reading.names import Names, fold

MASKS = range(0xF0000, 0xF0100)
"""Private-use characters, each of which stands for a player's name while a line is read."""

WORD = re.compile(rf"[^\W\d_]+|\d+|[{chr(MASKS[0])}-{chr(MASKS[-1])}]")

VERBS = ("idle", "cancel", "join", "yes", "no", "defect", "stay", "become")
"""The keywords that make an order by themselves."""

_LONGEST = 7  # words in a phrase


class Found(NamedTuple):
    keys: list[str]
    rest: str


class Phrases:
    def __init__(self, names: Mapping[str, Iterable[str]]) -> None:
        self._keys: dict[str, list[str]] = {}
        self._names = names
        for key, its_names in names.items():
            for folded in dict.fromkeys(map(fold, its_names)):
                self._keys.setdefault(folded, []).append(key)
        self._beginnings = {name[:end] for name in self._keys for end in range(1, len(name) + 1)}

    def starting(self, text: str) -> Found | None:
        """The longest phrase that the text begins with."""
        keys, end, folded = None, 0, ""
        word = WORD.search(text)
        while word and (folded := folded + (fold(word[0]) or word[0])) in self._beginnings:
            if folded in self._keys:
                keys, end = self._keys[folded], word.end()
            word = WORD.search(text, word.end())
        return Found(keys, text[end:]) if keys else None

    def endings(self, text: str) -> Iterator[Found]:
        """Each phrase that the text ends with, the longest first."""
        words = list(WORD.finditer(text))[-_LONGEST:]
        folds = [fold(word[0]) or word[0] for word in words]
        for place, word in enumerate(words):
            if keys := self._keys.get("".join(folds[place:])):
                yield Found(keys, text[: word.start()])

    @cached_property
    def _words(self) -> set[str]:
        names = (name for its_names in self._names.values() for name in its_names)
        return {fold(word) for name in names for word in WORD.findall(name)}

    def shares_a_word(self, text: str) -> bool:
        folds = (fold(word) for word in [text, *WORD.findall(text)])
        return any(folded in self._words or folded in self._keys for folded in folds)

    def within(self, text: str) -> Iterator[list[str]]:
        for word in WORD.finditer(text):
            if found := self.starting(text[word.start() :]):
                yield found.keys


SPELLINGS: dict[str, dict[str, list[str]]] = read_toml(files(__package__) / "keywords.toml")
"""The keywords, by language and then by meaning."""

KEYWORDS = Phrases(
    {
        meaning: [word for language in SPELLINGS.values() for word in language[meaning]]
        for meaning in SPELLINGS["en"]
    }
)


def after(text: str, *meanings: str) -> str | None:
    """What follows a leading keyword with one of these meanings."""
    found = KEYWORDS.starting(text)
    return found.rest if found and any(key in meanings for key in found.keys) else None


def before(text: str, *meanings: str) -> str | None:
    """What comes before a closing keyword with one of these meanings."""
    endings = KEYWORDS.endings(text)
    return next((rest for keys, rest in endings if any(key in meanings for key in keys)), None)


def past_noise(text: str) -> str:
    """Without the leading words that mean nothing."""
    while (rest := after(text, "filler", "polite", "towards", "also", "courtesy")) is not None:
        text = rest
    return text


def opening(text: str) -> str:
    """The leading words that mean nothing."""
    return text.removesuffix(past_noise(text))


def holds(text: str, *meanings: str) -> bool:
    return any(key in meanings for keys in KEYWORDS.within(text) for key in keys)


def is_noise(text: str) -> bool:
    return not (text and WORD.search(past_noise(text)))


class Phrasebook:
    """The names of one book's rules, in every language at once."""

    def __init__(self, book: Book) -> None:
        def names(keys: Iterable[str]) -> dict[str, list[str]]:
            return {key: WORDS.names(book.tables, key) for key in keys}

        self.action_names = {
            key: WORDS.names(book.tables, key) + WORDS.verbs(key) for key in book.actions
        }
        self.actions = Phrases(self.action_names)
        self.doubles = Phrases(names(book.of_kind("double")))
        self.events = Phrases(names(book.events))
        self.roles = Phrases(names(book.roles))
        self.teams = Phrases(names(book.teams))
        self.event_names = Names(names(book.events))
        self.role_names = Names(names(book.roles))
        self.team_names = Names(names(book.teams))
        self.addresses = Names(names([*book.roles, *book.of_kind("double")]))
