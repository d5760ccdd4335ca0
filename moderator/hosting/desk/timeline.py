"""A game's turns, the rounds of its scenes, and which of them is being spoken of."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from functools import cached_property

from sqlalchemy import select

from moderator.engine.events import Seat
from moderator.engine.ruleset import Phase
from moderator.hosting.clock.schedules import Schedule
from moderator.hosting.desk.table import Table
from moderator.hosting.errors import Declined
from moderator.press.times import Clock
from state.tables import Round, Turn

Timer = Turn | Round
"""What has a deadline: the open turn or, in a game with scenes, the open round of each."""

SCENE = "main"


class Timeline(Table):
    _focus: Round | None = None

    @cached_property
    def turns(self) -> list[Turn]:
        """All turns so far, from the deal."""
        query = select(Turn).filter_by(game_id=self.game.id, scene=SCENE).order_by(Turn.number)
        return list(self.session.scalars(query))

    @property
    def deal(self) -> Turn:
        """Turn 0, unless the game was taken over at a later one."""
        return self.turns[0]

    @property
    def turn(self) -> Turn:
        """The open turn."""
        if self.game.stage == "signups":
            raise Declined(f"{self.game.name} has not started; run: mod game start")
        if self.game.stage != "playing":
            raise Declined(f"{self.game.name} is over")
        return self.turns[-1]

    @property
    def closed_turns(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.closed_at]

    @property
    def last_closed(self) -> Turn:
        return self.closed_turns[-1]

    @cached_property
    def rounds(self) -> list[Round]:
        """The open round of each scene, the oldest first."""
        if not self.ruleset.scene_kinds:
            return []
        query = select(Round).filter_by(game_id=self.game.id, last_turn=None).order_by(Round.id)
        return list(self.session.scalars(query))

    @property
    def due(self) -> list[Round]:
        """Those that the open turn is to play."""
        soonest = min((one.deadline for one in self.rounds), default=None)
        chosen = [one for one in self.rounds if one.is_due]
        return chosen or [one for one in self.rounds if one.deadline == soonest]

    @property
    def round(self) -> Round | None:
        """The one in focus, or else the next to be played."""
        return self._focus or next(iter(self.due), None)

    def round_of(self, seat: Seat | None) -> Round | None:
        return next((one for one in self.rounds if seat in one.seats), None)

    def played(self, turn: int) -> Sequence[Round]:
        query = select(Round).filter_by(game_id=self.game.id, last_turn=turn, is_due=True)
        return self.session.scalars(query.order_by(Round.id)).all()

    @property
    def timer(self) -> Timer:
        turn = self.turn
        return self.round or turn

    @property
    def timers(self) -> Sequence[Timer]:
        turn = self.turn
        return list(self.rounds) or [turn]

    @contextmanager
    def focus(self, timer: Timer | None) -> Iterator[None]:
        """Within it, deadlines and all that is written speak of this round."""
        before, self._focus = self._focus, timer if isinstance(timer, Round) else None
        try:
            yield
        finally:
            self._focus = before

    @property
    def phase(self) -> Phase:
        return self.phase_of(self.turn.number)

    def phase_of(self, turn: int, language: str = "en") -> Phase:
        """A turn goes by the round in focus, or else by the rounds that it plays."""
        if not (self.ruleset.scene_kinds and self.turns):
            return self.ruleset.phase(turn)
        last, focus = self.turns[-1], self._focus
        if focus and turn == (focus.last_turn or last.number):
            rounds: Sequence[Round] = [focus]
        else:
            rounds = self.due if turn == last.number and not last.closed_at else self.played(turn)
        titles = tuple(self.ruleset.title(one.name, language) for one in rounds)
        if len(rounds) == 1:
            return Phase("round", rounds[0].number, titles)
        return Phase("turn", turn, titles)

    @property
    def clock(self) -> Clock:
        is_stopped = self.game.paused_at and self.game.stage == "playing"
        return Clock(self.now, self.timer.deadline if is_stopped else None)

    def schedule(self, turn: int) -> Schedule:
        if one := self.round:
            return self.options.scene_schedule(one.kind, self.ruleset.scene_kinds[one.kind])
        return self.options.schedule(self.ruleset.phase(turn).kind)

    def length(self, turn: int) -> timedelta:
        return self.schedule(turn).length
