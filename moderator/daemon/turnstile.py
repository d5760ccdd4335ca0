"""Shares the processor among stations, the most pressing work first."""

import asyncio
from heapq import heappop, heappush
from itertools import count


class Turnstile:
    """Lets one waiting worker through at each pass of the event loop, so timers run in between.

    Nothing is held once through: a worker that waits for a slow forum is in nobody's way.
    """

    def __init__(self) -> None:
        self._queue: list[tuple[int, int, asyncio.Future[None]]] = []
        self._tickets = count()
        self._is_turning = False

    async def wait(self, rank: int) -> None:
        """The lowest rank goes first, and equals in the order that they came."""
        loop = asyncio.get_running_loop()
        passed = loop.create_future()
        heappush(self._queue, (rank, next(self._tickets), passed))
        if not self._is_turning:
            self._is_turning = True
            loop.call_soon(self._turn)
        await passed

    def _turn(self) -> None:
        if not self._queue:
            self._is_turning = False
            return
        *_, passed = heappop(self._queue)
        if not passed.cancelled():
            passed.set_result(None)
        # This comes after that worker's next step, so it can be in the queue again by then.
        passed.get_loop().call_soon(self._turn)
