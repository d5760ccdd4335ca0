"""Villagers keep still until a monster comes close, and then run."""

from moderator.games.siege.battle import Battle
from moderator.games.siege.state import DEFENDERS, HORDE, Fighter
from moderator.grid.board import Square, reading_order
from moderator.tactics.field import Field


def flee(battle: Battle) -> None:
    book, field = battle.book, battle.field
    for unit in field.living(DEFENDERS):
        kind = book.villagers.get(unit.kind)
        if not (kind and kind.flees and unit.acts) or book.veto(unit, "acting"):
            continue
        if not _monsters_seen(field, unit, book.figures.alarm):
            continue
        points = book.move(unit)
        threats = _monsters_seen(field, unit, book.figures.alarm + 2 * points)
        walker = field.walker(unit)
        reach = walker.reach(unit.square, points)
        for square in sorted(reach, key=lambda at: _danger(field, at, threats, reach[at])):
            route = walker.route(unit.square, [square])
            if route and route.cost <= points and not route.damage:
                break
        if route and len(route.squares) > 1:
            field.move(unit, route.squares)
            battle.arrive(unit, "flee", 0, halt=None, halt_at=None)


def _monsters_seen(field: Field[Fighter], unit: Fighter, distance: int) -> list[Fighter]:
    near = field.units_in(field.geometry.range.within(unit.square, distance))
    return [other for other in near if other.side == HORDE and field.has_line(unit, other)]


def _danger(
    field: Field[Fighter], square: Square, threats: list[Fighter], cost: int
) -> tuple[int, int, tuple[int, int]]:
    nearest = min(field.distance(monster, square) for monster in threats)
    return -nearest, cost, reading_order(square)
