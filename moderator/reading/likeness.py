"""How closely some words resemble one name."""

import re
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import lru_cache

from rapidfuzz.distance import OSA, LCSseq, Prefix

from moderator.reading.spelling import declines, fold, is_russian, sounds_like, words


class Likeness(IntEnum):
    """Closest first."""

    DECLINED = auto()  # Барсука for Барсук
    START = auto()  # Marrow for Marrowgate
    WORD = auto()  # Otter or VO for Velvet Otter
    DECLINED_WORD = auto()  # Дрозда for Капитан Дрозд
    SHORTENED = auto()  # Ott or VOtter for Velvet Otter
    TYPO = auto()  # Marowgate; Зефира for Zefir
    INSIDE = auto()  # walnut for thegreatwalnut
    # The rest are hunches: good enough for a vote that its caster can see, not for a night order.
    MISSPELT = auto()  # Marowg for Marrowgate
    PET_NAME = auto()  # Piney for pinecrest42
    SKELETON = auto()  # TGW for thegreatwalnut
    ADORNED = auto()  # Marrowscum or evilmarrowgate for Marrowgate
    BACKWARDS = auto()  # Robin for xXnibor

    @property
    def is_hunch(self) -> bool:
        return self > Likeness.INSIDE


# These are somebody's name only when they are the whole of it.
_EVERYDAY_WORDS = """
    a all an and any anyone at but by for her him his host i if in is it me mod my no none not now
    of on one or out pass self skip so that the them this to up us who why yes you
    в все всех да для за и или к на не нет он она по с себя я
"""
_EVERYDAY = frozenset(map(fold, _EVERYDAY_WORDS.split()))
_PET_ENDING = re.compile(r"(?:ie|ey|ers?|ster|[aeiosyz])$")


@dataclass(frozen=True)
class Spelt:
    """A name, or what a player wrote for one, taken apart."""

    folded: str
    words: tuple[str, ...]
    parts: tuple[str, ...]  # the words, folded
    russian: bool

    def runs(self) -> list[slice]:
        """Each stretch of neighbouring words."""
        count = len(self.words)
        return [slice(a, b) for a in range(count) for b in range(a + 1, count + 1)]


@lru_cache(maxsize=4096)
def spelt(text: str) -> Spelt:
    found = tuple(words(text))
    return Spelt(fold(text), found, tuple(map(fold, found)), is_russian(text))


def is_everyday(text: str) -> bool:
    return fold(text) in _EVERYDAY


def likeness(text: Spelt, name: Spelt) -> Likeness | None:
    if not text.folded or not name.folded or text.folded in _EVERYDAY:
        return None
    return next((kind for kind, fits in _TESTS.items() if fits(text, name)), None)


def _declined(text: Spelt, name: Spelt) -> bool:
    return text.russian and declines(name.words, text.folded)


def _start(text: Spelt, name: Spelt) -> bool:
    long_enough = len(text.folded) >= 3 or text.folded == name.parts[0]
    return long_enough and name.folded.startswith(text.folded) and _same_number(text, name)


def _word(text: Spelt, name: Spelt) -> bool:
    if len(text.folded) < 2 or text.folded.isdigit():
        return False
    lettered = [part for part in name.parts if not part.isdigit()]
    initials = (
        "".join(part[0] for part in lettered),
        "".join(part[0] for part in lettered if part not in _EVERYDAY),
        "".join(part if part.isdigit() else part[0] for part in name.parts),
    )
    return text.folded in initials or text.folded in _phrases(name)


def _declined_word(text: Spelt, name: Spelt) -> bool:
    if not text.russian or len(text.folded) < 4:
        return False
    return any(declines(name.words[run], text.folded) for run in name.runs())


def _shortened(text: Spelt, name: Spelt) -> bool:
    """The starts of neighbouring words, run together."""
    if len(text.folded) < 3 or text.folded.isdigit() or not _same_number(text, name):
        return False
    rests: set[str] = set()
    for part in name.parts:
        rests = {
            rest[length:]
            for rest in rests | {text.folded}
            for length in range(1, Prefix.similarity(rest, part) + 1)
        }
        if "" in rests:
            # Loose scraps of words spell too many other things.
            return any(_fair_share(text.folded, part) for part in name.parts)
    return False


def _fair_share(folded: str, part: str) -> bool:
    return len(part) >= 3 and part[:3] in folded


def _typo(text: Spelt, name: Spelt) -> bool:
    if len(text.words) > len(name.words) or not _same_number(text, name):
        return False  # one word more, or another number, may well be another player
    if text.russian != name.russian and _sounds_alike(text, name):
        return True
    long_phrases = (phrase for phrase in _phrases(name) if len(phrase) >= 6)
    return any(_is_slip(text.folded, meant) for meant in (name.folded, *long_phrases))


