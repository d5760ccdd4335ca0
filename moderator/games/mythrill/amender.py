"""What the host of Mythrill Hall can put right, and how a player is taken out of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from moderator.engine.amender import (
    ADD,
    CLEAR,
    REVIVE,
    STOCK,
    Amender,
    Change,
    Figure,
    Lever,
    Timed,
    Told,
)
from moderator.engine.dice import Dice
from moderator.engine.events import Event, Json, Seat
from moderator.engine.orders import VOTE, Order, OrderError
from moderator.engine.ruleset import Outcome
from moderator.games.mythrill.book import Book
from moderator.games.mythrill.deed import JOIN, NIGHT, Command, commands
from moderator.games.mythrill.entries import Action, Status
from moderator.games.mythrill.night import course, hall, life
from moderator.games.mythrill.night.night import Night
from moderator.games.mythrill.orders import legality
from moderator.games.mythrill.state import State, Unit, Worn
from moderator.games.mythrill.world import World

_RULE = "host"
_ABOUT_ANOTHER = {"target", "recipient"}


class MythrillAmender(Amender[State]):
    def __init__(self, book: Book) -> None:
        self._book = book

    def levers(self, state: State, seat: Seat) -> list[Lever]:
        world, unit = World(self._book, state), state.units[seat]
        if not unit.alive:
            return [Lever(word=REVIVE, known_to="everybody")]
        hp = Figure(word="hp", value=unit.hp, least=1, most=unit.max_hp, known_to="player")
        door = Lever(word="outside" if unit.inside else "inside", known_to="player")
        is_fixed = unit.inside and world.immune(unit, "expulsion")
        return [hp, *[door] * (not is_fixed), *_supplies(world, unit), *self._statuses(unit)]

    def adjust(self, state: State, seat: Seat, change: Change, dice: Dice) -> Outcome[State]:
        night = Night(self._book, state, (), dice)
        unit = night.state.units[seat]
        match change:
            case Change("hp", _, int(hp)):
                unit.hp = hp
            case Change("inside" | "outside" as place):
                hall.move(night, unit, _RULE, inside=place == "inside")
            case Change("charges", key, int(left)):
                _recharge(night, unit, self._book.actions[key], left)
            case Change("cooldown", key, int(turns)):
                unit.cooldowns[key] = turns
            case Change(word, key, int(amount)) if word == STOCK:
                unit.resources[key] = amount
            case Change(word, key, turns) if word in (ADD, CLEAR):
                added = [Worn(key, 0, turns)] if isinstance(turns, int) else []
                night.dress(unit, [*(worn for worn in unit.statuses if worn.key != key), *added])
                night.refit(unit)
            case Change(word) if word == REVIVE:
                life.reinstate(night, unit, _RULE)
        return Outcome(night.state, [])

    def remove(self, state: State, seat: Seat, dice: Dice) -> Outcome[State]:
        night = Night(self._book, state, (), dice)
        unit = night.state.units[seat]
        life.remove(night, unit)
        flip = Event("unmasked", "public", {"role": unit.role, "seat": seat})
        return Outcome(night.state, [flip])

    def may_return(self, state: State) -> bool:
        return True

    def kept(self, state: State, order: Order) -> Order:
        world = course.dusk(self._book, state)
        unit, data = world.state.units[order.seat], order.data or {}
        if unit.removed:
            return replace(order, data=None)
        if order.slot == NIGHT and data["actions"]:
            left = [one.to_json() for one in _possible(world, unit, commands(data["actions"]))]
            if len(left) < len(data["actions"]):
                return replace(order, data=data | {"actions": left} if left else None)
        return order if _is_allowed(world, unit, order.slot, data) else replace(order, data=None)

    def _statuses(self, unit: Unit) -> Iterator[Lever]:
        held = {worn.key for worn in unit.statuses}
        for key, status in self._book.statuses.items():
            if not status.grants and _ABOUT_ANOTHER.isdisjoint(status.substitutes):
                yield Timed(key=key, turns=status.turns, known_to=_knowers(status))
            if key in held:
                yield Lever(word=CLEAR, key=key, known_to=_knowers(status))


def _knowers(status: Status) -> Told:
    return "nobody" if status.hidden else "player"


def _supplies(world: World, unit: Unit) -> Iterator[Figure]:
    for key, action in world.actions(unit).items():
        if (left := world.charges(unit, action)) is not None:
            # A double-role cannot be given charges beyond its own.
            most = action.charges if key in world.book.double_of else None
            yield Figure(word="charges", key=key, value=left, most=most or 99, known_to="player")
        if world.cooldown(unit, action):
            wait = world.wait(unit, action)
            yield Figure(word="cooldown", key=key, value=wait, most=99, known_to="player")
    for key in world.sheet(unit).resources:
        amount, most = world.resource(unit, key), world.capacity(unit, key) or 99
        yield Figure(word=STOCK, key=key, value=amount, most=most, known_to="player")


def _recharge(world: World, unit: Unit, action: Action, left: int) -> None:
    key, own = action.key, 0
    if key in world.sheet(unit).entries or key not in unit.gifts:
        own = world.value(unit, "charges", action.charges or 0, key)
        unit.spent[key] = max(own - left, 0)
    if left > own or key in unit.gifts:
        unit.gifts[key] = max(left - own, 0)


def _possible(world: World, unit: Unit, given: Sequence[Command]) -> list[Command]:
    """One that is lost may be what allowed two others to go together."""

    def are_legal(some: Sequence[Command]) -> bool:
        try:
            legality.check_commands(world, unit, some)
        except OrderError:
            return False
        return True

    alone = [command for command in given if are_legal([command])]
    if are_legal(alone):
        return alone
    left: list[Command] = []
    for command in alone:
        left += [command] * are_legal([*left, command])
    return left


def _is_allowed(world: World, unit: Unit, slot: str, data: Json) -> bool:
    try:
        if slot == VOTE:
            legality.check_ballot(world, data["target"], data["event"])
        elif slot == JOIN:
            legality.check_join(world, unit, data["team"], list(data["guesses"].items()))
    except OrderError:
        return False
    return True
