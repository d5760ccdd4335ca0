"""A plan in plain words that read back as the same."""

from collections.abc import Callable

from moderator.engine.orders import Order
from moderator.engine.ruleset import Roster


def spell(order: Order, roster: Roster, language: str, title: Callable[[str, str], str]) -> str:
    raise NotImplementedError
