"""Whom a creature sees, and would take for a foe."""

from moderator.games.dungeon.creatures import MONSTERS, PARTY, Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.minds.temper import Temper
from moderator.grid.board import Square
from moderator.grid.sight import in_sight

DECOY = "decoy"
"""The tag of a kind that fools neither humanoids nor champions."""

SUBMERGED = "submerged"

_PLAIN = Temper()
_UNDER_WATER = 3  # squares at which the submerged notice anyone


def temper(delve: Delve, unit: Creature) -> Temper:
    kind = delve.book.monsters.get(unit.kind)
    return kind.mind if kind else _PLAIN


class Senses:
    """Sight is mutual, so a view from each of a party serves for a whole horde."""

    def __init__(self, delve: Delve) -> None:
        self._delve, self._field = delve, delve.field
        self._ground = delve.field.ground
        self._views: dict[tuple[Square, ...], set[Square]] = {}

    def view(self, unit: Creature) -> set[Square]:
        if self._ground is not self._field.ground:
            self._ground, self._views = self._field.ground, {}
        if (eyes := unit.squares) not in self._views:
            self._views[eyes] = in_sight(self._ground, eyes)
        return self._views[eyes]

    def foes(self, unit: Creature) -> list[Creature]:
        """In the order that settles ties: the lowest HP, then the lowest number."""
        if unit.side == PARTY:
            field = self._field
            seen = [one for one in field.living(MONSTERS) if field.visible(PARTY, one)]
            seen = [one for one in seen if not self.view(unit).isdisjoint(one.squares)]
        else:
            body = unit.squares
            seen = [one for one in self._field.living(PARTY) if not self.view(one).isdisjoint(body)]
        screened = any(one.statuses and self._delve.stopped(one, "sight") for one in seen)
        foes = [
            one
            for one in seen
            if self._notices(unit, one) and (not screened or self._delve.has_line(unit, one))
        ]
        return sorted(foes, key=lambda one: (one.hp, one.number))

    def _notices(self, unit: Creature, foe: Creature) -> bool:
        delve = self._delve
        limit = temper(delve, unit).notices if unit.mind.idle and unit.side != PARTY else None
        if unit.mind.idle and unit.has(SUBMERGED):
            limit = _UNDER_WATER
        if limit is not None and self._field.distance(unit, foe) > limit:
            return False
        kind = delve.book.monsters.get(foe.kind)
        if kind and DECOY in kind.tags and (unit.champion or "humanoid" in unit.types):
            return False
        return delve.may_choose(unit, foe)
