"""Asking again for what did not come. A form is never sent again from here."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from scrapers.errors import ForeignPage, Unreachable, Unsure

T = TypeVar("T")

# With these, a read of 100 pages ends 9 times in 10 though 30% of requests fail.
PAUSES = (0.25, 0.5, 1, 2, 4)
PAUSES_AT_FIRST = PAUSES[:2]  # the address may simply be wrong, and a host is waiting to hear
LONGEST_WAIT = 30  # that the forum may ask for; a longer one is left to a later round


@contextmanager
def repeatable(what: str, *doubts: type[Exception]) -> Iterator[None]:
    """For a write that does no harm if it is made again. Doubt about it is left to a later try."""
    caught: tuple[type[Exception], ...] = (Unsure, *doubts)
    try:
        yield
    except caught as error:
        raise Unreachable(f"{what} did not finish. {error}") from None


class Retries:
    """A forum that has used up its tries is down, and gets one for each page until it answers."""

    def __init__(
        self, pause_asked: Callable[[], float], sleep: Callable[[float], Awaitable[None]]
    ) -> None:
        self._pause_asked = pause_asked
        self._sleep = sleep
        self._pauses: tuple[float, ...] = PAUSES_AT_FIRST

    async def fetch(self, attempt: Callable[[], Awaitable[T]]) -> T:
        pauses = iter(self._pauses)
        while True:
            try:
                page = await attempt()
            except (Unreachable, ForeignPage):
                pause, asked = next(pauses, None), self._pause_asked()
                if pause is None or asked > LONGEST_WAIT:
                    self._pauses = ()
                    raise
            else:
                self._pauses = PAUSES
                return page
            await self._sleep(max(pause, asked))
