"""The rules in force, indexed."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from moderator.engine.dice import Dice
from moderator.engine.events import Seat
from moderator.engine.tables import Tables, of_type
from moderator.engine.words import WordsFolder
from moderator.games.dungeon.amounts import Spans
from moderator.games.dungeon.creatures import PARTY, Creature
from moderator.games.dungeon.entries.base import Held, Nature, Power, Status
from moderator.games.dungeon.entries.figures import FIGURES, Figures
from moderator.games.dungeon.entries.ground import Cloud, Snare, Tile
from moderator.games.dungeon.entries.monsters import Monster
from moderator.games.dungeon.entries.wares import Gear, Spell, Ware
from moderator.games.dungeon.items import CREATURE, Item
from moderator.games.dungeon.settings import Settings
from moderator.games.dungeon.site import Trap
from moderator.grid.board import Square
from moderator.grid.terrain import Terrain, Terrains

T = TypeVar("T")

_UNKNOWN = Tile(key="", name="", symbol="#", feet="barred", opaque=True)
_UIDS = range(1, 1_000_000)
_NOTHING = Spans(((0, 0),))
_NOWHERE = Square(0, 0)


class Book:
    def __init__(
        self, entries: Mapping[str, Any], tables: Tables, settings: Settings, words: WordsFolder
    ) -> None:
        self.entries, self.tables, self.settings, self.words = entries, tables, settings, words
        self._derived: dict[object, Any] = {}
        self.figures = self.all(Figures)[FIGURES]
        self.held = self.all(Held)
        self.tiles = self.all(Tile)
        self.zones = self.all(Cloud)
        self.traps = self.all(Snare)
        self.monsters = self.all(Monster)
        self.wares = self.all(Ware)  # gear and spells too
        self.gear = self.all(Gear)
        self.spells = self.all(Spell)
        self.powers = self.all(Power)
        self.statuses = self.all(Status)
        self.traits = self.all(Nature)
        self.terrains = Terrains(tile.terrain() for tile in self.tiles.values())

    def all(self, sort: type[T]) -> dict[str, T]:
        """The entries of a kind, by key."""
        found: dict[str, T] = self._once(sort, lambda: of_type(self.entries, sort))
        return found

    def derived(self, make: Callable[["Book"], T]) -> T:
        """What `make` makes of this book, worked out once."""
        if make not in self._derived:
            self._derived[make] = make(self)
        made: T = self._derived[make]
        return made

    def names(self, key: str) -> list[str]:
        """In every language."""
        names: list[str] = self._once(key, lambda: self.words.names(self.tables, key))
        return names

    def tile(self, terrain: Terrain) -> Tile:
        """What is unexplored or off the map stops everything."""
        return self.tiles.get(terrain.name, _UNKNOWN)

    def ware(self, item: Item) -> Ware:
        """An item whose entry a host has taken out of the game is a keepsake that does nothing."""
        return self.wares.get(item.key) or Ware.model_construct(
            key=item.key, name=item.key, price=_NOTHING, needs_int=_NOTHING
        )

    def numbers(self, key: str, tier: int, dice: Dice) -> dict[str, int]:
        """Those of a new item, trap or zone."""
        spans = self.held[key].numbers.items()
        return {name: span.drawn(tier, dice, key, name) for name, span in spans}

    def item(self, key: str, tier: int, dice: Dice, count: int = 1) -> Item:
        ware = self.wares[key]
        charges = ware.charges.drawn(tier, dice, key, "charges") if ware.charges else 0
        uid = dice.pick(_UIDS, "uid", key)
        item = Item(key, tier, count, self.numbers(key, tier, dice), charges, uid=uid)
        if ware.creatures:
            item.marks[CREATURE] = dice.pick(ware.creatures, "making", key, CREATURE)
        return item

    def creature_of(self, item: Item) -> str:
        """The kind of monster that it stands for, if any."""
        kinds = (item.marks.get(CREATURE), *self.ware(item).creatures)
        return next((str(kind) for kind in kinds if kind in self.monsters), "")

    def price(self, item: Item) -> int:
        """Of one, without what it holds."""
        return self.ware(item).price.at(item.tier)[0]

    def trap(self, key: str, tier: int, dice: Dice, square: Square, *triggers: Square) -> Trap:
        difficulty = self.traps[key].difficulty.drawn(tier, dice, key, "difficulty")
        return Trap(key, square, triggers or (square,), difficulty, self.numbers(key, tier, dice))

    def character(self, seat: Seat, square: Square = _NOWHERE) -> Creature:
        """Of level 1, with nothing."""
        hp = self.figures.hp
        return Creature(id=seat, side=PARTY, square=square, hp=hp, max_hp=hp)

    def _once(self, key: object, make: Callable[[], object]) -> Any:
        if key not in self._derived:
            self._derived[key] = make()
        return self._derived[key]
