"""What a host may choose. docs/d100.md explains each."""

from pydantic import Field, StrictBool, StrictInt

from moderator.engine.tables import HouseRules


class Settings(HouseRules):
    encounters: tuple[str, ...] = ()  # in the order that they are fought; empty for all
    map: str = ""  # in place of the first encounter's
    characters: tuple[str, ...] = ()  # dealt round and round; empty for all
    prologue: StrictBool = True  # the game opens with an interlude, in which characters are built
    checks: StrictInt = Field(3, ge=0)  # that one player may ask for in a turn
    fumbles: StrictBool = False  # the optional critical failures
    fortune: StrictInt = Field(2, ge=0, le=3)  # each character's at the start
    last_round: StrictInt = Field(30, ge=1)  # of each encounter
