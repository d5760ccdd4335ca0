"""Who has won."""

from collections import Counter

from moderator.engine.ruleset import Victory
from moderator.games.mafia.state import Unit
from moderator.games.mafia.world import TURNS_A_DAY, World


def victory(world: World) -> Victory | None:
    units, living = world.state.units.values(), world.living()
    if world.settings.jester_ends_game and (won := [unit for unit in units if unit.won]):
        return _shared(world, won[0].side, won)
    if leader := _leader(world, living):
        team = world.team(leader)
        return _shared(world, leader.side, [unit for unit in units if world.team(unit) == team])
    sides = world.book.sides
    if quiet_turns_left(world) and any(sides[unit.side].hostile for unit in living):
        return None
    contenders = any(sides[unit.side].wins not in ("survival", "never") for unit in living)
    survivors = [unit.side for unit in living if sides[unit.side].wins == "survival"]
    if contenders and quiet_turns_left(world):
        return None
    return _shared(world, min(survivors) if survivors and not contenders else None, [])


def quiet_turns_left(world: World) -> int:
    """Only the host can bring anyone back to life, so this count makes every game end."""
    quiet = world.state.turn - 1 - world.state.last_death
    return max(world.settings.stalemate_days * TURNS_A_DAY - quiet, 0)


def _leader(world: World, living: list[Unit]) -> Unit | None:
    """A player of the team that has met its condition. The hostile are asked first."""
    sides = world.book.sides
    heads = Counter(map(world.team, living))
    hostile = {team for team in heads if sides[team[0]].hostile}
    players = {world.team(unit): unit for unit in living}
    winners = []
    for team, unit in players.items():
        unopposed = hostile <= {team}
        met = {
            "peace": not hostile,
            "parity": unopposed and 2 * heads[team] >= len(living),
            "alone": len(heads) == 1
            or all(other == team or sides[other[0]].wins == "survival" for other in heads),
        }
        if met.get(sides[unit.side].wins):
            winners.append(unit)
    order = list(sides)
    return min(
        winners, key=lambda u: (not sides[u.side].hostile, order.index(u.side)), default=None
    )


def _shared(world: World, side: str | None, winners: list[Unit]) -> Victory:
    sides, won = world.book.sides, {unit for unit in winners if not unit.removed}
    return Victory(
        side,
        tuple(
            seat
            for seat, unit in world.state.units.items()
            if unit in won or unit.won or (unit.alive and sides[unit.side].wins == "survival")
        ),
    )
