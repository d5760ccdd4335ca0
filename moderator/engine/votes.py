"""A vote, and the names by which it may call a player."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Literal

from moderator.engine.events import Json, Seat
from moderator.engine.orders import VOTE, Order

Source = Literal["host", "account", "confirmed", "thread"]
"""The host set it; the account once bore it; a voter has confirmed it; someone only said so."""


@dataclass(frozen=True, slots=True)
class Nickname:
    text: str
    source: Source = "host"


Nicknames = Mapping[Seat, Sequence[Nickname]]
"""What each seat is called, besides its name on the roster."""

NO_NICKNAMES: Nicknames = MappingProxyType({})


@dataclass(frozen=True, slots=True)
class Guess(Order):
    """A vote whose target is likely, but was not named outright."""

    words: str  # what stood for the name


def vote(seat: Seat, data: Json, guessed: str = "") -> Order:
    """In `data`, "target" is the seat voted for, or None for no elimination."""
    return Guess(seat, VOTE, data, guessed) if guessed else Order(seat, VOTE, data)
