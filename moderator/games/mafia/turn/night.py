"""The course of a night."""

from collections.abc import Sequence
from functools import partial

from moderator.engine.dice import Dice
from moderator.engine.orders import VOTE, Order
from moderator.engine.ruleset import Outcome
from moderator.games.mafia.book import Book
from moderator.games.mafia.deed import OWN, TEAM, Deed, abstention, slot_of
from moderator.games.mafia.orders.legality import open_targets
from moderator.games.mafia.state import State, Unit
from moderator.games.mafia.turn import precedence
from moderator.games.mafia.turn.clock import Stage
from moderator.games.mafia.turn.closing import close
from moderator.games.mafia.turn.deeds import deed_of, launch, make_deed, named_by, tell_failures
from moderator.games.mafia.turn.turn import Turn
from moderator.games.mafia.world import World


def play(book: Book, state: State, orders: Sequence[Order], dice: Dice) -> Outcome[State]:
    turn = Turn(book, state, dice)
    deeds = _plan(turn, orders)
    steering = {
        deed: book.ranks[deed.action.key] for deed in deeds if deed.action.key in book.ranks
    }

    def steer() -> None:
        for batch in precedence.batches(turn, steering):
            launch(turn, batch)

    turn.triggers.fire_for_all("nightfall")
    turn.at(Stage.STEER, steer)
    turn.at(Stage.ACT, partial(launch, turn, [deed for deed in deeds if deed not in steering]))
    turn.at(Stage.DAWN, partial(turn.triggers.fire_for_all, "dawn"))
    turn.play()
    tell_failures(turn, deeds)
    if not turn.life.deaths:
        turn.log.publish("no_deaths")
    return close(turn)


def is_over(world: World, orders: Sequence[Order]) -> bool:
    """Everyone must have sent something, so that an early end says nothing of who can act."""
    living = world.living()
    if not world.settings.early_nights or len(orders) < len(living):
        return False
    given: dict[str, dict[str, Order]] = {}
    for order in orders:
        given.setdefault(order.seat, {})[order.slot] = order
    decided = {world.team(unit) for unit in living if TEAM in given.get(unit.seat, ())}
    for unit in living:
        slots = given.get(unit.seat, {})
        asleep = slots.get(OWN) == abstention(unit.seat)
        due = {slot_of(action) for action in world.ready(unit)}
        if world.team(unit) in decided:
            due.discard(TEAM)
        if TEAM in slots and not world.settings.multitasking:
            due.discard(OWN)
        if not slots or not (asleep or due <= slots.keys()):
            return False
    return True


def _plan(turn: Turn, orders: Sequence[Order]) -> list[Deed]:
    """In the order of the seats, whatever the order in which they were sent."""
    shared: dict[tuple[str, str], list[Order]] = {}
    counted = []
    for order in orders:
        unit = turn.state.units[order.seat]
        if order.slot == TEAM and unit.alive:
            shared.setdefault(turn.team(unit), []).append(order)
        elif order.slot != VOTE:
            counted.append(order)
    for *earlier, last in shared.values():
        counted.append(last)
        for order in sorted(earlier, key=lambda order: turn.places[order.seat]):
            if order.data and (action := order.data["action"]):
                unit = turn.state.units[order.seat]
                turn.log.tell(unit, "superseded", action=action, by=last.seat)
                turn.log.step("superseded", action, unit, by=last.seat)
    deeds = [deed for order in counted if (deed := deed_of(turn, order))]
    deeds.sort(key=lambda deed: (turn.places[deed.actor.seat], deed.action.key))
    for deed in deeds:
        turn.log.step("ordered", deed.action.key, deed.actor, targets=named_by(deed))
    return deeds + [deed for unit in _shirkers(turn, deeds) if (deed := _compel(turn, unit))]


def _shirkers(turn: Turn, deeds: Sequence[Deed]) -> list[Unit]:
    """The compulsive who have not acted; and one of them for each team that has not."""
    due = {unit: slot_of(duties[0]) for unit in turn.present if (duties := turn.duties(unit))}
    if not due:
        return []
    alone = not turn.settings.multitasking
    busy = {deed.actor for deed in deeds if alone or slot_of(deed.action) == OWN}
    served = {turn.team(deed.actor) for deed in deeds if deed.action.shared}
    teams: dict[tuple[str, str], list[Unit]] = {}
    for unit, slot in due.items():
        if slot == TEAM and turn.team(unit) not in served:
            teams.setdefault(turn.team(unit), []).append(unit)
    own = [unit for unit, slot in due.items() if slot == OWN and unit not in busy]
    return own + [turn.luck.one_of(units, "first") for units in teams.values()]


def _compel(turn: Turn, unit: Unit) -> Deed | None:
    for action in turn.duties(unit):
        among = open_targets(turn, unit, action)
        if action.shared:
            among = [other for other in among if turn.team(other) != turn.team(unit)]
        if len(among) >= action.targets:
            named = turn.luck.some_of(among, action.targets, "compulsion", unit)
            deed = make_deed(unit, action, turn.actions(unit)[action.key], named)
            turn.log.tell(unit, "compelled", action=action.key, targets=named_by(deed))
            turn.log.step("compelled", action.key, unit, targets=named_by(deed))
            return deed
    return None
