"""A campaign between two turns. It is stored, so every later release must read these fields."""

from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self

from pydantic import PlainSerializer, PlainValidator, ValidationInfo

from moderator.engine.events import Json, Seat
from moderator.engine.storing import adapter
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.site import At, Site
from moderator.grid.terrain import Terrains
from moderator.tactics.storing import dump_unit, load_unit


def _load_site(stored: Json, info: ValidationInfo) -> Site:
    assert isinstance(info.context, Terrains)
    return Site.from_json(stored, info.context)


_Character = Annotated[
    Creature, PlainValidator(lambda stored: load_unit(stored, Creature)), PlainSerializer(dump_unit)
]
_Site = Annotated[Site, PlainValidator(_load_site), PlainSerializer(Site.to_json)]


@dataclass(frozen=True)
class Epitaph:
    name: str
    level: int
    fate: str
    map: str  # empty for the guild


@dataclass
class Member:
    """A player, who outlives their characters."""

    seat: Seat
    icon: str = ""
    novice: bool = True  # the character has been on no map, and may still be named
    spell: str = ""  # that the character began with
    absence: Literal["", "left", "removed"] = ""
    retired: _Character | None = None  # waits for one who has left
    fallen: list[Epitaph] = field(default_factory=list)


@dataclass
class Offer:
    item: Item
    percent: int = 100  # of its value
    staple: bool = False  # it never runs out
    until: int = 0  # the last guild round of what was sold to the store


@dataclass
class Errand:
    scene: str
    unit: str
    squares: list[At] = field(default_factory=list)  # from which things are yet to be fetched
    selling: list[At] = field(default_factory=list)  # what comes from these is sold, not stored
    loading: bool = True  # it has not yet left the portal, and may be sent for more


@dataclass
class Runner:
    number: int
    level: int = 1
    supplies: list[Item] = field(default_factory=list)  # on a map, they are its unit's items
    errand: Errand | None = None


@dataclass
class Guild:
    round: int = 1  # the open one
    tier: int = 1  # of its store
    characters: list[_Character] = field(default_factory=list)  # the priority list
    store: list[Offer] = field(default_factory=list)
    storage: list[Item] = field(default_factory=list)  # the newest last
    scrolls: list[Item] = field(default_factory=list)  # in the librarium
    levels: dict[str, int] = field(default_factory=dict)  # of upgrades
    funds: dict[str, int] = field(default_factory=dict)  # donated toward each one's next level
    tokens: int = 0
    runners: list[Runner] = field(default_factory=list)


@dataclass
class Outing:
    """A map, from the vote that opens it."""

    scene: str
    type: Literal["raid", "crawl"]
    site: _Site
    capacity: int
    opened: int = 0  # in this guild round
    stage: Literal["waiting", "running", "closed"] = "waiting"
    staged: bool = False  # by a scenario, which goes on asking about it once it is empty
    recall: int = 0  # the round after which its party is brought home, its objective being met


@dataclass(frozen=True)
class Visit:
    closed: int  # in this guild round
    scars: Json


@dataclass
class State:
    members: list[Member]
    guild: Guild = field(default_factory=Guild)
    outings: list[Outing] = field(default_factory=list)
    visits: dict[str, Visit] = field(default_factory=dict)  # the last to each map
    opened: int = 0  # maps, so far
    played: int = 0  # of them, entered and closed
    vetoed: list[str] = field(default_factory=list)  # names, folded
    concluded: bool = False

    @classmethod
    def on(cls, site: Site) -> Self:
        """A campaign that is all on one map, as in a scenario."""
        seats = [unit.id for unit in site.field.units.values() if unit.is_player]
        kind: Literal["raid", "crawl"] = "raid" if site.sea else "crawl"
        outing = Outing(f"{kind}-1", kind, site, max(len(seats), 6), stage="running", staged=True)
        return cls([Member(seat, novice=False) for seat in seats], outings=[outing], opened=1)

    @property
    def present(self) -> list[Member]:
        return [member for member in self.members if not member.absence]

    @property
    def everyone(self) -> list[Creature]:
        """In the guild, on the maps, or waiting for a player who has left. The dead too."""
        away = (unit for one in self.outings for unit in one.site.field.units.values())
        return [*away, *self.guild.characters, *filter(None, (m.retired for m in self.members))]

    @property
    def things(self) -> list[Item]:
        """All that is carried, stored, for sale, or lying on a map."""
        piles = [unit.items for unit in self.everyone] + [self.guild.storage]
        piles += (pile for outing in self.outings for pile in outing.site.floor.values())
        return [*(item for pile in piles for item in pile), *(o.item for o in self.guild.store)]

    @property
    def open_outings(self) -> list[Outing]:
        return [outing for outing in self.outings if outing.stage != "closed"]

    @property
    def first_site(self) -> Site | None:
        """For tools that know of one map: the oldest that has been entered."""
        return next((one.site for one in self.outings if one.stage != "waiting"), None)

    def member(self, seat: Seat) -> Member:
        return next(member for member in self.members if member.seat == seat)

    def outing(self, scene: str) -> Outing | None:
        return next((outing for outing in self.outings if outing.scene == scene), None)

    def outing_of(self, seat: Seat) -> Outing | None:
        """The map that its character is on. A body left there is no longer its character."""
        if any(unit.id == seat for unit in self.guild.characters) or self.member(seat).absence:
            return None
        holding = [one for one in self.open_outings if seat in one.site.field.units]
        alive = [one for one in holding if one.site.field.units[seat].alive]
        return next(iter(alive or holding), None)

    def character(self, seat: Seat) -> Creature:
        """Of a member who is present."""
        if outing := self.outing_of(seat):
            return outing.site.field.units[seat]
        return next(unit for unit in self.guild.characters if unit.id == seat)

    def party(self, outing: Outing) -> list[Seat]:
        return [one.seat for one in self.present if self.outing_of(one.seat) is outing]

    def copy(self, sites: bool = True) -> "State":
        """To alter; without `sites`, all but the maps."""
        return replace(
            self,
            members=deepcopy(self.members),
            guild=deepcopy(self.guild),
            outings=[replace(o, site=o.site.copy() if sites else o.site) for o in self.outings],
            visits=dict(self.visits),
            vetoed=list(self.vetoed),
        )

    def to_json(self) -> Json:
        stored: Json = adapter(State).dump_python(self, mode="json", exclude_defaults=True)
        return stored

    @staticmethod
    def from_json(stored: Json, terrains: Terrains) -> "State":
        state: State = adapter(State).validate_python(stored, context=terrains)
        return state
