"""The queue of a turn: what has yet to happen, which what happens may alter."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from typing import Any, Generic, TypeVar

Key = TypeVar("Key", bound=tuple[Any, ...])
Item = TypeVar("Item")


@dataclass(eq=False, slots=True)
class Ticket(Generic[Key, Item]):
    """An item's place on the agenda."""

    key: Key
    item: Item
    number: int  # of its latest entry in the heap; -1 once served or cancelled

    @property
    def waiting(self) -> bool:
        return self.number >= 0


class Agenda(Generic[Key, Item]):
    """Serves the lowest key first, and equal keys in the order that they were added or moved.

    The ruleset decides what a key is. An item added with a key that has passed is served next.
    """

    def __init__(self, start: Key) -> None:
        self.now = start  # the key being served
        self._heap: list[tuple[Key, int, Ticket[Key, Item]]] = []
        self._numbers = count()

    def add(self, key: Key, item: Item) -> Ticket[Key, Item]:
        ticket = Ticket(key, item, next(self._numbers))
        heappush(self._heap, (key, ticket.number, ticket))
        return ticket

    def move(self, ticket: Ticket[Key, Item], key: Key) -> None:
        """What was served or cancelled stays so."""
        if ticket.waiting:
            ticket.key, ticket.number = key, next(self._numbers)
            heappush(self._heap, (key, ticket.number, ticket))

    def cancel(self, ticket: Ticket[Key, Item]) -> None:
        ticket.number = -1

    def __iter__(self) -> Iterator[Item]:
        while self._heap:
            key, number, ticket = heappop(self._heap)
            if number == ticket.number:
                self.now, ticket.number = key, -1
                yield ticket.item
