"""The kinds of table in the game's data. docs/d100-data.md describes them."""

from moderator.games.d100.entries import gear, living, people, powers, rules
from moderator.games.d100.entries.base import Entry, Held

KINDS: dict[str, type[Entry]] = {
    "figures": rules.Figures,
    "terrain": rules.Tile,
    "condition": rules.Status,
    "status": rules.Status,
    "location": rules.Location,
    "injury": rules.Grade,
    "fumble": rules.Fumble,
    "weapon": gear.Weapon,
    "weight": gear.Weight,
    "armour": gear.Armour,
    "shield": gear.Shield,
    "apparel": gear.Apparel,
    "tiers": gear.Tiers,
    "magic": gear.Magic,
    "action": powers.Action,
    "card": powers.Card,
    "potion": powers.Potion,
    "poison": powers.Poison,
    "nature": Held,
    "mind": people.Mind,
    "character": people.Character,
    "monster": people.Monster,
    "encounter": people.Encounter,
    "growth": living.Growth,
    "ancestry": living.Ancestry,
    "talent": living.Talent,
    "difficulty": living.Difficulty,
    "good": living.Good,
    "need": living.Need,
    "rest": living.Rest,
}
