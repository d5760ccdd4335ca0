"""Guild runners: what they set out with, hand over and bring home. `minds` moves their feet."""

from contextlib import suppress

from moderator.engine.orders import Illegal, OrderError
from moderator.games.dungeon import pack
from moderator.games.dungeon.actions.base import is_at_hand
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign import goods, store, upgrades
from moderator.games.dungeon.campaign.entries import RunnerLevel
from moderator.games.dungeon.campaign.hall import Hall
from moderator.games.dungeon.campaign.orders.requests import Request
from moderator.games.dungeon.creatures import PARTY, Creature
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.round import arrivals, belongings, turns
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.state import Errand, Outing, Runner
from moderator.grid.board import Square, reading_order
from moderator.tactics.orders.plan import Deed

KIND = "runner"

# Marks of what a runner carries. They come off when it lets go.
_OWN, _FOR, _FETCHED = "runner_own", "runner_for", "runner_fetched"
_HEALING = "health"  # a tag


def figures(book: Book, runner: Runner) -> RunnerLevel:
    levels = upgrades.runners_upgrade(book).runners
    return levels[min(runner.level, len(levels)) - 1]


def supply(hall: Hall, unit: Creature, request: Request) -> None:
    """For its own use."""
    book, runner = hall.book, upgrades.runner_at_home(hall, request.runner)
    parts = goods.portions(unit.items, request.thing, "pack")
    ware = book.ware(parts[0][0])
    fit = ware.use and ware.consumed and (ware.use.aim == "nothing" or ware.use.at == "self")
    if not fit or ware.is_a("relic") or ware.needs_int.at(parts[0][0].tier)[0]:
        raise Illegal("not_for_runners", thing=ware.key)
    _need_room(book, runner, runner.supplies, [goods.sample(*part) for part in parts])
    with hall.around(unit) as play:
        for item in goods.surrender(play, unit, parts):
            hall.tell("supply", unit, item=item, runner=runner.number)
            goods.pile(book, runner.supplies, item)


def bring(hall: Hall, unit: Creature, request: Request) -> None:
    """Out of storage if enough is there, and otherwise from the store at the caller's cost."""
    book, outing = hall.book, _outing(hall, unit)
    runner = _called(hall, outing, request.runner, from_home=True)
    body = _body(outing, runner)
    carried = body.items if body else runner.supplies
    try:
        parts = goods.portions(hall.guild.storage, request.thing, "storage")
    except Illegal:
        quoted = store.quote(hall, request.thing)
        _need_room(book, runner, carried, store.parcels(book, quoted))
        items, price = store.purchase(hall, unit, quoted)
    else:
        _need_room(book, runner, carried, [goods.sample(*part) for part in parts])
        items, price = [pack.take(hall.guild.storage, *part) for part in parts], 0
    load = goods.sample(items[0], sum(item.count for item in items))
    hall.tell(
        "ordered" if price else "sent_for", unit, item=load, price=price, runner=runner.number
    )
    body = body or _set_out(hall, outing, runner)
    for item in items:
        item.marks[_FOR] = unit.id
        goods.pile(book, body.items, item)


def fetch(hall: Hall, unit: Creature, request: Request) -> None:
    outing, square = _outing(hall, unit), Square.parse(request.square)
    if square not in outing.site.field.ground or not outing.site.field.explored(PARTY, square):
        raise Illegal("runner_lost", square=request.square)
    runner = _called(hall, outing, request.runner)
    hall.tell("fetch", unit, runner=runner.number, square=square)
    if runner.errand is None:
        _set_out(hall, outing, runner)
    assert runner.errand
    runner.errand.squares = list(dict.fromkeys([*runner.errand.squares, square]))
    runner.errand.sells = request.sells


def recall(hall: Hall, unit: Creature, request: Request) -> None:
    outing = _outing(hall, unit)
    here = [one for one in _abroad(hall, outing) if request.runner in (0, one.number)]
    if not here:
        raise Illegal("no_runner_here")
    for runner in here:
        body = _body(outing, runner)
        assert runner.errand and body
        runner.errand.squares = []
        for item in body.items:
            item.marks.pop(_FOR, None)
        hall.tell("recall", unit, runner=runner.number)


def brief(hall: Hall, outing: Outing) -> None:
    """Before a round. A runner drinks what heals once it is half dead, and the rest at once."""
    play = hall.on(outing.site)
    for runner in _abroad(hall, outing):
        body = _body(outing, runner)
        assert runner.errand and body
        runner.errand.loading = False
        for item in [one for one in body.items if _OWN in one.marks]:
            heals = hall.book.ware(item).is_a(_HEALING)
            if 2 * body.hp <= body.max_hp if heals else not body.statuses:
                with suppress(OrderError):
                    turns.perform(play, body, Deed(item.key))
        body.mind.escort = next(iter(_customers(play, body)), None)
        ahead = [*runner.errand.squares, *_portal(play)]
        body.mind.post = None if body.mind.escort else next(iter(ahead), None)


def debrief(hall: Hall, outing: Outing) -> None:
    """After a round: whatever each has come near enough to do."""
    play = hall.on(outing.site)
    for runner in _abroad(hall, outing):
        body = _body(outing, runner)
        if body is None or not body.alive:
            _lose(hall, play, runner)
            continue
        assert runner.errand
        _deliver(hall, play, body)
        _collect(hall, play, runner, body)
        is_done = not (_customers(play, body) or runner.errand.squares)
        if is_done and any(is_at_hand(play, body, square) for square in _portal(play)):
            _come_home(hall, outing, runner, [unit.id for unit in outing.site.characters])


