"""Meets requests, or tries them out so that a receipt can say how they will go."""

from collections.abc import Callable

from moderator.engine.dice import Dice
from moderator.engine.events import Seat
from moderator.engine.orders import Illegal, OrderError
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign import (
    characters,
    outfitting,
    outings,
    runners,
    storage,
    store,
    upgrades,
)
from moderator.games.dungeon.campaign.hall import Hall
from moderator.games.dungeon.campaign.orders.requests import Request
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.state import State

Chore = Callable[[Hall, Creature, Request], None]
"""It raises `OrderError` before it has changed anything."""

_ANYWHERE: dict[str, Chore] = {
    "name": characters.rename,
    "raise": characters.raise_attribute,
    "vote": outings.vote,
    "bring": runners.bring,
    "fetch": runners.fetch,
    "recall": runners.recall,
}
_IN_THE_GUILD: dict[str, Chore] = {
    "spell": characters.choose_spell,
    "join": outings.join,
    "buy": store.buy,
    "sell": store.sell,
    "store": storage.deposit,
    "take": storage.withdraw,
    "shelve": storage.shelve,
    "duplicate": storage.duplicate,
    "give": outfitting.give,
    "equip": outfitting.equip,
    "unequip": outfitting.unequip,
    "do": outfitting.do,
    "supply": runners.supply,
    "upgrade": upgrades.buy,
    "donate": upgrades.donate,
    "train": upgrades.train,
    "repair": upgrades.repair,
    "distil": upgrades.distil,
}


def attempt(hall: Hall, seat: Seat, request: Request) -> None:
    named = (request.key, request.goods and request.goods.key)
    if any(key and key not in hall.book.entries for key in named):
        raise Illegal("rules_changed")
    unit = hall.state.character(seat)
    if not unit.alive:
        raise Illegal("dead")
    if request.verb in _IN_THE_GUILD and hall.state.outing_of(seat):
        raise Illegal("not_in_guild")
    (_ANYWHERE | _IN_THE_GUILD)[request.verb](hall, unit, request)


def meet(hall: Hall, seat: Seat, request: Request) -> bool:
    """One that cannot be met is told of, and the next goes on."""
    hall.log.new_line()
    try:
        attempt(hall, seat, request)
    except OrderError as why:
        details = with_subject(request, why).details
        hall.tell("refused", hall.state.character(seat), reason=why.reason, details=details)
        return False
    return True


def with_subject(request: Request, error: OrderError) -> OrderError:
    """In a long list, "that costs too much" must say what does."""
    if request.goods and error.reason in ("too_dear", "no_slots", "their_slots", "runner_slots"):
        error.details["subject"] = request.goods.key
    return error


class _Fair(Dice):
    """They tell nothing of the game's own, and no mishap befalls."""

    def chance(self, percent: float, purpose: str, actor: str = "", target: str = "") -> bool:
        return percent >= 100


def rehearsal(book: Book, state: State, seat: Seat) -> Hall:
    """In which to try one seat's requests, as if nobody else asked for anything."""
    return Hall(book, state.copy(sites=state.outing_of(seat) is not None), _Fair(b"", "", 0))
