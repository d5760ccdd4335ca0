"""What the open turn has accepted, and the state to which that has brought the game."""

from bisect import insort
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from moderator.engine.amendments import has_acted, is_join
from moderator.engine.dice import Dice
from moderator.engine.orders import VOTE, Order, standing
from moderator.engine.sitting import Sitting
from moderator.hosting.desk.timeline import Timeline
from moderator.hosting.home import Home
from moderator.hosting.record import seals
from state.tables import Entry, Game, Reading, Turn

_SERIALS_A_TURN = 100_000


class Docket(Timeline):
    def __init__(self, home: Home, session: Session, game: Game, now: datetime) -> None:
        super().__init__(home, session, game, now)
        self._states: dict[int, Any] = {}
        self._after_acts: dict[str, Any] = {}
        self._readings: dict[int, list[Reading]] = {}  # by turn
        self.undecisive: list[Order] = []  # orders known not to have ended the open turn

    def dice(self, turn: Turn) -> Dice:
        key, dealt_to = turn.dice_key or self.game.dice_key, self.game.dealt_to or []
        return seals.dice(key, dealt_to, turn.scene, turn.number, turn.shuffles)

    @property
    def state(self) -> Any:
        """As the last closed turn left it."""
        turn = self.last_closed
        if turn.number not in self._states:
            assert turn.result is not None
            self._states[turn.number] = self.ruleset.load(turn.result)
        return self._states[turn.number]

    @property
    def last_state(self) -> Any:
        """At any stage after the deal. Somebody may have joined in a turn that was then aborted."""
        if self.game.stage == "playing":
            return self.state_at()
        last = self.turns[-1]
        if last.closed_at or not self.ruleset.doorkeeper():
            return self.state
        sitting = Sitting(self.ruleset, self.state, self.dice(last))
        sitting.take(map(order_of, self.readings(last)))
        return sitting.state

    def sitting(self) -> Sitting[Any]:
        """The open turn, before any order."""
        dice = self.dice(self.turn)
        return Sitting(self.ruleset, self.state, dice)

    def state_at(self, entry: Entry | None = None, *, but_for: Sequence[Reading] = ()) -> Any:
        """After the orders that acted at once before this was sent, or by default until now.

        A /in that was read late takes effect late, but its writer must still find their seat.
        """
        acts = [
            order
            for reading in self.readings()
            if reading.slot != VOTE and reading not in but_for
            if has_acted(self.ruleset, order := order_of(reading))
            if entry is None or given_at(reading) <= entry.changed_at or is_join(order)
        ]
        # One read asks this many times, and a single act may have generated a whole map.
        turn = self.turn
        if (key := repr((turn.number, turn.dice_key, turn.shuffles, acts))) not in self._after_acts:
            sitting = self.sitting()
            sitting.take(acts)
            self._after_acts[key] = sitting.state
        return self._after_acts[key]

    def readings(self, turn: Turn | None = None) -> list[Reading]:
        """What a turn, by default the open one, has accepted, in the order that players sent it."""
        return [reading for reading in self.all_readings(turn) if not reading.void]

    def all_readings(self, turn: Turn | None = None) -> Sequence[Reading]:
        """With those that have been voided."""
        turn = turn or self.turn
        if turn.id not in self._readings:
            query = select(Reading).filter_by(turn_id=turn.id).order_by(Reading.id)
            self._readings[turn.id] = sorted(self.session.scalars(query), key=given_at)
        return self._readings[turn.id]

    def orders(self) -> list[Order]:
        """The orders and votes that stand in the open turn."""
        return standing(map(order_of, self.readings()))

    @property
    def serial(self) -> int:
        """A number that nothing accepted so far has had. Unlike an id, a restore finds it again."""
        return self.turn.number * _SERIALS_A_TURN + len(self.all_readings()) + 1

    def accept(self, order: Order, entry: Entry) -> Reading:
        reading = Reading(
            turn_id=self.turn.id, entry=entry, seat=order.seat, slot=order.slot, data=order.data
        )
        self.session.add(reading)
        self.session.flush()
        if reading.turn_id in self._readings:
            insort(self._readings[reading.turn_id], reading, key=given_at)
        return reading

    def refresh(self) -> None:
        super().refresh()
        self._states.clear()
        self._after_acts.clear()
        self._readings.clear()
        self.undecisive = []


def order_of(reading: Reading) -> Order:
    return Order(reading.seat, reading.slot, reading.data)


def given_at(reading: Reading) -> datetime:
    """An edited vote keeps the place of its post, and an edited order goes to the back."""
    return reading.entry.time if reading.slot == VOTE else reading.entry.changed_at
