"""Finds players' names in prose, disguised or not, and lets ordinary words be."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from moderator.reading.spelling import cases, declines, fold, is_russian, sounds_like, words

_WORD = re.compile(r"[^\W_]+")
_LEET = str.maketrans("013457l", "oieasti")

# A player called one of these is named only where the word stands out as a name.
_ORDINARY_WORDS = """
    a all am an and any art ash be bill can do eve faith frank go grace grant guy he her him hope
    i in is it jack joy just king mark max may me miss more my night no nobody none not now on one
    or pat ray red rob rose sky so someone sue sun the to us we who why will yes you
    а в вера да и люба мир на надежда не нет никто ночь он она свет света слава я
"""
_ORDINARY = frozenset(map(fold, _ORDINARY_WORDS.split()))
_GOES_ON_AS_PROSE = re.compile(
    r"\s+(?:i|you|he|she|it|we|they|the|a|my|your|this|that|be|not)\b", re.IGNORECASE
)


def mentions(text: str, names: Iterable[str]) -> Iterator[str]:
    """Each name found, as the text has it."""
    tokens = list(_WORD.finditer(text))
    for name in names:
        parts = words(name)
        if not parts:  # ":)"
            yield from re.findall(re.escape(name), text) if name.strip() else ()
            continue
        for form in _forms(parts):
            yield from _spelt(form, text, tokens)
            yield from (token[0] for token in tokens if _transliterates(form, token[0]))


def _forms(parts: list[str]) -> list[list[str]]:
    """The name's words, and the same without a number at the end if enough is left."""
    if parts[-1].isdigit() and len("".join(parts[:-1])) >= 5 and not _is_ordinary(parts[:-1]):
        return [parts, parts[:-1]]
    return [parts]


def _spelt(parts: list[str], text: str, tokens: list[re.Match[str]]) -> Iterator[str]:
    """Each stretch of whole words that spells the name, however it is spaced."""
    longest = len("".join(parts)) + 3 * len(parts)
    openings = {_without_leet(form)[:2] for form in cases(parts[0])}
    for at, first in enumerate(tokens):
        folded = ""
        for last in tokens[at : at + longest]:
            folded += fold(last[0])
            start = _without_leet(folded[:2])
            if len(folded) > longest or not any(
                o[: len(start)] == start[: len(o)] for o in openings
            ):
                break
            written = text[first.start() : last.end()]
            if _spells(folded, parts, russian=is_russian(written)):
                if _stands_out(parts, first, last):
                    yield written
                break


def _spells(folded: str, parts: list[str], *, russian: bool) -> bool:
    name = fold("".join(parts))
    if folded == name:
        return True
    # In a short name, "l" for "i" makes another word; in any, digits alone make a number.
    may_be_leet = not folded.isdigit() and (len(name) > 3 or not folded.isalpha())
    if may_be_leet and _without_leet(folded) == _without_leet(name):
        return True
    return russian and len(name) > 2 and declines(parts, folded)


def _stands_out(parts: list[str], first: re.Match[str], last: re.Match[str]) -> bool:
    """Whether a match is the name rather than an ordinary word, or two that run together."""
    text = first.string
    written = text[first.start() : last.end()]
    if first is not last:
        pieces = _WORD.findall(written)
        spelt_out = all(len(piece) == 1 for piece in pieces)
        return spelt_out or written[0].isupper() or not all(_is_ordinary([p]) for p in pieces)
    if len(written) > 1 and not _is_ordinary(parts):
        return True
    if written.islower() or (len(written) == 1 and _is_ordinary(parts)):
        signed = text[: first.start()].rstrip(" ").endswith(("-", "—", "~"))
        return signed and last.end() == len(text)
    return not (_opens_a_sentence(first) and _GOES_ON_AS_PROSE.match(text, last.end()))


def _transliterates(parts: list[str], word: str) -> bool:
    """Whether a capitalised word is the name in the other alphabet."""
    if len(word) < 3 or not word[0].isupper() or _is_ordinary([word]):
        return False
    return is_russian(word) != is_russian(parts[0]) and sounds_like(word, " ".join(parts))


def _opens_a_sentence(token: re.Match[str]) -> bool:
    before = token.string[max(0, token.start() - 4) : token.start()].rstrip(" ")
    return not before or before[-1] in ".!?\n"


def _is_ordinary(parts: list[str]) -> bool:
    return fold("".join(parts)) in _ORDINARY


@lru_cache(maxsize=4096)
def _without_leet(folded: str) -> str:
    return folded.translate(_LEET)
