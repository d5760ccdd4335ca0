"""A flag for each of a game's options."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from functools import wraps
from typing import Any

import click

from moderator.hosting.clock.schedules import Lasting
from moderator.hosting.options import Options
from moderator.hosting.options.dials import Dial

Callback = Callable[..., None]

_METAVARS = {int: "N", timedelta: "TIME", Lasting: "WHEN"}


def option_flags(dials: Iterable[Dial]) -> Callable[[Callback], Callback]:
    """Gives the command `typed`: the text of each flag that the host gave, by its key."""
    named = {"_".join(dial.path): dial for dial in dials}

    def decorate(command: Callback) -> Callback:
        @wraps(command)
        def with_typed(**arguments: Any) -> None:
            given = {dial.key: arguments.pop(name) for name, dial in named.items()}
            command(typed={key: str(v) for key, v in given.items() if v is not None}, **arguments)

        decorated: Callback = with_typed
        for name, dial in reversed(named.items()):
            decorated = _flag(name, dial)(decorated)
        return decorated

    return decorate


def _flag(name: str, dial: Dial) -> Callable[[Callback], Callback]:
    described = f"{dial.field.description or ''}  [default: {dial.shown(Options())}]"
    if dial.kind is bool:
        return click.option(f"--{dial.key}/--no-{dial.key}", name, default=None, help=described)
    return click.option(
        *(f"--{spelling}" for spelling in dial.spellings),
        name,
        metavar="|".join(dial.choices)
        or _METAVARS.get(Lasting if dial.is_schedule else dial.kind, "NAME"),
        help=described,
        shell_complete=lambda _, __, begun: [c for c in dial.choices if c.startswith(begun)],
    )