def withdraw(hall: Hall, outing: Outing, party: list[str]) -> None:
    """As a map closes. `party` are the seats that share in any sale."""
    for runner in _abroad(hall, outing):
        _come_home(hall, outing, runner, party)


def _outing(hall: Hall, unit: Creature) -> Outing:
    if outing := hall.state.outing_of(unit.id):
        return outing
    raise Illegal("runners_go_to_maps")


def _abroad(hall: Hall, outing: Outing) -> list[Runner]:
    return [one for one in hall.guild.runners if one.errand and one.errand.scene == outing.scene]


def _body(outing: Outing, runner: Runner) -> Creature | None:
    return outing.site.field.units.get(f"{KIND}-{runner.number}") if runner.errand else None


def _called(hall: Hall, outing: Outing, number: int, from_home: bool = False) -> Runner:
    """One that is on this map or loading for it, or else the best of those at home."""
    if not hall.guild.runners:
        raise Illegal("needs_upgrade", thing=upgrades.runners_upgrade(hall.book).key)
    here = [
        one for one in _abroad(hall, outing) if not from_home or (one.errand and one.errand.loading)
    ]
    idle = sorted((one for one in hall.guild.runners if not one.errand), key=lambda one: -one.level)
    if found := next((one for one in (*here, *idle) if number in (0, one.number)), None):
        return found
    if number:
        return upgrades.runner_at_home(hall, number)
    raise Illegal("runners_away")


def _need_room(book: Book, runner: Runner, carried: list[Item], more: list[Item]) -> None:
    try:
        goods.need_slots(book, carried, more, figures(book, runner).slots)
    except Illegal as full:
        raise Illegal("runner_slots", runner=runner.number, **full.details) from None


def _set_out(hall: Hall, outing: Outing, runner: Runner) -> Creature:
    level = figures(hall.book, runner)
    body = hall.book.monsters[KIND].creature(
        f"{KIND}-{runner.number}", Square(0, 0), runner.number, PARTY
    )
    body.hp, body.level = level.hp, runner.level
    body.stats = {
        "max_hp": level.hp,
        "armor": level.armor,
        "move": level.move,
        "slots": level.slots,
    }
    body.items, runner.supplies, runner.errand = runner.supplies, [], Errand(outing.scene)
    for item in body.items:
        item.marks[_OWN] = 1
    arrivals.enter(hall.on(outing.site), body)
    return body


def _customers(play: Round, body: Creature) -> list[str]:
    waiting = [unit.id for unit in play.site.characters]
    return [str(item.marks[_FOR]) for item in body.items if item.marks.get(_FOR) in waiting]


def _portal(play: Round) -> list[Square]:
    return sorted(play.squares("portal"), key=reading_order)


def _deliver(hall: Hall, play: Round, body: Creature) -> None:
    for seat in dict.fromkeys(_customers(play, body)):
        customer = play.field.units[seat]
        if play.field.adjacent(body, customer):
            hall.tell("deliver", body, target=customer)
            for item in [one for one in body.items if one.marks.get(_FOR) == seat]:
                belongings.give(play, customer, _unmarked(pack.take(body.items, item)))


def _collect(hall: Hall, play: Round, runner: Runner, body: Creature) -> None:
    """It takes what fits, the dearest first, and does not come back for the rest."""
    assert runner.errand
    book, slots = hall.book, play.stat(body, "slots")
    for square in [at for at in runner.errand.squares if is_at_hand(play, body, at)]:
        runner.errand.squares.remove(square)
        lying = play.site.floor.get(square, [])
        for item in sorted(lying, key=lambda one: -goods.value(book, one) * one.count):
            if pack.bulk(book, [*body.items, item]) <= slots:
                hall.tell("collect", body, item=item, square=square)
                body.items.append(belongings.lift(play, item, square))
                item.marks[_FETCHED] = 1


def _come_home(hall: Hall, outing: Outing, runner: Runner, party: list[str]) -> None:
    body, errand, takings = _body(outing, runner), runner.errand, 0
    assert body and errand
    outing.site.field.remove(body)
    runner.errand = None
    hall.tell("runner_home", body)
    for item in body.items:
        is_own, sold = _OWN in item.marks, errand.sells and party and _FETCHED in item.marks
        if sold:
            takings += store.take_in(hall, _unmarked(item))
        elif is_own:
            goods.pile(hall.book, runner.supplies, _unmarked(item))
        else:
            hall.tell("store", body, item=item)
            goods.pile(hall.book, hall.guild.storage, _unmarked(item))
    if takings:
        for seat in party:
            hall.state.character(seat).gold += takings // len(party)
        hall.tell("takings", body, price=takings, amount=takings // len(party))


def _lose(hall: Hall, play: Round, runner: Runner) -> None:
    hall.guild.runners.remove(runner)
    hall.tell("runner_lost", runner=runner.number)
    for pile in play.site.floor.values():
        for item in pile:
            _unmarked(item)


def _unmarked(item: Item) -> Item:
    item.marks = {key: one for key, one in item.marks.items() if key not in (_OWN, _FOR, _FETCHED)}
    return item
