"""The words in which the dungeon's data is written, and the `Cause` that gives them meaning.

The modules of `effects/` register conditions, selectors and effects in `VOCABULARY`, and may add
to the tables here.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from moderator.engine.vocabulary import Vocabulary
from moderator.games.dungeon.amounts import Sum
from moderator.games.dungeon.creatures import Creature, Lasting
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.site import Trap
from moderator.grid.board import Square
from moderator.grid.zones import Zone
from moderator.tactics.orders.situation import Act

if TYPE_CHECKING:
    from moderator.games.dungeon.delve import Delve
    from moderator.games.dungeon.entries.base import Held
    from moderator.games.dungeon.round.play import Round

STATS = {
    "atk": "ATK",
    "def": "DEF",
    "end": "END",
    "int": "INT",
    "mag": "MAG",
    "melee": "Melee Attack: ATK and more",
    "ranged": "Ranged Attack: ATK and more",
    "armor": "Armor: DEF and more",
    "move": "squares in a move",
    "max_hp": "the most HP",
    "max_mp": "the most MP",
    "mp_per_mag": "MP for each point of MAG",
    "range": "of its ranged attack; with none, it has no such attack",
    "reach": "with any, its melee attack reaches so far in a clear line",
    "cap": "with any, the most damage that its plain attacks deal",
    "height": "with any, it flies",
    "trample": "with any, it walks over characters and low obstacles",
    "thrown": "added to the attack of a thrown weapon",
    "healing": "added to any healing that it receives",
    "resting": "added to what a rest heals",
    "search": "the radius of its searches",
    "detection": "within this range, its searches also find traps",
    "evasion": "percent of melee and ranged attacks on it that fail",
    "luck": "percent of its natural 1s that are rolled again; only the best counts",
    "slots": "of its pack",
    "actions": "in its turn",
    "moves": "in its turn",
}

STOPPABLE = {
    "acting": "it takes no action",
    "moving": "it makes no move",
    "magic": "it spends no MP",
    "guard": "attacks on it are doubled, and ignore Armor",
    "opportunity": "it makes no attacks of opportunity",
    "provoking": "its unarmed attacks draw none",
    "ammunition": "its bow needs none, and uses none",
    "targeting": "the other party, an enemy, does not choose it",
    "shots": "no ranged attack is made on it",
    "special_attacks": "no spell, blast or trap attacks it",
    "touch": "nothing affects it, and anyone may walk through it",
    "boons": "it is neither healed nor given a buff",
    "blocking": "it may walk through enemies",
    "wading": "water is as floor to it",
    "sight": "nobody sees or shoots past it",
    "changing_hands": "it cannot equip or put away what is held in a hand",
    "changing_armor": "it cannot put on or take off armor",
    "passing": "though dead, it keeps its things and its place",
}
"""A veto may also stop a status, by its key."""

MOMENTS = {
    "entering": "it comes onto a map",
    "leaving": "it is about to return to the guild",
    "round_start": "a round begins",
    "turn_start": "its turn begins",
    "festering": "its turn ends: after zones, and before `turn_end`",
    "turn_end": "its turn ends: before durations tick",
    "players_end": "all characters and familiars have had their turns",
    "round_end": "the enemies have had theirs",
    "lying": "a round ends, and it is a dead character",
    "attacking": "it is about to roll an attack on the other party",
    "targeted": "the other party is about to roll an attack on it",
    "missing": "its attack was a natural 1",
    "hitting": "its attack has hit",
    "struck": "it was hit",
    "attacked": "it has made an attack, once however many it was rolled against",
    "hurt": "it lost `amount` HP, and lives",
    "killing": "it has killed the other party",
    "dying": "it has just died, and has not yet dropped anything",
    "wound_seen": "for each character: the other party lost `amount` HP",
    "death_seen": "for each character: the other party died, earning the character `amount` XP",
    "spending": "it spent `amount` MP",
    "resting": "it rested",
    "searching": "it searched",
    "trampling": "it walks over the other party",
    "gaining": "only for the item or status itself: it has been gained",
    "losing": "only for the item or status itself: it was dropped or given, or has ended",
    "opening": "it is about to open the chest on the square",
    "breaking": "it has broken the terrain on the square",
    "noise": "it makes a din on the square, which carries `amount` squares",
    "appearing": "for a zone: it has appeared on the other party",
    "entered": "for a zone: the other party has stepped onto one of its squares",
    "begun_in": "for a zone or a trap: the other party begins its turn in it",
    "ended_in": "for a zone: the other party ends its turn in it",
    "expiring": "for a zone: its time is up",
    "sprung": "for a trap: the other party has set it off",
}

MOB_TYPES = ("arcane", "aquatic", "beast", "construct", "humanoid", "insect", "primal", "undead")

BlowKind = Literal["melee", "ranged", "thrown", "special"]

PURPOSES = ["attack", "check", "amount", "breakage", "chance", "luck", "evasion", "making"]
"""Of the dice that a scenario may rig."""

VOCABULARY = Vocabulary(
    {
        "stat": STATS,
        "moment": MOMENTS,
        "mob type": MOB_TYPES,
        "kind of attack": ("melee", "ranged", "thrown", "special"),
    }
)


@dataclass
class Blow:
    """One attack on one victim. Until it is rolled, triggers may change it."""

    attacker: Creature
    victim: Creature
    kind: BlowKind
    bonus: int
    weapon: Item | None = None
    by: str = ""  # the key of what makes it, if that is no plain attack
    extra: bool = False  # it was reflected or triggered, and sets off no further attack
    opportunity: bool = False
    xp: bool = True  # a kill by it earns any
    evadable: bool = True
    poisoned: bool = False
    cancelled: bool = False
    faces: tuple[int, ...] = ()
    damage: int = 0
    minimal: bool = False  # Armor left it only the least


class Source(NamedTuple):
    """An entry that is in force for someone, with the very thing that it stands for."""

    entry: "Held"
    item: Item | None = None
    lasting: Lasting | None = None
    zone: Zone | None = None
    trap: Trap | None = None

    @property
    def numbers(self) -> Mapping[str, int]:
        thing = self.item or self.lasting or self.trap
        return thing.numbers if thing else self.zone.data.get("numbers", {}) if self.zone else {}


@dataclass(frozen=True, slots=True)
class Cause:
    """Why something is worked out or done: all that conditions, selectors and amounts may ask."""

    delve: "Delve"  # as the party knows it, while an order is only being checked
    source: Source
    actor: Creature  # who uses or bears the source; for a zone or a trap, a stand-in
    unit: Creature  # whom conditions are about: an effect's recipient, and otherwise the actor
    other: Creature | None = None  # who is aimed at, or the other party to a moment
    targets: tuple[Creature, ...] = ()
    square: Square | None = None  # that is aimed at
    squares: tuple[Square, ...] = ()  # that are covered
    act: Act | None = None  # as ordered: its heading, option, further targets
    wares: tuple[Item, ...] = ()  # that the order names
    spent: int = 0  # MP
    moment: str = ""
    amount: int = 0  # of the moment, or the number that the order names
    blow: Blow | None = None
    credit: Creature | None = None  # who dealt the wound or the death that the moment is about

    @property
    def key(self) -> str:
        return self.source.entry.key

    @property
    def item(self) -> Item | None:
        return self.source.item

    def but(self, **changes: Any) -> "Cause":
        return replace(self, **changes)

    def number(self, name: str) -> int:
        """The source's own number of that name, or else a quantity, or else the actor's stat."""
        if name in (numbers := self.source.numbers):
            return numbers[name]
        if name in QUANTITIES:
            return QUANTITIES[name](self)
        return self.delve.stat(self.actor, name) if name in STATS else 0

    def figure(self, amount: Sum) -> int:
        """Any dice count as showing their most."""
        return amount.total(self.number, lambda sides: sides)


Quantity = Callable[[Cause], int]
Hook = Callable[["Round", Cause], None]
Provider = Callable[["Delve", Creature], Iterable[Source]]

QUANTITIES: dict[str, Quantity] = {}
HOOKS: dict[str, list[Hook]] = {}
PROVIDERS: list[Provider] = []

H = TypeVar("H", bound=Hook)


def quantity(measure: Quantity) -> Quantity:
    """Lets amounts name it."""
    QUANTITIES[measure.__name__.strip("_")] = measure
    return measure


def on(*moments: str) -> Callable[[H], H]:
    """A rule that holds for everyone, and is applied before their own triggers."""

    def register(hook: H) -> H:
        for moment in moments:
            assert moment in MOMENTS, moment
            HOOKS.setdefault(moment, []).append(hook)
        return hook

    return register


def provider(provide: Provider) -> Provider:
    """Gives characters modifiers, triggers and powers from something besides their own things."""
    PROVIDERS.append(provide)
    return provide
