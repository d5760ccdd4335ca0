"""Keeps a process that has lost its lock from finishing what it had begun.

A write to a forum waits many times: for the flood interval, the form, the connection. A process may
be frozen or cut off during any of them, so one check at the start would not do.
"""

import asyncio
import types
from collections.abc import Callable, Coroutine, Generator
from typing import Any, TypeVar

from state.errors import LockLost

_Result = TypeVar("_Result")


async def fenced(work: Coroutine[Any, Any, _Result], check: Callable[[], None]) -> _Result:
    """Calls `check` before each step of `work`, and cancels it if that raises `LockLost`."""
    lost: list[LockLost] = []

    def may_go_on() -> bool:
        try:
            check()
        except LockLost as error:
            lost.append(error)
        return not lost

    try:
        return await _step_by_step(work, may_go_on)
    finally:
        if lost:
            raise lost[0] from None


@types.coroutine
def _step_by_step(
    work: Coroutine[Any, Any, _Result], may_go_on: Callable[[], bool]
) -> Generator[Any, None, _Result]:
    thrown: BaseException | None = None
    cancelled = False
    while True:
        # Only once, since it may have to wait again in order to close its connection.
        if not (cancelled or may_go_on()):
            thrown, cancelled = asyncio.CancelledError(), True
        try:
            awaited = work.throw(thrown) if thrown else work.send(None)
        except StopIteration as end:
            result: _Result = end.value
            return result
        try:
            thrown = yield awaited
        except BaseException as error:
            thrown = error
