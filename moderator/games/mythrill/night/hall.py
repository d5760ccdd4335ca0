"""Who is inside the Hall, and who hosts it."""

from collections import Counter

from moderator.games.mythrill.entries import Tenure
from moderator.games.mythrill.night.night import Night
from moderator.games.mythrill.state import Unit
from moderator.games.mythrill.world import World


def move(night: Night, unit: Unit, rule: str, *, inside: bool) -> None:
    unit.inside = inside
    night.log.step("enters" if inside else "leaves", rule, None, unit)
    night.refit(unit)


def admit_new_hosts(night: Night) -> None:
    state = night.state
    if state.arriving:
        state.arriving = False
        for unit in night.members(state.host):
            if not unit.inside:
                move(night, unit, "hall", inside=True)
            if night.public_team(unit) == state.host:
                unit.seen = "inside"


def may_host(world: World, team: str) -> bool:
    return not any(
        tenure.never or (tenure.needs and not _lives(world, tenure.needs))
        for tenure in world.book.parts(team, Tenure)
    )


def settle(night: Night) -> None:
    state, host = night.state, night.state.host
    claimants = _claimants(night, host) if host else []
    if claimants is None or state.sealed:
        return
    rivals = [u for u in claimants if u.alive and u.team != host and may_host(night, u.team)]
    heir = night.luck.one_of(rivals, "hall").team if rivals else _strongest_inside(night)
    if heir != host:
        state.host, state.captured_on, state.altar = heir, state.turn, False
        state.arriving = heir is not None
        night.log.step("hosts", "hall", None, team=heir, claimants=[u.seat for u in rivals])
        night.log.publish("host", team=heir, previous=host)


def _claimants(night: Night, host: str) -> list[Unit] | None:
    """Who may claim the Hall; None if its hosts have not lost it."""
    tenures = night.book.parts(host, Tenure)
    lost = night.deaths + [night.state.units[seat] for seat in night.state.departed]
    for tenure in tenures:
        if leaders := [unit for unit in lost if unit.role == tenure.falls_with]:
            night.log.step("hall_lost", tenure.key, None, team=host)
            return [killer for leader in leaders for killer in night.killers(leader)]
    for tenure in tenures:
        if tenure.falls_when_out and _routed(night, host, tenure):
            night.log.step("hall_lost", tenure.key, None, team=host)
            dead = [unit for unit in night.deaths if unit.team == host]
            kickers = [by for by, kicked, _ in night.kicks if by and kicked.team == host]
            return kickers + [killer for unit in dead for killer in night.killers(unit)]
        dealt = any(unit.role == tenure.needs for unit in night.state.units.values())
        if tenure.needs and dealt and not _lives(night, tenure.needs):
            night.log.step("hall_lost", tenure.key, None, team=host)
            return []
    return None


def _routed(night: Night, host: str, tenure: Tenure) -> bool:
    if tenure.unless_alive and _lives(night, tenure.unless_alive):
        return False
    return not any(unit.inside for unit in night.members(host))


def _lives(world: World, role: str) -> bool:
    return any(unit.role == role for unit in world.living())


def _strongest_inside(night: Night) -> str | None:
    inside = Counter(u.team for u in night.living() if u.inside and may_host(night, u.team))
    ranking = inside.most_common(2)
    tied = len(ranking) == 2 and ranking[0][1] == ranking[1][1]
    return ranking[0][0] if ranking and not tied else None
