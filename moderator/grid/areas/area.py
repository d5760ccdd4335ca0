"""An area of effect: its shape, its types and its size."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Shape(StrEnum):
    LINE = "line"
    RAIL = "rail"
    CONE = "cone"
    SPHERE = "sphere"
    TRAIL = "trail"


class Type(StrEnum):
    AURA = "aura"
    BLAST = "blast"
    EMANATION = "emanation"
    ENGULF = "engulf"
    FALLING = "falling"
    FLOOR = "floor"
    RISING = "rising"


class Anchor(NamedTuple):
    """Where a Cone widens."""

    distance: int
    reach: int


@dataclass(frozen=True, slots=True)
class Area:
    shape: Shape
    range: int
    reach: int = 0  # of a Rail or a Sphere
    anchors: tuple[Anchor, ...] = ()  # of a Cone, the nearest first
    types: tuple[Type, ...] = ()
    growth: int = 0  # the Reach that an Emanation gains at each re:Cycle
    timer: int = 0  # the re:Cycles until a Falling effect lands
    height: int = 0  # that a Rising effect comes up to

    @property
    def ceiling(self) -> int | None:
        """The greatest height that it affects; None for any."""
        if Type.FLOOR in self.types:
            return 0
        return self.height if Type.RISING in self.types else None

    def touches(self, height: int) -> bool:
        return self.ceiling is None or height <= self.ceiling

    def figure(self, kind: Type) -> int | None:
        """The number that the notation writes after a type."""
        if kind is Type.RISING:
            return self.height
        return {Type.EMANATION: self.growth, Type.FALLING: self.timer}.get(kind) or None

    @property
    def size(self) -> str:
        if self.shape is Shape.RAIL:
            return f"[{self.range}|{self.reach}]"
        if self.shape is Shape.SPHERE:
            return f"[{self.range}]{{{self.reach}}}"
        return f"[{self.range}]" + "".join(f"{{{at}|{reach}}}" for at, reach in self.anchors)

    def __str__(self) -> str:
        """As the rulebook prints it."""
        types = (
            kind.title() + ("" if (figure := self.figure(kind)) is None else f" [{figure}]")
            for kind in self.types
        )
        return " • ".join((self.shape.title(), *types, self.size))
