"""Buying the guild's upgrades, and the services of its workbench, still and trainers."""

from moderator.engine.orders import Illegal
from moderator.games.dungeon import pack
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign import goods
from moderator.games.dungeon.campaign.entries import Perk, Upgrade
from moderator.games.dungeon.campaign.hall import Hall, level
from moderator.games.dungeon.campaign.orders.requests import Request
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.round import growth
from moderator.games.dungeon.state import Guild, Runner

DISTILLED = "distilled"
"""The mark of a potion that has been."""

_DISTILLING: dict[str, Perk] = {"health": "distilled_hp", "mana": "distilled_mp"}  # by tag


def needed(hall: Hall, perk: Perk) -> int:
    """Its figure, if the guild has it at all."""
    if figure := hall.perk(perk):
        return figure
    giving = [one.key for one in hall.book.all(Upgrade).values() if perk in one.perks]
    raise Illegal("needs_upgrade", thing=giving[0]) if giving else Illegal("no_such_service")


def runners_upgrade(book: Book) -> Upgrade:
    if found := next((one for one in book.all(Upgrade).values() if one.runners), None):
        return found
    raise Illegal("no_such_service")


def next_price(guild: Guild, upgrade: Upgrade) -> int | None:
    """Before any fund. Of runners, that of hiring one."""
    held = 0 if upgrade.runners else level(guild, upgrade)
    return upgrade.prices[held] if held < len(upgrade.prices) else None


def buy(hall: Hall, unit: Creature, request: Request) -> None:
    """With a token, or else with its fund and as much more as that lacks."""
    guild, upgrade = hall.guild, hall.book.all(Upgrade)[request.key]
    runner = runner_at_home(hall, request.runner) if request.runner else None
    if runner and runner.level >= len(upgrade.prices):
        raise Illegal("runner_at_top", runner=runner.number)
    price = upgrade.prices[runner.level] if runner else _price(guild, upgrade)
    if request.token:
        if not guild.tokens:
            raise Illegal("no_token")
        guild.tokens -= 1
        hall.tell("token", unit, thing=upgrade.key)
    else:
        fund = min(price, guild.funds.get(upgrade.key, 0))
        if price - fund > unit.gold:
            raise Illegal("upgrade_too_dear", thing=upgrade.key, price=price - fund, gold=unit.gold)
        _fund(hall, unit, upgrade, price - fund)
        _spend_fund(guild, upgrade, price)
    _grant(hall, upgrade, runner)


def donate(hall: Hall, unit: Creature, request: Request) -> None:
    """No more is taken than the next level lacks, and a full fund buys it."""
    guild, upgrade = hall.guild, hall.book.all(Upgrade)[request.key]
    price = _price(guild, upgrade)
    _fund(hall, unit, upgrade, max(0, min(request.amount, price - guild.funds.get(upgrade.key, 0))))
    if guild.funds[upgrade.key] >= price:
        _spend_fund(guild, upgrade, price)
        _grant(hall, upgrade, None)


def runner_at_home(hall: Hall, number: int) -> Runner:
    runner = next((one for one in hall.guild.runners if one.number == number), None)
    if runner is None:
        raise Illegal("no_such_runner", runner=number)
    if runner.errand:
        raise Illegal("runner_away", runner=number)
    return runner


def _price(guild: Guild, upgrade: Upgrade) -> int:
    if (price := next_price(guild, upgrade)) is None:
        raise Illegal("upgrade_at_top", thing=upgrade.key)
    return price


def _fund(hall: Hall, unit: Creature, upgrade: Upgrade, gold: int) -> None:
    goods.pay(unit, gold)
    hall.guild.funds[upgrade.key] = hall.guild.funds.get(upgrade.key, 0) + gold
    hall.tell("donate", unit, thing=upgrade.key, price=gold)


def _spend_fund(guild: Guild, upgrade: Upgrade, price: int) -> None:
    if left := guild.funds.pop(upgrade.key) - price:
        guild.funds[upgrade.key] = left


def _grant(hall: Hall, upgrade: Upgrade, runner: Runner | None) -> None:
    guild = hall.guild
    if runner:
        runner.level += 1
        hall.tell("promoted", runner=runner.number, level=runner.level)
    elif upgrade.runners:
        number = max((one.number for one in guild.runners), default=0) + 1
        guild.runners.append(Runner(number))
        guild.levels[upgrade.key] = 1  # so that a host cannot take it out from under its runners
        hall.tell("hired", runner=number)
    else:
        guild.levels[upgrade.key] = level(guild, upgrade) + 1
        hall.tell("upgraded", thing=upgrade.key, level=guild.levels[upgrade.key])
        drill(hall)


def drill(hall: Hall) -> None:
    """Basic Training. Each level brings its point."""
    least = hall.perk("least_level")
    for unit in hall.guild.characters:
        if unit.level < least:
            unit.points, unit.level = unit.points + least - unit.level, least
            hall.tell("level", unit, level=least)


def train(hall: Hall, unit: Creature, request: Request) -> None:
    """Advanced Training. Unsaid, the amount is what the next level lacks."""
    book, top = hall.book, needed(hall, "training_level")
    if unit.level >= top:
        raise Illegal("trained_out", level=top)
    left = request.amount or growth.xp_needed(book, unit.level) - unit.xp
    bought = price = 0
    for reached in range(unit.level, top):
        had = unit.xp if reached == unit.level else 0
        points = min(left - bought, growth.xp_needed(book, reached) - had)
        bought, price = bought + points, price + points * max(1, reached // 2)
    goods.pay(unit, price)
    hall.tell("train", unit, amount=bought, price=price)
    if growth.gain_xp(book, unit, bought):
        hall.tell("level", unit, level=unit.level)


def repair(hall: Hall, unit: Creature, request: Request) -> None:
    percent = needed(hall, "repair_price")
    goods.portions(pack.everything(unit.items), request.thing, "pack")
    broken = (one for one in pack.everything(unit.items) if one.broken)
    item = next((one for one in broken if goods.fits(one, request.thing)), None)
    if item is None:
        raise Illegal("is_whole", thing=request.thing.key)
    goods.pay(unit, price := hall.book.price(item) * percent // 100)
    item.broken = False
    hall.tell("repair", unit, item=item, price=price)
    with hall.around(unit) as play:
        play.refresh(unit)


def distil(hall: Hall, unit: Creature, request: Request) -> None:
    book, each = hall.book, needed(hall, "distilling_price")
    ware = book.wares[request.thing.key]
    perk = next((perk for tag, perk in _DISTILLING.items() if ware.is_a(tag)), None)
    if perk is None or not ware.numbers:
        raise Illegal("not_distillable", thing=ware.key)
    goods.portions(unit.items, request.thing, "pack")
    plain = [item for item in unit.items if DISTILLED not in item.marks]
    parts = goods.portions(plain, request.thing, "still")
    strength, after = next(iter(ware.numbers)), [item.copy() for item in unit.items]
    made = [goods.sample(*part) for part in parts]
    for item, count in parts:
        place = next(at for at, one in enumerate(unit.items) if one is item)
        after[place].count -= count
    for item in made:
        item.numbers[strength] += hall.perk(perk)
        item.marks[DISTILLED] = 1
    after = [item for item in after if item.count]
    with hall.around(unit) as play:
        goods.need_slots(book, after, made, play.stat(unit, "slots"))
    count = sum(item.count for item in made)
    goods.pay(unit, each * count)
    hall.tell("distil", unit, item=goods.sample(made[0], count), price=each * count)
    unit.items = after
    for item in made:
        goods.pile(book, unit.items, item)
