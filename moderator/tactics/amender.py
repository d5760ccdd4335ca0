"""What the host of any game on a grid can put right. All of it is public."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Generic

from moderator.engine.amender import REMOVE, REVIVE, Amender, Change, Choice, Figure, Lever
from moderator.engine.dice import Dice
from moderator.engine.events import Seat
from moderator.engine.orders import Order
from moderator.engine.ruleset import Outcome, State
from moderator.grid.board import Square
from moderator.tactics.field import Field, U
from moderator.tactics.orders.plan import PLAN, Approach, Branch, Plan, Target, Who

figure = partial(Figure, known_to="everybody")


class GridAmender(Amender[State], Generic[State, U]):
    @abstractmethod
    def field_of(self, state: State) -> Field[U]: ...

    @abstractmethod
    def copied(self, state: State, without: Seat | None = None) -> State:
        """To alter. `without` is a seat whose standing order is left out."""

    @abstractmethod
    def own_levers(self, state: State, unit: U) -> Iterator[Lever]:
        """Besides the hp and the square of one who lives."""

    @abstractmethod
    def pull(self, state: State, unit: U, change: Change) -> None:
        """Apply a change of the game's own, or finish one of the shared ones."""

    def levers(self, state: State, seat: Seat) -> list[Lever]:
        field = self.field_of(state)
        unit = field.units[seat]
        if not unit.alive:
            return [Lever(word=REVIVE, known_to="everybody")]
        read = partial(_square, field, unit)
        return [
            figure(word="hp", value=unit.hp, least=1, most=unit.max_hp),
            Choice(word="square", value=str(unit.square), read=read, known_to="everybody"),
            *self.own_levers(state, unit),
        ]

    def adjust(self, state: State, seat: Seat, change: Change, dice: Dice) -> Outcome[State]:
        state = self.copied(state)
        field = self.field_of(state)
        unit = field.units[seat]
        match change:
            case Change("hp", _, int(hp)):
                unit.hp = hp
            case Change("square", _, str(square)):
                field.move(unit, [Square.parse(square)])
            case Change(word) if word == REVIVE:
                room = filter(field.walker(unit).can_stop, field.board)
                near = min(room, key=partial(field.distance, unit), default=unit.square)
                field.move(unit, [near])
                unit.hp, unit.removed = unit.max_hp, False
        self.pull(state, unit, change)
        return Outcome(state, [])

    def remove(self, state: State, seat: Seat, dice: Dice) -> Outcome[State]:
        state = self.copied(state, without=seat)
        unit = self.field_of(state).units[seat]
        unit.hp, unit.removed = 0, True
        self.pull(state, unit, Change(REMOVE))
        return Outcome(state, [])

    def kept(self, state: State, order: Order) -> Order:
        """A plan loses only what is aimed at the removed. Its round judges the rest."""
        gone = {unit.id for unit in self.field_of(state).units.values() if unit.removed}
        if order.seat in gone:
            return replace(order, data=None)
        if order.slot != PLAN or order.data is None:
            return order
        plan = Plan.from_json(order.data)
        # A spoilt choice gives way to the next one. The last keeps what it can.
        left = tuple(one for one in plan.branches[:-1] if _without(one, gone) == one)
        left += tuple(filter(None, (_without(one, gone) for one in plan.branches[-1:])))
        return order if left == plan.branches else replace(plan, branches=left).order(order.seat)


def _square(field: Field[U], unit: U, name: str) -> Change:
    square = Square.parse(name)
    if square not in field.ground:
        raise ValueError(f"{square} is off the map, which ends at {field.ground.last}")
    if field.unit_at(square) not in (None, unit):
        raise ValueError(f"someone stands on {square}")
    if not field.walker(unit).can_stop(square):
        raise ValueError(f"{square} is no place to stand ({field.ground[square].name})")
    return Change("square", to=str(square))


def _without(branch: Branch, gone: set[str]) -> Branch | None:
    def is_gone(target: Target | None) -> bool:
        return isinstance(target, Who) and target.unit in gone

    left = branch
    if any(isinstance(leg, Approach) and is_gone(leg.beside) for leg in branch.move):
        left = replace(left, move=(), deed_first=False)
    if branch.deed and is_gone(branch.deed.target):
        left = replace(left, deed=None, deed_first=False)
    return left if left is branch or left.move or left.deed else None
