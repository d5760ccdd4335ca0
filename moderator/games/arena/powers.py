"""A power from its use to its end: at once, falling later, or lasting as a zone."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from moderator.games.arena.bout import Bout, Use
from moderator.games.arena.entries import HIGHEST
from moderator.games.arena.ground import BARE, GEOMETRY
from moderator.games.arena.state import Fighter
from moderator.grid import areas
from moderator.grid.areas import Cover, Shape, Type
from moderator.grid.board import Square, reading_order
from moderator.grid.regions import spell_region
from moderator.grid.zones import Zone
from moderator.tactics.field import Field, Strike


def covered(
    field: Field[Fighter], use: Use, origin: Square, aim: Sequence[Square], cycles: int = 0
) -> Cover:
    if use.power.area is None:
        return Cover({aim[0]: 0})
    # Only the first impact of a harmful Blast can break anything.
    potency = 0 if use.power.helpful or cycles else use.potency
    return areas.cover(
        use.power.area, field.ground, origin, aim, wear=field.wear, potency=potency, cycles=cycles
    )


def release(bout: Bout, use: Use, aim: Sequence[Square]) -> None:
    origin, area = use.actor.square, use.power.area
    if use.power.cooldown:
        use.actor.ready[use.key] = bout.field.round + 1 + use.power.cooldown
    if area and area.timer:
        squares = covered(bout.field, use, origin, aim).squares
        bout.field.zones.append(
            replace(
                _zone(bout, use, origin, aim, squares), rounds=area.timer, damage=0, pending=True
            )
        )
        bout.log("looms", power=use.key, round=bout.field.round + area.timer - 1)
    else:
        _impact(bout, use, origin, aim)


def land(bout: Bout, zone: Zone) -> None:
    if use := use_of(bout, zone):
        origin, aim = course(zone)
        bout.log("landed", seat=use.actor.id, power=use.key, square=str(aim[-1]))
        _impact(bout, use, origin, aim)


def grown(bout: Bout, zone: Zone) -> Zone:
    """A lasting area, one re:Cycle older."""
    use = use_of(bout, zone)
    if not (use and use.power.area and use.power.area.growth):
        return zone
    cycles = zone.data.get("cycles", 0) + 1
    squares = covered(bout.field, use, *course(zone), cycles).squares
    bout.log("grew", seat=use.actor.id, power=use.key, squares=len(squares))
    return replace(zone, squares=_open(bout, squares), data=zone.data | {"cycles": cycles})


def linger(bout: Bout, zone: Zone, fighters: Iterable[Fighter]) -> None:
    """A lasting area has each fighter at most once a round, and so have all Floors of one name."""
    use = use_of(bout, zone)
    if use is None or use.power.area is None or zone.pending:
        return
    for fighter in fighters:
        inside = not zone.squares.isdisjoint(fighter.squares) and not use.spares(fighter)
        idle = not fighter.alive or (use.power.helpful and fighter.hp == fighter.max_hp)
        mark = _identity(use, zone), fighter.id
        if inside and use.power.area.touches(fighter.height) and not idle and mark not in bout.felt:
            bout.felt.add(mark)
            bout.log("caught", power=use.key, target=fighter.id, square=str(fighter.square))
            bout.affect(use, fighter)


def travel(bout: Bout, fighter: Fighter, squares: Sequence[Square], kind: str, **told: Any) -> None:
    """Walk or be pushed, meeting what lies on the way. `kind` and `told` make its event."""
    passed, place = [fighter.square], len(bout.events)
    for square in squares:
        bout.field.move(fighter, [square])
        passed.append(square)
        bout.scorch(fighter)
        for zone in bout.field.zones:
            linger(bout, zone, [fighter])
        if not fighter.alive:
            break
    bout.field.move(fighter, passed)
    bout.log(kind, **told, start=str(passed[0]), to=str(passed[-1]))
    bout.events.insert(place, bout.events.pop())  # ahead of what happened on the way


def use_of(bout: Bout, zone: Zone) -> Use | None:
    """None if the host has since left the power out."""
    actor = bout.field.units[zone.owner or ""]
    power = bout.book.power(actor, zone.name)
    return Use(actor, zone.name, power) if power else None


def course(zone: Zone) -> tuple[Square, list[Square]]:
    """Where it was used from, and where it was aimed."""
    return Square.parse(zone.data["from"]), [Square.parse(at) for at in zone.data["to"].split()]


def _impact(bout: Bout, use: Use, origin: Square, aim: Sequence[Square]) -> None:
    field, power, before = bout.field, use.power, len(bout.events)
    cover = covered(field, use, origin, aim)
    centre = aim[0] if power.area and power.area.shape is Shape.SPHERE else origin
    squares = sorted(
        cover.absorbed, key=lambda at: (GEOMETRY.area.distance(centre, at), reading_order(at))
    )
    field.strikes.append(Strike(use.key, frozenset(squares), use.actor.side, origin, power.helpful))
    victims = [one for one in field.units_in(squares) if not use.spares(one)]
    for square in squares if not power.helpful else ():
        _batter(bout, square, use.potency - cover.absorbed[square])
    zone = _zone(bout, use, origin, aim, _open(bout, squares)) if power.duration else None
    if zone:
        victims = [one for one in victims if (_identity(use, zone), one.id) not in bout.felt]
        bout.felt |= {(_identity(use, zone), one.id) for one in victims}
    hit = [one for one in victims if bout.affect(use, one, _absorbed(cover, one))]
    for fighter in reversed(hit if power.push else ()):
        _push(bout, fighter, centre, power.push)
    if power.builds:
        _build(bout, squares, power.builds)
    if zone:
        field.zones.append(zone)
        bout.log("lasts", power=use.key, round=field.round + power.duration - 1)
    if len(bout.events) == before:
        bout.log("wasted", power=use.key)
    bout.log("covered", "host", power=use.key, squares=spell_region(squares))


def _absorbed(cover: Cover, fighter: Fighter) -> int:
    return min(cover.absorbed[at] for at in fighter.squares if at in cover.absorbed)


def _batter(bout: Bout, square: Square, potency: int) -> None:
    terrain = bout.field.ground[square].name
    if damage := bout.field.batter(square, potency):
        left = bout.field.durability(square)
        bout.log("battered", square=str(square), terrain=terrain, damage=damage, left=left)


def _build(bout: Bout, squares: Sequence[Square], terrain: str) -> None:
    field = bout.field
    bare = [at for at in squares if field.ground[at].name in BARE and not field.unit_at(at)]
    for square in bare:
        field.change(square, terrain)
    if bare:
        bout.log("built", squares=list(map(str, bare)), terrain=terrain)


def _push(bout: Bout, fighter: Fighter, centre: Square, distance: int) -> None:
    """Along the nearest of the eight directions, until anything or anybody is in the way."""
    east, south = fighter.square.column - centre.column, fighter.square.row - centre.row
    longer = max(abs(east), abs(south))
    if not (longer and fighter.alive):
        return
    east, south = round(east / longer), round(south / longer)
    walker = bout.field.walker(fighter)
    walker = replace(walker, enemies={*walker.enemies, *walker.allies})
    ahead = [fighter.square.offset(east * n, south * n) for n in range(1, distance + 1)]
    if way := walker.follow(fighter.square, ahead).squares[1:]:
        travel(bout, fighter, way, "pushed", target=fighter.id)


def _zone(
    bout: Bout, use: Use, origin: Square, aim: Sequence[Square], squares: Iterable[Square]
) -> Zone:
    ceiling = use.power.area.ceiling if use.power.area else None
    return Zone(
        use.key,
        frozenset(squares),
        rounds=use.power.duration,
        damage=0 if use.power.helpful else use.potency,
        ceiling=HIGHEST if ceiling is None else ceiling,
        owner=use.actor.id,
        side=use.actor.side,
        data={"from": str(origin), "to": " ".join(map(str, aim)), "round": bout.field.round},
    )


def _open(bout: Bout, squares: Iterable[Square]) -> frozenset[Square]:
    return frozenset(square for square in squares if not bout.field.durability(square))


def _identity(use: Use, zone: Zone) -> Hashable:
    return (
        zone.name if use.power.is_(Type.FLOOR) else (zone.owner, zone.data.get("round"), zone.name)
    )
