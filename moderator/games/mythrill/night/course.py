"""The course of a night, from the tally to the next ballot."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from moderator.engine.dice import Dice
from moderator.engine.events import Seat
from moderator.engine.orders import Order
from moderator.games.mythrill.book import Book
from moderator.games.mythrill.clock import DAWN, LAST_CYCLE, Phase, Rank
from moderator.games.mythrill.deed import NIGHT, Command, Deed, commands
from moderator.games.mythrill.entries import Incident
from moderator.games.mythrill.night import dawn, execution, hall, life, questions
from moderator.games.mythrill.night.effect import effects_of
from moderator.games.mythrill.night.night import Night
from moderator.games.mythrill.state import Delayed, State, Unit
from moderator.games.mythrill.world import Scope, World

FIRST_DEATH_CHECK = 9
DELAYED_UNTIL = 5

_NO_LUCK = b""


def introduce(night: Night) -> None:
    """What the deal tells players: their teammates' nicks, unless they are strangers."""
    night.fire_for_all("deal")
    night.play()
    for unit in night.living():
        if not night.immune(unit, "introductions"):
            for mate in night.members(unit.team):
                if night.allied(unit, mate) and not unit.joined and mate.seat not in unit.knows:
                    unit.knows[mate.seat] = mate.team
                    night.log.tell(unit.seat, "recognized", seat=mate.seat, role=mate.team)


def dusk(book: Book, state: State) -> World:
    """The world in which orders are given: new hosts are inside, and the reborn are awake."""
    if not state.arriving and not any(
        r.turn == state.turn and r.cycle == 1 for r in state.rebirths
    ):
        return World(book, state)
    night = Night(book, state, (), Dice(_NO_LUCK, "", state.turn))
    night.at(1, Rank.OPENING, Phase.OPEN, partial(_open, night))
    night.play()
    return night


def play(book: Book, state: State, orders: Sequence[Order], dice: Dice) -> Night:
    night = _scheduled(Night(book, state, orders, dice))
    night.play()
    incident = book.hooks.get("gathering")
    if incident and (gathered := _gathered(night, incident)):
        dice.rewind()
        night = _scheduled(Night(book, state, orders, dice))
        night.at(1, Rank.REST, Phase.LAUNCH, partial(_madden, night, incident, gathered))
        night.play()
    return night


def rehearse(night: Night, idle: Collection[Seat]) -> Night:
    """The same night on the same dice, without any Madness, and with some seats idle."""
    orders = [o for o in night.orders if o.slot != NIGHT or o.seat not in idle]
    rehearsal = _scheduled(Night(night.book, night.opening, orders, night.luck.dice.twin()))
    rehearsal.rehearsal = True
    rehearsal.play()
    return rehearsal


def _scheduled(night: Night) -> Night:
    def at(cycle: int, rank: int, phase: Phase, step: Callable[[Night], None]) -> None:
        night.at(cycle, rank, phase, partial(step, night))

    _plan(night)
    at(0, Rank.REST, Phase.REPORT, execution.hold)
    at(1, Rank.OPENING, Phase.OPEN, _open)
    at(1, Rank.MUSTER, Phase.OPEN, lambda night: night.fire_for_all("muster"))
    every_cycle = night.book.settings.deaths == "every_cycle"
    for cycle in range(1, LAST_CYCLE + 1):
        if (moment := f"cycle {cycle}") in night.book.moments:
            night.at(cycle, Rank.REST, Phase.OPEN, partial(night.fire_for_all, moment))
        if every_cycle or cycle >= FIRST_DEATH_CHECK:
            at(cycle, Rank.DEATH, Phase.REPORT, life.check_deaths)
    at(LAST_CYCLE, Rank.REST, Phase.REPORT, life.rebirths)
    at(LAST_CYCLE, Rank.REST, Phase.REPORT, questions.second_life)
    # Each has a rank of its own, so that what it sets off is over before the next begins.
    for rank, step in enumerate(_DAWN, start=Rank.OPENING + 1):
        at(DAWN, rank, Phase.OPEN, step)
    return night


def _plan(night: Night) -> None:
    """In the rulebook's order of roles, which settles who goes first within a phase."""
    for unit in sorted(night.state.units.values(), key=lambda unit: night.book.place[unit.role]):
        unit.sneaked = False
        for delayed in unit.delayed:
            night.at(
                DELAYED_UNTIL, Rank.REST, Phase.ARRIVE, partial(_catch_up, night, unit, delayed)
            )
        unit.delayed = ()
        if order := night.ordered(unit.seat, NIGHT):
            night.deeds.plan(unit, commands(order["actions"]))


def _open(night: Night) -> None:
    if night.state.arriving:
        hall.admit_new_hosts(night)
        dawn.unlock(night)
    life.rebirths(night)


def _catch_up(night: Night, unit: Unit, delayed: Delayed) -> None:
    """Land what Slow-effect put off."""
    if not (rule := night.book.entries.get(delayed.rule)):
        return
    source, deed = night.unit(delayed.source), None
    if source and delayed.origin == "action" and rule.key in night.book.actions:
        command, double = Command(rule.key, delayed.named), night.book.double_of.get(rule.key)
        deed = Deed(source, night.book.actions[rule.key], command, double, targets=[unit])
    me = source if source and delayed.origin in ("action", "passive") else unit
    scope = Scope(night, me, unit, rule, source, delayed.origin, deed, (unit,), late=delayed)
    night.send(effects_of(rule)[delayed.effect], scope, unit)


def _gathered(night: Night, incident: Incident) -> list[Seat]:
    """The incident's whole team, if all came to one player, or the rest to one of them."""
    state = night.opening
    if incident.key in state.happened or state.turn > (incident.until_turn or state.turn):
        return []
    roles = {key for key, role in night.book.roles.items() if role.team == incident.of}
    team = [seat for seat, unit in state.units.items() if unit.role in roles]
    if {state.units[seat].role for seat in team} != roles or len(team) < 2:
        return []
    met = any({place, *callers} >= set(team) for place, callers in night.visits.callers.items())
    return team if met else []


def _madden(night: Night, incident: Incident, seats: list[Seat]) -> None:
    night.state.happened += (incident.key,)
    night.log.step("incident", incident.key, None)
    night.log.publish("incident", incident=incident.key)
    team = tuple(night.state.units[seat] for seat in seats)
    night.run(incident.effects, Scope(night, team[0], None, incident, None, "event", targets=team))


def _turn_the_page(night: Night) -> None:
    questions.ask(night)
    dawn.tell_changes(night)
    night.state.previous = night.opening.units
    night.state.departed = ()
    night.state.turn += 1
    execution.draw_ballot(night)


_DAWN: tuple[Callable[[Night], None], ...] = (
    questions.hear_answers,
    hall.settle,
    lambda night: night.fire_for_all("hall_settled"),
    dawn.unlock,
    dawn.age,
    lambda night: night.fire_for_all("dawn"),
    _turn_the_page,
)
