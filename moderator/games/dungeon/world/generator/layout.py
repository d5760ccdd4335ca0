"""Which rooms there are, and how they join. The order of keys and locks is settled here."""

from dataclasses import dataclass
from itertools import cycle, pairwise

from moderator.games.dungeon.world.blueprint import KEYS
from moderator.games.dungeon.world.generator.draft import Barrier, Box, Draft, Passage, Room
from moderator.games.dungeon.world.generator.recipe import Recipe

_PLOT_WIDTH, _PLOT_HEIGHT = 9.7, 8.9  # on average, with the walls
_DOUBLED = 14  # per cent of plots, which make one great room with the next
_WINDING = 60  # per cent of passages, which carry on from the newest room and do not branch
_SECRET_LOOPS = 30  # per cent
_VAULT_BARRIERS: tuple[Barrier, ...] = ("secret", "rubble", "lock")

_Plots = dict[tuple[int, int], Box]


@dataclass(frozen=True)
class Layout:
    rooms: list[Room]
    passages: list[Passage]
    start: Room
    goal: Room


def lay_out(draft: Draft, recipe: Recipe) -> Layout:
    plots = _plots(draft)
    owners, start, goal = _rooms(draft, plots)
    rooms = list(dict.fromkeys(owners.values()))
    _choose_caves(draft, rooms, recipe.caves)
    start.cave, goal.grand = False, recipe.champion
    possible = [
        Passage(owners[x, y], owners[beside], (plots[x, y], plots[beside]))
        for x, y in plots
        for beside in ((x + 1, y), (x, y + 1))
        if beside in plots and owners[beside] is not owners[x, y]
    ]
    entrances = _tree(draft, possible, start, goal)
    _lock(draft, entrances, start, goal, recipe.locks)
    _shut_vaults(draft, entrances, goal, recipe.vaults)
    passages = list(entrances.values())
    for one in draft.shuffled(possible):
        if _may_loop(one, passages, goal) and draft.chance(recipe.loops):
            one.barrier = "secret" if draft.chance(_SECRET_LOOPS) else None
            passages.append(one)
    return Layout([start, *entrances], passages, start, goal)


def _plots(draft: Draft) -> _Plots:
    columns = _cuts(draft, draft.whole.right, _PLOT_WIDTH)
    rows = _cuts(draft, draft.whole.bottom, _PLOT_HEIGHT)
    return {
        (x, y): Box(left, top, right, bottom)
        for y, (top, bottom) in enumerate(pairwise(rows))
        for x, (left, right) in enumerate(pairwise(columns))
    }


def _cuts(draft: Draft, last: int, usual: float) -> list[int]:
    parts = max(2, int(last / usual))
    cuts = [last * part // parts for part in range(parts + 1)]
    for part in range(1, parts):
        moved = cuts[part] + draft.between(-1, 1)
        if min(moved - cuts[part - 1], cuts[part + 1] - moved) >= 8:
            cuts[part] = moved
    return cuts


def _rooms(draft: Draft, plots: _Plots) -> tuple[dict[tuple[int, int], Room], Room, Room]:
    """The portal is at one end, for the Sea to come from the other, and the goal in a corner.

    The goal takes two plots, so that a champion has room, and being in a corner it cuts no other
    room off.
    """
    across, down = max(plots)
    near, far = draft.shuffled([0, across])
    corner = draft.pick([0, down - 1])
    start = Room([plots[near, (row := draft.between(0, down))]])
    goal = Room([plots[far, corner], plots[far, corner + 1]])
    owners = {(near, row): start, (far, corner): goal, (far, corner + 1): goal}
    for x, y in plots:
        if (x, y) not in owners:
            owners[x, y] = room = Room([plots[x, y]])
            second = draft.pick([(x + 1, y), (x, y + 1)])
            if second in plots and second not in owners and draft.chance(_DOUBLED):
                room.plots.append(plots[second])
                owners[second] = room
    return owners, start, goal


def _choose_caves(draft: Draft, rooms: list[Room], percent: int) -> None:
    """They lie together, as where builders have broken into a cavern."""
    heart = draft.pick(rooms).plot.middle

    def remoteness(room: Room) -> int:
        column, row = room.plot.middle
        return abs(column - heart.column) + abs(row - heart.row) + draft.between(0, 10)

    for room in sorted(rooms, key=remoteness)[: round(len(rooms) * percent / 100)]:
        room.cave = True


def _tree(draft: Draft, possible: list[Passage], start: Room, goal: Room) -> dict[Room, Passage]:
    """The one way into each room, a parent always before its children. The goal comes last."""
    entrances: dict[Room, Passage] = {}
    reached = [start]
    while ways := [one for one in possible if (one.near in reached) != (one.far in reached)]:
        for one in ways:
            if one.far in reached:
                one.near, one.far = one.far, one.near
        if ordinary := [one for one in ways if one.far is not goal]:
            onward = [one for one in ordinary if one.near is reached[-1]]
            way = draft.pick(onward if onward and draft.chance(_WINDING) else ordinary)
        else:
            way = max(ways, key=lambda one: one.near.depth)
        way.far.depth = way.near.depth + 1
        entrances[way.far] = way
        reached.append(way.far)
    return entrances


def _lock(draft: Draft, entrances: dict[Room, Passage], start: Room, goal: Room, most: int) -> None:
    """Locks stand along the way to the goal, and each key in the ward before its lock."""
    way = [entrances[goal]]
    while way[0].near is not start:
        way.insert(0, entrances[way[0].near])
    count = min(most, len(way) - 1)
    locked = [way[(len(way) - 1) * number // count] for number in range(1, count + 1)]
    for passage, key in zip(locked, draft.shuffled(KEYS), strict=False):
        passage.barrier, passage.key = "key", key
    for room, entrance in entrances.items():
        room.ward = entrance.near.ward + (entrance in locked)
    on_the_way = {passage.far for passage in way}
    for ward, passage in enumerate(locked):
        rooms = [room for room in entrances if room.ward == ward]
        max(rooms, key=lambda room: (room not in on_the_way, room.depth)).key = passage.key


def _shut_vaults(draft: Draft, entrances: dict[Room, Passage], goal: Room, most: int) -> None:
    """Only dead ends that nobody needs to enter."""
    parents = {entrance.near for entrance in entrances.values()}
    ends = [room for room in entrances if room not in parents and room is not goal and not room.key]
    barriers = cycle(draft.shuffled(_VAULT_BARRIERS))
    for room, barrier in zip(draft.shuffled(ends)[:most], barriers, strict=False):
        room.vault, entrances[room].barrier = True, barrier


def _may_loop(new: Passage, passages: list[Passage], goal: Room) -> bool:
    """A loop must not lead round a lock, or into a vault."""
    ends = {new.near, new.far}
    if any(room.vault for room in ends) or new.near.ward != new.far.ward or goal in ends:
        return False
    return all(ends != {old.near, old.far} for old in passages)
