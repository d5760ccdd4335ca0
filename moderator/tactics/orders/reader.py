"""Hears what a player said."""

from moderator.engine.orders import Heard, Said, Unreadable
from moderator.engine.ruleset import Roster
from moderator.tactics.orders.situation import Situation


def read(situation: Situation, said: Said, roster: Roster) -> Heard:
    raise Unreadable("no_order")
