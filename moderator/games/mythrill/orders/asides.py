"""Tells the words around orders from words that may be orders, or may qualify them."""

from rapidfuzz import fuzz

from moderator.engine.events import Seat
from moderator.engine.ruleset import Roster
from moderator.games.mythrill.orders.actions import ActionReader
from moderator.games.mythrill.orders.phrases import VERBS, WORD, holds, opening, past_noise
from moderator.games.mythrill.orders.players import players
from moderator.reading.names import fold

_NEAR_MISS = 80  # how alike a word must be to an action or a name to be taken for a slip


class Asides:
    def __init__(self, seat: Seat, roster: Roster, actions: ActionReader) -> None:
        self._seat, self._roster, self._actions = seat, roster, actions
        self._players = players(roster)

    def is_courtesy(self, line: str) -> bool:
        """A greeting, thanks or a signature. Another's name after "sorry" may be a correction."""
        rest = past_noise(line)
        if self._seat in (self._players.plainly(line), self._players.plainly(rest)):
            return True
        if all(word.isdecimal() for word in WORD.findall(rest)):
            return self._players.plainly(line) is None
        return holds(opening(line), "courtesy") and self.is_harmless(rest)

    def is_harmless(self, text: str) -> bool:
        """Nothing in it looks like an action, a player, an answer or a second thought."""
        words = [fold(word) for word in WORD.findall(text)]
        names = [fold(name) for seat, name in self._roster.items() if seat != self._seat]
        return not (
            holds(text, *VERBS, "stealth", "strike", "doubt")
            or max(self._actions.likeness(text).values(), default=0) >= _NEAR_MISS
            or any(len(name) > 3 and name in fold(text) for name in names)
            or any(fuzz.ratio(word, name) >= _NEAR_MISS for word in words for name in names)
            or any(self._players.is_declined(word) for word in WORD.findall(text))
            or self._players.unmask(text) != text.strip()
        )
