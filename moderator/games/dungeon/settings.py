"""What a host may choose. docs/dungeon.md explains each."""

from moderator.games.dungeon.campaign.settings import CampaignSettings


class Settings(CampaignSettings):
    map: str = ""  # a host's own, as text
