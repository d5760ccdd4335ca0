"""When a form may be sent, and when it may be tried again."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from scrapers.errors import Refused, Unsure
from scrapers.forum import Limits
from scrapers.web.session_file import SessionFile

T = TypeVar("T")

# Flood intervals to wait before each new try. Their sum outlasts a board that asks for four times
# the stock interval.
BACK_OFF = (1, 1, 2)


class Rebuffed(Exception):
    """The forum plainly did not take a form, for a reason that may pass. Holds its wording."""


class Pacer:
    def __init__(
        self,
        limits: Callable[[], Limits],
        file: SessionFile,
        sleep: Callable[[float], Awaitable[None]],
        now: Callable[[], float],
    ) -> None:
        self._limits = limits
        self._file = file
        self._sleep = sleep
        self._now = now

    async def in_turn(
        self, send: Callable[[], Awaitable[T]], form_seconds: float, *, private: bool = False
    ) -> T:
        """Send a fresh form that counts against the flood limit: a post, or a `private` message."""
        timer, interval = self._timer(private)
        left = getattr(self._file.read(), timer) + interval - self._now()
        await self.wait(max(form_seconds, min(left, interval)))
        try:
            result = await send()
        except Unsure:
            self.note_write(private=private)
            raise
        self.note_write(private=private)
        return result

    async def persist(
        self, attempt: Callable[[], Awaitable[T]], what: str, *, flood: bool, private: bool = False
    ) -> T:
        """Repeat an attempt that is rebuffed. Each must fetch a form of its own."""
        pauses, (_, interval) = iter(BACK_OFF), self._timer(private)
        while True:
            try:
                return await attempt()
            except Rebuffed as rebuff:
                pause = next(pauses, None)
                if pause is None:
                    raise Refused(f"The forum refused {what}: {rebuff}") from None
            await self.wait(pause * interval if flood else 0)

    async def wait(self, seconds: float) -> None:
        if seconds > 0:
            await self._sleep(seconds)

    def note_write(self, *, private: bool = False) -> None:
        """Start the flood interval anew, as some engines do even when they refuse."""
        timer, interval = self._timer(private)
        if interval:
            self._file.update(**{timer: self._now()})

    def _timer(self, private: bool) -> tuple[str, float]:
        """The note that holds its start, and its length."""
        limits = self._limits()
        if private and limits.pm_seconds is not None:
            return "last_message", limits.pm_seconds
        return "last_write", limits.flood_seconds
