"""What the guild keeps for everyone: its storage, and the scrolls of its librarium."""

from moderator.engine.orders import Illegal
from moderator.games.dungeon import pack
from moderator.games.dungeon.campaign import goods, store, upgrades
from moderator.games.dungeon.campaign.hall import Hall
from moderator.games.dungeon.campaign.orders.requests import Request
from moderator.games.dungeon.creatures import Creature


def deposit(hall: Hall, unit: Creature, request: Request) -> None:
    """It may overfill the storage, until the round ends."""
    with hall.around(unit) as play:
        for item in goods.surrender(play, unit, goods.portions(unit.items, request.thing, "pack")):
            hall.tell("store", unit, item=item)
            goods.pile(hall.book, hall.guild.storage, item)


def withdraw(hall: Hall, unit: Creature, request: Request) -> None:
    guild = hall.guild
    parts = goods.portions([*guild.storage, *guild.scrolls], request.thing, "storage")
    with hall.around(unit) as play:
        goods.need_room(play, unit, [goods.sample(*part) for part in parts])
        for item, count in parts:
            place = guild.storage if pack.has(guild.storage, item) else guild.scrolls
            taken = pack.take(place, item, count)
            hall.tell("take", unit, item=taken)
            if goods.receive(play, unit, taken):
                hall.tell("worn", unit, item=taken)


def excess(hall: Hall) -> int:
    return max(0, pack.bulk(hall.book, hall.guild.storage) - hall.perk("storage"))


def overflow(hall: Hall) -> None:
    """The newest go to the store, and nobody is paid for them."""
    while excess(hall):
        item = hall.guild.storage.pop()
        hall.tell("overflow", item=item)
        store.take_in(hall, item)


def shelve(hall: Hall, unit: Creature, request: Request) -> None:
    """A scroll, or a spell out of a spellbook."""
    slots = upgrades.needed(hall, "scroll_slots")
    if request.thing.key not in hall.book.spells:
        raise Illegal("not_a_scroll", thing=request.thing.key)
    parts = goods.portions(pack.everything(unit.items), request.thing, "pack")
    if len(hall.guild.scrolls) + len(parts) > slots:
        raise Illegal("shelves_full", slots=slots)
    with hall.around(unit) as play:
        for item in goods.surrender(play, unit, parts):
            hall.guild.scrolls.append(item)
            hall.tell("shelve", unit, item=item)


def duplicate(hall: Hall, unit: Creature, request: Request) -> None:
    times = upgrades.needed(hall, "copy_price")
    original = goods.portions(hall.guild.scrolls, request.thing, "librarium")[0][0]
    price = hall.book.price(original) * times
    with hall.around(unit) as play:
        goods.need_room(play, unit, [original])
        goods.pay(unit, price)
        if hall.dice.chance(hall.perk("copy_failure"), "chance", unit.id, original.key):
            hall.tell("blot", unit, item=original, price=price)
            return
        hall.tell("duplicate", unit, item=original, price=price)
        goods.receive(play, unit, hall.book.item(original.key, original.tier, hall.dice))
