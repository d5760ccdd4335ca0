"""Picking things up, dropping them, changing gear, and eating."""

from collections.abc import Callable, Iterator
from typing import Any

from moderator.engine.orders import Illegal, Note
from moderator.games.dungeon import pack
from moderator.games.dungeon.actions.base import Basic, basic, chosen, is_at_hand, keys, usable
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.round import belongings, health, statuses
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.grid.board import Square
from moderator.tactics.orders.situation import Act, Action

PICK_UP = event("pick_up", "items")
DROP = event("drop", "item", "square")
EQUIP = event("equip", "items")
UNEQUIP = event("unequip", "items")
REST = event("rest", "item")


@basic
class PickUp(Basic):
    """What is named, or else all that is at hand."""

    key, verb = "pick_up", "pick_up"

    def offer(self, delve: Delve, unit: Creature) -> Action:
        lying = keys(item for pile in delve.site.floor.values() for item in pile)
        return self.action(delve, aim="square", at="anyone", needs_aim=False, wares=lying)

    def check(self, delve: Delve, unit: Creature, act: Act) -> None:
        self.beside(delve, unit, act)
        wanted = self._wanted(delve, unit, act)
        if not wanted:
            raise Illegal("nothing_at_hand")
        packs = ([item.copy() for item in unit.items] for _ in wanted)
        slots = delve.stat(unit, "slots")
        fits = (
            pack.stow(delve.book, items, item.copy(), slots) or _hand_free(delve, unit, item)
            for items, (_, item, _) in zip(packs, wanted, strict=True)
        )
        if not any(fits):
            raise Illegal("no_room", slots=slots)

    def do(self, play: Round, unit: Creature, act: Act) -> None:
        taken, left = [], []
        for square, item, count in self._wanted(play, unit, act):
            lifted = belongings.lift(play, item, square, count)
            whole, rest = lifted.copy(), belongings.stow(play, unit, lifted)
            if rest and _hand_free(play, unit, rest):
                rest.worn = True
                unit.items.append(rest)
                belongings.gained(play, unit, rest)
                rest = None
            whole.count -= rest.count if rest else 0
            taken += [whole] if whole.count else []
            if rest:
                left.append((square, rest.copy()))
                belongings.lay(play, rest, square)
        play.log.tell(PICK_UP, unit, items=taken)
        for square, item in left:
            play.log.tell(belongings.NO_ROOM, unit, item=item, square=square)
        doings = play.doings(unit)
        doings.lifted = tuple(keys(taken))
        doings.wieldable = tuple(keys(item for item in taken if _is_held(play, item)))

    def _wanted(self, delve: Delve, unit: Creature, act: Act) -> list[tuple[Square, Item, int]]:
        near = [
            (square, item)
            for square, pile in delve.site.floor.items()
            if act.square in (None, square) and is_at_hand(delve, unit, square)
            for item in pile
        ]
        if not act.wares:
            return [(square, item, 0) for square, item in near]
        wanted = {}
        for ware in act.wares:
            alike = [(square, item) for square, item in near if item.key == ware.key]
            one = bool(ware.nth or ware.count)
            for square, item in alike[max(ware.nth, 1) - 1 :][: 1 if one else None]:
                wanted[id(item)] = square, item, ware.count
        return list(wanted.values())


@basic
class Drop(Basic):
    key, verb = "drop", "drop"

    def offer(self, delve: Delve, unit: Creature) -> Action:
        aim = {"aim": "square", "at": "anyone", "needs_aim": False}
        return self.action(delve, free=True, wares=keys(unit.items), needs_ware=True, **aim)

    def check(self, delve: Delve, unit: Creature, act: Act) -> None:
        square = self.beside(delve, unit, act)
        if not delve.field.ground[square].bears():
            raise Illegal("cannot_drop", square=str(square))
        _check_change(delve, unit, [item for item in self._named(unit, act) if item.worn])

    def do(self, play: Round, unit: Creature, act: Act) -> None:
        square, items = self.beside(play, unit, act), self._named(unit, act)
        _change(play, unit, [item for item in items if item.worn])
        for ware, item in zip(act.wares, items, strict=True):
            if pack.has(unit.items, item):
                shown = Item(item.key, item.tier, min(ware.count or item.count, item.count))
                play.log.tell_at(DROP, unit, square, item=shown)
                if dropped := belongings.part_with(play, unit, item, ware.count):
                    belongings.lay(play, dropped, square)

    def _named(self, unit: Creature, act: Act) -> list[Item]:
        return _meant(unit, act, lambda item: item.worn)


