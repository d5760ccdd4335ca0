"""The rules in force, indexed, and the figures that they give a unit."""

from collections.abc import Mapping
from functools import lru_cache

from moderator.engine.kit import Kit
from moderator.engine.tables import Tables, of_type
from moderator.games.siege import entries as kinds
from moderator.games.siege.entries import Entry, Held
from moderator.games.siege.settings import Settings
from moderator.games.siege.state import Fighter
from moderator.games.siege.vocabulary import Subject
from moderator.grid.geometry import Geometry, Metric
from moderator.grid.terrain import Terrain, Terrains

GEOMETRY = Geometry(
    steps=Metric.MANHATTAN,
    range=Metric.MANHATTAN,
    adjacency=Metric.CHEBYSHEV,
    area=Metric.MANHATTAN,
)
FIGURES = "common"

_UNKNOWN = kinds.Tile(key="", name="", symbol="#", feet="barred", magic="barred")


class Book:
    def __init__(self, entries: Mapping[str, Entry], tables: Tables, settings: Settings) -> None:
        self.entries, self.tables, self.settings = entries, tables, settings
        self.figures = of_type(entries, kinds.Figures)[FIGURES]
        self.tiles = of_type(entries, kinds.Tile)
        self.bodies = of_type(entries, kinds.Body)
        self.callings = of_type(entries, kinds.Calling)
        self.villagers = of_type(entries, kinds.Villager)
        self.monsters = of_type(entries, kinds.Monster)
        self.powers = of_type(entries, kinds.Power)
        self.spells = of_type(entries, kinds.Spell)
        self.items = of_type(entries, kinds.Item)
        self.hearts = of_type(entries, kinds.Heart)
        self.materials = of_type(entries, kinds.Material)
        self.statuses = of_type(entries, kinds.Status)
        self.traits = of_type(entries, kinds.Nature)
        waves = sorted(of_type(entries, kinds.Wave).values(), key=lambda wave: wave.round)
        self.waves = {wave.key: wave for wave in waves[: settings.waves]}
        self.terrains = Terrains(tile.terrain() for tile in self.tiles.values())
        # As all but wall-breakers find them.
        self.firm_terrains = Terrains(t.terrain(not t.sturdy) for t in self.tiles.values())
        self._kit = lru_cache(maxsize=1024)(self._make_kit)

    def tile(self, terrain: Terrain) -> kinds.Tile:
        """What is unexplored or off the map stops everything."""
        return self.tiles.get(terrain.name, _UNKNOWN)

    def kit(self, unit: Fighter) -> Kit[Held]:
        return self._kit((*unit.traits, *(lasting.status for lasting in unit.statuses)))

    def modified(self, unit: Fighter, stat: str, value: float, element: str = "") -> int:
        return max(0, int(self.kit(unit).value(stat, value, Subject(unit, element))))

    def attack(self, unit: Fighter) -> int:
        return self.modified(unit, "attack", unit.attack)

    def defence(self, unit: Fighter) -> int:
        return self.modified(unit, "defence", unit.defence)

    def agi(self, unit: Fighter) -> int:
        return min(self.modified(unit, "agi", unit.agi), self.figures.most_agi)

    def move(self, unit: Fighter) -> int:
        return self.figures.move + self.agi(unit) // self.figures.agi_per_step

    def blow(self, attacker: Fighter, victim: Fighter | None) -> tuple[int, int]:
        """The least and the most damage. A structure has no Defence."""
        figures = self.figures
        defence = self.defence(victim) if victim else 0
        force = self.attack(attacker) - defence // figures.defence_divisor
        least, most = sorted(max(1, force // divisor) for divisor in figures.damage_divisors)
        return least, most

    def veto(self, unit: Fighter, thing: str) -> str | None:
        """The key of the status or trait that stops it."""
        return next((held.key for held, _ in self.kit(unit).stopping(thing, Subject(unit))), None)

    def breaks_walls(self, unit: Fighter) -> bool:
        return any(self.traits[key].breaks_walls for key in unit.traits if key in self.traits)

    def can_batter(self, unit: Fighter, terrain: Terrain) -> bool:
        tile = self.tile(terrain)
        return (
            bool(tile.hp) and tile.feet == "barred" and (not tile.sturdy or self.breaks_walls(unit))
        )

    def cost(self, power: kinds.Power) -> int:
        return power.mp if isinstance(power, kinds.Spell) else 0

    def _make_kit(self, keys: tuple[str, ...]) -> Kit[Held]:
        """A host may have taken an entry out of a game in progress."""
        return Kit(held for key in keys if isinstance(held := self.entries.get(key), Held))
