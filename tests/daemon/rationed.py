"""A forum that enforces its limits as the engines do, on a clock that its waits move."""

from dataclasses import replace
from datetime import timedelta

from moderator.hosting import unsent
from moderator.hosting.alerting import concerns
from scrapers.errors import Refused, TooSoon

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
MINUTE = timedelta(minutes=1)
A_MINUTE_APART = {"flood_seconds": 60, "pm_seconds": 60}
FIVE_AN_HOUR = {"flood_seconds": 5, "pm_seconds": 5, "pms_an_hour": 5}


class Rationed:
    def __init__(self, board, clock, **limits):
        self._board, self._clock = board, clock
        self.limits = self.enforced = replace(board.limits, **limits)
        self.posted, self.sent, self.edited, self.refusals = [], [], [], []
        self.begun = {}  # when each conversation was
        self.slept = timedelta()

    def __getattr__(self, name):
        return getattr(self._board, name)

    async def post(self, thread, body, images=()):
        shared = self.sent if self.enforced.pm_seconds is None else []
        self._sleep_out(self.enforced.flood_seconds, self.posted + shared)
        self.posted.append(self._clock())
        return await self._board.post(thread, body, images)

    async def edit(self, thread, post, body):
        made = next(one.time for one in self._board.posts(thread) if one.id == post)
        window = self.enforced.edit_minutes
        if window is not None and self._clock() - made > timedelta(minutes=window):
            self.refusals.append("too old")
            raise Refused("That post can no longer be edited.")
        self._ration(self.edited, self.enforced.edits_a_day, DAY)
        self.edited.append(self._clock())
        await self._board.edit(thread, post, body)

    async def send(self, to, subject, body):
        limits = self.enforced
        self._sleep_out(limits.pm_gap, self.sent + self.posted * (limits.pm_seconds is None))
        self._ration(self.sent, limits.pms_an_hour, HOUR)
        if to.id not in self.begun:
            self._ration(self.begun.values(), limits.conversations_a_day, DAY, newcomers=True)
        await self._board.send(to, subject, body)
        self.begun.setdefault(to.id, self._clock())
        self.sent.append(self._clock())

    def _sleep_out(self, seconds, earlier):
        if earlier:
            wait = max(max(earlier) + timedelta(seconds=seconds) - self._clock(), timedelta())
            self._clock.now += wait
            self.slept += wait

    def _ration(self, earlier, most, span, *, newcomers=False):
        recent = [at for at in earlier if self._clock() - at <= span]
        if most and len(recent) >= most:
            self.refusals.append("spent")
            wait = min(recent) + span - self._clock()
            raise TooSoon("No more for now.", wait.total_seconds(), is_for_newcomers=newcomers)


def whole(length):
    """In seconds. The practice board's clock gains a microsecond at each reading."""
    return round(length.total_seconds())


def ration(town, **limits):
    town.forum = Rationed(town.board, town.clock, **limits)
    return town.forum


async def make_round(town):
    """Returns how long it asks the daemon to sleep."""
    this = town.round()
    await this.make()
    return this.pause_for_allowance()


async def drain(town):
    while pause := await make_round(town):
        town.clock.now += pause


def write(town, *messages):
    """Each is a reader, a label and a text, which is its subject too."""
    with town.desk() as desk:
        for name, label, text in messages:
            desk.send(desk.player_named(name), label, text[:20], text)


def waiting(town):
    with town.desk() as desk:
        return unsent.listing(desk.session)


def worries(town):
    with town.desk() as desk:
        return [one.text for one in concerns.current(desk)]


def heard(town, name):
    """Since the role."""
    return town.inbox(name)[1:]
