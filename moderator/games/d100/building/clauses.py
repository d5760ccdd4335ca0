"""The parts of a character as people write them out, freed of what only adorns a pasted sheet."""

import re
from collections.abc import Iterator

from moderator.games.d100.orders import naming
from moderator.games.d100.orders.phrasing import in_digits, match

_COMMA = re.compile(r",(?![^()]*\))| (?:and|и|&) ", re.IGNORECASE)
_DASHED = re.compile(r"^(\w+(?: \w+)?) [-—] ")
_GLOSS = re.compile(r" ?\((?:[+-]?\d{1,2}|[AJQK]) ?[♠♥♦♣]?\)")  # a bonus, or a card's rank
_SUITS = str.maketrans({"♠": "Spades ", "♥": "Hearts ", "♦": "Diamonds ", "♣": "Clubs "})
_SCORE = re.compile(r"\D+\d+%?")
_NUMBER_FIRST = re.compile(r"(\+?\d+) (\D+?)(?= \+?\d|$)")


def of(sentence: str) -> Iterator[str]:
    for part in _COMMA.split(_GLOSS.sub("", sentence).translate(_SUITS)):
        if clause := " ".join(part.split()).strip(" .!"):
            yield _DASHED.sub(r"\1: ", clause)


def scores(text: str, names: naming.Names) -> list[tuple[str, int, int]]:
    """Each with its number and sign, which is 0 if it sets. None, unless all of it is scores."""
    text = in_digits(text)
    text = _NUMBER_FIRST.sub(r"\2 \1", text) if _NUMBER_FIRST.match(text) else text
    pieces, read = _SCORE.findall(text), []
    for piece in pieces if "".join(pieces) == text else ():
        found = match("score", piece.strip(" /|"))
        name = found and naming.find(found["name"], names)
        if not (found and name):
            return []
        read.append((name, int(found["number"]), 1 if found["by"] else -bool(found["less"])))
    return read
