"""A map under the rules: the figures that they give a unit there, and what it can see and reach."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, cast

from moderator.engine.vocabulary import unmet
from moderator.games.dungeon import pack
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.creatures import PORTER, Creature
from moderator.games.dungeon.entries.base import Modifier
from moderator.games.dungeon.entries.ground import Tile
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.site import GEOMETRY, Site
from moderator.games.dungeon.vocabulary import PROVIDERS, Cause, Source
from moderator.grid.board import Board, Square
from moderator.grid.terrain import Ground
from moderator.tactics.field import Field

_BUILT_ON = {"melee": "atk", "ranged": "atk", "armor": "def"}
_USUAL = {"search": 1, "actions": 1, "moves": 1}


@dataclass
class Doings:
    """What a unit has done in this round."""

    start: Square
    moved: bool = False
    displaced: bool = False  # in its turn, otherwise than by walking
    acted: bool = False
    attacked: bool = False
    rooted: bool = False  # it may not move again
    stopped: bool = False  # it may do nothing more
    wading: bool = False  # it began its turn in water
    blind: bool = False  # it walked into the fog
    done: bool = False  # its turn is over, or was taken for it
    begun_in: tuple[str, ...] = ()  # the zones in which its turn began
    lifted: tuple[str, ...] = ()  # things just picked up, of which it may use one for free
    wieldable: tuple[str, ...] = ()  # those of them that it may equip for free
    picked: Square | None = None  # a lock just tried, which it may open for free

    def move_on(self) -> None:
        """What could have been part of its last action no longer can."""
        self.lifted, self.wieldable, self.picked = (), (), None


class Delve:
    def __init__(self, book: Book, site: Site, storage: list[Item] | None = None) -> None:
        self.book, self.site, self.field = book, site, site.field
        self.storage = [] if storage is None else storage  # the guild's
        self._doings: dict[str, Doings] = {}
        self._reckoning: set[tuple[str, str]] = set()

    @classmethod
    def apart(cls, book: Book) -> "Delve":
        """For the figures of characters who are on no map."""
        ground = Ground(Board(((book.terrains.plain.name,),)), book.terrains)
        return cls(book, Site(Field(ground, GEOMETRY)))

    def as_known(self, field: Field[Creature] | None = None) -> "Delve":
        """With nothing that the party may not know."""
        known = Delve(self.book, self.site.as_known(field), self.storage)
        known._doings = self._doings
        return known

    def carry_on(self, other: "Delve") -> None:
        """From the same point of a round as another, of which this is a copy."""
        self._doings = {unit: replace(doings) for unit, doings in other._doings.items()}

    def doings(self, unit: Creature) -> Doings:
        if unit.id not in self._doings:
            start = self.field.units.get(unit.id, unit).square
            self._doings[unit.id] = Doings(start, wading=self.wades(unit, start))
        return self._doings[unit.id]

    def has_moved(self, unit: Creature) -> bool:
        """Or will have, where it is only imagined on another square."""
        return self.doings(unit).moved or unit.square != self.field.units.get(unit.id, unit).square

    def tile(self, square: Square) -> Tile:
        return self.book.tile(self.field.ground[square])

    def squares(self, role: str) -> frozenset[Square]:
        """Of the terrains that have a role: "water", "portal"."""
        ground, tile = self.field.ground, self.book.tile
        return _marked(ground, ground.layer(lambda terrain: tile(terrain).role == role))

    def sources(self, unit: Creature) -> Sequence[Source]:
        """All that is in force for it. A host may have taken an entry out of a running game."""
        held, innate = self.book.held, self.book.derived(_innate).get(unit.kind, ())
        if not (unit.traits or unit.items or unit.statuses or unit.is_player):  # most of a horde
            return innate
        return [
            *innate,
            *(Source(held[key]) for key in unit.traits if key in held),
            *self._carried(unit),
            *(Source(held[one.key], lasting=one) for one in unit.statuses if one.key in held),
            *(one for provide in PROVIDERS if unit.is_player for one in provide(self, unit)),
        ]

    def _carried(self, unit: Creature) -> Iterator[Source]:
        wares, gear = self.book.wares, self.book.gear
        for item in () if PORTER in unit.marks else unit.items:
            in_force = item.worn or item.key not in gear or gear[item.key].always
            for one in (item, *item.holds) if in_force and not item.broken else ():
                if one.key in wares and not one.broken:
                    yield Source(wares[one.key], one)

    def _bearing_on(self, unit: Creature) -> Sequence[Source]:
        """With the zones that it is in. Those of one kind do not stack."""
        clouds = self.book.zones
        around = {
            zone.name: Source(cloud, zone=zone)
            for zone in self.field.zones
            if (cloud := clouds.get(zone.name))
            and (cloud.modifiers or cloud.vetoes)
            and not zone.squares.isdisjoint(unit.squares)
        }
        return [*self.sources(unit), *around.values()] if around else self.sources(unit)

    def cause(self, source: Source, actor: Creature, **facts: Any) -> Cause:
        return Cause(self, source, actor, actor, **facts)

    def stat(self, unit: Creature, name: str, passing: bool = True, **facts: Any) -> int:
        """Without `passing`, statuses are left out. `facts` are for conditions, as in a `Cause`."""
        if (unit.id, name) in self._reckoning:  # a modifier may name the stat that it changes
            return unit.stats.get(name, 0)
        self._reckoning.add((unit.id, name))
        try:
            return self._stat(unit, name, passing, facts)
        finally:
            self._reckoning.remove((unit.id, name))

    def _stat(self, unit: Creature, name: str, passing: bool, facts: dict[str, Any]) -> int:
        added: list[int] = []
        changes: list[tuple[Modifier, Cause]] = []
        for source in self._bearing_on(unit):
            if source.lasting and not passing:
                continue
            if (source.lasting or (source.item and source.item.worn)) and name in source.numbers:
                added.append(source.numbers[name])
            for _, modifier, when in source.entry.kit.modifiers.get(name, ()):
                cause = self.cause(source, unit, **facts)
                if not unmet(when, cause) and self._understands(unit, source, name):
                    changes.append((cast(Modifier, modifier), cause))
        value = self._base(unit, name)
        for modifier, cause in changes:
            if modifier.set is not None:
                # A Move that is set is set regardless of gear; an attribute is only replaced.
                value = cause.figure(modifier.set)
                added = [] if name == "move" else added
        added += [cause.figure(one.add) for one, cause in changes if one.add is not None]
        value += max(added, default=0) if name == "luck" else sum(added)
        for modifier, _ in changes:
            value = value if modifier.times is None else int(value * modifier.times)
        return value if name in ("atk", "melee", "ranged") else max(0, value)

    def _understands(self, unit: Creature, source: Source, stat: str) -> bool:
        return stat == "int" or not source.item or self.can_work(unit, source.item)

    def can_work(self, unit: Creature, item: Item) -> bool:
        """Whether it has the INT that an item needs."""
        needed = self.book.ware(item).needs_int.at(item.tier)[0]
        return not needed or self.stat(unit, "int") >= needed

    def _base(self, unit: Creature, name: str) -> int:
        figures, own = self.book.figures, unit.stats.get(name, 0)
        if name in _BUILT_ON:
            return own + self.stat(unit, _BUILT_ON[name])
        if name == "max_mp":
            return own + self.stat(unit, "mag") * self.stat(unit, "mp_per_mag")
        if name == "mp_per_mag":
            return own + figures.mp_per_mag
        if unit.is_player and name == "max_hp":
            return own + figures.hp + self.stat(unit, "end") * figures.hp_per_end
        if unit.is_player and name in ("move", "slots"):
            return own + int(getattr(figures, name))
        return own + _USUAL.get(name, 0)

    def refresh(self, unit: Creature) -> None:
        """After any change to what it has. A higher maximum brings no HP or MP with it."""
        unit.max_hp, unit.max_mp = max(1, self.stat(unit, "max_hp")), self.stat(unit, "max_mp")
        unit.hp, unit.mp = min(unit.hp, unit.max_hp), min(unit.mp, unit.max_mp)
        unit.height = self.stat(unit, "height")

    def stopped(self, unit: Creature, thing: str, other: Creature | None = None) -> str:
        """The key of the entry that stops it, if any does. See `STOPPABLE`."""
        for source in self._bearing_on(unit):
            for _, _, when in source.entry.kit.vetoes.get(thing, ()):
                if not when or not unmet(when, self.cause(source, unit, other=other)):
                    return source.entry.key
        return ""

    def move(self, unit: Creature) -> int:
        """The squares that it may go in a move, as things stand."""
        doings = self.doings(unit)
        if doings.rooted or doings.stopped or self.stopped(unit, "moving") or self.in_pit(unit):
            return 0
        move = self.stat(unit, "move")
        if doings.wading and not (unit.height or self.stopped(unit, "wading")):
            quickened = max(0, move - self.stat(unit, "move", passing=False))
            return self.book.figures.wading + quickened
        return move

    def wades(self, unit: Creature, square: Square) -> bool:
        wet = all(self.tile(at).role == "water" for at in square.block(unit.size))
        return wet and not (unit.height or self.stopped(unit, "wading"))

    def in_pit(self, unit: Creature) -> bool:
        return unit.size == 1 and not unit.height and self.tile(unit.square).role == "pit"

    def is_free(self, square: Square) -> bool:
        """Whether something could be put or stand there."""
        return self.field.ground[square].bears() and not self.field.unit_at(square)

    def foes(self, unit: Creature) -> list[Creature]:
        return [other for other in self.field.living() if other.side != unit.side]

    def has_line(self, unit: Creature, target: Creature | Square, shot: bool = False) -> bool:
        """Of sight, or for a `shot`. Either is stopped by someone who stands as a wall."""
        field = self.field
        blocks = field.ground.stops_shots if shot else field.ground.stops_sight

        def stops(square: Square) -> bool:
            there = field.unit_at(square)
            between = there and there.id != unit.id and there is not target and there.statuses
            return blocks(square) or bool(there and between and self.stopped(there, "sight"))

        return field.has_line(unit, target, stops)

    def pattern(self, unit: Creature) -> str:
        """Of its melee attack: "plain", "spear" or "great"."""
        if weapon := pack.wielded(self.book, unit, "melee"):
            return str(weapon.marks.get("pattern") or self.book.gear[weapon.key].pattern)
        return kind.pattern if (kind := self.book.monsters.get(unit.kind)) else "plain"

    def is_armed(self, unit: Creature) -> bool:
        if unit.is_player:
            return pack.wielded(self.book, unit, "melee") is not None
        return kind.armed if (kind := self.book.monsters.get(unit.kind)) else False

    def reaches(self, unit: Creature, target: Creature | Square) -> bool:
        """With a melee attack."""
        field = self.field
        if field.adjacent(unit, target):
            return True
        distance = field.distance(unit, target)
        if distance == 2 and self.pattern(unit) == "spear":
            body = target.squares if isinstance(target, Creature) else (target,)
            straight = any(
                (here.row == there.row or here.column == there.column)
                and GEOMETRY.range.distance(here, there) == 2
                for here in unit.squares
                for there in body
            )
            if straight and self.has_line(unit, target, shot=True):
                return True
        return 0 < distance <= self.stat(unit, "reach") and self.has_line(unit, target, shot=True)

    def can_shoot(self, unit: Creature, target: Creature) -> bool:
        """Ammunition aside."""
        return (
            self.field.distance(unit, target) <= self.stat(unit, "range")
            and not self.stopped(target, "shots", unit)
            and self.has_line(unit, target, shot=True)
        )

    def may_choose(self, unit: Creature, target: Creature) -> bool:
        """Whether it would take an enemy for a target at all."""
        return not (self.stopped(target, "targeting", unit) or self.stopped(target, "touch", unit))


def _innate(book: Book) -> dict[str, tuple[Source, ...]]:
    return {
        key: (Source(kind), *(Source(book.traits[trait]) for trait in kind.traits))
        for key, kind in book.monsters.items()
    }


@lru_cache(maxsize=32)  # every walker asks for the water and the pits
def _marked(ground: Ground, layer: bytes) -> frozenset[Square]:
    return frozenset(ground.squares(layer))
