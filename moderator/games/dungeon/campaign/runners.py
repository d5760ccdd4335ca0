"""What characters ask of the guild's runners. `errands` follows one on its way."""

from moderator.engine.orders import Illegal
from moderator.games.dungeon import pack
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign import errands, goods, store, upgrades
from moderator.games.dungeon.campaign.errands import Trip
from moderator.games.dungeon.campaign.hall import Hall
from moderator.games.dungeon.campaign.orders.requests import Request
from moderator.games.dungeon.creatures import PARTY, Creature
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.state import Outing, Runner
from moderator.grid.board import Square


def supply(hall: Hall, unit: Creature, request: Request) -> None:
    """For its own use."""
    book, runner = hall.book, upgrades.runner_at_home(hall, request.runner)
    parts = goods.portions(unit.items, request.thing, "pack")
    ware = book.ware(parts[0][0])
    fit = any(map(ware.is_a, errands.SUPPLIES))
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
    loading = [trip for trip in errands.trips(hall, outing) if trip.errand.loading]
    trip = _among(loading, request.runner)
    runner = trip.runner if trip else _idle(hall, request.runner)
    carried = trip.body.items if trip else runner.supplies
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
    trip = trip or errands.set_out(hall, outing, runner)
    for item in items:
        item.marks[errands.FOR] = unit.id
        goods.pile(book, trip.body.items, item)


def fetch(hall: Hall, unit: Creature, request: Request) -> None:
    outing, square = _outing(hall, unit), Square.parse(request.square)
    if square not in outing.site.field.ground or not outing.site.field.explored(PARTY, square):
        raise Illegal("runner_lost", square=request.square)
    trip = _among(errands.trips(hall, outing), request.runner)
    runner = trip.runner if trip else _idle(hall, request.runner)
    hall.tell("fetch", unit, runner=runner.number, square=square)
    errand = (trip or errands.set_out(hall, outing, runner)).errand
    errand.squares = list(dict.fromkeys([*errand.squares, square]))
    errand.selling = [at for at in errand.selling if at != square] + [square] * request.sells


def recall(hall: Hall, unit: Creature, request: Request) -> None:
    """What it has not delivered goes into storage."""
    trip = _among(errands.trips(hall, _outing(hall, unit)), request.runner)
    if trip is None:
        raise Illegal("no_runner_here")
    trip.errand.squares = []
    for item in trip.body.items:
        item.marks.pop(errands.FOR, None)
    hall.tell("recall", unit, runner=trip.runner.number)


def _outing(hall: Hall, unit: Creature) -> Outing:
    if outing := hall.state.outing_of(unit.id):
        return outing
    raise Illegal("runners_go_to_maps")


def _among(trips: list[Trip], number: int) -> Trip | None:
    return next((trip for trip in trips if number in (0, trip.runner.number)), None)


def _idle(hall: Hall, number: int) -> Runner:
    """Unsaid, the best of those at home."""
    if not hall.guild.runners:
        raise Illegal("needs_upgrade", thing=upgrades.runners_upgrade(hall.book).key)
    if number:
        return upgrades.runner_at_home(hall, number)
    if idle := [runner for runner in hall.guild.runners if not runner.errand]:
        return max(idle, key=lambda runner: runner.level)
    raise Illegal("runners_away")


def _need_room(book: Book, runner: Runner, carried: list[Item], more: list[Item]) -> None:
    try:
        goods.need_slots(book, carried, more, errands.figures(book, runner).slots)
    except Illegal as full:
        raise Illegal("runner_slots", runner=runner.number, **full.details) from None
