"""`mod` in processes that are forked from this one, which spares each its start-up."""

import gc
import logging
import os
import signal
import sys
import time
import traceback
from contextlib import nullcontext
from functools import cache, partial
from itertools import count
from threading import Timer

from click.testing import CliRunner

from moderator.cli import main
from state import store
from tests.drills.crashes.steps import at_each_step
from tests.processes import PATIENCE

KILLED = -signal.SIGKILL


def warm_up(home, commands):
    """Runs them here, so that forks on this home find their SQL and their templates compiled."""
    store.sqlite_engine = cache(store.sqlite_engine)
    for arguments in commands:
        result = CliRunner(env={"MOD_HOME": str(home)}).invoke(main, arguments)
        assert result.exit_code == 0, result.output
    gc.freeze()


class Fork:
    """It is sent SIGKILL at `fatal_step`, or `delay` later, which can be amid a write to disk.

    The parent must have no database open.
    """

    def __init__(self, home, *arguments, fatal_step=None, delay=0):
        self.arguments, self.status = arguments, None
        self._log = home.with_name(f"{time.monotonic_ns()}.log")
        self._log.touch()
        self._pid = os.fork()
        if self._pid == 0:
            status = 70
            try:
                status = self._run(home, fatal_step, delay)
            finally:
                os._exit(status)

    @property
    def output(self):
        return self._log.read_text()

    def is_alive(self):
        if self.status is None:
            pid, status = os.waitpid(self._pid, os.WNOHANG)
            self.status = os.waitstatus_to_exitcode(status) if pid else None
        return self.status is None

    def end(self, number=signal.SIGKILL):
        if self.is_alive():
            os.kill(self._pid, number)
        return self.wait()

    def wait(self, until=lambda: False):
        """For its end, or for `until` to hold. Returns its status, or None if it lives."""
        limit = time.monotonic() + PATIENCE
        while self.is_alive() and not until():
            if time.monotonic() > limit:
                self.end()
                raise AssertionError(f"mod {' '.join(self.arguments)} is stuck:\n{self.output}")
            time.sleep(0.03)
        return self.status

    def _run(self, home, fatal_step, delay):
        os.environ["MOD_HOME"] = str(home)
        logging.root.handlers.clear()
        sys.stdout = sys.stderr = self._log.open("w", buffering=1)
        steps = count(1)

        def step(_name):
            if next(steps) == fatal_step:
                kill = partial(os.kill, os.getpid(), signal.SIGKILL)
                Timer(delay, kill).start() if delay else kill()

        try:
            with at_each_step(step) if fatal_step else nullcontext():
                main(list(self.arguments), prog_name="mod")
        except SystemExit as end:
            return end.code
        except BaseException:
            traceback.print_exc()
        return 70
