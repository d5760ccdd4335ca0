"""How far a party can get on a map, whatever its dice."""

from collections.abc import Iterable

from moderator.games.dungeon.world.blueprint import CHESTS, LOCKED, Blueprint
from moderator.grid.board import Square
from moderator.grid.geometry import Metric

_DUG = ("rubble", "cracked_wall")


class Expedition:
    """Without `tools` it picks no lock, digs nothing, finds no secret and enters no pit."""

    def __init__(self, blueprint: Blueprint, tools: bool = False) -> None:
        self._ground, self._tools = blueprint.ground, tools
        self._locks, self._hidden = blueprint.labels("lock"), blueprint.labels("secret")
        self.keys: set[str] = set()
        self.steps: dict[Square, int] = {}  # from the portal, once it has all its keys
        lying = blueprint.labels("key")
        while True:
            self._spread(blueprint.portal)
            found = {key for chest, key in lying.items() if self.opens(chest)}
            if found <= self.keys:
                break
            self.keys |= found

    def touches(self, squares: Iterable[Square]) -> bool:
        around = (near for square in squares for near in Metric.MANHATTAN.neighbours(square))
        return any(near in self.steps for near in around)

    def opens(self, chest: Square) -> bool:
        is_chest = self._ground[chest].name in CHESTS
        return is_chest and self.touches([chest]) and not self._is_locked(chest)

    def _is_locked(self, square: Square) -> bool:
        has_key = self._tools or self._locks.get(square) in self.keys
        return self._ground[square].name in LOCKED and not has_key

    def _passes(self, square: Square) -> bool:
        terrain = self._ground[square]
        if terrain.name in ("door", "locked_door"):
            return not self._is_locked(square)
        if terrain.name in ("pit", *_DUG) or square in self._hidden:
            return self._tools
        return terrain.enter

    def _spread(self, edge: list[Square]) -> None:
        self.steps, far = dict.fromkeys(edge, 0), 0
        while edge:
            around = (near for square in edge for near in Metric.MANHATTAN.neighbours(square))
            edge = [at for at in dict.fromkeys(around) if at not in self.steps and self._passes(at)]
            far += 1
            self.steps |= dict.fromkeys(edge, far)
