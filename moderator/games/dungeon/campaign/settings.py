"""What a host may choose about a campaign. docs/dungeon.md explains each."""

from pydantic import Field, StrictInt

from moderator.engine.tables import HouseRules


class CampaignSettings(HouseRules):
    maps: StrictInt | None = Field(None, ge=1)  # it ends when so many have been played
    open_maps: StrictInt = Field(2, ge=1, le=6)  # at one time
