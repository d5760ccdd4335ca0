"""Scenarios of a campaign: one map, and the guild beside it."""

from moderator.engine.events import Json
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.site import Site
from moderator.games.dungeon.stage import SiteStage
from moderator.games.dungeon.state import State


class CampaignStage(SiteStage[State]):
    def state_with(self, site: Site, storage: list[Item], own: Json, source: str) -> State:
        state = State.on(site)
        state.guild.storage = storage
        return state

    def delve_of(self, state: State) -> Delve:
        return Delve(self.book, state.outings[0].site, state.guild.storage)
