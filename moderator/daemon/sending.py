"""Works through a station's outbox, the most urgent first, with one message in hand at a time."""

from collections import deque
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session, undefer

from moderator.daemon import precedence
from moderator.daemon.budget import Postponed, Sleep
from moderator.daemon.delivery import Courier
from moderator.daemon.precedence import Company, Holds, Slip
from moderator.hosting.forums.allowances import are_pms_scarce, are_pms_slow
from moderator.hosting.outgoing import is_headline
from scrapers.errors import ForumError, LoginFailed, NoRoom, Unreachable
from scrapers.forum import Forum, Limits
from state.store import Store
from state.tables import Message

_UNANSWERED_WHEN_DOWN = 3  # fewer may be something about those messages
_FAILED_LOOKS = 5  # half an hour's worth, after which one message stops holding up the rest
_TO_SEND = ("waiting", "unsure", "queued")


class Sender:
    def __init__(self, store: Store, forum: Forum, sleep: Sleep) -> None:
        self._store, self._forum, self._sleep = store, forum, sleep
        self.resumes_at: datetime | None = None
        """When an allowance next lets out something that the last flush had to leave."""

    async def settle(self, station_id: int) -> None:
        """Before a read: find out whether a newspaper that a crash cut off has appeared.

        That decides which turn the players' later words were meant for.
        """
        query = select(Message).filter_by(
            station_id=station_id, status="unsure", recipient_id=None, error=None
        )
        with self._store.transaction() as session:
            cut_off = session.scalars(query.options(undefer(Message.parts))).all()
        for message in cut_off:
            if is_headline(message.label):
                try:
                    await Courier(
                        self._store, self._forum, self._sleep, message, Company()
                    ).settle()
                except LoginFailed:
                    raise
                except ForumError:  # the read of its thread will meet that too, and report it
                    continue

    async def flush(
        self,
        station_id: int,
        *,
        eager: bool,
        until: Callable[[], bool],
        give_way: Callable[[], Awaitable[object]] | None = None,
        posts_only: bool = False,
    ) -> bool:
        """Send what can be sent; returns False if `until` cut it short.

        A message that fails waits ever longer between tries, unless `eager`. It holds up only what
        must follow it. A `ForumError` means that nothing can be sent for now.
        """
        line = _Line(self._store, station_id, self._forum.limits, posts_only=posts_only)
        self.resumes_at, unanswered = None, 0
        while message := line.head():
            is_due = eager or _has_waited(message, await self._forum.clock())
            # Private messages that follow one that is unsure may push the proof of it out.
            needs_look = message.recipient_id and message.status == "unsure" and len(line) > 1
            if not (is_due or needs_look):
                line.pass_over(message)
                continue
            courier = Courier(self._store, self._forum, self._sleep, message, line.company())
            is_out = False
            try:
                is_out = await (courier.deliver_part() if is_due else courier.look())
                unanswered = 0
            except Postponed as wait:
                self._note_wait(message, wait)
                line.holds.of_all_inboxes |= wait.kind == "pm"
            except ForumError as error:
                unanswered += isinstance(error, Unreachable)
                if isinstance(error, LoginFailed) or unanswered == _UNANSWERED_WHEN_DOWN:
                    raise _for_the_log(error, message) from None
                is_at_risk = courier.is_unchecked and message.failures <= _FAILED_LOOKS
                line.holds.of_all_inboxes |= is_at_risk or isinstance(error, NoRoom)
            if not is_out or message.status == "sent":
                line.pass_over(message)
            if give_way:
                await give_way()
            if is_due and line and until():
                return False
        return True

    def _note_wait(self, message: Message, wait: Postponed) -> None:
        self.resumes_at = min(wait.until, self.resumes_at or wait.until)
        waiting = update(Message).filter_by(station_id=message.station_id, status="waiting")
        if wait.kind == "pm":
            waiting = waiting.where(Message.recipient_id.is_not(None), Message.failures == 0)
        elif wait.kind == "conversation":
            waiting = waiting.filter_by(recipient_id=message.recipient_id, failures=0)
        else:
            waiting = waiting.filter_by(id=message.id)
        if wait.kind == "post":  # a command must not say that its posts are out
            waiting = waiting.values(error=str(wait))
        with self._store.transaction() as session:
            session.execute(waiting.values(not_before=wait.until))


class _Line:
    """What one flush has yet to try. A post that is queued meanwhile takes its place in it."""

    def __init__(self, store: Store, station_id: int, limits: Limits, *, posts_only: bool) -> None:
        self._store, self._station_id, self._posts_only = store, station_id, posts_only
        self._by_rank, self._merges = are_pms_slow(limits), are_pms_scarce(limits)
        self._slips: deque[Slip] = deque()
        self._passed: set[int] = set()
        self.holds = Holds()
        self._newest_id: int | None = None  # in any station's outbox, at the last look

    def __len__(self) -> int:
        return len(self._slips)

    def head(self) -> Message | None:
        """As it now stands, since a host may have dropped or readdressed it."""
        whole = [undefer(Message.image), undefer(Message.parts)]
        with self._store.transaction() as session:
            self._catch_up(session)
            while self._slips:
                if (slip := self._slips[0]) not in self.holds:
                    message = session.get(Message, slip.id, options=whole)
                    if message and message.status in _TO_SEND:
                        return message
                elif slip.recipient_id is None and slip.status != "queued":
                    self.holds.add(slip)
                self._slips.popleft()
        return None

    def company(self) -> Company:
        """Of the head."""
        head = self._slips[0]
        behind = (s for s in self._slips if s.game_id == head.game_id and s is not head)
        if head.revises:
            return Company(has_headline=any(is_headline(slip.label) for slip in behind))
        if not (head.recipient_id and self._merges):
            return Company()
        theirs = (slip for slip in behind if slip.recipient_id == head.recipient_id)
        return Company(mail=[slip.id for slip in theirs if slip not in self.holds])

    def pass_over(self, head: Message) -> None:
        slip = self._slips.popleft()
        self._passed.add(slip.id)
        if head.status in ("waiting", "unsure"):
            self.holds.add(slip, head.failures)

    def _catch_up(self, session: Session) -> None:
        known, self._newest_id = self._newest_id, session.scalar(select(func.max(Message.id))) or 0
        if known is None or (known != self._newest_id and self._has_post_after(session, known)):
            slips = precedence.slips(
                session, self._station_id, by_rank=self._by_rank, posts_only=self._posts_only
            )
            self._slips = deque(slip for slip in slips if slip.id not in self._passed)

    def _has_post_after(self, session: Session, message_id: int) -> bool:
        # Not filtered by station in SQL, lest its index be chosen and every old message be read.
        posts = select(Message.station_id).where(Message.id > message_id)
        return self._station_id in session.scalars(posts.filter_by(recipient_id=None)).all()


def _for_the_log(error: ForumError, message: Message) -> ForumError:
    """The forum's words may name the recipient, and who is written to can give a role away."""
    if message.recipient_id is None or isinstance(error, LoginFailed):
        return error
    return Unreachable("The forum does not answer when the bot writes; see: mod outbox list")


def _has_waited(message: Message, now: datetime) -> bool:
    if not message.failures or message.tried_at is None:
        return True
    return now - message.tried_at >= timedelta(minutes=min(2 ** (message.failures - 1), 60))
