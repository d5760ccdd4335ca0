"""One open map. It is stored, so its fields are for good.

Whatever has a look is terrain, so that the fog remembers it: doors, chests, rubble, runes. Fire,
gas and whatever else lasts in plain sight is a zone of the field.
"""

from copy import deepcopy
from dataclasses import dataclass, fields, replace
from dataclasses import field as default
from typing import Annotated, Literal

from pydantic import BeforeValidator, PlainSerializer, PlainValidator

from moderator.engine.events import Json, Seat
from moderator.engine.storing import adapter
from moderator.games.dungeon.creatures import PARTY, Creature
from moderator.games.dungeon.items import Item
from moderator.grid.board import Square
from moderator.grid.geometry import Geometry, Metric
from moderator.grid.terrain import Terrains
from moderator.tactics.field import Field
from moderator.tactics.orders.plan import Plan, carried_on
from moderator.tactics.storing import dump_field, load_field

GEOMETRY = Geometry(
    steps=Metric.MANHATTAN,
    range=Metric.MANHATTAN,
    adjacency=Metric.CHEBYSHEV,
    area=Metric.MANHATTAN,
)

At = Annotated[
    Square,
    BeforeValidator(lambda name: Square.parse(name) if isinstance(name, str) else name),
    PlainSerializer(str),
]


@dataclass(frozen=True)
class Lock:
    level: int
    key: str = ""  # the name of one that opens it


@dataclass
class Chest:
    loot: str = ""  # a table, from which more is drawn when it is opened
    key: str = ""  # to a lock, for the whole party
    gold: int = 0
    items: list[Item] = default(default_factory=list)


@dataclass
class Trap:
    key: str
    square: At  # of the device
    triggers: tuple[At, ...]  # squares of floor, doors and chests
    difficulty: int = 10  # to disarm
    numbers: dict[str, int] = default(default_factory=dict)
    found: bool = False
    sprung: int = 0  # the last round in which it was
    owner: str = ""  # whoever laid it, if not the dungeon
    item: Item | None = None  # that lay under it, once it has vanished


@dataclass(frozen=True)
class Sea:
    side: Literal["N", "E", "S", "W"]  # from which it comes
    round: int  # at whose end it covers its first line of squares


@dataclass(frozen=True)
class Objective:
    slay: tuple[str, ...] = ()  # units
    open: tuple[At, ...] = ()  # chests


@dataclass
class Site:
    field: Annotated[
        Field[Creature], PlainValidator(lambda field: field), PlainSerializer(dump_field)
    ]
    key: str = ""  # of its entry
    tier: int = 1
    locks: dict[At, Lock] = default(default_factory=dict)
    keys: list[str] = default(default_factory=list)  # that the party has found
    chests: dict[At, Chest] = default(default_factory=dict)  # a chest not listed is an ordinary one
    secrets: list[At] = default(default_factory=list)  # walls that a search shows to be doors
    traps: list[Trap] = default(default_factory=list)
    # Laid traps that went while nobody watched. The party believes in them until it looks.
    vanished: list[Trap] = default(default_factory=list)
    floor: dict[At, list[Item]] = default(default_factory=dict)
    # What has fallen on mapped ground while nobody watched. It joins the floor on sight.
    unnoticed: dict[At, list[Item]] = default(default_factory=dict)
    numbered: int = 0  # the last number that a creature was given
    altars: dict[At, str] = default(default_factory=dict)  # each one's deity, if it has one
    harm: dict[str, int] = default(default_factory=dict)  # that "water" and a "pit" do here
    sea: Sea | None = None
    objective: Objective | None = None
    marks: Json = default(default_factory=dict)  # whatever an effect must remember
    # The last round's. As pairs, since the oldest goes first and a store may sort keys.
    plans: list[tuple[Seat, Plan]] = default(default_factory=list)

    @property
    def characters(self) -> list[Creature]:
        """The living."""
        return [unit for unit in self.field.living(PARTY) if unit.is_player]

    @property
    def carried(self) -> dict[Seat, Plan]:
        """The standing orders."""
        return carried_on(dict(self.plans), self.field.round - 1)

    def find(self, uid: object) -> tuple[Item, Creature | Square] | None:
        """An item, and who has it or where it lies."""
        places: list[tuple[Creature | Square, list[Item]]] = [*self.floor.items()]
        places += [(unit, unit.items) for unit in self.field.units.values() if unit.items]
        found = ((item, place) for place, items in places for item in items if item.uid == uid)
        return next(found, None)

    def copy(self) -> "Site":
        shared = ("field", "plans")
        own = {f.name: getattr(self, f.name) for f in fields(self) if f.name not in shared}
        return Site(self.field.copy(), plans=list(self.plans), **deepcopy(own))

    def as_known(self, field: Field[Creature] | None = None) -> "Site":
        """With nothing that the party may not know. It is to read, not to alter."""
        known = field or self.field.known_to(PARTY)
        floor = {at: pile for at, pile in self.floor.items() if self.field.explored(PARTY, at)}
        for trap in self.vanished:
            if trap.item:
                floor[trap.square] = [*floor.get(trap.square, ()), trap.item]
        return replace(
            self,
            field=known,
            locks={at: Lock(0, one.key) for at, one in self.locks.items() if one.key in self.keys},
            chests={},
            secrets=[],
            unnoticed={},
            traps=sorted(
                (trap for trap in (*self.traps, *self.vanished) if trap.found),
                key=lambda trap: trap.square,  # or their order would tell which has gone
            ),
            vanished=[],
            floor=floor,
            altars={at: god for at, god in self.altars.items() if self.field.explored(PARTY, at)},
        )

    def to_json(self) -> Json:
        stored: Json = adapter(Site).dump_python(self, mode="json", exclude_defaults=True)
        return stored

    @staticmethod
    def from_json(stored: Json, terrains: Terrains) -> "Site":
        field = load_field(stored["field"], terrains, GEOMETRY, Creature)
        site: Site = adapter(Site).validate_python(stored | {"field": field})
        return site
