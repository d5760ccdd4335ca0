"""What a party comes for, and what it must beware of."""

from collections.abc import Sequence
from itertools import cycle
from math import ceil

from moderator.games.dungeon.world.blueprint import CHAMPION_SIZE
from moderator.games.dungeon.world.generator.draft import DRY, Draft, Room
from moderator.games.dungeon.world.generator.layout import Layout
from moderator.games.dungeon.world.generator.recipe import Recipe
from moderator.grid.board import Square
from moderator.grid.geometry import Metric
from moderator.grid.lines import clear

_LOCKED_CHESTS = 25  # per cent of those that hold no key
_GUARDS = 2  # the most that share a champion's hall
_OPAQUE = {"wall", "door", "locked_door", "cracked_wall", "tall_obstacle"}


class Stocking:
    def __init__(self, draft: Draft, layout: Layout, recipe: Recipe) -> None:
        self._draft, self._layout, self._recipe = draft, layout, recipe
        self._ordinary = [room for room in layout.rooms if room not in (layout.start, layout.goal)]
        self._portal = layout.start.bounds.middle.block(2)
        self._traps = 0

    def essentials(self) -> None:
        """Before the furniture, which must then make way for them."""
        draft, goal = self._draft, self._layout.goal
        draft.lay(self._portal, "portal")
        if self._recipe.champion:
            throne = goal.plot.middle.offset(-1, -1)
            draft.mark("champion", throne)
            draft.kept.update(throne.block(CHAMPION_SIZE))
        if hoard := self._chest(goal, "chest"):
            draft.mark("loot hoard", hoard)
            if not self._recipe.champion:
                draft.mark("goal", hoard)
        for room in self._ordinary:
            if room.key and (chest := self._chest(room, "chest")):
                draft.mark(f"key {room.key}", chest)
        self._runes()

    def treasures(self, deities: Sequence[str]) -> None:
        draft = self._draft
        for room in self._ordinary:
            if room.vault:
                if chest := self._chest(room, "chest"):
                    draft.mark("loot hoard", chest)
            elif not room.key and draft.chance(self._recipe.chests):
                self._chest(room, "locked_chest" if draft.chance(_LOCKED_CHESTS) else "chest")
        shrines = draft.shuffled(self._ordinary)[: self._recipe.altars]
        for room, deity in zip(shrines, cycle(draft.shuffled(deities) or [""])):
            if altar := draft.set_out(room, self._by_nearness(room, room.bounds.middle), "altar"):
                draft.mark(f"altar {deity}".strip(), altar)

    def traps(self) -> None:
        """Never on the first steps from the portal."""
        draft = self._draft
        for passage in self._layout.passages:
            plates = [at for at in passage.squares if draft.terrain[at] in DRY]
            if passage.near.depth and passage.far.depth and plates:
                self._perhaps_trap(draft.pick(plates))
        for room in self._layout.rooms:
            for square in room.squares:
                if draft.terrain[square] in ("chest", "locked_chest"):
                    self._perhaps_trap(square)

    def lairs(self) -> None:
        """More of them further in, and none in sight of the portal."""
        draft, rooms = self._draft, [*self._ordinary, self._layout.goal]
        lots = [room for room in rooms for _ in range(len(room.plots) * (3 + min(room.depth, 5)))]
        spots = {room: self._hidden_spots(room) for room in rooms}
        usual = self._recipe.monsters / 100
        places = {room: _GUARDS if room.grand else ceil(usual) + len(room.plots) for room in rooms}
        for _ in range(int(len(rooms) * usual)):
            if lots := [room for room in lots if spots[room] and places[room]]:
                free = spots[room := draft.pick(lots)]
                draft.mark("monster", free.pop(draft.between(0, len(free) - 1)))
                places[room] -= 1

    def _hidden_spots(self, room: Room) -> list[Square]:
        terrain = self._draft.terrain
        spots = [*self._draft.free(room), *(at for at in room.squares if terrain[at] == "water")]
        arrivals = self._portal[0].offset(-1, -1).block(4)
        return [
            spot
            for spot in spots
            if not any(clear(at, spot, lambda on: terrain[on] in _OPAQUE) for at in arrivals)
        ]

    def _perhaps_trap(self, trigger: Square) -> None:
        if self._draft.chance(self._recipe.traps):
            self._traps += 1
            self._draft.mark(f"trap {self._traps}", trigger)

    def _chest(self, room: Room, terrain: str) -> Square | None:
        """As far from the entrances as may be."""

        def seclusion(square: Square) -> tuple[bool, int]:
            distance = Metric.MANHATTAN.gap([square], room.mouths)
            return bool(self._draft.walls_beside(square)), distance

        choices = sorted(self._draft.free(room), key=seclusion, reverse=True)
        return self._draft.set_out(room, choices, terrain)

    def _runes(self) -> None:
        """A lit one by the portal, and each of the others as far from the rest as may be."""
        rooms = [room for room in self._ordinary if not room.vault]
        chosen = [self._layout.start]
        while rooms and len(chosen) < self._recipe.runes:
            others = [room.plot.middle for room in chosen]
            rooms.sort(key=lambda room: Metric.MANHATTAN.gap([room.plot.middle], others))
            chosen.append(rooms.pop())
        for room in chosen if len(chosen) > 1 else ():
            nook = Square(room.bounds.left + 1, room.bounds.top)
            terrain = "lit_rune" if room is self._layout.start else "rune"
            self._draft.set_out(room, self._by_nearness(room, nook), terrain)

    def _by_nearness(self, room: Room, square: Square) -> list[Square]:
        return sorted(self._draft.free(room), key=lambda at: Metric.MANHATTAN.distance(at, square))
