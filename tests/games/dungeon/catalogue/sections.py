"""The catalogue's 105 entries, by the rulebook's sections."""

from functools import cache

from moderator import games

# Each heading, with the tags of its entries and how many the rulebook has.
SECTIONS = {
    "Tools": (["tool"], 10),
    "Ammunition and thrown weapons": (["missile"], 5),
    "Poisons": (["poison"], 2),
    "Explosives": (["explosive"], 3),
    "Potions and consumables": (["potion", "consumable"], 14),
    "Spells": (["spell"], 19),
    "Special weapons": (["special_weapon"], 15),
    "Special armor and shields": (["special_armor"], 13),
    "Relics": (["relic"], 24),
}

# The rulebook names these, but gives them no entry.
SUPPLIES = [
    *("dried_meat", "hearty_ration", "health_potion", "arrows", "lockpick", "disarming_kit"),
    *("pick", "steam_drill", "spellbook", "full_cage", "whistle"),
]


@cache
def rules():
    return games.load("dungeon", {})


def section(heading):
    tags, _ = SECTIONS[heading]
    wares = rules().rulebook.wares.values()
    return [ware for ware in wares if any(map(ware.is_a, tags)) and ware.key not in SUPPLIES]
