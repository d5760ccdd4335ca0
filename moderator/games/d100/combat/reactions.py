"""Attacks of opportunity and counter attacks."""

from collections.abc import Callable, Iterator

from moderator.games.d100.arms import Arm
from moderator.games.d100.combat.blows import Blow, Manner
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.percentile import Roll
from moderator.games.d100.profile import Profile
from moderator.games.d100.state import Fighter
from moderator.tactics.field import Field

REACTION, COUNTER = "reaction", "counter"


def can_reach(field: Field[Fighter], unit: Fighter, target: Fighter, limit: int) -> bool:
    if field.distance(unit, target) > limit:
        return False
    return field.has_line(unit, target, field.ground.stops_shots)


def threat(field: Field[Fighter], profile: Profile, unit: Fighter) -> Arm | None:
    """The weapon with which the profile's fighter threatens the unit, if it does."""
    foe = profile.unit
    if not (foe.awake and foe.conscious) or profile.stopped("acting"):
        return None
    distance = field.distance(foe, unit)
    for arm in profile.arms:
        weapon = arm.at(profile.book, distance)
        if weapon and (distance <= arm.weapon.reach or distance <= profile.figure("threat")):
            return weapon if can_reach(field, foe, unit, distance) else None
    return None


def threats(
    of: Callable[[Fighter], Profile], field: Field[Fighter], unit: Fighter
) -> Iterator[tuple[Fighter, Arm]]:
    """Each is tested only as its turn comes, since the one before may have changed things."""
    for foe in field.living():
        if foe.side != unit.side and (arm := threat(field, of(foe), unit)):
            yield foe, arm


def may_react(fray: Fray, unit: Fighter, sort: str = REACTION) -> bool:
    """Everyone has one reaction in a round, and one counter attack besides."""
    profile = fray.of(unit)
    able = not (profile.stopped("reacting") or profile.stopped("acting"))
    return able and unit.conscious and unit.awake and not fray.tally[unit.id][sort]


def provoke(
    fray: Fray, unit: Fighter, circumstance: str, spared: Callable[[Fighter], bool] | None = None
) -> bool:
    """Gives whether the unit was under threat. `spared` says which foes get no attack."""
    profile, threatened = fray.of(unit), False
    if profile.stopped("provoking", profile.subject(None, [circumstance])):
        return False
    for foe, arm in threats(fray.of, fray.field, unit):
        threatened = True
        willing = "opportunities" in foe.stance.reactions and not (spared and spared(foe))
        if willing and unit.conscious and may_react(fray, foe):
            fray.log.new_line()
            fray.log.tell("provoked", unit, foe, how=circumstance, square=str(unit.square))
            _react(fray, foe, unit, arm, REACTION)
    return threatened


def strike(fray: Fray, unit: Fighter, target: Fighter, held: Arm, manner: Manner) -> Roll | None:
    """One attack, if the weapon gets so far and the unit survives any that a shot provokes."""
    distance = fray.field.distance(unit, target)
    arm = held.at(fray.book, distance)
    if not (arm and can_reach(fray.field, unit, target, distance)):
        return None
    if distance > arm.weapon.reach:
        provoke(fray, unit, "ranged")
    if not unit.conscious or fray.of(unit).stopped("acting"):
        return None
    return Blow(fray, unit, target, arm, manner).strike()


def answer(fray: Fray, unit: Fighter, target: Fighter, sort: str) -> None:
    """One attack out of turn, if the unit has that sort left and the target is in its reach."""
    arm = threat(fray.field, fray.of(unit), target)
    if arm and target.side != unit.side and may_react(fray, unit, sort):
        fray.log.new_line()
        _react(fray, unit, target, arm, sort)


def _react(fray: Fray, unit: Fighter, target: Fighter, arm: Arm, sort: str) -> None:
    fray.tally[unit.id][sort] += 1
    how = "counter" if sort == COUNTER else "opportunity"
    Blow(fray, unit, target, arm, Manner(how=how)).strike()
    fray.log.new_line()
