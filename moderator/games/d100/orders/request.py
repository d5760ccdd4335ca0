"""Words sent between fights, or by the host, while the pursuits take what is theirs."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from moderator.engine.events import Json, Seat
from moderator.engine.limits import ORDER_CHARACTERS
from moderator.engine.orders import HOST, Note, Order, OrderError, Said, Unreadable
from moderator.engine.ruleset import Roster
from moderator.games.d100.orders import stances
from moderator.games.d100.orders.naming import plain
from moderator.games.d100.orders.phrasing import Found, match, sentences, spelt
from moderator.games.d100.state import Fighter, State

_ORDER_END = re.compile(r"[\n;]")  # the host's may name anybody, stops and all
_LONGEST = 600  # characters of a sentence
_MOST_SENTENCES = 80


class Request:
    def __init__(self, state: State, seat: Seat, said: Said, roster: Roster) -> None:
        self.state, self.seat, self.said, self.roster = state, seat, said, roster
        self.orders: list[Order] = []
        self.notes: list[Note] = []
        self.refusals: list[OrderError] = []
        self.is_talk = said.in_thread and not said.bold
        self.is_meant = False  # it has words that mere talk would not
        text = said.bold if said.in_thread and said.bold else said.text
        text = re.sub("[−–]", "-", text if len(text) <= ORDER_CHARACTERS else "")
        if seat == HOST:
            parts = [" ".join(part.split()) for part in _ORDER_END.split(text)]
        else:
            parts = list(sentences(text, self.is_talk))
        self.sentences: list[str] = []
        self._excess: list[str] = []  # which nothing takes, so that it is reported as unread
        for part in (one for one in parts if re.search(r"\w", one)):
            fits = len(part) <= _LONGEST and len(self.sentences) < _MOST_SENTENCES
            (self.sentences if fits else self._excess).append(part)

    @property
    def unit(self) -> Fighter:
        return self.state.field.units[self.seat]

    @property
    def rest(self) -> str:
        return "\n".join([*self.sentences, *self._excess])

    @contextmanager
    def apart(self) -> Iterator[None]:
        """The refusal of one order leaves the others of its message to be read."""
        try:
            yield
        except OrderError as error:
            self.refusals.append(error)

    def take(self, phrase: str) -> list[Found]:
        """The sentences that are this phrase, and a player's clauses that are."""
        taken, left = [], []
        for sentence in self.sentences:
            if sentence.endswith("?") and self.seat != HOST:
                left.append(sentence)
                continue
            is_whole = self.seat == HOST or match(phrase, sentence) is not None
            kept = []
            for clause in [sentence] if is_whole else sentence.split(", "):
                found = match(phrase, clause)
                if found is not None and self.seat != HOST and stances.is_one(clause):
                    found = None  # "give up 20 ft to dodge" is no gift
                taken += [] if found is None else [found]
                kept += [clause] if found is None else []
            left += [", ".join(kept)] if kept else []
        self.sentences = left
        return taken

    def each(self, *phrases: str) -> Iterator[tuple[str, Found]]:
        return ((phrase, found) for phrase in phrases for found in self.take(phrase))

    def stand(self, slot: str, data: Json) -> None:
        self.orders.append(Order(self.seat, slot, data))

    def at_once(self, key: str, data: Json) -> None:
        number = len(self.said.standing) + len(self.orders)
        self.stand(f"{key}:{self.said.serial}.{number}", data)

    def whom(self, text: str) -> tuple[list[Seat], str]:
        """The living whom the text begins by naming, and the rest of it. Nobody, if it does not."""
        living = [unit.id for unit in self.state.players if unit.alive]
        words = text.split()
        for length in range(len(words), 0, -1):
            name, rest = " ".join(words[:length]).rstrip(":,"), " ".join(words[length:])
            if seats := [s for s in living if plain(self.roster.get(s, s)) == plain(name)]:
                return seats, rest
            if match("everyone", name) is not None:
                return living, rest
        return [], text

    def who(self, text: str) -> tuple[list[Seat], str]:
        """As `whom`, but somebody must be named."""
        seats, rest = self.whom(text)
        if not seats:
            names = [self.roster.get(one.id, one.id) for one in self.state.players if one.alive]
            raise Unreadable("no_such_character", text=text[:40], choices=names)
        return seats, rest

    def only(self, text: str) -> list[Seat]:
        """As `who`, but the text must be the name and no more."""
        seats, rest = self.who(text)
        if rest:
            raise Unreadable("unread_part", text=rest[:40])
        return seats


def named(seats: list[Seat], roster: Roster, language: str) -> str:
    """The reverse of `Request.whom`."""
    return roster.get(seats[0], seats[0]) if len(seats) == 1 else spelt("everyone", language)
