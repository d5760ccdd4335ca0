"""The optional critical failures: doubles that miss their target number."""

from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.entries.rules import Fumble
from moderator.games.d100.percentile import Roll
from moderator.games.d100.state import Fighter
from moderator.games.d100.vocabulary import Cause

_MOST = 3  # of one fighter in a round, since a fumbled defence may invite another attack


def is_fumble(fray: Fray, roll: Roll) -> bool:
    return fray.book.settings.fumbles and roll.doubles and not roll.succeeds


def befall(fray: Fray, sort: str, unit: Fighter, other: Fighter, roll: Roll) -> Fumble | None:
    """Draw one for the roll, if it is a fumble, and apply its effects."""
    keys = [key for key, fumble in fray.book.fumbles.items() if fumble.of == sort]
    tally = fray.tally[unit.id]
    if not (keys and unit.conscious and is_fumble(fray, roll)) or tally["fumble"] >= _MOST:
        return None
    tally["fumble"] += 1
    fumble = fray.book.fumbles[fray.dice.pick(keys, "fumble", unit.id)]
    fray.log.tell("fumble", unit, what=fumble.key)
    fray.apply(fumble.effects, Cause(fumble.key, unit, (other,), {"degree": max(1, -roll.degree)}))
    return fumble
