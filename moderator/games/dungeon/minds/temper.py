"""How a kind of monster behaves, as its entry's table `mind` has it."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from moderator.engine.datafiles import Model

_Squares = Annotated[StrictInt, Field(ge=0, le=200)]


class Temper(Model):
    wits: Literal["mindless", "animal", "clever"] = "animal"
    fights: Literal["closely", "from_afar", "in_passing"] = "closely"
    prefers: Literal["nearest", "weakest", "softest"] = "nearest"  # of those that it can strike
    notices: _Squares | None = None  # while idle, only foes so near; by default, all in sight
    shouts: _Squares = 0  # steps that its alarm carries, when it first sees a foe
    flees_at: Annotated[StrictInt, Field(ge=0, le=99)] = 0  # per cent of its HP
    leash: _Squares | None = None  # it goes no further than this from its lair
    patience: Annotated[StrictInt, Field(ge=1, le=99)] = 3  # rounds of hunting for a lost foe
    lurks: StrictBool = False  # it never leaves the water, and submerges unless it attacks
    fears_fire: StrictBool = False
    recharge: dict[str, Annotated[StrictInt, Field(ge=1, le=99)]] = Field(default={})  # by power
