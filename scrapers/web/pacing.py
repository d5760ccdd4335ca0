"""When a form may be sent, and when it may be tried again."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from scrapers.errors import Refused, Unsure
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
        flood_seconds: float,
        file: SessionFile,
        sleep: Callable[[float], Awaitable[None]],
        now: Callable[[], float],
    ) -> None:
        self._interval = flood_seconds
        self._file = file
        self._sleep = sleep
        self._now = now

    async def in_turn(self, send: Callable[[], Awaitable[T]], form_seconds: float) -> T:
        """Send a fresh form that counts against the flood limit, which posts and PMs share."""
        left = self._file.read().last_write + self._interval - self._now()
        await self.wait(max(form_seconds, min(left, self._interval)))
        try:
            result = await send()
        except Unsure:
            self._note_write()
            raise
        self._note_write()
        return result

    async def persist(self, attempt: Callable[[], Awaitable[T]], what: str, *, flood: bool) -> T:
        """Repeat an attempt that is rebuffed. Each must fetch a form of its own."""
        pauses = iter(BACK_OFF)
        while True:
            try:
                return await attempt()
            except Rebuffed as rebuff:
                pause = next(pauses, None)
                if pause is None:
                    raise Refused(f"The forum refused {what}: {rebuff}") from None
            await self.wait(pause * self._interval if flood else 0)

    async def wait(self, seconds: float) -> None:
        if seconds > 0:
            await self._sleep(seconds)

    def _note_write(self) -> None:
        if self._interval:
            self._file.update(last_write=self._now())
