"""What characters do with their own things in the guild: give, wear and use them."""

from moderator.engine.orders import Illegal
from moderator.games.dungeon import pack
from moderator.games.dungeon.actions.handling import check_workable
from moderator.games.dungeon.campaign import goods
from moderator.games.dungeon.campaign.hall import Hall
from moderator.games.dungeon.campaign.orders.requests import Request
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.round import statuses, turns
from moderator.games.dungeon.round.play import Round
from moderator.tactics.orders.plan import Plan, Who


def give(hall: Hall, unit: Creature, request: Request) -> None:
    other = _companion(hall, request.seat)
    if request.goods is None:
        goods.pay(unit, request.amount)
        other.gold += request.amount
        hall.tell("pay", unit, target=other, price=request.amount)
        return
    parts = goods.portions(unit.items, request.goods, "pack")
    with hall.around(unit, other) as play:
        try:
            goods.need_room(play, other, [goods.sample(*part) for part in parts])
        except Illegal as full:
            raise Illegal("their_slots", seat=other.id, **full.details) from None
        for item in goods.surrender(play, unit, parts):
            hall.tell("give", unit, target=other, item=item)
            if goods.receive(play, other, item):
                hall.tell("worn", other, item=item)


def equip(hall: Hall, unit: Creature, request: Request) -> None:
    """What is on already is left on: it was put on when it was bought."""
    goods.portions(unit.items, request.thing, "pack")
    alike = [item for item in unit.items if goods.fits(item, request.thing)]
    item = min(alike, key=lambda item: (item.broken, item.worn))
    if item.worn:
        return
    with hall.around(unit) as play:
        away = pack.displaced(hall.book, unit, [item])
        check_workable(play, unit, item)
        _check_change(play, unit, away, [item])
        pack.equip(hall.book, unit, [item])
        play.refresh(unit)
    hall.tell("equip", unit, item=item)


def unequip(hall: Hall, unit: Creature, request: Request) -> None:
    item = goods.portions((one for one in unit.items if one.worn), request.thing, "body")[0][0]
    with hall.around(unit) as play:
        _check_change(play, unit, [item], [])
        item.worn = False
        play.refresh(unit)
    hall.tell("unequip", unit, item=item)


def do(hall: Hall, unit: Creature, request: Request) -> None:
    """A deed of those that maps have. Nobody in the guild takes advantage of a lowered guard."""
    assert request.plan
    for deed in Plan.from_json(request.plan).branches[0].deeds:
        named = dict.fromkeys(
            one.unit for one in (deed.target, *deed.others) if isinstance(one, Who)
        )
        others = [_companion(hall, seat) for seat in named if seat != unit.id]
        with hall.around(unit, *others) as play:
            turns.perform(play, unit, deed)
            unit.statuses = [one for one in unit.statuses if one.key != statuses.VULNERABLE]


def _companion(hall: Hall, seat: str) -> Creature:
    if other := next((one for one in hall.guild.characters if one.id == seat), None):
        return other
    raise Illegal("not_here", seat=seat)


def _check_change(play: Round, unit: Creature, off: list[Item], on: list[Item]) -> None:
    for item in (*off, *on):
        armor = pack.slot(play.book, item) == pack.BODY
        if cause := play.stopped(unit, "changing_armor" if armor else "changing_hands"):
            raise Illegal("cannot_change", action=item.key, kind=cause)
    before, slots = pack.bulk(play.book, unit.items), play.stat(unit, "slots")
    needed = before + sum(play.book.ware(item).slots for item in off) - pack.bulk(play.book, on)
    if needed > max(slots, before):
        raise Illegal("no_slots", needed=needed, slots=slots)
