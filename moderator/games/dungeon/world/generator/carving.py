"""Cuts the rooms and the passages out of the rock."""

from math import atan2, cos, hypot

from moderator.games.dungeon.world.generator.draft import Box, Draft, Passage, Room, joined
from moderator.grid.board import Square, reading_order
from moderator.grid.geometry import Metric

_DOORS = 45  # per cent of built rooms' entrances; each costs someone an action
_BENDS = 55  # per cent of the passages between built rooms


def carve_room(draft: Draft, room: Room) -> None:
    """Whatever its shape, it has the middle of each of its plots, where passages can meet it."""
    squares = _cavern(draft, room) if room.cave else _hall(draft, room)
    room.squares = sorted(squares, key=reading_order)
    draft.lay(room.squares, "cave" if room.cave else "floor")


def blob(draft: Draft, box: Box, roughness: float) -> set[Square]:
    """An oval whose edge wanders in and out."""
    waves = [(lobes, draft.between(0, 628) / 100) for lobes in (2, 3, 5)]
    across, down = (box.left + box.right) / 2, (box.top + box.bottom) / 2

    def inside(square: Square) -> bool:
        x, y = (square.column - across) / box.width * 2, (square.row - down) / box.height * 2
        swell = sum(cos(lobes * atan2(y, x) + turn) for lobes, turn in waves) / len(waves)
        return hypot(x, y) <= 0.97 + roughness * swell

    return set(filter(inside, box.squares))


def _cavern(draft: Draft, room: Room) -> set[Square]:
    squares = blob(draft, room.plot.inset(1), 0.42) | set(_heart(room).squares)
    return joined(squares, room.plot.middle)


def _heart(room: Room) -> Box:
    return Box(*room.plots[0].middle, *room.plots[-1].middle).inset(-1)


def _hall(draft: Draft, room: Room) -> set[Square]:
    box, heart = room.plot.inset(1 if room.grand else 2), _heart(room)
    if room.depth and not room.grand:
        box = Box(
            min(heart.left, box.left + draft.pick([0, 0, 1])),
            min(heart.top, box.top + draft.pick([0, 0, 0, 1])),
            max(heart.right, box.right - draft.pick([0, 0, 1])),
            max(heart.bottom, box.bottom - draft.pick([0, 0, 0, 1])),
        )
    narrowest = min(box.width, box.height)
    bevel = draft.pick([0, 0, 1, 2 if narrowest >= 7 else 0]) if narrowest >= 5 else 0

    def from_a_corner(at: Square) -> int:
        across = min(at.column - box.left, box.right - at.column)
        return across + min(at.row - box.top, box.bottom - at.row)

    return {at for at in box.squares if from_a_corner(at) >= bevel}


def carve_passage(draft: Draft, passage: Passage) -> None:
    first, second = passage.near, passage.far
    backwards = passage.plots[0] not in first.plots
    if backwards:
        first, second = second, first
    start, *way, end = _course(draft, passage, first, second)
    first.mouths.append(start)
    second.mouths.append(end)
    draft.kept.update([start, end])
    for number, square in enumerate(way):
        nearer = first if number < len(way) / 2 else second
        draft.lay([square], "cave" if nearer.cave else "floor")
    passage.squares = way[::-1] if backwards else way
    if first.cave and second.cave and not passage.barrier:
        _widen(draft, passage)


def _course(draft: Draft, passage: Passage, first: Room, second: Room) -> list[Square]:
    """From a square of the western or northern room to one of the other."""
    one, other = passage.plots
    southward = one.left == other.left

    def turned(square: Square) -> Square:
        """Every passage is worked out as if it ran east."""
        return Square(square.row, square.column) if southward else square

    border, low, high = (one.bottom, one.left, one.right) if southward else (one.right, *one[1::2])
    lines = range(low + 3, high - 2)  # clear of the corners, and so of the other passages
    exits = {y: x for x, y in sorted(map(turned, first.squares)) if y in lines}
    entries = {y: x for x, y in sorted(map(turned, second.squares), reverse=True) if y in lines}
    shared = [line for line in exits if line in entries]
    shortest = min(entries[line] - exits[line] for line in shared)
    out = back = draft.pick([y for y in shared if entries[y] - exits[y] <= shortest + 1])
    if not any(room.cave or room.grand for room in (first, second)) and draft.chance(_BENDS):
        back = draft.pick([y for y in entries if entries[y] == min(entries.values())])
    step = 1 if back >= out else -1
    course = [
        *(Square(x, out) for x in range(exits[out], border)),
        *(Square(border, y) for y in range(out, back + step, step)),
        *(Square(x, back) for x in range(border + 1, entries[back] + 1)),
    ]
    return list(map(turned, course))


def _widen(draft: Draft, passage: Passage) -> None:
    """Caves run into one another."""
    one, other = passage.plots
    side = draft.pick([-1, 1])
    aside = (side, 0) if one.left == other.left else (0, side)
    draft.lay([square.offset(*aside) for square in passage.squares], "cave")


def bar_passage(draft: Draft, passage: Passage) -> None:
    """Hang its doors, or block it."""
    narrows = [at for at in passage.squares if _is_narrow(draft, at)]
    if passage.barrier:
        # At the near end, or a secret would be given away by the stump that leads to it.
        square = _past_the_last_bay(passage, narrows)
        cracked = "rubble" if passage.near.cave else "cracked_wall"
        terrain = {"secret": "wall", "rubble": cracked}.get(passage.barrier, "locked_door")
        draft.lay([square], terrain)
        draft.kept.add(square)
        if passage.barrier == "secret":
            draft.mark("secret", square)
        elif passage.key:
            draft.mark(f"lock {passage.key}", square)
        return
    for room, square in ((passage.far, passage.squares[-1]), (passage.near, passage.squares[0])):
        if not room.cave and square in narrows and draft.chance(_DOORS):
            draft.lay([square], "door")
            return


def _past_the_last_bay(passage: Passage, narrows: list[Square]) -> Square:
    """A cave may touch a passage again further along, and so lead round what bars it."""
    touching = [
        number
        for number, square in enumerate(passage.squares)
        if Metric.MANHATTAN.gap([square], passage.near.squares) == 1
    ]
    return next(at for at in passage.squares[touching[-1] :] if at in narrows)


def _is_narrow(draft: Draft, square: Square) -> bool:
    return any(
        draft.terrain[square.offset(x, y)] == draft.terrain[square.offset(-x, -y)] == "wall"
        for x, y in ((1, 0), (0, 1))
    )
