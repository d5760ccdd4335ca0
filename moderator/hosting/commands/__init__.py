"""The host's commands. Each is written once, and serves both the terminal and private messages."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from moderator.hosting.command import Command


@cache
def catalogue() -> dict[str, Command]:
    """By name, such as "seat replace"."""
    modules = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    return {
        found.name: found
        for module in modules
        for found in vars(module).values()
        if isinstance(found, Command)
    }
