"""Which of a station's games a round reads, and in what order.

It is kept in memory alone. A daemon that has just started reads every game.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import IntEnum

from moderator.hosting.clock import deadlines
from moderator.hosting.clock.deadlines import GRACE
from moderator.hosting.desk import Desk
from state.tables import LIVE, Errand, Game

LAST_LOOK = timedelta(seconds=15)
"""Some edits bear no date, so the text that stands is the one read this long before a deadline."""

SWEEP_EVERY = timedelta(minutes=15)
QUIET = timedelta(minutes=10)

_MOST_POLLS = 5  # between the reads of a quiet thread
_MOST_POLLS_IN_PLAY = 2  # while a post may end the turn, or waits for its receipt
_LAST_HOUR = timedelta(hours=1)
_LAST_MINUTES = timedelta(minutes=5)
_HASTE = 3


class Need(IntEnum):
    """Why a game is read, the most pressing first."""

    DEADLINE = 0
    ERRAND = 1
    LAST_LOOK = 2
    MAIL = 3
    ROUTINE = 4


@dataclass(frozen=True)
class _Visit:
    began: datetime  # by the forum's clock
    rest: timedelta
    trouble: str | None = None


class Timetable:
    def __init__(self, poll: timedelta) -> None:
        self.poll = poll
        self.skew = timedelta()  # of the forum's clock from ours, when last seen
        self.journalled: set[str] = set()  # of the messages in the inbox
        self._visits: dict[int, _Visit] = {}

    @property
    def troubles(self) -> dict[int, str]:
        """A game's trouble stands until it is next read."""
        return {game: visit.trouble for game, visit in self._visits.items() if visit.trouble}

    def agenda(
        self,
        games: Sequence[tuple[Game, bool]],
        ends: Mapping[int, datetime],
        errands: Sequence[Errand],
        now: datetime,
    ) -> list[tuple[Need, Game]]:
        """`games` are all of the station's, each with whether it has mail."""
        self._visits = {g.id: self._visits[g.id] for g, _ in games if g.id in self._visits}
        asked = {errand.game_id for errand in errands if errand.kind != "look up"}
        agenda = []
        for game, has_mail in games:
            needs = [self._need(game, ends.get(game.id), now)]
            needs += [Need.ERRAND] * bool(asked & {None, game.id}) + [Need.MAIL] * has_mail
            if (need := min((n for n in needs if n is not None), default=None)) is not None:
                agenda.append((need, game))
        # Among equals the one that has waited longest, since a round may be cut short.
        read_at = {game: visit.began.timestamp() for game, visit in self._visits.items()}
        return sorted(agenda, key=lambda item: (item[0], read_at.get(item[1].id, 0)))

    def _need(self, game: Game, end: datetime | None, now: datetime) -> Need | None:
        """What the time alone calls for."""
        visit = self._visits.get(game.id)
        for need, offset in (Need.DEADLINE, GRACE), (Need.LAST_LOOK, -LAST_LOOK):
            if end and end + offset <= now and (visit is None or visit.began < end + offset):
                return need
        if visit is None or game.last_failure or now < visit.began:
            return Need.ROUTINE
        pace = self.pace(end, now)
        rest = pace if end and abs(end - now) <= _LAST_HOUR else visit.rest
        # Rounds come about a pace apart, and the one nearest to the right moment is taken.
        return Need.ROUTINE if now - visit.began >= rest - pace / 2 else None

    def pace(self, end: datetime | None, now: datetime) -> timedelta:
        """The time between rounds that a game asks for."""
        return self.poll / _HASTE if end and abs(end - now) <= _LAST_MINUTES else self.poll

    def last_read(self, game_id: int) -> datetime | None:
        """When the last read of it began, if that succeeded."""
        visit = self._visits.get(game_id)
        return visit.began if visit and not visit.trouble else None

    def note_read(self, desk: Desk) -> None:
        self._visits[desk.game.id] = _Visit(desk.now, self._rest(desk))

    def note_trouble(self, game_id: int, began: datetime, trouble: str) -> None:
        self._visits[game_id] = _Visit(began, self.poll, trouble)

    def _rest(self, desk: Desk) -> timedelta:
        """A poll for each ten minutes that the threads have been quiet."""
        game = desk.game
        if game.stage not in LIVE:
            return timedelta()
        stirs = [game.latest_post_at, *(side.latest_post_at for side in game.side_threads)]
        stirs += [game.created_at, desk.turns[-1].opened_at if desk.turns else None]
        polls = (desk.now - max(filter(None, stirs))) // QUIET
        most = _MOST_POLLS_IN_PLAY if _is_in_play(desk) else _MOST_POLLS
        rest = min(self.poll * min(polls, most), SWEEP_EVERY)
        if game.resumes_at:
            rest = min(rest, game.resumes_at - desk.now)
        return max(rest, self.poll)


def _is_in_play(desk: Desk) -> bool:
    return deadlines.is_running(desk) and (desk.phase.kind == "day" or desk.ruleset.reads_thread)
