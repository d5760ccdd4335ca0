"""Using an item, casting a spell, or calling on a power: whatever an entry's `use` describes."""

from collections.abc import Iterator
from typing import cast

from moderator.engine.events import public
from moderator.engine.orders import Illegal, Note
from moderator.engine.vocabulary import unmet
from moderator.games.dungeon import pack
from moderator.games.dungeon.actions.base import chosen, is_at_hand
from moderator.games.dungeon.actions.fighting import provoked
from moderator.games.dungeon.actions.handling import check_workable
from moderator.games.dungeon.actions.means import Means, means, nameable
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.effects.base import Effect
from moderator.games.dungeon.entries.base import Use
from moderator.games.dungeon.round import attacks, belongings, health, statuses
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import Cause, Source
from moderator.grid.board import Square
from moderator.tactics.field import Strike
from moderator.tactics.orders.aiming import label
from moderator.tactics.orders.situation import Act

USE = event("use", "action", "target", "square", "heading", "mp")
NO_EFFECT = event("no_effect")


def check(delve: Delve, unit: Creature, act: Act) -> tuple[Use, Cause]:
    """Of the things that have the use, the first that will do. Raises `Illegal` if none will."""
    refusals = []
    for one in means(delve, unit):
        if one.source.entry.key == act.action:
            try:
                return one.use, _checked(delve, unit, act, one)
            except Illegal as refusal:
                refusals.append(refusal)
    raise refusals[0] if refusals else Illegal("not_owned", action=act.action)


def warnings(delve: Delve, unit: Creature, act: Act) -> Iterator[Note]:
    use, cause = check(delve, unit, act)
    if use.vulnerable:
        yield Note("vulnerable", {"action": act.action})
    if use.provokes:
        yield from provoked(delve, unit, delve.field.units_in(delve.field.beside(unit)))
    for effect in use.effects:
        yield from cast(Effect, effect).warnings(cause)


def do(play: Round, unit: Creature, act: Act) -> None:
    """A character's act must have passed `check` as the party knows the map."""
    use, known = check(play.as_known() if unit.is_player else play, unit, act)
    zones = (z for z in play.field.zones if _is_whole(z.name, z.squares, known.source))
    source = known.source._replace(zone=next(zones, None))
    play.doings(unit).lifted = ()
    if use.provokes and not attacks.provoke(play, unit):
        return
    cause = _aimed(play, unit, act, use, source)
    _announce(play, use, cause)
    health.spend_mp(play, unit, cause.spent)
    if use.vulnerable:
        statuses.expose(play, unit)
    item, told = source.item, len(play.log.events)
    play.apply(use.effects, cause)
    if not public(play.log.events[told:]):
        play.log.tell(NO_EFFECT, unit)
    if item and not use.keeps:
        belongings.spend(play, unit, item)
    if item and unit.alive:
        belongings.strain(play, unit, item)


def _is_whole(name: str, squares: frozenset[Square], seen: Source) -> bool:
    """Whether a zone is the one of which a source has the part in sight."""
    return seen.zone is not None and seen.zone.name == name and seen.zone.squares <= squares


def _announce(play: Round, use: Use, cause: Cause) -> None:
    unit, act, key = cause.actor, cause.act, cause.key
    assert act
    target = cause.other if use.aim == "unit" and cause.other is not unit else None
    aimed = act.square if use.aim not in ("nothing", "unit", "heading") else None
    aimed = aimed if unit.is_player or play.log.seen(aimed) else None
    way = "target" if target else "square" if aimed else "heading" if act.heading else "bare"
    named = unit.is_player and key in play.book.powers  # "Pray" is no thing to use
    verb = "cast" if key in play.book.spells else "power" if named else "item"
    verb = "miracle" if any(effect.do == "invoke" for effect in use.effects) else verb
    facts = {"action": key, "square": aimed, "heading": act.heading, "mp": cause.spent}
    play.log.tell(USE, unit, target, variant=f"{verb}.{way}", **facts)
    if use.area or target or aimed:
        peaceful = use.helps or use.aim == "open_square"
        strike = Strike(key, frozenset(cause.squares), unit.side, unit.square, peaceful)
        play.field.strikes.append(strike)


