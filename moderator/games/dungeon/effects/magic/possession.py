"""Taking a creature's turn for it."""

from dataclasses import replace
from functools import partial

from moderator.engine.orders import Illegal
from moderator.games.dungeon.creatures import MONSTERS, Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.effects.rolls import Roll
from moderator.games.dungeon.footing import footing
from moderator.games.dungeon.round import attacks, growth, opening, walking
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause
from moderator.grid.board import Square
from moderator.tactics.orders.aiming import label
from moderator.tactics.orders.situation import Spot

POSSESS = event("possess", "target")

# The actor's marks, of its last success.
_PUPPET, _ROUND, _SQUARE = "puppet", "puppet_round", "puppet_square"


@VOCABULARY.effect("possess")
class Possess(Roll):
    """The order's further targets say where it goes and whom it attacks, in their own order.

    One's own familiar needs no roll. Last round's puppet needs no sight: the order names the
    square on which it was left, or nothing.
    """

    def check(self, cause: Cause) -> None:
        delve, actor, puppet = cause.delve, cause.actor, _aimed_at(cause)
        if puppet is None:
            if not _resumes(cause):
                raise Illegal("nobody_there", action=cause.key, square=str(cause.square))
            return
        facts = {"action": cause.key, "unit": label(puppet)}
        if puppet.id != _last_puppet(cause) and not delve.has_line(actor, puppet):
            raise Illegal("no_line", action=cause.key, square=str(puppet.square))
        if not _has_a_will_to_take(delve, puppet):
            raise Illegal("cannot_possess", **facts)
        if puppet.side == MONSTERS and not puppet.mind.idle:
            raise Illegal("not_idle", **facts)

    def apply(self, play: Round, cause: Cause) -> None:
        actor, puppet = cause.actor, _aimed_at(cause)
        if puppet is None and _resumes(cause):
            puppet = play.field.units.get(_last_puppet(cause))
        if puppet is None or not _has_a_will_to_take(play, puppet):
            return
        if puppet.side == MONSTERS and not puppet.mind.idle:
            return
        if puppet.owner == actor.id or self.wins(play, cause.but(unit=puppet), puppet):
            _steer(play, actor, puppet, cause.act.others if cause.act else ())
            left = {_PUPPET: puppet.id, _ROUND: play.field.round, _SQUARE: str(puppet.square)}
            actor.marks.update(left)  # type: ignore[arg-type]


def _aimed_at(cause: Cause) -> Creature | None:
    return None if cause.other is cause.actor else cause.other


def _last_puppet(cause: Cause) -> str:
    marks = cause.actor.marks
    return str(marks[_PUPPET]) if marks.get(_ROUND) == cause.delve.field.round - 1 else ""


def _resumes(cause: Cause) -> bool:
    named = cause.act and cause.act.square
    return bool(_last_puppet(cause)) and (not named or str(named) == cause.actor.marks[_SQUARE])


def _has_a_will_to_take(delve: Delve, unit: Creature) -> bool:
    is_mob = unit.side == MONSTERS or (bool(unit.owner) and unit.acts)
    spent = delve.doings(unit).done or delve.stopped(unit, "acting")
    return is_mob and unit.alive and not (unit.champion or spent)


def _steer(play: Round, actor: Creature, puppet: Creature, spots: tuple[Spot, ...]) -> None:
    """Meanwhile it is one of the party: it lifts the fog, springs traps, and may hit its own."""
    side, lookout = puppet.side, puppet.lookout
    puppet.side, puppet.lookout = actor.side, True
    play.look()
    play.log.tell(POSSESS, actor, puppet)
    named = (play.field.units.get(spot.unit or "") for spot in spots)
    victim = next((one for one in named if one and one.side != actor.side), None)
    goals = [spot.square for spot in spots if not spot.unit]
    in_reach = victim is not None and _can_hit(play, puppet, victim)
    if victim and not (goals or in_reach):
        goals = play.field.beside(victim, puppet.size)
    steps = [partial(lead, play, puppet, goals), partial(_act, play, puppet, victim)]
    for step in reversed(steps) if in_reach and spots[0].unit else steps:
        if puppet.alive and not play.doings(puppet).stopped:
            step()
    play.doings(puppet).done = True
    play.look([puppet.square] if puppet.alive else [])
    puppet.side, puppet.lookout = side, lookout
    play.look()
    if side == MONSTERS and not puppet.alive:
        growth.share_xp(play, puppet)


def lead(play: Round, unit: Creature, goals: list[Square]) -> None:
    """One move toward the nearest goal, by the best way that the party knows or can hope for."""
    walker = footing(play.as_known(), unit)
    free = [at for at in goals if walker.can_stop(at)]
    way = walker.route(unit.square, free or goals)
    if way is None and goals:
        way = replace(walker, ground=walker.ground.hopeful).route(unit.square, goals)
    if way and len(way.squares) > 1:
        walking.walk(play, unit, way.squares[1:])


def _can_hit(delve: Delve, puppet: Creature, victim: Creature) -> bool:
    return _can_strike(delve, puppet, victim) or delve.can_shoot(puppet, victim)


def _can_strike(delve: Delve, puppet: Creature, victim: Creature) -> bool:
    return delve.is_armed(puppet) and delve.reaches(puppet, victim)


def _act(play: Round, puppet: Creature, victim: Creature | None) -> None:
    if victim and victim.alive and _can_strike(play, puppet, victim):
        attacks.melee(play, puppet, victim)
    elif victim and victim.alive and play.can_shoot(puppet, victim):
        attacks.shoot(play, puppet, victim)
    elif "humanoid" in puppet.types:
        opening.search(play, puppet)
