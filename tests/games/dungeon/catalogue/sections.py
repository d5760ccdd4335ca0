"""The catalogue's 105 entries, by the rulebook's sections."""

import re
from functools import cache
from pathlib import Path

from moderator import games
from moderator.games.dungeon.faith.entries import Deity

FOLDER = Path(__file__).parents[3] / "scenarios" / "dungeon" / "catalogue"

# A scenario names the entries that it stands for in a comment: `# Shows: decoy, screecher`.
SHOWN = {
    key: file
    for file in sorted(FOLDER.rglob("*.toml"), reverse=True)
    for keys in re.findall(r"^# Shows: (.+)", file.read_text(encoding="utf-8"), re.MULTILINE)
    for key in keys.split(", ")
}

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


def catalogue():
    return [ware.key for heading in SECTIONS for ware in section(heading)]


def gifts():
    """The deities' miracles and rules of piety."""
    deities = rules().rulebook.all(Deity).values()
    return [key for deity in deities for key in (*deity.powers, *deity.traits)]
