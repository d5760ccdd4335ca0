"""What the host of a campaign can put right about a character. All of it is public."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from moderator.engine.amender import (
    ADD,
    CLEAR,
    REVIVE,
    STOCK,
    Amender,
    Change,
    Choice,
    Lever,
    Timed,
)
from moderator.engine.dice import Dice
from moderator.engine.events import Seat, public
from moderator.engine.orders import Order
from moderator.engine.ruleset import Outcome
from moderator.games.dungeon import pack
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign import goods
from moderator.games.dungeon.campaign.door import Door
from moderator.games.dungeon.campaign.hall import Hall
from moderator.games.dungeon.campaign.orders.requests import NAME, requests_of
from moderator.games.dungeon.creatures import ATTRIBUTES, Creature, Lasting
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.round import belongings, growth
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.state import State
from moderator.grid.board import Square
from moderator.reading.spelling import fold
from moderator.tactics.amender import figure

_VETO, _ATTRIBUTE, _MAGNITUDE = "veto", "attribute", "magnitude"
_USUAL_ROUNDS = 3


class DungeonAmender(Amender[State]):
    def __init__(self, book: Book) -> None:
        self._book = book

    def levers(self, state: State, seat: Seat) -> list[Lever]:
        if absence := state.member(seat).absence:
            return [Lever(word=REVIVE, known_to="everybody")] if absence == "removed" else []
        unit = state.character(seat)
        return [*self._figures(unit), *self._others(state, unit)] if unit.alive else []

    def _figures(self, unit: Creature) -> Iterator[Lever]:
        book = self._book
        yield figure(word="hp", value=unit.hp, least=1, most=unit.max_hp)
        if unit.max_mp:
            yield figure(word="mp", value=unit.mp, most=unit.max_mp)
        yield figure(word="gold", value=unit.gold, most=max(999_999, unit.gold))
        yield figure(word="xp", value=unit.xp, most=9_999)
        yield figure(word="unspent", value=unit.points)
        yield figure(
            word="corruption", value=unit.corruption, most=book.figures.most_corruption - 1
        )
        for key in ATTRIBUTES:
            yield figure(word=_ATTRIBUTE, key=key, value=unit.stats.get(key, 0))
        for key, ware in book.wares.items():
            had = sum(item.count for item in unit.items if item.key == key)
            yield figure(word=STOCK, key=key, value=had, most=had + 3 * ware.stack)

    def _others(self, state: State, unit: Creature) -> Iterator[Lever]:
        if unit.name:
            yield Lever(word=_VETO, known_to="everybody")
        if outing := state.outing_of(unit.id):
            read = partial(_square, Delve(self._book, outing.site), unit)
            yield Choice(word="square", value=str(unit.square), read=read, known_to="everybody")
        for key, status in self._book.statuses.items():
            if status.stacks:
                yield figure(word=_MAGNITUDE, key=key, value=unit.power(key))
            elif not status.secret:
                yield Timed(key=key, turns=_USUAL_ROUNDS, known_to="everybody")
            if unit.has(key):
                yield Lever(word=CLEAR, key=key, known_to="everybody")

    def adjust(self, state: State, seat: Seat, change: Change, dice: Dice) -> Outcome[State]:
        if change.word == REVIVE:
            return Door(self._book).admit(state, seat, dice)
        hall = Hall(self._book, state.copy(), dice)
        unit = hall.state.character(seat)
        if change.word == _VETO:
            hall.state.vetoed.append(fold(unit.name))
            unit.name = ""
        with hall.around(unit) as play:
            _pull(play, unit, change, hall.guild.tier)
            play.refresh(unit)
            play.look()
        return Outcome(hall.state, public(hall.events))

    def remove(self, state: State, seat: Seat, dice: Dice) -> Outcome[State]:
        is_gone = state.member(seat).absence
        door = Door(self._book)
        done = Outcome(state.copy(), []) if is_gone else door.expel(state, seat, dice)
        done.state.member(seat).absence = "removed"
        return done

    def kept(self, state: State, order: Order) -> Order:
        """Whatever else has become impossible is told of when its turn comes."""
        absent = {member.seat for member in state.members if member.absence}
        names = [one.name for one in requests_of(order)] if order.slot == NAME else []
        is_vetoed = any(fold(name) in state.vetoed for name in names)
        return replace(order, data=None) if order.seat in absent or is_vetoed else order

    def may_return(self, state: State) -> bool:
        return True


def vacant(delve: Delve, name: str, size: int = 1) -> Square:
    """Raises `ValueError`, with the cause."""
    square, ground = Square.parse(name), delve.field.ground
    for part in square.block(size):
        if part not in ground:
            raise ValueError(f"{part} is off the map, which ends at {ground.last}")
        if delve.field.unit_at(part):
            raise ValueError(f"someone stands on {part}")
        if not delve.is_free(part):
            raise ValueError(f"{part} is no place to stand ({ground[part].name})")
    return square


def _square(delve: Delve, unit: Creature, name: str) -> Change:
    square = unit.square if Square.parse(name) == unit.square else vacant(delve, name)
    return Change("square", to=str(square))


def _pull(play: Round, unit: Creature, change: Change, tier: int) -> None:
    match change:
        case Change("hp" | "mp" | "gold" | "corruption" as gauge, _, int(value)):
            setattr(unit, gauge, value)
        case Change("unspent", _, int(points)):
            unit.points = points
        case Change("xp", _, int(xp)):
            growth.gain_xp(play.book, unit, xp - unit.xp)
        case Change("square", _, str(square)):
            play.field.move(unit, [Square.parse(square)])
        case Change(word, key, int(score)) if word == _ATTRIBUTE:
            unit.stats[key] = score
        case Change(word, key, int(count)) if word == STOCK:
            _restock(play, unit, key, count, tier)
        case Change(word, key, amount) if word in (ADD, CLEAR, _MAGNITUDE):
            unit.statuses = [one for one in unit.statuses if one.key != key]
            if isinstance(amount, int) and amount:
                numbers = play.book.numbers(key, tier, play.dice)
                rounds, power = (amount, 0) if word == ADD else (None, amount)
                unit.statuses.append(Lasting(key, rounds, power, numbers))


def _restock(play: Round, unit: Creature, key: str, count: int, tier: int) -> None:
    """New things are of the store's tier, and go into the pack even if it is full."""
    had = sorted((item for item in unit.items if item.key == key), key=lambda item: item.worn)
    more = count - sum(item.count for item in had)
    if more > 0:
        lowest, highest = play.book.wares[key].tiers
        item = play.book.item(key, max(lowest, min(tier, highest)), play.dice, more)
        goods.pile(play.book, unit.items, item)
        belongings.gained(play, unit, item)
    for item in had:
        if more < 0:
            more += pack.take(unit.items, item, -more).count
