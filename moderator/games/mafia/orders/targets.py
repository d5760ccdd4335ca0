"""Finds whom the words after a verb name."""

from collections.abc import Sequence
from typing import NamedTuple

from moderator.engine.events import Seat
from moderator.engine.orders import Unreadable
from moderator.games.mafia.orders.words import Players, Word

_MOST_PIECES = 30  # any more is an essay
_LONGEST_NAME = 120


class Named(NamedTuple):
    seat: Seat
    guessed: str = ""  # the words taken for the name, unless they were the name


class Targets:
    def __init__(self, text: str, players: Players, me: Seat) -> None:
        self._text, self._players, self._me = text, players, me

    def read(self, words: Sequence[Word], wanted: int) -> list[Named]:
        """All who are named, which may be more or fewer than are wanted."""
        pieces = _pieces(words)
        if len(pieces) > _MOST_PIECES:
            raise Unreadable("unknown_name", text=pieces[0][0].text[:_LONGEST_NAME], nearest=[])
        if any(not self._is_plain(piece) for piece in pieces):
            # What looks like two names may be one, with "and" or a comma in it.
            if wanted == 1 and len(pieces) > 1 and (named := self._whole(pieces)):
                return [named]
            pieces = _without_remarks(pieces, wanted, self._players)
        found = [named for piece in pieces for named in self._piece(piece, wanted - len(pieces))]
        return found[::-1] if len(found) == 2 and _is_backwards(words) else found

    def _is_plain(self, piece: list[Word]) -> bool:
        return all(word.seat or word.means("self") for word in piece)

    def _whole(self, pieces: list[list[Word]]) -> Named | None:
        seat = self._players.names().exact(self._text[pieces[0][0].start : pieces[-1][-1].end])
        return Named(seat) if seat else None

    def _piece(self, piece: list[Word], spare: int) -> list[Named]:
        """With targets to `spare`, it may hold several."""
        if self._is_plain(piece):
            return [Named(word.seat or self._me) for word in piece]
        text, names = self._text[piece[0].start : piece[-1].end], self._players.names()
        try:
            seats = names.several(text) if spare > 0 else [names.one(text)]
        except Unreadable:
            exact = [word.seat for word in piece if word.seat]
            if len(exact) != 1:
                raise
            return [Named(exact[0], text)]  # "that liar Bob"
        sure = len(seats) == 1 and names.certain(text) is not None
        return [Named(seat, "" if sure else text) for seat in seats]


def _pieces(words: Sequence[Word]) -> list[list[Word]]:
    """The stretches between commas and joining words, without the noise at their ends."""
    pieces: list[list[Word]] = [[]]
    for place, word in enumerate(words):
        possessive = word.text == "s" and place and words[place - 1].text in "'’"
        if word.means("to", "from", "and") or (word.is_mark and word.text in ",:"):
            pieces.append([])
        elif not possessive:
            pieces[-1].append(word)
    trimmed = [_trimmed(piece) for piece in pieces]
    if not any(trimmed):  # "Will", for Willow, is no noise when there is nothing else
        trimmed = [[w for w in piece if not w.is_mark and len(w.text) > 2] for piece in pieces]
        trimmed = [piece for piece in trimmed if piece and piece[0].text[0].isupper()]
    return [piece for piece in trimmed if piece]


def _trimmed(piece: list[Word]) -> list[Word]:
    solid = [place for place, word in enumerate(piece) if not word.is_noise]
    if not solid:
        return []
    start, end = solid[0], solid[-1] + 1
    # The number in "Player 7" or "Agent47 2" is the name's, though by itself it is only a label.
    while end < len(piece) and piece[end].text.isdecimal() and not piece[end - 1].seat:
        end += 1
    inner = piece[start:end]
    if all(word.seat or word.is_noise for word in inner):
        return [word for word in inner if word.seat]
    return inner


def _without_remarks(pieces: list[list[Word]], wanted: int, players: Players) -> list[list[Word]]:
    """What follows the last target is a remark, unless it names yet another player."""
    names = players.names()

    def names_someone(piece: list[Word]) -> bool:
        text = " ".join(word.text for word in piece)
        return any(word.seat for word in piece) or names.certain(text) is not None

    return pieces[:wanted] + [piece for piece in pieces[wanted:] if names_someone(piece)]


def _is_backwards(words: Sequence[Word]) -> bool:
    """As in "to Bob from Ann"."""
    joints = [word for word in words if word.means("to", "from")]
    return len(joints) == 2 and joints[0].means("to") and joints[1].means("from")
