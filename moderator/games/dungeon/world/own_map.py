"""The setting `map`: a host's own map, which becomes one more destination."""

import re

from moderator.games.dungeon.settings import Settings

OWN_MAP = "own_map"

_TITLE = re.compile(r"\s*// +(\w\w.*)")
_OBJECTIVE = re.compile(r"^\s*(champion|goal)\b.*:|^[\d\s]*#.*M", re.MULTILINE)


def with_own_map(settings: Settings) -> Settings:
    """It is a Crawl if it has an objective. A house rule for its key may say more of it."""
    maps = settings.house_rules.get("map", {})
    given = maps.get(OWN_MAP, {}) if isinstance(maps, dict) else None
    if not settings.map or not isinstance(given, dict):
        return settings
    title = _TITLE.match(settings.map)
    table = {
        "name": title[1].strip() if title else "The Dungeon",
        "type": "crawl" if _OBJECTIVE.search(settings.map) else "raid",
        "plan": settings.map,
    }
    house_rules = settings.house_rules | {"map": maps | {OWN_MAP: table | given}}
    return settings.model_copy(update={"house_rules": house_rules})
