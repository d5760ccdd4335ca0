"""A forum's time, which moves only when it is told to. So a run is the same on any machine."""

import time
from bisect import bisect_right
from datetime import timedelta

from tests.rehearsal import START


class ForumClock:
    def __init__(self):
        self._moved_at, self._shown = [0.0], [START]

    def __call__(self):
        return self.now

    @property
    def now(self):
        return self._shown[-1]

    @now.setter
    def now(self, moment):
        assert moment >= self.now
        self._shown.append(moment)
        self._moved_at.append(time.time())

    def at(self, real):
        """What this clock showed at a real moment."""
        return self._shown[bisect_right(self._moved_at, real.timestamp()) - 1]

    def advance(self, **length):
        self.now += timedelta(**length)

    async def sleep(self, seconds):
        self.advance(seconds=seconds)
