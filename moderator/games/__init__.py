"""The rulesets. Each is a package here whose `RULESET` is its `Ruleset` class."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from moderator.engine.events import Json
from moderator.engine.ruleset import BadSetting, Ruleset

DEFAULT = "mythrill"


def names() -> list[str]:
    return sorted(module.name for module in iter_modules(__path__) if module.ispkg)


def load(name: str, settings: Json | None = None) -> Ruleset[Any]:
    if name not in names():
        raise BadSetting(f"there are no rules called {name!r}; choose from: {', '.join(names())}")
    ruleset: Ruleset[Any] = import_module(f"{__name__}.{name}").RULESET(settings or {})
    return ruleset