def _is_slip(typed: str, meant: str) -> bool:
    length = min(len(typed), len(meant))
    if length < 7 and typed[0] != meant[0]:
        return False
    if max(len(typed), len(meant)) < 5 or length < 4:
        # Mary is not a slip for Mark: only a swapped or a doubled letter is.
        return length >= 3 and set(typed) == set(meant) and OSA.distance(typed, meant) == 1
    return OSA.distance(typed, meant) <= (2 if length >= 9 else 1)


def _sounds_alike(text: Spelt, name: Spelt) -> bool:
    return any(sounds_like(" ".join(text.words), " ".join(name.words[run])) for run in name.runs())


def _inside(text: Spelt, name: Spelt) -> bool:
    return len(text.folded) >= 5 and text.folded in name.folded and _same_number(text, name)


def _misspelt(text: Spelt, name: Spelt) -> bool:
    typed = text.folded
    if _unstretched(typed) == _unstretched(name.folded):
        return True
    if len(typed) < 4:
        return False
    if _letters(typed) == _letters(name.folded) and len(_letters(typed)) >= 5:
        return True
    allowed = 1 if len(typed) < 6 else 2 if len(typed) < 10 else 3
    if any(OSA.distance(typed, meant) <= allowed for meant in _phrases(name) if len(meant) >= 4):
        return True
    starts = (name.folded[: len(typed) + extra] for extra in (-1, 0, 1))
    return typed[0] == name.folded[0] and any(
        len(start) >= 4 and OSA.distance(typed, start) <= (1 if len(typed) < 8 else 2)
        for start in starts
    )


@lru_cache(maxsize=4096)
def _unstretched(folded: str) -> str:
    """The same for "Booob" and "B0b" as for "Bob"."""
    return re.sub(r"(\D)\1+", r"\1", re.sub(r"(?<!\d)0(?=\D)", "o", folded))


def _letters(folded: str) -> list[str]:
    """What is left of a name whose number and order of words are misremembered."""
    return sorted(filter(str.isalpha, folded))


def _pet_name(text: Spelt, name: Spelt) -> bool:
    typed = text.folded
    if len(typed) == 2:
        return name.folded.startswith(typed)
    if len(typed) >= 3 and typed in name.folded:
        return True
    stem = re.sub(r"(.)\1$", r"\1", _PET_ENDING.sub("", typed))
    shared = max(Prefix.similarity(typed, phrase) for phrase in _phrases(name))
    mostly = shared >= max(4, len(typed) / 2) and len(text.words) == 1
    return mostly or shared >= max(3, len(stem))


def _skeleton(text: Spelt, name: Spelt) -> bool:
    typed = text.folded
    in_order = LCSseq.similarity(typed, name.folded) == len(typed)
    return len(typed) >= 2 and typed[0] == name.folded[0] and in_order


def _adorned(text: Spelt, name: Spelt) -> bool:
    """One word, made of a good piece of the name and a jibe."""
    typed = text.folded
    if len(text.words) > 2 or not _same_number(text, name) or len(typed) < 4:
        return False
    pieces = [phrase for phrase in _phrases(name) if phrase.isalpha() and phrase not in _EVERYDAY]
    if len(text.words) > 1:  # Red Fox is somebody else, and no way to write Red Heron
        pieces = ["".join(filter(str.isalpha, name.parts))]
    if any(len(piece) >= 5 and piece in typed for piece in pieces):
        return True
    return len(name.parts[0]) >= 3 and name.parts[0] in pieces and typed.startswith(name.parts[0])


def _backwards(text: Spelt, name: Spelt) -> bool:
    return len(text.folded) >= 5 and text.folded[::-1] in name.folded


@lru_cache(maxsize=4096)
def _phrases(name: Spelt) -> frozenset[str]:
    return frozenset("".join(name.parts[run]) for run in name.runs())


def _same_number(text: Spelt, name: Spelt) -> bool:
    """Player1 is no way to write Player12."""
    return {part for part in text.parts if part.isdigit()} <= set(name.parts)


_TESTS = {
    Likeness.DECLINED: _declined,
    Likeness.START: _start,
    Likeness.WORD: _word,
    Likeness.DECLINED_WORD: _declined_word,
    Likeness.SHORTENED: _shortened,
    Likeness.TYPO: _typo,
    Likeness.INSIDE: _inside,
    Likeness.MISSPELT: _misspelt,
    Likeness.PET_NAME: _pet_name,
    Likeness.SKELETON: _skeleton,
    Likeness.ADORNED: _adorned,
    Likeness.BACKWARDS: _backwards,
}
