"""What the places listed under a map's text mean. docs/dungeon-maps.md describes them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from moderator.grid.board import Square, reading_order
from moderator.grid.plans import Place, Plan
from moderator.grid.terrain import Ground

PLACES = (
    Place("monster", "m", emblem="claws", livery="red"),
    Place("champion", "M", emblem="dragon", livery="violet"),
    Place("trap", stood_on=False, drawing="trigger"),
    Place("secret", stood_on=False, drawing="passage"),
    Place("lock", stood_on=False, drawing="key"),
    *(Place(name, stood_on=False, drawing="pin") for name in ("key", "loot", "goal", "altar")),
    Place("zone", stood_on=False),
)

KEYS = ("brass", "iron", "silver", "bone")
CHAMPION_SIZE = 3
"""The most squares across that a champion may be, to be drawn for a place that names none."""

CHESTS = ("chest", "locked_chest")
LOCKED = ("locked_door", "locked_chest")
DOORS = ("door", "locked_door")


class Lair(NamedTuple):
    square: Square  # the monster's top left
    kind: str  # if empty, one is drawn from the map's table
    champion: bool


class Snare(NamedTuple):
    kind: str  # if empty, one is drawn from the map's table
    device: Square
    triggers: tuple[Square, ...]


@dataclass(frozen=True)
class Blueprint:
    plan: Plan

    @property
    def ground(self) -> Ground:
        return self.plan.ground

    def squares_of(self, *terrains: str) -> list[Square]:
        found = self.ground.squares(self.ground.layer(lambda terrain: terrain.name in terrains))
        return sorted(found, key=reading_order)

    def labels(self, place: str) -> dict[Square, str]:
        """Each square of a kind of place, with its label less any number."""
        return {at: _words(label) for label, at in self._marked(place)}

    def numbers(self, place: str) -> dict[Square, int]:
        """Those whose label has a number: a lock's level."""
        return {
            at: int(word)
            for label, at in self._marked(place)
            for word in label.split()
            if _is_number(word)
        }

    @cached_property
    def portal(self) -> list[Square]:
        return self.squares_of("portal")

    @cached_property
    def lairs(self) -> list[Lair]:
        """The champions' first."""
        return [
            Lair(at, kind, place == "champion")
            for place in ("champion", "monster")
            for at, kind in self.labels(place).items()
        ]

    @cached_property
    def snares(self) -> list[Snare]:
        """A square that is neither walked on nor opened holds the device; the rest set it off."""
        snares = []
        for label, squares in self.plan.labelled("trap").items():
            triggers = tuple(at for at in squares if self.can_trigger(at))
            devices = [at for at in squares if at not in triggers]
            if triggers:
                snares.append(Snare(_words(label), (devices or triggers)[0], triggers))
        return snares

    def can_trigger(self, square: Square) -> bool:
        terrain = self.ground[square]
        return terrain.enter or terrain.name in (*CHESTS, *DOORS)

    def _marked(self, place: str) -> Iterator[tuple[str, Square]]:
        for label, squares in self.plan.labelled(place).items():
            yield from ((label, square) for square in squares)


def _is_number(word: str) -> bool:
    return word.isdecimal() and len(word) <= 4


def _words(label: str) -> str:
    """As a key is spelt: "Giant rat 2" gives giant_rat."""
    return "_".join(word for word in label.casefold().split() if not _is_number(word))
