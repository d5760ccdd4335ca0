"""What a host may choose. docs/arena.md explains each."""

from typing import Literal

from pydantic import Field, StrictBool, StrictInt

from moderator.engine.tables import HouseRules


class Settings(HouseRules):
    map: str = ""  # empty for the arena's own
    last_round: StrictInt = Field(12, ge=1, le=200)
    goal: StrictInt = Field(0, ge=0)  # the points that win at once; 0 to suit the number playing
    knockout_points: StrictInt = Field(2, ge=0)
    dais_points: StrictInt = Field(1, ge=0)
    outer_daises_from: StrictInt = Field(6, ge=2)  # players; fewer fight for the middle one alone
    returns: StrictBool = True  # the fallen come back at their gate
    turn_order: Literal["posted", "lot"] = "lot"

    def goal_for(self, players: int) -> int:
        return self.goal or 6 + 3 * players