def _aimed(delve: Delve, unit: Creature, act: Act, use: Use, source: Source) -> Cause:
    field = delve.field
    other = unit if act.unit == unit.id else field.units.get(act.unit or "")
    if act.square is None and (use.aim == "nothing" or use.at == "self"):
        other = unit
    elif other is None and act.square and use.aim != "heading":
        there = field.unit_at(act.square)
        other = there if there and there.id != unit.id else None  # it will have left
    cause = delve.cause(
        source,
        unit,
        other=other,
        targets=(other,) if other else (),
        square=act.square or unit.square,
        squares=act.trail or (act.square or unit.square,),
        act=act,
        amount=act.amount,
    )
    pool = nameable(delve, unit, use)
    wares = tuple(chosen(pool, act, place) for place in range(len(act.wares)))
    cause = cause.but(
        wares=wares, spent=max(cause.figure(use.mp), act.amount if use.most_mp else 0)
    )
    if use.area is None:
        return cause
    squares = tuple(use.area.squares(cause))
    return cause.but(squares=squares, targets=tuple(field.units_in(squares)))


def _checked(delve: Delve, unit: Creature, act: Act, one: Means) -> Cause:
    use, key = one.use, act.action
    cause = _aimed(delve, unit, act, use, one.source)
    _check_thing(delve, unit, one, cause)
    if cause.spent and (status := delve.stopped(unit, "magic")):
        raise Illegal("silenced", action=key, kind=status)
    if cause.spent > unit.mp:
        raise Illegal("cannot_afford", action=key, cost=cause.spent, have=unit.mp)
    if (use.braced or use.before_move) and delve.has_moved(unit):
        raise Illegal("must_stand_still" if use.braced else "before_moving", action=key)
    if use.wares and use.needs_ware and not cause.wares:
        raise Illegal("needs_a_thing", action=key)
    if condition := unmet(use.when, cause):
        negation = "" if condition.wanted else "not_"
        raise Illegal("unmet", action=key, condition=negation + condition.name)
    if act.square and use.aim not in ("nothing", "heading"):
        _check_aim(delve, use, cause, act.square)
    for effect in use.effects:
        cast(Effect, effect).check(cause)
    return cause


def _check_thing(delve: Delve, unit: Creature, one: Means, cause: Cause) -> None:
    item, key = one.source.item, cause.key
    if one.squares and not any(is_at_hand(delve, unit, square) for square in one.squares):
        nearest = min(one.squares, key=lambda square: (delve.field.distance(unit, square), square))
        raise Illegal("not_at_hand", action=key, square=str(nearest))
    if item is None:
        return
    check_workable(delve, unit, item)
    carried_off = (
        key in delve.doings(unit).lifted and unit.square != delve.field.units[unit.id].square
    )
    if carried_off and delve.stat(unit, "actions") == 1:
        raise Illegal("one_action")
    if one.squares and cause.spent:
        raise Illegal("must_carry", action=key)
    working = pack.working(delve.book, unit)
    loose = one.squares or one.use.unequipped or one.use.from_storage
    if not (loose or any(at_work is item for at_work in working)):
        raise Illegal("not_equipped", action=key)


def _check_aim(delve: Delve, use: Use, cause: Cause, square: Square) -> None:
    unit, other = cause.actor, cause.other if use.aim == "unit" else None
    facts = {"action": cause.key, "square": str(square)}
    if square not in delve.field.ground:
        raise Illegal("off_map", text=str(square))
    if use.aim == "unit":
        _check_target(delve, use, cause, square)
    if use.range is None:
        if not (
            other is unit or square == unit.square or delve.field.adjacent(unit, other or square)
        ):
            raise Illegal("not_adjacent", **facts)
    elif (distance := delve.field.distance(unit, other or square)) > cause.figure(use.range):
        raise Illegal("out_of_range", distance=distance, range=cause.figure(use.range), **facts)
    if use.line != "none" and not delve.has_line(unit, other or square, use.line == "shot"):
        raise Illegal("no_line", **facts)
    if use.aim == "open_square" and (cause.other or not delve.field.ground[square].bears()):
        raise Illegal("not_open", **facts)


def _check_target(delve: Delve, use: Use, cause: Cause, square: Square) -> None:
    other = cause.other
    if other is None:
        raise Illegal("nobody_there", action=cause.key, square=str(square))
    friend = other.side == cause.actor.side
    if use.at != "anyone" and friend == (use.at == "foes"):
        reason = "not_a_foe" if friend else "not_a_friend"
        raise Illegal(reason, action=cause.key, unit=label(other))
    if use.at == "friends" and other is cause.actor:
        raise Illegal("not_yourself", action=cause.key)
    if status := delve.stopped(other, "touch"):
        raise Illegal("untouchable", unit=label(other), kind=status)
