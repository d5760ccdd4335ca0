"""Whoever stands on the field."""

from dataclasses import dataclass

from moderator.grid.board import Square


@dataclass(kw_only=True)
class Unit:
    """A game adds its own fields in a subclass, of any types that pydantic can store as JSON."""

    id: str  # a player's is the seat
    side: str
    square: Square  # its top left; only `Field.move` may change it
    hp: int
    max_hp: int
    kind: str = ""  # a key such as "slime" or "villager"; a player has none
    number: int = 0  # what the map and orders call it by, if it is no player
    name: str = ""  # one of its own, such as a scenario gives it
    size: int = 1  # squares across
    height: int = 0  # above the ground; with any, it flies
    lookout: bool = True  # its side sees what it sees
    removed: bool = False  # by the host, for good

    @property
    def alive(self) -> bool:
        return self.hp > 0

    @property
    def is_player(self) -> bool:
        return not self.kind

    @property
    def squares(self) -> tuple[Square, ...]:
        return self.square.block(self.size)
