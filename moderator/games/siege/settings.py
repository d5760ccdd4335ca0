"""What a host may choose. docs/siege.md explains each."""

from pydantic import Field, StrictInt

from moderator.engine.tables import HouseRules


class Settings(HouseRules):
    map: str = ""  # empty for the shipped town
    waves: StrictInt | None = Field(None, ge=1)  # only the first so many
    difficulty: StrictInt = Field(100, ge=10, le=500)  # percent of the horde's usual strength
    sight: StrictInt = Field(12, ge=2)
    last_round: StrictInt = Field(25, ge=1)
    callings: tuple[str, ...] = ()  # dealt round and round; empty for all, in the data's order
