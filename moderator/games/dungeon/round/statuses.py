"""Gaining, losing and outlasting statuses."""

from moderator.games.dungeon.creatures import Creature, Lasting
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import Source

STATUS = event("status", "status", "rounds", "power")
SECRET = event("secret_rounds", "status", "rounds")
STATUS_OVER = event("status_over", "status")
IMMUNE = event("immune", "status")

VULNERABLE, TOXIN = "vulnerable", "toxin"


def is_immune(play: Round, unit: Creature, key: str) -> bool:
    status, kind = play.book.statuses[key], play.book.monsters.get(unit.kind)
    if unit.champion and status.spares_champions and not (kind and key in kind.yields_to):
        return True
    return bool(play.stopped(unit, key) or (status.mood == "buff" and play.stopped(unit, "boons")))


def attach(play: Round, unit: Creature, lasting: Lasting) -> bool:
    """Gives whether it took. One that is had already is renewed, or else grows."""
    status = play.book.statuses[lasting.key]
    if not unit.alive or play.stopped(unit, "touch"):
        return False
    if is_immune(play, unit, status.key):
        play.log.tell(IMMUNE, unit, status=status.key)
        return False
    alike = (one for one in unit.statuses if (one.key, one.about) == (lasting.key, lasting.about))
    if earlier := next(alike, None):
        lasting.power += earlier.power if status.stacks else 0
        if lasting.numbers == earlier.numbers and _outlasts(earlier, lasting):
            lasting.rounds = earlier.rounds
        _remove(unit, earlier)
    unit.statuses.append(lasting)
    play.refresh(unit)
    if not status.quiet:
        rounds, power = None if status.secret else lasting.rounds, lasting.power
        variant = "power" if status.stacks else "rounds" if rounds else ""
        play.log.tell(STATUS, unit, status=status.key, rounds=rounds, power=power, variant=variant)
    if status.secret:
        play.log.trace(SECRET, unit, status=status.key, rounds=lasting.rounds)
    if not earlier:
        play.trigger("gaining", Source(status, lasting=lasting), unit)
    return True


def detach(play: Round, unit: Creature, lasting: Lasting) -> None:
    if not any(one is lasting for one in unit.statuses):
        return
    _remove(unit, lasting)
    play.refresh(unit)
    if status := play.book.statuses.get(lasting.key):
        if not status.quiet:
            play.log.tell(STATUS_OVER, unit, status=status.key)
        play.trigger("losing", Source(status, lasting=lasting), unit)


def cure(play: Round, unit: Creature, key: str) -> None:
    for lasting in [one for one in unit.statuses if one.key == key]:
        detach(play, unit, lasting)


def weaken(play: Round, unit: Creature, key: str, amount: int) -> int:
    """Lower a magnitude, which ends at 0. Gives by how much."""
    lasting = unit.status(key)
    if lasting is None or amount <= 0:
        return 0
    taken = min(amount, lasting.power)
    lasting.power -= taken
    if not lasting.power:
        detach(play, unit, lasting)
    play.refresh(unit)
    return taken


def expose(play: Round, unit: Creature) -> None:
    """Make it Vulnerable, until its next turn."""
    if not unit.has(VULNERABLE):
        attach(play, unit, Lasting(VULNERABLE))


def tick(play: Round, unit: Creature) -> None:
    for lasting in tuple(unit.statuses):
        if lasting.rounds is not None:
            lasting.rounds -= 1
            if lasting.rounds <= 0:
                detach(play, unit, lasting)


def _outlasts(one: Lasting, other: Lasting) -> bool:
    return one.rounds is None or (other.rounds is not None and one.rounds > other.rounds)


def _remove(unit: Creature, lasting: Lasting) -> None:
    unit.statuses = [one for one in unit.statuses if one is not lasting]
