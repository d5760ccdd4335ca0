"""Shows that long work is going on. Bars go to standard error, and only if that is a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from threading import Event, Thread

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

_LOOK_SECONDS = 0.5
_PATIENT_LOOKS = 10


def bar() -> Progress:
    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)


@contextmanager
def working(what: str) -> Iterator[None]:
    """For work whose size is not known."""
    with Console(stderr=True).status(what):
        yield


@contextmanager
def draining(left: Callable[[], int]) -> Iterator[None]:
    """Follows the outbox, which this process or the daemon may be sending."""
    done, shown = Event(), bar()
    task = shown.add_task("Reading the forum", total=None)

    def follow() -> None:
        most = 0
        for looks in count(1):
            if done.wait(_LOOK_SECONDS):
                return
            if shown.disable:
                if looks == _PATIENT_LOOKS:
                    click.echo(
                        "Still working: forums make the bot wait between messages.", err=True
                    )
                continue
            with suppress(Exception):  # the work itself will report a store that fails
                most = max(most, now := left())
                if most:
                    shown.update(task, description="Sending", total=most, completed=most - now)
            shown.start()

    follower = Thread(target=follow, daemon=True)
    follower.start()
    try:
        yield
    finally:
        done.set()
        follower.join()
        if not shown.disable:
            shown.stop()
