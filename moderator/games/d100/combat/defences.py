"""Which defence a standing order makes of an attack, and what it costs."""

from dataclasses import dataclass

from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.profile import Profile
from moderator.games.d100.state import Fighter
from moderator.games.d100.sums import Sum
from moderator.games.d100.vocabulary import Subject
from moderator.grid.board import Square
from moderator.grid.geometry import COMPASS

_HEADINGS = {step: heading for heading, step in COMPASS.items()}


@dataclass(frozen=True)
class Guard:
    kind: str  # "dodge", "block" or "parry"
    chance: Sum
    halves: bool = False  # it lets half of the damage through even if it wins
    steps: int = 0  # that it costs of the next move


def heading(origin: Square, target: Square) -> str:
    """The nearest of the eight."""
    east, south = target.column - origin.column, target.row - origin.row
    longest = max(abs(east), abs(south), 1)
    return _HEADINGS.get((round(east / longest), round(south / longest)), "")


def toward(unit: Fighter, other: Fighter) -> str:
    """Between their nearest squares."""
    pairs = ((here, there) for here in unit.squares for there in other.squares)
    return heading(*min(pairs, key=lambda p: abs(p[0][0] - p[1][0]) + abs(p[0][1] - p[1][1])))


def is_behind(attacker: Fighter, unit: Fighter) -> bool:
    return bool(unit.facing) and toward(attacker, unit) == unit.facing


def guard(fray: Fray, subject: Subject) -> Guard | None:
    """The defence that is ordered, or else the best that costs nothing. It is paid for at once."""
    profile, unit = subject.profile, subject.profile.unit
    wish = unit.stance.defence
    if profile.defenceless or wish == "none":
        return None
    dodge, block = _dodge(fray, subject, _dodges_by_agility(profile)), _block(fray, subject)
    ordered = {"dodge": dodge, "agility": dodge, "block": block}.get(wish)
    ordered = _parry(fray, subject) if wish == "parry" else ordered
    others = filter(None, (dodge, block))
    chosen = ordered or max(others, key=lambda one: one.chance.total, default=None)
    if chosen:
        fray.tally[unit.id][chosen.kind] += 1
        unit.owed_steps += chosen.steps
        unit.owed_attacks += chosen.kind == "parry"
    return chosen


def _chance(fray: Fray, subject: Subject, kind: str, score: str) -> Sum:
    profile = subject.profile
    repeats = fray.tally[profile.unit.id][kind]
    chance = profile.chance(score, "defence", kind, subject=subject)
    return chance.plus("repeated", -fray.book.figures.repeat * repeats)


def _dodges_by_agility(profile: Profile) -> bool:
    wish, diamonds = profile.unit.stance.defence, profile.score("diamonds")
    if wish in ("dodge", "agility"):
        return wish == "agility" or not diamonds
    # Agility spares only half as much, so it is worth using when it is twice as likely to.
    return profile.score("agi") > 2 * diamonds


def _dodge(fray: Fray, subject: Subject, by_agility: bool) -> Guard | None:
    profile, unit, figures = subject.profile, subject.profile.unit, fray.book.figures
    made = fray.tally[unit.id]["dodge"]
    steps = figures.dodge_steps if made else 0
    if profile.stopped("dodge", subject) or made >= min(unit.stance.dodges, figures.most_dodges):
        return None
    if steps and unit.owed_steps + steps > profile.move:
        return None
    chance = _chance(fray, subject, "dodge", "agi" if by_agility else "diamonds")
    return Guard("dodge", chance, by_agility, steps)


def _block(fray: Fray, subject: Subject) -> Guard | None:
    profile = subject.profile
    if "behind" in subject.circumstances or profile.stopped("block", subject):
        return None
    if not profile.score("hearts"):
        return None
    return Guard("block", _chance(fray, subject, "block", "hearts"), halves=True)


def _parry(fray: Fray, subject: Subject) -> Guard | None:
    profile = subject.profile
    if profile.stopped("parry", subject) or not _can_parry(profile):
        return None
    if max(profile.unit.owed_attacks, fray.tally[profile.unit.id]["parry"]) >= profile.attacks:
        return None
    return Guard("parry", _chance(fray, subject, "parry", "spades"))


def _can_parry(profile: Profile) -> bool:
    armed = any(arm.weapon.parries and arm.weapon.reach for arm in profile.arms)
    return armed and profile.score("spades") > 0
