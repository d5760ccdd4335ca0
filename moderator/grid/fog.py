"""What one side sees of the ground, and what it remembers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from moderator.grid.board import Board, Square
from moderator.grid.geometry import Metric
from moderator.grid.sight import in_sight
from moderator.grid.terrain import UNKNOWN, Ground


@dataclass(frozen=True)
class Fog:
    remembered: Ground  # each square as it was last seen, or `UNKNOWN`
    visible: frozenset[Square] = frozenset()  # where units and changes show
    radius: int | None = None  # of each unit's sight
    returns: bool = True  # to a square that nobody sees any longer; otherwise it lifts for good
    wear: Mapping[Square, int] = field(default_factory=dict)  # of barriers, as last seen

    @classmethod
    def over(
        cls,
        ground: Ground,
        dark: Iterable[Square] | None = None,
        radius: int | None = None,
        returns: bool = True,
    ) -> Self:
        """The `dark` squares, or else all, are unexplored. The rest are known, and for now seen."""
        if dark is None:
            blank = Board(((UNKNOWN.name,) * ground.width,) * ground.height)
            return cls(Ground(blank, ground.terrains), frozenset(), radius, returns)
        hidden = dict.fromkeys(dark, UNKNOWN.name)
        return cls(
            ground.changed(hidden), frozenset(ground.board).difference(hidden), radius, returns
        )

    def explored(self, square: Square) -> bool:
        return square in self.remembered and self.remembered[square] is not UNKNOWN

    def after_looking(
        self,
        ground: Ground,
        wear: Mapping[Square, int],
        eyes: Iterable[Square],
        metric: Metric,
        passed: Iterable[Square] = (),
    ) -> "Fog":
        """What is seen from squares `passed` on the way is mapped, but not watched."""
        visible = in_sight(ground, eyes, self.radius, metric, whole_walls=True)
        seen = visible | in_sight(ground, passed, self.radius, metric, whole_walls=True)
        if not self.returns:
            visible = seen = seen | self.visible
        now, then = ground.board.rows, self.remembered.board.rows
        news = {at: now[at[1]][at[0]] for at in seen if now[at[1]][at[0]] != then[at[1]][at[0]]}
        worn = {at: damage for at, damage in self.wear.items() if at not in seen}
        worn |= {at: damage for at, damage in wear.items() if at in seen}
        remembered = self.remembered.changed(news) if news else self.remembered
        return replace(self, remembered=remembered, visible=frozenset(visible), wear=worn)
