"""Words, and a place among them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from moderator.grid.board import Square
from moderator.reading.likeness import Likeness
from moderator.tactics.orders.grammar.glossary import Glossary, Index, Key, Thing
from moderator.tactics.orders.grammar.lexicon import TOKEN, known_words, mended, phrases, plain

Span = tuple[int, int]
"""Of the text."""

Found = TypeVar("Found")
More = ParamSpec("More")

_WIDE_SQUARE = re.compile(r"[A-Za-z]{2}[1-9][0-9]{0,2}(?![0-9])")
_LONGEST_NUMBER = 4  # digits
_LONGEST_GUESS = 3  # words of a name that is not spelt right


@dataclass(frozen=True, slots=True)
class Word:
    plain: str  # in small letters, and with a slip mended
    written: str
    start: int
    end: int

    @property
    def is_mark(self) -> bool:
        return not any(map(str.isalnum, self.written))


_END = Word("", "", -1, -1)


def scan(text: str, glossary: Glossary) -> list[Word]:
    words = []
    for match in glossary.token.finditer(text):
        word = plain(match[0])
        if match.lastgroup == "name" and not re.fullmatch(TOKEN, match[0]):
            word = f"@{word}"  # so that it is no word of the lexicon
        elif _is_column(text, match, glossary):
            word = word.upper()  # as above: on a wide map, AT11 and GO5 are squares
        elif not glossary.things.exactly(word) and not glossary.actions.exactly(word):
            word = mended(word, glossary.has_chores)
        if word:
            words.append(Word(word, match[0], *match.span()))
    return words


def _is_column(text: str, match: re.Match[str], glossary: Glossary) -> bool:
    name = _WIDE_SQUARE.match(text, match.start())
    return name is not None and Square.parse(name[0]) in glossary.situation.known.ground


class Cursor:
    def __init__(self, text: str, words: list[Word], glossary: Glossary) -> None:
        self.text, self.words, self.glossary = text, words, glossary
        self.situation = glossary.situation
        self.at = 0

    @property
    def done(self) -> bool:
        return self.at >= len(self.words)

    @property
    def word(self) -> Word:
        return self.ahead(0)

    def ahead(self, count: int) -> Word:
        index = self.at + count
        return self.words[index] if 0 <= index < len(self.words) else _END

    def joined(self, count: int) -> bool:
        """Whether the word so far ahead follows the one before it without a space."""
        return self.ahead(count).start == self.ahead(count - 1).end >= 0

    def span(self, start: int) -> Span:
        """From the word `start` to the last one taken."""
        if start >= self.at:
            return (self.words[self.at - 1].end,) * 2 if self.at else (0, 0)
        return self.words[start].start, self.words[self.at - 1].end

    def since(self, start: int) -> str:
        return self.text[slice(*self.span(start))]

    def peek(self, reader: Callable[["Cursor"], Found], ahead: int = 0) -> Found:
        """What a reader would find, without moving."""
        start = self.at
        self.at = max(0, start + ahead)
        found, self.at = reader(self), start
        return found

    def extent(self, reader: Callable[["Cursor"], object]) -> int:
        """How many words a reader would pass."""
        start = self.at
        return self.peek(lambda cursor: cursor.at - start if reader(cursor) else 0)

    def follows(self, *tags: str) -> bool:
        """Whether the word before is one of the tags' phrases."""
        return self.at > 0 and self.peek(lambda cursor: cursor.sees(*tags), -1) == 1

    def things(self) -> list[Thing]:
        return self.name(self.glossary.things)

    def named_actions(self) -> list[str]:
        return self.name(self.glossary.actions)

    def actions(self) -> list[str]:
        """By name, or by a verb that only their game has."""
        length, verb = self._match(("chore",))
        if verb not in self.glossary.verbs or length <= self.extent(Cursor.named_actions):
            return self.named_actions()
        self.at += length
        return [action.key for action in self.situation.actions if action.verb == verb]

    def _match(self, tags: tuple[str, ...]) -> tuple[int, str]:
        for words, meaning in phrases(tags).get(self.word.plain, ()):
            if all(self.ahead(n).plain == words[n] for n in range(1, len(words))):
                return len(words), meaning
        return 0, ""

    def sees(self, *tags: str) -> int:
        """The number of words in the longest of the tags' phrases that begins here."""
        return self._match(tags)[0]

    def take(self, *tags: str) -> str:
        """Pass that phrase, and give its meaning: its tag, or its key within the tag's table."""
        length, meaning = self._match(tags)
        self.at += length
        return meaning

    def skip(self, *tags: str) -> None:
        while self.take(*tags):
            pass

    def mark(self, *marks: str) -> bool:
        found = self.word.plain in marks
        self.at += found
        return found

    def number(self) -> int | None:
        word = self.word.plain
        if word.isdecimal() and len(word) <= _LONGEST_NUMBER:
            self.at += 1
            return int(word)
        count = self.take("count")
        return int(count) if count else None

    def name(self, index: Index[Key]) -> list[Key]:
        """Pass the longest name that is spelt right."""
        for length, text in self._stretches(index.longest + 1):
            if keys := index.exactly(text) or index.exactly(text.removeprefix("@")):
                self.at += length
                return keys
        return []

    def guess(self, index: Index[Key], worst: Likeness, expected: bool = False) -> list[Key]:
        """Pass a name that is shortened, declined or misspelt.

        A word of orders is none, unless a name is `expected`: "cast fire".
        """
        for length, text in self._stretches(_LONGEST_GUESS):
            words = [self.ahead(n).written for n in range(length)]
            limit = _leeway(words, worst, expected)
            if limit and (keys := index.roughly(text, limit)):
                self.at += length
                return keys
        return []

    def _stretches(self, most: int) -> Iterator[tuple[int, str]]:
        """Longest first. None holds a comma, or ends with a mark or with a square's column.

        Names are matched without their spaces, so "on E3" would otherwise begin with One.
        """
        longest = 0
        while longest < most and (word := self.ahead(longest)) is not _END:
            if longest and word.is_mark and word.plain not in ("-", "#", "'"):
                break
            longest += 1
        for length in range(longest, 0, -1):
            last = self.ahead(length - 1)
            numbered = self.joined(length) and self.ahead(length).plain.isdecimal()
            is_column = numbered and len(last.plain) <= 2 and not self.joined(length - 1)
            if length == 1 or not (last.is_mark or self.word.is_mark or is_column):
                yield length, self.text[self.word.start : last.end]


def _leeway(words: list[str], worst: Likeness, expected: bool) -> Likeness | None:
    """How unlike a name some words may be. Several, or everyday ones, must come closer."""
    if not all(word.isalpha() and len(word) > 1 for word in words):
        return None
    if not any(plain(word) in known_words() for word in words):
        return worst if len(words) == 1 else min(worst, Likeness.TYPO)
    if len(words) == 1:
        return min(worst, Likeness.WORD) if expected and len(words[0]) > 3 else None
    return None if "".join(words).isascii() else Likeness.DECLINED


def tentative(
    reader: Callable[Concatenate[Cursor, More], Found],
) -> Callable[Concatenate[Cursor, More], Found]:
    """A reader that finds nothing leaves the cursor where it was."""

    @wraps(reader)
    def read(cursor: Cursor, /, *args: More.args, **kwargs: More.kwargs) -> Found:
        start = cursor.at
        found = reader(cursor, *args, **kwargs)
        if not found:
            cursor.at = start
        return found

    return read
