"""What chests hold and monsters drop. Nothing is rolled until it is found."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from moderator.engine.dice import Dice
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.creatures import MONSTERS
from moderator.games.dungeon.entries.wares import Ware
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.round import belongings, growth
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.site import Chest
from moderator.games.dungeon.vocabulary import Cause, on
from moderator.games.dungeon.world.entries import Find, Loot, is_among

T = TypeVar("T")

CHEST = "chest_loot"
"""The table of a chest for which its map names none."""


class Haul(NamedTuple):
    gold: int
    items: list[Item]


def roll(book: Book, key: str, tier: int, dice: Dice, place: str) -> Haul:
    """`place` keys the dice, so that one chest's luck is not another's."""
    table = book.all(Loot).get(key)
    if table is None:  # a host has taken it out of a running game
        return Haul(0, [])
    gold, items = table.gold.drawn(tier, dice, place, f"{key} gold"), list[Item]()
    finds = [(find, find.weight) for find in table.finds if find.table or wares(book, find, tier)]
    for _ in range(table.draws.drawn(tier, dice, place, f"{key} draws") if finds else 0):
        find = weighted(finds, dice, "loot", place)
        if find.table:
            more = roll(book, find.table, tier, dice, place)
            gold, items = gold + more.gold, items + more.items
        else:
            ware = dice.pick(wares(book, find, tier), "loot", place, key)
            count = find.count.drawn(tier, dice, place, "count")
            count = max(1, min(count, ware.stack))
            items.append(book.item(ware.key, ware.found_at(tier), dice, count))
    return Haul(gold, items)


def wares(book: Book, find: Find, tier: int) -> list[Ware]:
    """What has no price is no treasure: a scenario's prop, or something made in play."""
    highest = max(ware.tiers[1] for ware in book.wares.values())
    return [
        ware
        for ware in book.wares.values()
        if any(map(ware.is_a, find.any))
        and not any(map(ware.is_a, find.but))
        and ware.tiers[0] <= min(tier, highest) <= ware.tiers[1]
        and ware.price.at(tier)[0]
    ]


def weighted(choices: Sequence[tuple[T, int]], dice: Dice, purpose: str, place: str) -> T:
    lot = dice.roll(sum(weight for _, weight in choices), purpose, place)
    for choice, weight in choices:
        lot -= weight
        if lot <= 0:
            return choice
    raise AssertionError(lot)


@on("opening")
def _fill_the_chest(play: Round, cause: Cause) -> None:
    assert cause.square
    chest = play.site.chests.setdefault(cause.square, Chest(CHEST))
    haul = roll(play.book, chest.loot, play.site.tier, play.dice, str(cause.square))
    chest.loot, chest.gold, chest.items = "", chest.gold + haul.gold, chest.items + haul.items


@on("dying")
def _drop_the_spoils(play: Round, cause: Cause) -> None:
    """What was summoned has nothing, or a summoner would be a mine."""
    unit, kind = cause.actor, play.book.monsters.get(cause.actor.kind)
    if not kind or unit.side != MONSTERS or unit.owner or not unit.corpse:
        return
    for table in play.book.all(Loot).values():
        if is_among(kind, table.dropped_by) and play.dice.chance(table.chance, "loot", unit.id):
            haul = roll(play.book, table.key, kind.tier, play.dice, unit.id)
            growth.share_gold(play, haul.gold)
            for item in haul.items:
                belongings.shed(play, item, unit.square)
