"""Sensible adventurers, for the demo and the simulator. They know only what the thread does."""

from moderator.engine.dice import Dice
from moderator.engine.events import Seat
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.improviser.adventurer import Adventurer
from moderator.tactics.orders.plan import Plan


def plan(delve: Delve, seat: Seat, dice: Dice) -> Plan:
    return Adventurer(delve, seat, dice).plan()
