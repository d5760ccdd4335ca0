"""Finds which player, role or action some words name, and asks rather than guess between two."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Generic, TypeVar

from rapidfuzz import fuzz

from moderator.engine.orders import Ambiguous, OrderError, Unreadable
from moderator.reading.likeness import Likeness, likeness, spelt
from moderator.reading.spelling import fold

__all__ = ["Names", "fold"]

Key = TypeVar("Key", bound=Hashable)

_LONGEST_NAME = 120  # characters; anything longer is prose
_LONGEST_LIST = 120  # words
_TOKEN = re.compile(r"[,;&+\n]|[^\s,;&+]+")
_SEPARATORS = frozenset({",", ";", "&", "+", "\n", "and", "и"})


class Names(Generic[Key]):
    """Each key has one or more names. Give the dead too, or their names may land on the living."""

    def __init__(
        self,
        names: Mapping[Key, Iterable[str]],
        settled: Mapping[str, Key] | None = None,
        hearsay: Mapping[str, Key] | None = None,
    ) -> None:
        """The last two are folded nicknames, which must be given whole. Hearsay is never sure."""
        self._names = [(name, key) for key, its_names in names.items() for name in its_names]
        self._settled, self._hearsay = settled or {}, hearsay or {}

    def exact(self, text: str) -> Key | None:
        """No guessing: only case, spacing, punctuation and look-alike letters are forgiven."""
        found = self._exactly(text)
        return next(iter(found)) if len(found) == 1 else None

    def certain(self, text: str) -> Key | None:
        """As `exact`, but the whole name may be in another Russian case."""
        found = self._exactly(text) or {
            key: name
            for key, (kind, name) in self._alike(text).items()
            if kind is Likeness.DECLINED
        }
        return next(iter(found)) if len(found) == 1 else None

    def one(self, text: str) -> Key:
        """The only key that the text can plausibly mean. Safe for an order that kills."""
        return self._only(text, self._exactly(text) or self._plausibly(text))

    def guessed(self, text: str, key: Key) -> str | None:
        """The word of a text that may be taken for this key, if its name is not there."""
        words = re.findall(r"[\w@'’-]+", text)[:_LONGEST_LIST]
        for start, length in product(range(len(words)), range(1, self._most_tokens + 1)):
            if self.certain(" ".join(words[start : start + length])) == key:
                return None
        return next((word for word in words if key in self._plausibly(word)), None)

    def likely(self, text: str) -> Key:
        """As `one`, but where nothing is plausible it follows the best hunch. For votes."""
        if found := self._exactly(text) or self._plausibly(text):
            return self._only(text, found)
        alike = self._alike(text)
        best = min((kind for kind, _ in alike.values()), default=None)
        return self._only(text, {key: name for key, (kind, name) in alike.items() if kind == best})

    def several(self, text: str) -> list[Key]:
        """A list, parted by commas, "and", "и", "&", "+" or spaces. A name may hold any of them."""
        if found := self._written(text.strip()):
            return [self._only(text, found)]
        if not any("," in name for name, _ in self._names):
            listed = [self._written(piece.strip()) for piece in text.split(",")]
            if all(len(found) == 1 for found in listed):
                return [key for found in listed for key in found]
        tokens = list(_TOKEN.finditer(text))
        if len(tokens) > _LONGEST_LIST:
            raise self._unknown(text)
        best, *rivals = self._cheapest_readings(text, tokens)
        keys = [self._only(piece.text, piece.found) for piece in _join_unknown(best)]
        for rival in rivals:
            if [key for piece in rival for key in piece.found] != keys:
                names = [name for piece in best + rival for name in piece.found.values()]
                raise Ambiguous("which_name", text=text.strip(), candidates=sorted(set(names)))
        return keys

    def _written(self, text: str) -> dict[Key, str]:
        return {key: name for name, key in self._names if name == text}

    def _exactly(self, text: str) -> dict[Key, str]:
        """Closer spellings go first, since Bob, bob and B.O.B. may be three players."""
        text = text.strip()
        if found := self._written(text) or self._written(text.removeprefix("@")):
            return found
        lowered = text.casefold()
        if found := {key: name for name, key in self._names if name.casefold() == lowered}:
            return found
        folded = fold(text) if len(text) <= _LONGEST_NAME else ""
        found = {key: name for name, key in self._names if folded and fold(name) == folded}
        return found or ({self._settled[folded]: text} if folded in self._settled else {})

    def _alike(self, text: str) -> dict[Key, tuple[Likeness, str]]:
        if len(text) > _LONGEST_NAME:
            return {}
        written = spelt(text.strip())
        alike: dict[Key, tuple[Likeness, str]] = {}
        for name, key in self._names:
            kind = likeness(written, spelt(name))
            if kind and (key not in alike or kind < alike[key][0]):
                alike[key] = kind, name
        return alike

    def _plausibly(self, text: str) -> dict[Key, str]:
        if self._hearsay and fold(text) in self._hearsay:
            return {self._hearsay[fold(text)]: text}
        alike = self._alike(text)
        # Орк means Орк and not Орк-шаман, so Орка does too.
        whole = any(kind is Likeness.DECLINED for kind, _ in alike.values())
        return {
            key: name
            for key, (kind, name) in alike.items()
            if not kind.is_hunch and not (whole and kind is Likeness.DECLINED_WORD)
        }

    def _only(self, text: str, found: Mapping[Key, str]) -> Key:
        if not found:
            raise self._unknown(text)
        if len(found) > 1:
            candidates = list(found.values())
            if len(set(candidates)) < len(candidates):  # a shared nickname tells nobody apart
                first_names = {key: name for name, key in reversed(self._names)}
                candidates = [first_names[key] for key in found]
            raise Ambiguous("which_name", text=text.strip(), candidates=candidates)
        return next(iter(found))

    def _unknown(self, text: str) -> OrderError:
        text = text.strip()[:_LONGEST_NAME]
        nearest = {key: name for key, (_, name) in self._alike(text).items()}
        scores = {name: fuzz.ratio(fold(text), fold(name)) for name, _ in self._names}
        for name, key in sorted(self._names, key=lambda entry: -scores[entry[0]]):
            if scores[name] >= 50:
                nearest.setdefault(key, name)
        return Unreadable("unknown_name", text=text, nearest=list(nearest.values())[:3])

    def _cheapest_readings(
        self, text: str, tokens: list[re.Match[str]]
    ) -> list[list["_Piece[Key]"]]:
        """Up to two ways to cut the text with the fewest unknown words, guesses and names."""
        # Guessing is slow, and no guess can beat a reading that needs none.
        for guessing in (False, True):
            best: dict[int, list[list[_Piece[Key]]]] = {len(tokens): [[]]}
            for start in reversed(range(len(tokens))):
                readings = list(best[start + 1]) if _separates(tokens[start][0]) else []
                for end, piece in self._pieces(text, tokens, start, guessing=guessing):
                    readings += [[piece, *rest] for rest in best[end]]
                least = min(map(_cost, readings))
                best[start] = [reading for reading in readings if _cost(reading) == least][:2]
            if all(piece.found for piece in best[0][0]):
                break
        return best[0]

    def _pieces(
        self, text: str, tokens: list[re.Match[str]], start: int, *, guessing: bool
    ) -> Iterator[tuple[int, "_Piece[Key]"]]:
        """Each name that may begin at a token, with the token at which the rest begins."""
        for end in range(start + 1, min(start + self._most_tokens, len(tokens)) + 1):
            words = text[tokens[start].start() : tokens[end - 1].end()]
            exactly = self._exactly(words)
            found = exactly or (self._plausibly(words) if guessing else {})
            held = _separators(words)
            found = {key: name for key, name in found.items() if held <= _separators(name)}
            if found or end == start + 1:
                yield end, _Piece(words, found, guessed=not exactly)

    @cached_property
    def _most_tokens(self) -> int:
        lengths = (max(len(_TOKEN.findall(n)), len(spelt(n).words)) for n, _ in self._names)
        return max(lengths, default=0) + 1


@dataclass(frozen=True)
class _Piece(Generic[Key]):
    text: str
    found: dict[Key, str]
    guessed: bool


def _cost(reading: list[_Piece[Key]]) -> tuple[int, int, int]:
    unknown = sum(not piece.found for piece in reading)
    return unknown, sum(piece.guessed for piece in reading), len(reading)


def _separates(token: str) -> bool:
    return token.casefold() in _SEPARATORS


def _separators(text: str) -> Counter[str]:
    """How many commas and how many "and"s, however they are written."""
    tokens = filter(_separates, _TOKEN.findall(text))
    return Counter("," if token in ",;\n" else "and" for token in tokens)


def _join_unknown(reading: list[_Piece[Key]]) -> list[_Piece[Key]]:
    """Neighbouring unknown words are reported together."""
    joined: list[_Piece[Key]] = []
    for piece in reading:
        if joined and not joined[-1].found and not piece.found:
            joined[-1] = _Piece(f"{joined[-1].text} {piece.text}", {}, guessed=True)
        else:
            joined.append(piece)
    return joined
