"""Shadows of a caster, which go where they are told and do nothing else."""

from copy import deepcopy

from moderator.engine.orders import Illegal
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.effects.aims import aimed_squares, is_open
from moderator.games.dungeon.effects.base import Once
from moderator.games.dungeon.entries.base import MonsterKey
from moderator.games.dungeon.footing import footing
from moderator.games.dungeon.round import arrivals, walking
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause
from moderator.grid.board import Square
from moderator.grid.walking import Route
from moderator.tactics.orders.aiming import label
from moderator.tactics.position import Positive

_SHADOW = "shadow"  # a duplicate's mark


@VOCABULARY.effect("duplicate")
class Duplicate(Once):
    """On the adjacent squares named, and then on any others that are open."""

    monster: MonsterKey
    count: Positive
    most: Positive  # that an actor may have at once

    def check(self, cause: Cause) -> None:
        if self._room(cause) <= 0:
            raise Illegal("too_many_duplicates", most=self.most)
        free = _open_beside(cause.delve, cause.actor)
        for square in aimed_squares(cause) or free or [cause.actor.square]:
            if square not in free:
                near = square in (cause.actor.square, *cause.delve.field.beside(cause.actor))
                reason = "not_open" if near else "not_adjacent"
                raise Illegal(reason, action=cause.key, square=str(square))

    def happen(self, play: Round, cause: Cause) -> None:
        free = _open_beside(play, cause.actor)
        firm = sorted(free, key=lambda at: bool(play.tile(at).role))
        wanted = dict.fromkeys([*filter(free.__contains__, aimed_squares(cause)), *firm])
        for square in list(wanted)[: min(self.count, self._room(cause))]:
            if shadow := arrivals.summon(play, cause.actor, self.monster, square):
                shadow.acts, shadow.marks[_SHADOW] = False, 1
                _mirror(play, shadow, cause.actor)

    def _room(self, cause: Cause) -> int:
        own = [unit for unit in cause.delve.field.living() if _is_shadow_of(unit, cause.actor)]
        return self.most - len(own)


def _open_beside(delve: Delve, unit: Creature) -> list[Square]:
    return [at for at in delve.field.beside(unit) if is_open(delve, at, unit)]


def _is_shadow_of(unit: Creature, owner: Creature) -> bool:
    return _SHADOW in unit.marks and unit.owner == owner.id


@VOCABULARY.condition()
def at_duplicate(cause: Cause) -> bool:
    return cause.other is not None and _is_shadow_of(cause.other, cause.actor)


def _mirror(delve: Delve, shadow: Creature, owner: Creature) -> None:
    """It takes its owner's Move, and whatever lets its owner cross what others cannot."""
    kits = {key: status.kit for key, status in delve.book.statuses.items()}
    shadow.statuses = [
        deepcopy(lasting)
        for lasting in owner.statuses
        if (kit := kits.get(lasting.key))
        and ("height" in kit.modifiers or "wading" in kit.vetoes or "blocking" in kit.vetoes)
    ]
    shadow.stats["move"] = delve.move(owner)
    delve.refresh(shadow)


@VOCABULARY.effect("steer")
class Steer(Once):
    """The duplicate aimed at moves toward the further square named, but never into the fog."""

    def check(self, cause: Cause) -> None:
        assert cause.other
        if cause.delve.doings(cause.other).moved:
            raise Illegal("has_moved", unit=label(cause.other))
        if len(squares := aimed_squares(cause)) < 2:
            raise Illegal("send_where", unit=label(cause.other))
        if _way(cause.delve, deepcopy(cause.other), cause) is None:
            raise Illegal("no_known_way", unit=label(cause.other), square=str(squares[-1]))

    def happen(self, play: Round, cause: Cause) -> None:
        if cause.other and (way := _way(play.as_known(), cause.other, cause)):
            walking.walk(play, cause.other, way.squares[1:])


def _way(known: Delve, shadow: Creature, cause: Cause) -> Route | None:
    _mirror(known, shadow, cause.actor)
    return footing(known, shadow).route(shadow.square, aimed_squares(cause)[-1:])
