"""What a host asks of the generator."""

from typing import Annotated

from pydantic import Field, StrictBool, StrictInt

from moderator.engine.datafiles import Model

_Side = Annotated[StrictInt, Field(ge=21, le=120)]
_Percent = Annotated[StrictInt, Field(ge=0, le=100)]


class Recipe(Model):
    width: _Side = 40
    height: _Side = 28
    caves: _Percent = 35  # of the rooms; the rest are built
    water: _Percent = 20  # of the rooms
    loops: _Percent = 40  # of the neighbouring rooms that need no passage between them
    traps: _Percent = 20  # of the passages and the chests
    chests: _Percent = 45  # of the rooms, apart from vaults and those with keys
    monsters: Annotated[StrictInt, Field(ge=0, le=600)] = 160  # to a hundred rooms
    locks: Annotated[StrictInt, Field(ge=0, le=4)] = 0  # on the way, each with its key
    vaults: Annotated[StrictInt, Field(ge=0, le=20)] = 2  # shut by a secret, rubble or a lock
    altars: Annotated[StrictInt, Field(ge=0, le=10)] = 1
    runes: Annotated[StrictInt, Field(ge=0, le=10)] = 0
    champion: StrictBool = False
