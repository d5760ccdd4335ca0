"""The guild's store: its staples, its weekly stock, and what has been sold to it."""

from collections.abc import Callable

from moderator.engine.orders import Illegal
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign import goods
from moderator.games.dungeon.campaign.entries import Perk
from moderator.games.dungeon.campaign.hall import Hall
from moderator.games.dungeon.campaign.orders.requests import Goods, Request
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.entries.wares import Ware
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.state import Offer

_CHEAP = 50  # percent
_FEW = 3  # of a thing that stacks, at a restock


def price(book: Book, offer: Offer, count: int = 1) -> int:
    return max(1, goods.value(book, offer.item) * offer.percent // 100) * count


def restock(hall: Hall) -> None:
    hall.guild.store = [offer for offer in hall.guild.store if offer.until]
    rare = hall.charter.rare

    def is_rare(ware: Ware) -> bool:
        return any(map(ware.is_a, rare))

    _draw(hall, "wares", lambda ware: not is_rare(ware) and not ware.stocked)
    _draw(hall, "rare_wares", lambda ware: is_rare(ware) and not ware.stocked)
    _draw(hall, "cheap_potions", lambda ware: ware.is_a("potion"), _CHEAP)
    top_up(hall)


def top_up(hall: Hall) -> bool:
    """Gives whether it lacked a staple: one that a host has added, or one of a new tier."""
    guild = hall.guild
    had = {(offer.item.key, offer.item.tier): offer for offer in guild.store if offer.staple}
    staples = [
        had.get((ware.key, tier)) or Offer(hall.book.item(ware.key, tier, hall.dice), staple=True)
        for ware in hall.book.wares.values()
        if ware.stocked
        for tier in range(ware.tiers[0], min(ware.tiers[1], guild.tier) + 1)
        if ware.price.at(tier)[0] > (ware.price.at(tier - 1)[0] if tier > ware.tiers[0] else 0)
    ]
    others = (offer for offer in guild.store if not offer.staple)
    guild.store = staples + [one for one in others if not 0 < one.until < guild.round]
    return any((offer.item.key, offer.item.tier) not in had for offer in staples)


def _draw(hall: Hall, perk: Perk, suits: Callable[[Ware], bool], percent: int = 100) -> None:
    tier = hall.guild.tier
    keys = [
        ware.key
        for ware in hall.book.wares.values()
        if ware.tiers[0] <= tier and ware.price.at(tier)[0] and suits(ware)
    ]
    for _ in range(min(hall.perk(perk), len(keys))):
        keys.remove(key := hall.dice.pick(keys, "stock", perk))
        ware = hall.book.wares[key]
        count = 1 if perk != "wares" else ware.stack if ware.is_a("ammo") else min(ware.stack, _FEW)
        item = hall.book.item(key, ware.found_at(tier), hall.dice, count)
        hall.guild.store.append(Offer(item, percent))


def quote(hall: Hall, wanted: Goods) -> list[tuple[Offer, int]]:
    """The cheapest first, and how many of each. What is broken is sold only to one who asks."""
    book = hall.book
    offers = [offer for offer in hall.guild.store if goods.fits(offer.item, wanted)]
    offers = [offer for offer in offers if not offer.item.broken] or offers
    if not offers:
        raise Illegal("store_has_none", thing=wanted.key)
    offers.sort(key=lambda offer: price(book, offer))
    left, found = max(wanted.count, 1), []
    for offer in offers:
        if count := left if offer.staple else min(left, offer.item.count):
            found.append((offer, count))
            left -= count
    if left:
        raise Illegal("store_has_fewer", thing=wanted.key, n=wanted.count - left)
    return found


def parcels(book: Book, quoted: list[tuple[Offer, int]]) -> list[Item]:
    """As they would be carried off."""
    items: list[Item] = []
    for offer, count in quoted:
        goods.pile(book, items, goods.sample(offer.item, count))
    return items


def purchase(hall: Hall, unit: Creature, quoted: list[tuple[Offer, int]]) -> tuple[list[Item], int]:
    cost = sum(price(hall.book, offer, count) for offer, count in quoted)
    goods.pay(unit, cost)
    items = parcels(hall.book, quoted)
    for item in items if any(offer.staple for offer, _ in quoted) else ():
        item.uid = hall.book.item(item.key, item.tier, hall.dice).uid
    for offer, count in quoted:
        offer.item.count -= 0 if offer.staple else count
    hall.guild.store = [offer for offer in hall.guild.store if offer.item.count]
    return items, cost


def buy(hall: Hall, unit: Creature, request: Request) -> None:
    quoted = quote(hall, request.thing)
    with hall.around(unit) as play:
        goods.need_room(play, unit, parcels(hall.book, quoted))
        items, cost = purchase(hall, unit, quoted)
        bought = goods.sample(items[0], sum(item.count for item in items))
        hall.tell("buy", unit, item=bought, price=cost)
        for item in items:
            if goods.receive(play, unit, item):
                hall.tell("worn", unit, item=item)


def sell(hall: Hall, unit: Creature, request: Request) -> None:
    parts = goods.portions(unit.items, request.thing, "pack")
    if not goods.value(hall.book, parts[0][0]):
        raise Illegal("worthless", thing=request.thing.key)
    with hall.around(unit) as play:
        for item in goods.surrender(play, unit, parts):
            sold, gold = item.copy(), take_in(hall, item)
            unit.gold += gold
            hall.tell("sell", unit, item=sold, price=gold)


def take_in(hall: Hall, item: Item) -> int:
    """Gives what the store would pay for it."""
    guild, worth = hall.guild, goods.value(hall.book, item) * item.count
    if worth and not any(offer.staple and offer.item.is_like(item) for offer in guild.store):
        guild.store.append(Offer(item, until=guild.round + hall.charter.resale_rounds))
    return worth // 2
