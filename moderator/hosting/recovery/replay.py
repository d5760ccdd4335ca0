"""Plays a restored game forward through what its threads and the inbox hold, each at its time.

Nothing is sent meanwhile. A turn is closed where the thread shows its result, and the close is
kept only if it gives that result.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from sqlalchemy import select

from moderator.hosting import arrivals, journal, upkeep
from moderator.hosting.authority import BOT, Authority
from moderator.hosting.clock import deadlines, pauses
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.play import closing
from moderator.hosting.record import archive, seals
from moderator.hosting.recovery import recognition
from moderator.hosting.recovery.aftermath import Findings
from moderator.hosting.recovery.traces import Publication, Traces, publications
from moderator.hosting.seats import dealing
from state.tables import LIVE, Message, Turn

_OVERLAP = timedelta(minutes=1)
_AS_SHOWN = Authority(BOT.account, "as the thread shows, after a restore", sure=True)


class _Disagrees(Exception):
    """A close does not give what players have been told, or may lack their orders."""


class Replay:
    def __init__(self, desk: Desk, traces: Traces, gap_until: datetime | None) -> None:
        self.desk, self.findings = desk, Findings(gap_until)
        self._traces = traces
        self._shown: list[Publication] = []
        self._threads: set[str] = set()
        self._taken_until: datetime | None = None
        self._printed = {turn.number: turn.seal for turn in desk.closed_turns}  # seals
        self._seen_seals = set(self._printed.values())
        self.pending: list[Publication] = []
        """What the bot has posted since the backup, and the replay has yet to reach."""
        desk.by, desk.directory, desk.is_fully_read = BOT, traces.directory, True
        self._follow_thread()

    def has_posts_before(self, moment: datetime) -> bool:
        bot, after = self.desk.game.station.account_id, self._taken_until
        return any(
            post.author.id != bot and (after is None or post.time > after)
            for read in self._reads(moment)
            for post, _ in read.posts
        )

    def take(self, moment: datetime) -> None:
        """All posts until then, and the private messages that have been filed."""
        desk = self.desk
        desk.now = self._taken_until = moment
        if not self.findings.has_diverged:
            with self._checked():
                if desk.game.stage in LIVE:
                    arrivals.take_news(desk, self._reads(moment))
                else:
                    arrivals.take_messages(desk)
            self._follow_thread()
        if self.findings.has_diverged:
            # It answers results that no longer stand, so it must not count in the open turn.
            for read in self._reads(moment):
                desk.session.add_all([entry for entry, _ in journal.changes(desk, read)])
            journal.unread_messages(desk)

    def reach(self, shown: Publication, moment: datetime) -> None:
        """The next of the bot's posts."""
        self.take(moment)
        if not self.findings.has_diverged and shown in self.pending:
            self._keep_up()
            if not recognition.recognise(self.desk, shown):
                self._account_for(shown)
        if shown in self.pending:
            self.pending.remove(shown)
            if self.findings.has_diverged and shown.seal:
                self.findings.void.append(shown)

    def finish(self, now: datetime) -> None:
        self.take(now)
        if not self.findings.has_diverged:
            self._keep_up()
        recognition.settle_revisions(self.desk, self._shown)
        if self.findings.is_blind:
            recognition.doubt_posts(self.desk)

    @property
    def last_sign_of_life(self) -> datetime | None:
        return max((one.parts[-1].edited or one.time for one in self._shown), default=None)

    def _account_for(self, shown: Publication) -> None:
        desk = self.desk
        if shown.seal and shown.seal[0] not in self._seen_seals:
            # A host's command from the terminal is lost, and with it which scene it named.
            keys = [one.scene for one in desk.rounds]
            for scenes in [[], *([key] for key in keys), keys] if len(keys) > 1 else [[]]:
                self.findings.has_diverged = False
                with self._checked():
                    self._close(shown, scenes)
                if not self.findings.has_diverged:
                    break
            return
        is_held_next = desk.options.approval and deadlines.is_running(desk)
        if is_held_next or not shown.is_whole:
            with self._checked():
                closing.close_if_due(desk, asked=False)
        if not recognition.recognise(desk, shown):
            self.findings.strays.append(shown)
            # It may have moved the deadline, and in a pause no order is late.
            if deadlines.is_running(desk):
                pauses.stop(desk)

    def _close(self, shown: Publication, scenes: Collection[str]) -> None:
        desk = self.desk
        recognition.take_as_sent(recognition.waiting_mail(desk))
        if desk.game.stage == "playing" and shown.turn == desk.turn.number and not scenes:
            closing.close_if_due(desk, asked=False)
        desk.by = _AS_SHOWN
        try:
            if desk.game.stage == "signups":
                dealing.start(desk)
            elif desk.game.stage == "playing" and shown.turn == desk.turn.number:
                closing.close(desk, [one for one in desk.rounds if one.scene in scenes])
        except Declined:
            raise _Disagrees from None
        finally:
            desk.by = BOT
        if not desk.closed_turns or desk.last_closed.number != shown.turn:
            raise _Disagrees
        if desk.last_closed.closed_at != desk.now:
            raise _Disagrees  # it was undone and closed anew, by commands that are lost

    @contextmanager
    def _checked(self) -> Iterator[None]:
        """Takes back its block if that closes a turn otherwise than the thread shows."""
        desk = self.desk
        before = {turn.seal for turn in desk.closed_turns}
        try:
            with desk.all_or_nothing():
                yield
                for turn in desk.closed_turns:
                    if turn.seal not in before:
                        self._judge(turn)
        except _Disagrees:
            self.findings.has_diverged = True

    def _judge(self, turn: Turn) -> None:
        desk, findings = self.desk, self.findings
        may_lack_orders = turn is not desk.deal and findings.may_lack_orders(
            turn, *desk.played(turn.number)
        )
        shown = next((one for one in self.pending if one.turn == turn.number), None)
        if shown is None or shown.seal is None:
            if may_lack_orders:
                raise _Disagrees
            return
        label = deadlines.opening_label(desk, turn.number + 1)
        query = select(Message).filter_by(game_id=desk.game.id, label=label, revises=False)
        ours = desk.session.scalars(query.order_by(Message.id.desc()).limit(1)).one()
        # From the printed seal before it, so that one which differs casts no doubt on the rest.
        previous = archive.follows(desk, turn)
        if turn is not desk.deal:
            previous = self._printed.get(turn.number - 1) or previous
        if seals.seal(desk.game.dice_key, previous, archive.record(desk, turn)) != shown.seal[0]:
            if not recognition.says(shown, ours):
                raise _Disagrees
            findings.unproven += [turn.number] * may_lack_orders
        findings.resealed += [turn.number] * (turn.seal != shown.seal[0])
        findings.closed.append(turn.number)
        self._printed[turn.number] = shown.seal[0]
        self._seen_seals.add(shown.seal[0])
        self.pending.remove(shown)
        recognition.adopt(ours, shown)

    def _keep_up(self) -> None:
        if self.desk.game.stage in LIVE:
            upkeep.keep_up(self.desk)

    def _follow_thread(self) -> None:
        """A host's private message may have moved the game."""
        game = self.desk.game
        if game.thread in self._threads:
            return
        self._threads.add(game.thread)
        posts = self._traces.posts(game.thread, self._start)
        if posts is None:
            self.findings.is_blind = self.findings.has_diverged = True
            return
        shown = publications(game.thread, posts, game.station.account_id or "")
        self._shown += shown
        self.pending += recognition.unknown(self.desk, shown)
        self.pending.sort(key=lambda one: one.time)

    def _reads(self, until: datetime) -> list[journal.Read]:
        game, reads = self.desk.game, []
        sides = [(side.thread, self._start or game.created_at) for side in game.side_threads]
        for thread, since in [(game.thread, self._start), *sides]:
            if (posts := self._traces.posts(thread, since)) is not None:
                then = [(p, url) for p, url in posts if (since or p.time) <= p.time <= until]
                reads.append(journal.Read(None if thread == game.thread else thread, since, then))
        return reads

    @property
    def _start(self) -> datetime | None:
        desk = self.desk
        return deadlines.read_from(desk) - _OVERLAP if desk.turns else desk.game.reads_from
