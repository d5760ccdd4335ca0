"""Which of its powers a creature uses, and on whom. Any that will do some good beats a blow."""

from collections.abc import Iterator, Sequence

from moderator.engine.orders import Illegal
from moderator.games.dungeon.actions import uses
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.entries.base import Use
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import Cause, Source
from moderator.tactics.orders.situation import Act

RECHARGE = 3
"""Rounds from one use of a power to the next, unless its owner's entry says otherwise."""


def use_best(play: Round, unit: Creature, foes: Sequence[Creature]) -> bool:
    """The first of its list that is ready and has a target. Gives whether there was one."""
    kind = play.book.monsters.get(unit.kind)
    if kind is None or unit.mind.fights == "none":
        return False
    for key in kind.powers:
        if unit.mind.ready.get(key, 0) > play.field.round:
            continue
        use = play.book.powers[key].use
        rated = [(_worth(play, unit, act, foes), act) for act in _aims(play, unit, key, use, foes)]
        worth, act = max(rated, key=lambda pair: pair[0], default=(0, None))
        if act and worth > 0:
            unit.mind.ready[key] = play.field.round + kind.mind.recharge.get(key, RECHARGE)
            play.doings(unit).attacked |= use.at == "foes"
            uses.do(play, unit, act)
            return True
    return False


def _aims(
    play: Round, unit: Creature, key: str, use: Use, foes: Sequence[Creature]
) -> Iterator[Act]:
    if use.aim == "nothing":
        yield Act(key, unit.square)
    elif use.aim == "heading":
        yield from (Act(key, unit.square, heading=heading) for heading in "NESW")
    else:
        others = foes if use.at in ("foes", "anyone") else play.field.living(unit.side)
        cause = play.cause(Source(play.book.powers[key]), unit)
        reach = cause.figure(use.range) if use.range else 2
        for other in others:
            if other.alive and play.field.distance(unit, other) <= reach:
                yield Act(key, unit.square, other.square, other.id if use.aim == "unit" else None)


def _worth(play: Round, unit: Creature, act: Act, foes: Sequence[Creature]) -> int:
    """Foes caught less friends caught, or for a boon the HP that its recipients lack."""
    try:
        use, cause = uses.check(play, unit, act)
    except Illegal:
        return 0
    if use.helps:
        return sum(one.max_hp - one.hp for one in cause.targets if one.side == unit.side)
    if use.aim == "nothing" and use.area is None:
        return 1
    caught = sum(any(one is foe for foe in foes) for one in cause.targets)
    return caught - (_friends_caught(unit, cause) if _hits_friends(use) else 0)


def _friends_caught(unit: Creature, cause: Cause) -> int:
    return sum(one.side == unit.side and one is not unit for one in cause.targets)


def _hits_friends(use: Use) -> bool:
    return any(effect.to.name in ("target", "others") for effect in use.effects)
