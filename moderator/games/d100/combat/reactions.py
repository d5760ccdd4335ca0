"""Attacks of opportunity and counter attacks."""

from collections.abc import Callable, Iterator

from moderator.games.d100.arms import Arm
from moderator.games.d100.book import Book
from moderator.games.d100.combat.blows import Blow, Manner
from moderator.games.d100.combat.fray import Fray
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
    arm, foe = profile.arms.main, profile.unit
    if not (foe.awake and foe.conscious) or profile.stopped("acting"):
        return None
    limit = max(arm.weapon.reach, min(arm.limit(profile.book), profile.figure("threat")))
    if not can_reach(field, foe, unit, limit):
        return None
    return arm.at(profile.book, field.distance(foe, unit))


def threats(book: Book, field: Field[Fighter], unit: Fighter) -> Iterator[tuple[Fighter, Arm]]:
    """Each is tested only as its turn comes, since the one before may have changed things."""
    for foe in field.living():
        if foe.side != unit.side and (arm := threat(field, Profile(book, foe), unit)):
            yield foe, arm


def may_react(fray: Fray, unit: Fighter, sort: str = REACTION) -> bool:
    """Everyone has one reaction in a round, and one counter attack besides."""
    profile = fray.of(unit)
    able = not (profile.stopped("reacting") or profile.stopped("acting"))
    return able and unit.conscious and unit.awake and not fray.tally[unit.id][sort]


def provoke(
    fray: Fray, unit: Fighter, *circumstances: str, spared: Callable[[Fighter], bool] | None = None
) -> bool:
    """Gives whether the unit was under threat. `spared` says which foes get no attack."""
    profile, threatened = fray.of(unit), False
    if profile.stopped("provoking", profile.subject(None, circumstances)):
        return False
    for foe, arm in threats(fray.book, fray.field, unit):
        threatened = True
        willing = "opportunities" in foe.stance.reactions and not (spared and spared(foe))
        if willing and unit.conscious and may_react(fray, foe):
            _react(fray, foe, unit, arm, REACTION, "opportunity")
    return threatened


def answer(fray: Fray, unit: Fighter, target: Fighter, sort: str) -> None:
    """One attack out of turn, if the unit has that sort left and the target is in its reach."""
    arm = threat(fray.field, fray.of(unit), target)
    if arm and target.side != unit.side and may_react(fray, unit, sort):
        _react(fray, unit, target, arm, sort, "counter" if sort == COUNTER else "opportunity")


def _react(fray: Fray, unit: Fighter, target: Fighter, arm: Arm, sort: str, how: str) -> None:
    fray.tally[unit.id][sort] += 1
    fray.log.new_line()
    Blow(fray, unit, target, arm, Manner(how=how)).strike()
    fray.log.new_line()
