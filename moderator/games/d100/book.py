"""The rules in force, indexed."""

from collections.abc import Collection, Mapping
from functools import cached_property, lru_cache
from importlib.resources import files

from moderator.engine.datafiles import known
from moderator.engine.kit import Kit
from moderator.engine.tables import Tables, of_type
from moderator.engine.words import WordsFolder
from moderator.games.d100.entries import gear, living, people, powers, rules
from moderator.games.d100.entries.base import Entry, Held
from moderator.games.d100.settings import Settings
from moderator.grid.geometry import Geometry, Metric
from moderator.grid.terrain import Terrains

WORDS = WordsFolder(files("moderator.games.d100") / "words")
GEOMETRY = Geometry(*[Metric.CHEBYSHEV] * 4)

FIGURES, UNARMED = "common", "unarmed"
ATTACK, STAND, DRAW = "attack", "stand", "equip"
PRONE, DISARMED, KNOCKED_OUT = "prone", "disarmed", "knocked_out"
GROWTH, SHORT_REST, LONG_REST, DAY_OF_REST = "growth", "short_rest", "long_rest", "day_of_rest"

NEEDED = (
    FIGURES, UNARMED, ATTACK, STAND, DRAW, PRONE, DISARMED, KNOCKED_OUT, GROWTH, SHORT_REST,
    LONG_REST, DAY_OF_REST,
)  # fmt: skip
"""The entries that the rules themselves name."""


class Book:
    def __init__(self, entries: Mapping[str, Entry], tables: Tables, settings: Settings) -> None:
        self.entries, self.tables, self.settings = entries, tables, settings
        self.figures = of_type(entries, rules.Figures)[FIGURES]
        self.tiles = of_type(entries, rules.Tile)
        self.statuses = of_type(entries, rules.Status)
        self.locations = sorted(of_type(entries, rules.Location).values(), key=lambda e: e.up_to)
        self.grades = of_type(entries, rules.Grade)
        self.fumbles = of_type(entries, rules.Fumble)
        self.weapons = of_type(entries, gear.Weapon)
        self.weights = of_type(entries, gear.Weight)
        self.armours = of_type(entries, gear.Armour)
        self.shields = of_type(entries, gear.Shield)
        self.apparel = of_type(entries, gear.Apparel)
        self.tiers = of_type(entries, gear.Tiers)
        self.magics = of_type(entries, gear.Magic)
        self.powers = of_type(entries, powers.Power)
        self.actions = of_type(entries, powers.Action)
        self.cards = of_type(entries, powers.Card)
        self.supplies = of_type(entries, powers.Supply)
        self.poisons = of_type(entries, powers.Poison)
        self.minds = of_type(entries, people.Mind)
        self.characters = of_type(entries, people.Character)
        self.monsters = of_type(entries, people.Monster)
        self.encounters = of_type(entries, people.Encounter)
        self.growth = of_type(entries, living.Growth)[GROWTH]
        self.ancestries = of_type(entries, living.Ancestry)
        self.talents = of_type(entries, living.Talent)
        self.difficulties = of_type(entries, living.Difficulty)
        self.goods = of_type(entries, living.Good)
        self.needs = of_type(entries, living.Need)
        self.rests = of_type(entries, living.Rest)
        self.kit = lru_cache(maxsize=2048)(self._make_kit)
        self.names = lru_cache(maxsize=None)(self._names)

    @cached_property
    def terrains(self) -> Terrains:
        return Terrains(tile.terrain() for tile in self.tiles.values())

    def title(self, key: str, language: str) -> str:
        return WORDS.title(self.tables, key, language)

    def key(self, name: str, choices: Collection[str], what: str) -> str:
        """Of the entry that has this key or name, in any language. Raises `ValueError`."""
        if name in choices:
            return name
        named = (key for key in choices if name.casefold() in map(str.casefold, self.names(key)))
        return next(named, None) or known(name, choices, what)

    def _names(self, key: str) -> tuple[str, ...]:
        return tuple(WORDS.names(self.tables, key))

    def _make_kit(self, keys: tuple[str, ...]) -> Kit[Held]:
        """A host may have taken an entry out of a game in progress."""
        return Kit(held for key in keys if isinstance(held := self.entries.get(key), Held))
