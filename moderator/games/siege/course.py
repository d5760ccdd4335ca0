"""A round's steps: items, magic, movement and attacks; the defenders', then the horde's."""

from collections.abc import Callable, Sequence
from enum import IntEnum, auto
from functools import partial

from moderator.engine.agenda import Agenda
from moderator.engine.dice import Dice
from moderator.engine.orders import Order
from moderator.engine.ruleset import Outcome
from moderator.games.siege import darkness, villagers, waves
from moderator.games.siege.battle import Battle
from moderator.games.siege.book import Book
from moderator.games.siege.deeds import DEFEND, WORK, Deeds
from moderator.games.siege.horde import Horde
from moderator.games.siege.state import HORDE, Fighter, State
from moderator.grid.board import Square
from moderator.tactics.orders.plan import in_force
from moderator.tactics.orders.situation import Situation
from moderator.tactics.orders.turn import Fizzle, Turn

AFTERMATH = "end"
"""The part of a round that follows both sides' turns."""


class Step(IntEnum):
    ITEMS = auto()
    MAGIC = auto()
    MOVEMENT = auto()
    LATE_ITEMS = auto()
    ATTACKS = auto()
    HOLDING = auto()
    HORDE_MAGIC = auto()
    HORDE_MOVEMENT = auto()
    HORDE_ATTACKS = auto()
    END = auto()


class Course:
    def __init__(
        self,
        book: Book,
        deeds: Deeds,
        gates: Sequence[Square],
        state: State,
        orders: Sequence[Order],
        dice: Dice,
    ) -> None:
        self._book, self._deeds, self._gates = book, deeds, gates
        self._field = field = state.field.copy()
        field.moves, field.strikes = [], []
        given = in_force(state.carried, orders)
        plans = {seat: plan for seat, plan in given.items() if field.units[seat].alive}
        self._state = State(field, state.structures, state.waves, plans)
        self._battle = Battle(book, field, dice)
        self._log = self._battle.log
        self._turns = {seat: Turn(plan) for seat, plan in plans.items()}
        self._busy: set[str] = set()  # players who have moved or acted
        self._agenda: Agenda[tuple[Step], Callable[[], None]] = Agenda((Step.ITEMS,))

    def play(self) -> Outcome[State]:
        """Within a step, players go in the order in which their orders were last changed."""
        add = self._agenda.add
        for seat in self._turns:
            for step in (Step.ITEMS, Step.MAGIC, Step.LATE_ITEMS, Step.ATTACKS):
                add((step,), partial(self._act, self._field.units[seat]))
        add((Step.MOVEMENT,), self._move)
        add((Step.HOLDING,), self._hold)
        horde = Horde(self._battle)
        add((Step.HORDE_MAGIC,), self._hand_over)
        add((Step.HORDE_MAGIC,), horde.cast)
        add((Step.HORDE_MOVEMENT,), horde.advance)
        add((Step.HORDE_ATTACKS,), horde.attack)
        add((Step.END,), self._end)
        add((Step.END,), partial(self._write_home, [u for u in self._state.players if u.alive]))
        for task in self._agenda:
            task()
        return Outcome(self._state, self._log.events)

    def _able(self, unit: Fighter) -> bool:
        return unit.alive and not self._book.veto(unit, "acting")

    def _situation(self, unit: Fighter) -> Situation:
        return self._deeds.situation(self._field, unit)

    def _is_due(self, action: str) -> bool:
        book, (step,) = self._book, self._agenda.now
        if action in book.items or action in WORK:
            return step in (Step.ITEMS, Step.LATE_ITEMS)
        return step is (Step.MAGIC if action in book.powers else Step.ATTACKS)

    def _act(self, unit: Fighter) -> None:
        if not self._able(unit):
            return
        act = self._turns[unit.id].act(self._situation(unit), self._is_due)
        if act is None:
            return
        if isinstance(act, Fizzle):
            self._log.new_line()
            why = {"reason": act.why.reason, "details": act.why.details}
            self._log.tell("fizzle", unit, action=act.deed.action, **why)
        elif act.action == DEFEND:
            self._battle.defending.add(unit.id)
        else:
            self._busy.add(unit.id)
            self._log.new_line()
            before = self._field.ground, dict(self._field.wear)
            self._deeds.do(self._battle, unit, act)
            if (self._field.ground, self._field.wear) != before:
                darkness.look(self._book, self._field)

    def _move(self) -> None:
        battle, field = self._battle, self._field
        ways = {}
        for seat, turn in self._turns.items():
            if self._able(unit := field.units[seat]) and (way := turn.way(self._situation(unit))):
                ways[seat] = battle.cut_where_fatal(unit, way), self._book.move(unit)
        self._log.new_line()
        for seat, route in field.march(ways).items():
            if len(route.squares) > 1:
                self._busy.add(seat)
            halt = {"halt": route.halt, "halt_at": route.halt_at and str(route.halt_at)}
            battle.arrive(field.units[seat], "move", route.damage, **halt)
        self._log.new_line()
        villagers.flee(battle)
        if field.moves:
            darkness.look(self._book, field)

    def _hold(self) -> None:
        """Those who chose to defend, and those who did nothing at all."""
        self._log.new_line()
        for unit in self._state.players:
            if unit.alive and (status := self._book.veto(unit, "acting")):
                self._log.tell("helpless", unit, status=status)
            elif unit.alive and (unit.id in self._battle.defending or unit.id not in self._busy):
                self._battle.defending.add(unit.id)
                self._log.tell("defend", unit)

    def _hand_over(self) -> None:
        self._log.part = HORDE

    def _end(self) -> None:
        field, log = self._field, self._log
        log.part = AFTERMATH
        log.new_line()
        for unit in field.living():
            self._battle.set_off("round_end", unit)
        log.new_line()
        for unit in field.living():
            before = dict.fromkeys(lasting.status for lasting in unit.statuses)
            unit.statuses = tuple(one for one in unit.statuses if one.until > field.round)
            for status in before:
                if not unit.has(status):
                    log.tell("status_over", unit, status=status)
        field.round += 1
        waves.arrive(self._battle, self._gates, self._state)
        darkness.look(self._book, field)

    def _write_home(self, were_alive: list[Fighter]) -> None:
        """To those who may not be reading the thread, and must now."""
        for unit in were_alive:
            plan = self._state.plans.get(unit.id)
            if not unit.alive:
                self._state.plans.pop(unit.id, None)
                self._log.whisper("fallen", unit)
            elif plan and plan.until == self._field.round - 1:
                self._log.whisper("lapsed", unit)
