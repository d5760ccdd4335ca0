"""A forum that fails on cue."""

from inspect import iscoroutinefunction


class Killed(BaseException):
    """Stands for the death of the process: nothing catches it, so nothing more is recorded."""


class Faulty:
    def __init__(self, forum):
        self._forum = forum
        self._faults = []
        self._filters = {}
        self.calls = []

    def fail(self, call, error, *, times=1, took_effect=False, when=lambda *arguments: True):
        self._faults += [(call, error, took_effect, when)] * times

    def after(self, call, change):
        self._filters[call] = change

    def __getattr__(self, name):
        real = getattr(self._forum, name)
        if not iscoroutinefunction(real):
            return real

        async def call(*arguments):
            self.calls.append(name)
            for fault in self._faults:
                faulty_call, error, took_effect, when = fault
                if faulty_call in (name, "any") and when(*arguments):
                    self._faults.remove(fault)
                    if took_effect:
                        await real(*arguments)
                    raise error
            return self._filters.get(name, lambda result: result)(await real(*arguments))

        return call
