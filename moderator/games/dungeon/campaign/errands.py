"""A runner on a map: what it hands over, picks up and brings home. `minds` moves its feet."""

from contextlib import suppress
from typing import NamedTuple

from moderator.engine.events import Seat
from moderator.engine.orders import OrderError
from moderator.games.dungeon import pack
from moderator.games.dungeon.actions.base import is_at_hand
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign import goods, store, upgrades
from moderator.games.dungeon.campaign.entries import RunnerLevel
from moderator.games.dungeon.campaign.hall import Hall
from moderator.games.dungeon.creatures import PARTY, PORTER, Creature
from moderator.games.dungeon.effects.general import Attach
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.round import arrivals, belongings, statuses, turns
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.state import Errand, Outing, Runner
from moderator.grid.board import Square, reading_order
from moderator.tactics.orders.plan import Deed

KIND = "runner"

# Marks of what a runner carries. They come off when it lets go.
FOR, _OWN, _TO_SELL = "runner_for", "runner_own", "runner_sells"

_HEALING, _ANTIDOTE, _UTILITY = SUPPLIES = ("healing", "antidote", "utility")
"""The tags of what a runner can use."""


class Trip(NamedTuple):
    runner: Runner
    errand: Errand
    body: Creature


def figures(book: Book, runner: Runner) -> RunnerLevel:
    levels = upgrades.runners_upgrade(book).runners
    return levels[min(runner.level, len(levels)) - 1]


def trips(hall: Hall, outing: Outing) -> list[Trip]:
    return [
        Trip(runner, runner.errand, outing.site.field.units[runner.errand.unit])
        for runner in hall.guild.runners
        if runner.errand and runner.errand.scene == outing.scene
    ]


def set_out(hall: Hall, outing: Outing, runner: Runner) -> Trip:
    level, name = figures(hall.book, runner), f"{KIND}-{runner.number}"
    body = hall.book.monsters[KIND].creature(name, Square(0, 0), runner.number, PARTY)
    body.hp, body.level, body.marks[PORTER] = level.hp, runner.level, 1
    body.stats = {"max_hp": level.hp} | level.model_dump(exclude={"hp"})
    body.items, runner.supplies, runner.errand = runner.supplies, [], Errand(outing.scene, name)
    for item in body.items:
        item.marks[_OWN] = 1
    play = hall.on(outing.site)
    if not arrivals.enter(play, body):
        play.field.add(body)  # on a map with no free square, it waits in a corner
    return Trip(runner, runner.errand, body)


def brief(hall: Hall, outing: Outing) -> None:
    """Before a round. A runner may use one of its own things."""
    play = hall.on(outing.site)
    for _, errand, body in trips(hall, outing):
        errand.loading = False
        for item in [one for one in body.items if _OWN in one.marks]:
            if _needs(hall.book, body, item):
                with suppress(OrderError):
                    turns.perform(play, body, Deed(item.key))
                    break
        body.mind.escort = next(iter(_customers(play, body)), None)
        ahead = [*errand.squares, *_portal(play)]
        body.mind.post = None if body.mind.escort else next(iter(ahead), None)


def debrief(hall: Hall, outing: Outing) -> None:
    """After a round: whatever each has come near enough to do."""
    play = hall.on(outing.site)
    for runner in list(hall.guild.runners):
        if runner.errand and runner.errand.scene == outing.scene:
            body = play.field.units.get(runner.errand.unit)
            if not (body and body.alive):
                _lose(hall, play, runner)
    for trip in trips(hall, outing):
        _deliver(hall, play, trip.body)
        _collect(hall, play, trip)
        is_done = not (_customers(play, trip.body) or trip.errand.squares)
        if is_done and any(is_at_hand(play, trip.body, square) for square in _portal(play)):
            come_home(hall, outing, trip, [unit.id for unit in outing.site.characters])


def come_home(hall: Hall, outing: Outing, trip: Trip, party: list[Seat]) -> None:
    """`party` share in any sale. With nobody to pay, all is stored."""
    runner, _, body = trip
    outing.site.field.remove(body)
    runner.errand, takings = None, 0
    hall.tell("runner_home", body)
    for item in body.items:
        if party and _TO_SELL in item.marks:
            takings += store.take_in(hall, _unmarked(item))
        elif _OWN in item.marks:
            goods.pile(hall.book, runner.supplies, _unmarked(item))
        else:
            hall.tell("store", body, item=item)
            goods.pile(hall.book, hall.guild.storage, _unmarked(item))
    if takings:
        for seat in party:
            hall.state.character(seat).gold += takings // len(party)
        hall.tell("takings", body, price=takings, amount=takings // len(party))


def _needs(book: Book, body: Creature, item: Item) -> bool:
    ware, has = book.ware(item), {one.key for one in body.statuses}
    effects = ware.use.effects if ware.use else ()
    if any(isinstance(effect, Attach) and effect.status in has for effect in effects):
        return False
    if ware.is_a(_HEALING):
        return 2 * body.hp <= body.max_hp
    return statuses.TOXIN in has if ware.is_a(_ANTIDOTE) else ware.is_a(_UTILITY)


def _customers(play: Round, body: Creature) -> list[str]:
    waiting = [unit.id for unit in play.site.characters]
    return [str(item.marks[FOR]) for item in body.items if item.marks.get(FOR) in waiting]


def _portal(play: Round) -> list[Square]:
    return sorted(play.squares("portal"), key=reading_order)


def _deliver(hall: Hall, play: Round, body: Creature) -> None:
    for seat in dict.fromkeys(_customers(play, body)):
        customer = play.field.units[seat]
        if play.field.adjacent(body, customer):
            hall.tell("deliver", body, target=customer)
            for item in [one for one in body.items if one.marks.get(FOR) == seat]:
                belongings.give(play, customer, _unmarked(pack.take(body.items, item)))


def _collect(hall: Hall, play: Round, trip: Trip) -> None:
    """It takes what fits, the dearest first, and does not come back for the rest."""
    _, errand, body = trip
    book, slots = hall.book, play.stat(body, "slots")
    for square in [at for at in errand.squares if is_at_hand(play, body, at)]:
        errand.squares.remove(square)
        lying = play.site.floor.get(square, [])
        for item in sorted(lying, key=lambda one: -goods.value(book, one) * one.count):
            if pack.bulk(book, [*body.items, item]) <= slots:
                hall.tell("collect", body, item=item, square=square)
                body.items.append(belongings.lift(play, item, square))
                if square in errand.selling:
                    body.items[-1].marks[_TO_SELL] = 1


def _lose(hall: Hall, play: Round, runner: Runner) -> None:
    hall.guild.runners.remove(runner)
    hall.tell("runner_lost", runner=runner.number)
    for pile in play.site.floor.values():
        for item in pile:
            _unmarked(item)


def _unmarked(item: Item) -> Item:
    item.marks = {key: one for key, one in item.marks.items() if key not in (_OWN, FOR, _TO_SELL)}
    return item
