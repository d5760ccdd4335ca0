"""What a sensible player asks of the guild, for the demo and the simulator."""

from collections.abc import Iterator
from contextlib import suppress

from moderator.engine.dice import Dice
from moderator.engine.events import Seat
from moderator.engine.orders import OrderError
from moderator.games.dungeon import pack
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign import characters, chores, goods, outings, store, upgrades
from moderator.games.dungeon.campaign.entries import Upgrade
from moderator.games.dungeon.campaign.orders.requests import Goods, Request
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.state import State

_LEANINGS = ("end", "end", "end", "atk", "atk", "def", "def", "mag", "int")
_KEPT = ("food", "health", "ammo", "lockpick", "spell")  # tags of what it does not sell
_FIT = 70  # percent of its HP, with which it sets out
_RESERVE = 60  # gold that it does not give to the guild
_LEVELS_A_TIER = 3


class Shopper:
    """It tries each wish as a receipt would, and asks only for what would be granted."""

    def __init__(self, book: Book, state: State, seat: Seat, dice: Dice) -> None:
        self._book, self._seat, self._dice = book, seat, dice
        self._hall = chores.rehearsal(book, state, seat)
        self._state, self._unit = self._hall.state, self._hall.state.character(seat)

    def requests(self) -> list[Request]:
        granted = []
        for wish in self._wishes():
            with suppress(OrderError):
                chores.attempt(self._hall, self._seat, wish)
                granted.append(wish)
        return granted

    def _wishes(self) -> Iterator[Request]:
        if self._unit.points:
            leaning = self._dice.pick(_LEANINGS, "leaning", self._seat)
            yield Request("raise", key=leaning, amount=self._unit.points)
        if self._state.outing_of(self._seat):
            return
        if spells := characters.starting_spells(self._book):
            yield Request("spell", key=self._dice.pick(spells, "spell", self._seat))
        yield from self._sales()
        yield from self._purchases()
        yield from self._donation()
        yield from self._departure()

    def _sales(self) -> Iterator[Request]:
        """It wears the dearest of what it has found, and sells what it has no use for."""
        book, unit = self._book, self._unit
        for item in sorted(unit.items, key=lambda item: -goods.value(book, item)):
            worn = pack.worn(book, unit, pack.slot(book, item))
            if worn and not item.broken and goods.value(book, item) > goods.value(book, worn):
                yield Request("equip", Goods(item.key, tier=item.tier))
        for item in [one for one in unit.items if not one.worn]:
            if not any(map(book.ware(item).is_a, _KEPT)):
                yield Request("sell", Goods(item.key, item.count, item.tier))

    def _purchases(self) -> Iterator[Request]:
        book, unit = self._book, self._unit
        is_archer = self._dice.chance(25, "archer", self._seat) or pack.worn(book, unit, "ranged")
        for place, share in (("melee", 50), ("ranged" if is_archer else "", 60), ("body", 75)):
            yield from self._gear(place, unit.gold * share // 100)
        if pack.worn(book, unit, "ranged"):
            yield from self._supply("ammo", 12)
        else:
            yield from self._gear("shield", unit.gold // 2)
        yield from self._supply("health", 1)
        yield from self._supply("food", 3)
        yield from self._supply("lockpick", 1)

    def _gear(self, place: str, budget: int) -> Iterator[Request]:
        book = self._book
        worn = pack.worn(book, self._unit, place) if place else None
        better = [
            offer.item
            for offer in self._state.guild.store
            if place and offer.staple and pack.slot(book, offer.item) == place
            if (2 * book.price(worn) if worn else 0) < store.price(book, offer) <= budget
        ]
        if better:
            dearest = sorted(better, key=book.price)[-2:]
            wanted = self._goods(self._dice.pick(dearest, "gear", self._seat, place), 1)
            yield from (Request(verb, wanted) for verb in ("buy", "equip") if worn or verb == "buy")

    def _supply(self, tag: str, wanted: int) -> Iterator[Request]:
        had = sum(item.count for item in pack.tagged(self._book, self._unit.items, tag))
        staples = [offer.item for offer in self._state.guild.store if offer.staple]
        if had < wanted and (sold := pack.tagged(self._book, staples, tag)):
            yield Request("buy", self._goods(min(sold, key=self._book.price), wanted - had))

    def _goods(self, item: Item, count: int) -> Goods:
        """With its tier only where the store has several, as an order would be read."""
        tiers = {one.item.tier for one in self._state.guild.store if one.item.key == item.key}
        return Goods(item.key, count, item.tier if len(tiers) > 1 else 0)

    def _donation(self) -> Iterator[Request]:
        guild, spare = self._state.guild, self._unit.gold - _RESERVE
        wanted = [
            key for key, one in self._book.all(Upgrade).items() if upgrades.next_price(guild, one)
        ]
        if spare > 0 and wanted:
            key = self._dice.pick(
                [key for key in wanted if key in guild.funds] or wanted, "upgrade"
            )
            yield Request("upgrade", key=key, token=True)
            yield Request("donate", key=key, amount=spare)

    def _departure(self) -> Iterator[Request]:
        """It follows a party that has only just set out, and otherwise votes once all are home."""
        state, unit = self._state, self._unit
        if 100 * unit.hp < _FIT * unit.max_hp:
            return
        if any(one.site.field.round <= 2 for one in state.open_outings):
            yield Request("join")
        elif not state.open_outings and (offered := outings.ballot(self._book, state)):
            tier = max(offered[0].tier, 1 + (unit.level - 1) // _LEVELS_A_TIER)
            suited = [entry for entry in offered if entry.tier <= tier]
            raids = [entry for entry in suited if entry.type == "raid"]
            choices = raids if raids and unit.level < _LEVELS_A_TIER else suited
            yield Request("vote", key=self._dice.pick(choices, "vote", self._seat).key)
            yield Request("join")
