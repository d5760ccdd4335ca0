"""What gives each room its character: pillars, pools, pits and clutter."""

from collections.abc import Callable

from moderator.games.dungeon.world.generator.carving import blob
from moderator.games.dungeon.world.generator.draft import Box, Draft, Room, joined
from moderator.grid.board import Square


def furnish(draft: Draft, room: Room, wet: bool) -> None:
    styles: list[Callable[[Draft, Room], None]]
    if room.grand:
        styles = [_arena]
    elif room.cave:
        styles = [_lake] if wet else [_stalagmites, _stalagmites, _sinkholes, _chasm]
    else:
        styles = [_basin, _canal] if wet else [_colonnade, _colonnade, _stores, _tombs, _chasm]
    draft.pick(styles)(draft, room)


def _arena(draft: Draft, room: Room) -> None:
    """Cover for the party, at the ends, where it does not hem a champion in."""
    box = room.bounds
    for column in (box.left + 1, box.right - 1):
        for row in (box.top + 2, box.bottom - 2):
            draft.put(room, [Square(column, row)], "tall_obstacle")


def _colonnade(draft: Draft, room: Room) -> None:
    box = room.bounds.inset(1)
    if min(box.width, box.height) < 3:
        _stores(draft, room)
        return
    for column in _spaced(box.left, box.right):
        for row in _spaced(box.top, box.bottom):
            if column in (box.left, box.right) or row in (box.top, box.bottom):
                draft.put(room, [Square(column, row)], "tall_obstacle")


def _spaced(first: int, last: int) -> list[int]:
    """The same from either end, and with room for a large monster between."""
    steps = [step for step in range(0, last - first, 3) if last - first - 2 * step >= 3]
    return sorted({end for step in steps or [0] for end in (first + step, last - step)})


def _stores(draft: Draft, room: Room) -> None:
    by_walls = draft.shuffled(at for at in draft.free(room) if draft.walls_beside(at))
    by_walls.sort(key=lambda at: -draft.walls_beside(at))
    for square in by_walls[: draft.between(2, 5)]:
        draft.put(room, [square], "low_obstacle")


def _tombs(draft: Draft, room: Room) -> None:
    box = room.bounds.inset(1)
    for column in range(box.left, box.right + 1, 2 if box.width < 8 else 3):
        for row in range(box.top, box.bottom + 1, 2 if box.height < 8 else 3):
            draft.put(room, [Square(column, row)], "low_obstacle")


def _stalagmites(draft: Draft, room: Room) -> None:
    for _ in range(len(room.squares) // 12):
        terrain = draft.pick(["tall_obstacle", "low_obstacle"])
        draft.put(room, [draft.pick(room.squares)], terrain)


def _sinkholes(draft: Draft, room: Room) -> None:
    for _ in range(len(room.squares) // 12):
        draft.put(room, [draft.pick(room.squares)], "pit")


def _flood(draft: Draft, room: Room, squares: set[Square]) -> None:
    draft.put(room, squares.intersection(draft.free(room)), "water")


def _lake(draft: Draft, room: Room) -> None:
    left, top, right, bottom = room.bounds.inset(1)
    east, south = draft.between(-1, 1), draft.between(-1, 1)
    shore = Box(left + east, top + south, right + east, bottom + south)
    _flood(draft, room, blob(draft, shore, 0.35))


def _basin(draft: Draft, room: Room) -> None:
    box = room.bounds
    _flood(draft, room, set(box.inset(2 if min(box.width, box.height) > 6 else 1).squares))


def _canal(draft: Draft, room: Room) -> None:
    _divide(draft, room, "water", 2)


def _chasm(draft: Draft, room: Room) -> None:
    _divide(draft, room, "pit", 1)


def _divide(draft: Draft, room: Room, terrain: str, breadth: int) -> None:
    """Across the room's waist, with a bridge."""
    box = room.bounds
    along = int(box.height > box.width)
    lines = range(box.middle[along], box.middle[along] + breadth)
    waist = {at for at in draft.free(room) if at[along] in lines}
    for crossing in draft.shuffled(sorted({at[1 - along] for at in waist})):
        bridge = {at for at in waist if at[1 - along] == crossing}
        dry = set(room.squares) - waist | bridge
        if joined(dry, min(dry)) == dry and draft.put(room, waist - bridge, terrain):
            draft.lay(bridge, "bridge")
            draft.kept.update(bridge)
            return
