"""One round: each fighter's whole turn, and then the re:Cycle."""

from collections import Counter
from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import partial

from moderator.engine.agenda import Agenda
from moderator.engine.dice import Dice
from moderator.engine.events import Seat
from moderator.engine.orders import Order
from moderator.engine.ruleset import Outcome
from moderator.games.arena import actions, powers
from moderator.games.arena.book import GUARD, Book
from moderator.games.arena.bout import Bout, Use
from moderator.games.arena.deal import way_in
from moderator.games.arena.ground import daises
from moderator.games.arena.state import Fighter, State
from moderator.grid.regions import spell_region
from moderator.grid.zones import Zone, aged
from moderator.tactics.orders.plan import Plan, in_force
from moderator.tactics.orders.situation import Act
from moderator.tactics.orders.turn import Fizzle, Turn


class Stage(IntEnum):
    TURNS = 0
    TIMERS = 1
    IMPACTS = 2
    ZONES = 3
    DAIS = 4
    RETURNS = 5


def play(book: Book, state: State, orders: Sequence[Order], dice: Dice) -> Outcome[State]:
    return _Round(Bout(book, state, dice), in_force(state.carried, orders)).play()


class _Round:
    def __init__(self, bout: Bout, plans: dict[Seat, Plan]) -> None:
        self._bout, self._field, self._plans = bout, bout.field, plans
        self._agenda: Agenda[tuple[Stage], Callable[[], None]] = Agenda((Stage.TURNS,))

    def play(self) -> Outcome[State]:
        bout, field, agenda = self._bout, self._field, self._agenda
        for seat in self._turn_order():
            agenda.add((Stage.TURNS,), partial(self._turn, field.units[seat]))
        agenda.add((Stage.TIMERS,), self._count_down)
        agenda.add((Stage.DAIS,), self._score_daises)
        agenda.add((Stage.RETURNS,), self._bring_back)
        for step in agenda:
            bout.step += 1
            step()
        bout.state.plans = self._plans
        for seat, plan in self._plans.items():
            if plan.until == field.round and field.units[seat].alive:
                bout.log("lapsed", (seat,))
        field.round += 1
        return Outcome(bout.state, bout.events)

    def _turn_order(self) -> list[Seat]:
        seats = [fighter.id for fighter in self._field.living()]
        if self._bout.book.settings.turn_order == "lot" and not self._bout.state.as_listed:
            return self._bout.dice.shuffled(seats, "turn_order")
        return [seat for seat in self._plans | dict.fromkeys(seats) if seat in seats]

    def _turn(self, fighter: Fighter) -> None:
        bout = self._bout
        if not fighter.alive:
            return
        points, before = fighter.stride, len(bout.events)
        fighter.guarding, fighter.slowed = False, 0
        turn = Turn(self._plans.get(fighter.id, Plan()))
        now = partial(actions.situation, bout.book, bout.state, fighter, points)
        self._act(fighter, turn.act(now()))
        if fighter.alive and (squares := turn.way(now())):
            route = self._field.walker(fighter).follow(fighter.square, squares, points)
            halt = {"halt": route.halt, "halt_at": route.halt_at and str(route.halt_at)}
            powers.travel(bout, fighter, route.squares[1:], "moved", seat=fighter.id, **halt)
        if fighter.alive:
            self._act(fighter, turn.act(now()))
        if len(bout.events) == before:
            bout.log("held", seat=fighter.id, ordered=fighter.id in self._plans)

    def _act(self, fighter: Fighter, act: Act | Fizzle | None) -> None:
        bout = self._bout
        if isinstance(act, Fizzle):
            why = {"reason": act.why.reason, "details": act.why.details}
            bout.log("fizzled", seat=fighter.id, power=act.deed.action, **why)
        elif act and (power := bout.book.power(fighter, act.action)):
            aim = actions.aimed(self._field, power, act)
            target = None if power.area else self._field.unit_at(aim[0])
            where = {"squares": list(map(str, aim)), "target": target and target.id}
            bout.log("used", seat=fighter.id, power=act.action, **where)
            powers.release(bout, Use(fighter, act.action, power), aim)
        elif act and act.action == GUARD:
            fighter.guarding = True
            bout.log("guarded", seat=fighter.id)

    def _count_down(self) -> None:
        """What lands now and lasts begins to age at this same re:Cycle."""
        field = self._field
        self._bout.log("recycle")
        waiting, due = aged(zone for zone in field.zones if zone.pending)
        field.zones = [zone for zone in field.zones if not zone.pending] + waiting
        for zone in due:
            self._agenda.add((Stage.IMPACTS,), partial(powers.land, self._bout, zone))
        self._agenda.add((Stage.ZONES,), self._tend_zones)

    def _tend_zones(self) -> None:
        field = self._field
        lasting = [zone for zone in field.zones if not zone.pending]
        field.zones = [zone for zone in field.zones if zone.pending]
        for zone in lasting:
            self._agenda.add((Stage.ZONES,), partial(self._tend, zone))

    def _tend(self, zone: Zone) -> None:
        zone = powers.grown(self._bout, zone)
        powers.linger(self._bout, zone, self._field.living())
        lasting, over = aged([zone])
        self._field.zones += lasting
        if over:
            self._bout.log("faded", seat=zone.owner, power=zone.name)

    def _score_daises(self) -> None:
        bout, points = self._bout, self._bout.book.settings.dais_points
        for dais in daises(self._field.board) if points else ():
            there = Counter(fighter.side for fighter in self._field.units_in(dais))
            match [team for team, count in there.items() if count == max(there.values())]:
                case [team]:
                    bout.state.score[team] += points
                    bout.log("dais", squares=spell_region(dais), team=team, points=points)
                case [_, *_]:
                    bout.log("contested", squares=spell_region(dais))

    def _bring_back(self) -> None:
        bout = self._bout
        for fighter in self._field.units.values():
            if fighter.alive or fighter.removed:
                continue
            gate = bout.state.gates.get(fighter.side) if bout.book.settings.returns else None
            if square := gate and way_in(self._field, gate):
                self._field.move(fighter, [square])
                fighter.refresh()
                bout.log("returned", seat=fighter.id, square=str(square))
                bout.log("restored", (fighter.id,), square=str(square))
