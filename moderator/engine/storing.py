"""A state as JSON, for games in which it is a dataclass with its `units` by seat."""

from collections.abc import Callable
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from moderator.engine.events import Json
from moderator.engine.ruleset import State

adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
"""One for each type, since they are slow to make."""


def dump_state(state: Any) -> Json:
    stored: Json = adapter(type(state)).dump_python(state, mode="json", exclude_defaults=True)
    # Whoever stores this may sort its keys, and the order of seats matters to the dice.
    return stored | {"seats": list(state.units)}


def load_state(stored: Json, kind: type[State]) -> State:
    units = {seat: stored["units"][seat] for seat in stored["seats"]}
    state: State = adapter(kind).validate_python(stored | {"units": units})
    return state
