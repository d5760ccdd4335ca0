"""The steps of a process: before and after each commit, and each call to the forum."""

from contextlib import ExitStack, contextmanager
from functools import wraps
from inspect import iscoroutinefunction
from unittest import mock

from sqlalchemy import Engine, event
from sqlalchemy.orm import Session

from scrapers.practice import PracticeBoard


@contextmanager
def at_each_step(act):
    """Calls `act` with the step's name."""

    def watched(call):
        @wraps(call)
        async def watching(*arguments, **keywords):
            act(f"before {call.__name__}")
            result = await call(*arguments, **keywords)
            act(f"after {call.__name__}")
            return result

        return watching

    with ExitStack() as stack:
        for name, call in list(vars(PracticeBoard).items()):
            if iscoroutinefunction(call):
                stack.enter_context(mock.patch.object(PracticeBoard, name, watched(call)))
        for listener in (
            (Engine, "commit", lambda _: act("before commit")),
            (Session, "after_commit", lambda _: act("after commit")),
        ):
            event.listen(*listener)
            stack.callback(event.remove, *listener)
        yield