@basic
class Equip(Basic):
    key, verb, in_guild = "equip", "equip", True

    def offer(self, delve: Delve, unit: Creature) -> Action:
        spare = [item for item in unit.items if item.key in delve.book.gear and not item.worn]
        lying = [item for pile in delve.site.floor.values() for item in pile]
        wares = keys(spare or (item for item in lying if item.key in delve.book.gear))
        free = bool(delve.doings(unit).wieldable)
        return self.action(delve, wares=wares, needs_ware=True, free=free)

    def check(self, delve: Delve, unit: Creature, act: Act) -> None:
        book, items = delve.book, self._named(unit, act)
        wieldable = delve.doings(unit).wieldable
        for item in items:
            if wieldable and item.key not in wieldable:
                raise Illegal("one_action")
            check_workable(delve, unit, item)
        away = pack.displaced(book, unit, items)
        _check_change(delve, unit, [*items, *away])
        _check_room(delve, unit, away, items)

    def do(self, play: Round, unit: Creature, act: Act) -> None:
        items = self._named(unit, act)
        pack.equip(play.book, unit, items)
        doings = play.doings(unit)
        doings.wieldable = tuple(key for key in doings.wieldable if key not in keys(items))
        play.log.tell(EQUIP, unit, items=items)
        _change(play, unit, items)

    def _named(self, unit: Creature, act: Act) -> list[Item]:
        return _meant(unit, act, lambda item: (item.worn, item.broken))


@basic
class Unequip(Basic):
    key, verb, in_guild = "unequip", "unequip", True

    def offer(self, delve: Delve, unit: Creature) -> Action:
        return self.action(
            delve, wares=keys(one for one in unit.items if one.worn), needs_ware=True
        )

    def check(self, delve: Delve, unit: Creature, act: Act) -> None:
        items = self._named(unit, act)
        _check_change(delve, unit, items)
        _check_room(delve, unit, items, [])

    def do(self, play: Round, unit: Creature, act: Act) -> None:
        items = self._named(unit, act)
        for item in items:
            item.worn = False
        play.log.tell(UNEQUIP, unit, items=items)
        _change(play, unit, items)

    def _named(self, unit: Creature, act: Act) -> list[Item]:
        worn = [item for item in unit.items if item.worn]
        return [chosen(worn, act, place) for place in range(len(act.wares))]


@basic
class Rest(Basic):
    key, verb, in_guild = "rest", "rest", True

    def offer(self, delve: Delve, unit: Creature) -> Action:
        return self.action(delve, with_move=False, wares=keys(usable(delve, unit, "food")))

    def check(self, delve: Delve, unit: Creature, act: Act) -> None:
        self._food(delve, unit, act)
        if delve.has_moved(unit):
            raise Illegal("must_stand_still", action=self.key)
        if delve.stat(unit, "actions") > 1:
            raise Illegal("too_hasty")

    def warnings(self, delve: Delve, unit: Creature, act: Act) -> Iterator[Note]:
        yield Note("vulnerable", {"action": self.key})

    def do(self, play: Round, unit: Creature, act: Act) -> None:
        food = self._food(play, unit, act)
        play.log.tell(REST, unit, item=Item(food.key, food.tier))
        belongings.use_up(play, unit, food)
        statuses.expose(play, unit)
        amount = food.numbers.get("heals", 0) + play.stat(unit, "resting")
        health.heal(play, unit, amount, food.key)
        play.set_off("resting", unit)

    def _food(self, delve: Delve, unit: Creature, act: Act) -> Item:
        """Unsaid, the plainest."""
        food = usable(delve, unit, "food")
        if not food:
            raise Illegal("no_food")
        return chosen(food, act) if act.wares else min(food, key=delve.book.price)


def check_workable(delve: Delve, unit: Creature, item: Item) -> None:
    if item.broken:
        raise Illegal("broken", action=item.key)
    if not delve.can_work(unit, item):
        needed = delve.book.ware(item).needs_int.at(item.tier)[0]
        raise Illegal("needs_int", action=item.key, needed=needed, have=delve.stat(unit, "int"))


def _meant(unit: Creature, act: Act, rank: Callable[[Item], Any]) -> list[Item]:
    """Of several alike, the one that is named by its number, or else the lowest in rank."""
    ranked = sorted(unit.items, key=rank)
    return [
        chosen(unit.items if ware.nth else ranked, act, place)
        for place, ware in enumerate(act.wares)
    ]


def _is_held(delve: Delve, item: Item) -> bool:
    return pack.slot(delve.book, item) not in ("", pack.BODY)


def _hand_free(delve: Delve, unit: Creature, item: Item) -> bool:
    """So that a full pack is no bar to taking up a weapon."""
    if not _is_held(delve, item) or delve.stopped(unit, "changing_hands"):
        return False
    return delve.can_work(unit, item) and not pack.displaced(delve.book, unit, [item])


def _check_change(delve: Delve, unit: Creature, items: list[Item]) -> None:
    for item in items:
        armor = pack.slot(delve.book, item) == pack.BODY
        if cause := delve.stopped(unit, "changing_armor" if armor else "changing_hands"):
            raise Illegal("cannot_change", action=item.key, kind=cause)
        if armor and delve.has_moved(unit):
            raise Illegal("armor_on_the_move")


def _check_room(delve: Delve, unit: Creature, away: list[Item], taken: list[Item]) -> None:
    book, slots = delve.book, delve.stat(unit, "slots")
    growth = sum(book.ware(item).slots for item in away) - pack.bulk(book, taken)
    if growth > 0 and pack.bulk(book, unit.items) + growth > slots:
        raise Illegal("no_room", slots=slots)


def _change(play: Round, unit: Creature, items: list[Item]) -> None:
    if any(pack.slot(play.book, item) == pack.BODY for item in items):
        play.doings(unit).rooted = True
        statuses.expose(play, unit)
    play.refresh(unit)
