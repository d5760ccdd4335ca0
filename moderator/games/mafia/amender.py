"""What the host of a game of Mafia can put right, and how a player is taken out of it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from moderator.engine.amender import (
    ADD,
    CLEAR,
    REVIVE,
    Amender,
    Change,
    Choice,
    Figure,
    Lever,
    Timed,
    Told,
)
from moderator.engine.dice import Dice
from moderator.engine.events import Seat
from moderator.engine.orders import VOTE, Order, OrderError
from moderator.engine.ruleset import Outcome
from moderator.games.mafia.book import Book
from moderator.games.mafia.effects.allegiance import recast
from moderator.games.mafia.entries import Held, Status
from moderator.games.mafia.orders.legality import check_action, check_targets
from moderator.games.mafia.state import State, Unit, Worn
from moderator.games.mafia.turn.turn import Turn
from moderator.games.mafia.victory import victory
from moderator.games.mafia.world import TURNS_A_DAY, World

_MOST = 99  # shots, or votes


class MafiaAmender(Amender[State]):
    def __init__(self, book: Book) -> None:
        self._book = book

    def levers(self, state: State, seat: Seat) -> list[Lever]:
        book, world, unit = self._book, World(self._book, state), state.units[seat]
        if not unit.alive:
            return [Lever(word=REVIVE, known_to="everybody")]
        role, side = book.title(unit.role, "en"), book.title(unit.side, "en")
        statuses = {key: _knowers(one) for key, one in book.held.items() if isinstance(one, Status)}
        until_dawn = 1 if world.is_night else TURNS_A_DAY
        held = dict.fromkeys(worn.key for worn in unit.statuses if worn.key in statuses)
        return [
            *_shots(world, unit),
            Figure(word="vote", value=world.weight(unit), most=_MOST, known_to="player"),
            Choice(word="role", value=role, read=self._role, known_to="player"),
            Choice(word="side", value=side, read=partial(self._side, unit), known_to="player"),
            *(Timed(key=key, turns=until_dawn, known_to=who) for key, who in statuses.items()),
            *(Lever(word=CLEAR, key=key, known_to=statuses[key]) for key in held),
        ]

    def adjust(self, state: State, seat: Seat, change: Change, dice: Dice) -> Outcome[State]:
        turn = Turn(self._book, state, dice)
        unit = turn.state.units[seat]
        match change:
            case Change("shots", key, int(left)):
                _reload(turn, unit, key, left)
            case Change("vote", _, int(weight)):
                unit.votes = weight
            case Change("role", role, str(side)):
                unit.spare = {}
                recast(turn, unit, role, side, "changed")
            case Change(word, key, turns) if word in (ADD, CLEAR):
                unit.statuses = tuple(worn for worn in unit.statuses if worn.key != key)
                if isinstance(turns, int):
                    unit.wear(Worn(key, state.turn, state.turn + turns - 1), self._book.held[key])
            case Change(word) if word == REVIVE:
                unit.death = None
        return _finished(turn)

    def remove(self, state: State, seat: Seat, dice: Dice) -> Outcome[State]:
        turn = Turn(self._book, state, dice)
        turn.life.remove(turn.state.units[seat])
        return _finished(turn)

    def kept(self, state: State, order: Order) -> Order:
        possible = _is_possible(World(self._book, state), state.units[order.seat], order)
        return order if possible else replace(order, data=None)

    def shown(self, change: Change) -> Change:
        if change.word == "role":
            return replace(change, key=self._book.believed(change.key))
        return change

    def _role(self, name: str) -> Change:
        self._book.role_names.check_side(name)
        role, side = self._book.role_names.calling(name)
        self._book.check(role, side)
        return Change("role", role, side)

    def _side(self, unit: Unit, name: str) -> Change:
        side = self._book.role_names.side(name)
        if side not in self._book.sides:
            sides = ", ".join(self._book.title(key, "en") for key in self._book.sides)
            raise ValueError(f"say which side; choose from: {sides}")
        self._book.check(unit.role, side)
        return Change("role", unit.role, side)


def _knowers(status: Held) -> Told:
    """Nobody is told that they are poisoned or framed, but a gift must be known to be used."""
    return "player" if status.actions else "nobody"


def _shots(world: World, unit: Unit) -> Iterator[Figure]:
    """A vest's are not shown to its wearer, who would learn of an attack."""
    actions = world.actions(unit)
    for key, holder in actions.items():
        if (left := world.shots(unit, holder, world.book.actions[key])) is not None:
            yield Figure(word="shots", key=key, value=left, most=_MOST, known_to="player")
    for trait in world.traits(unit):
        if trait not in actions.values() and (left := world.shots(unit, trait)) is not None:
            yield Figure(word="shots", key=trait.key, value=left, most=_MOST, known_to="nobody")


def _reload(world: World, unit: Unit, key: str, left: int) -> None:
    holder = world.actions(unit).get(key) or world.book.held.get(key)
    limits = world.shot_limits(unit, holder, world.book.actions.get(key)) if holder else {}
    unit.spare = unit.spare | {
        rule: left - most + len(unit.used.get(rule, ())) for rule, most in limits.items()
    }


def _is_possible(world: World, unit: Unit, order: Order) -> bool:
    data = order.data or {}
    if not unit.alive:
        return False
    if order.slot == VOTE:
        return data["target"] is None or world.state.units[data["target"]].alive
    if action := world.book.actions.get(data.get("action", "")):
        try:
            check_action(world, unit, action)
            check_targets(world, unit, action, data["targets"])
        except OrderError:
            return False
    return True


def _finished(turn: Turn) -> Outcome[State]:
    turn.play()
    turn.state.cut_short = turn.state.cut_short and bool(victory(turn))
    return turn.outcome()
