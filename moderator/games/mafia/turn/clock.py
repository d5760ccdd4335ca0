"""The order of a turn."""

from enum import IntEnum
from typing import NamedTuple


class Stage(IntEnum):
    DAY = 0  # or nightfall
    VOTE = 1
    STEER = 2  # actions that change other actions, each before those that it may change
    ACT = 3  # all other actions set out at once
    OTHER = 4
    PROTECT = 5
    KILL = 6
    RECRUIT = 7
    INSPECT = 8
    MOURN = 9
    DAWN = 10  # or dusk

    def __init__(self, _: int) -> None:
        self.label = self.name.lower()


class Time(NamedTuple):
    """All that shares a wave happens at once: first each effect finds its players, then lands."""

    stage: Stage
    wave: int = 0
    landing: bool = False
