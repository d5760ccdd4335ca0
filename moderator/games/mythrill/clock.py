"""The order of a night: cycle, then rank, then phase."""

from enum import IntEnum
from typing import Annotated, NamedTuple, TypeVar

from pydantic import PlainSerializer, PlainValidator

from moderator.engine.datafiles import known

LAST_CYCLE = 11
DAWN = 12  # what is settled once the cycles are over


class Rank(IntEnum):
    """Cycle 1 is crowded, and goes in this order. In other cycles nearly all is `REST`."""

    OPENING = 0
    MUSTER = 1
    CONTROL = 2
    INTERFERENCE = 3
    SANCTUARY = 4
    KILL = 5
    POLYMORPH = 6
    DELAY = 7
    TEMPO = 8
    BLOCKS = 9
    REST = 10
    DEATH = 11


class Phase(IntEnum):
    """Everyone sets out before anything lands, so all act from the cycle's opening state."""

    NOW = 0  # at once, without waiting on the agenda
    OPEN = 1
    LAUNCH = 2
    STANCE = 3
    ARRIVE = 4
    ALTER = 5
    GUARD = 6
    DAMAGE = 7
    COUNTER = 8
    HEAL = 9
    AFFLICT = 10
    MOVE = 11
    REPORT = 12
    DAWN = 13  # held over until the cycles are done


class Time(NamedTuple):
    cycle: int
    rank: int
    phase: int


E = TypeVar("E", bound=IntEnum)


def _by_name(members: type[E]) -> PlainValidator:
    names = [member.name.lower() for member in members]
    what = members.__name__.lower()
    return PlainValidator(lambda name: members[known(name, names, what).upper()])


_AS_NAME = PlainSerializer(lambda member: member.name.lower())

RankName = Annotated[Rank, _by_name(Rank), _AS_NAME]
PhaseName = Annotated[Phase, _by_name(Phase), _AS_NAME]
