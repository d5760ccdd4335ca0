"""Which monster lives in each of a map's lairs."""

from collections.abc import Iterable, Iterator, Mapping

from moderator.engine.dice import Dice
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.entries.monsters import Monster
from moderator.games.dungeon.world.blueprint import Blueprint, Lair
from moderator.games.dungeon.world.entries import Destination, is_among
from moderator.games.dungeon.world.expedition import Expedition
from moderator.games.dungeon.world.loot import weighted
from moderator.grid.board import Square
from moderator.grid.geometry import Metric
from moderator.grid.terrain import Ground
from moderator.grid.walking import Walker

_DEPTHS = 0.7  # of the way into a Crawl, beyond which the next tier is met too
_OWN_TIER, _OTHER_TIER = 3, 1  # weights
_COMPANY, _KINSHIP = 5, 6  # within so many squares, a kind of the same type is so much likelier
_UNDRAWN = frozenset({"familiar", "unplaced"})  # tags
_ELBOW_ROOM = 6  # the fewest squares that a large monster must be able to move to


def settle(
    book: Book, entry: Destination, blueprint: Blueprint, lairs: Iterable[Lair], dice: Dice
) -> dict[Lair, Monster]:
    """A lair that nothing fits is left empty. Those that name their kind are filled first."""
    steps = Expedition(blueprint, tools=True).steps
    depths = _DEPTHS * max(steps.values(), default=0)
    settled: dict[Lair, Monster] = {}
    taken: set[Square] = set()
    for lair in sorted(lairs, key=lambda lair: not lair.kind):
        deep = entry.type == "crawl" and steps.get(lair.square, 0) > depths
        choices = [
            (kind, weight * _kinship(kind, lair, settled))
            for kind, weight in candidates(book, entry, lair, deep)
            if taken.isdisjoint(lair.square.block(kind.size)) and fits(blueprint.ground, kind, lair)
        ]
        if choices:
            settled[lair] = weighted(choices, dice, "lair", str(lair.square))
            taken.update(lair.square.block(settled[lair].size))
    return settled


def candidates(
    book: Book, entry: Destination, lair: Lair, deep: bool = False
) -> Iterator[tuple[Monster, int]]:
    """With their weights. What is worth no XP is a familiar or a prop, and is never drawn."""
    if lair.kind:
        yield from ((kind, 1) for kind in book.monsters.values() if kind.key == lair.kind)
        return
    pool = [
        kind
        for kind in book.monsters.values()
        if kind.xp and kind.champion == lair.champion and _UNDRAWN.isdisjoint(kind.tags)
        if not entry.monsters or is_among(kind, entry.monsters)
    ]
    tiers = {kind.tier for kind in pool}
    own = min(tiers, key=lambda tier: (abs(tier - entry.tier), tier), default=0)
    for kind in pool:
        if kind.tier == own:
            yield kind, _OWN_TIER
        elif kind.tier == own + (1 if deep else -1) and not lair.champion:
            yield kind, _OTHER_TIER


def fits(ground: Ground, kind: Monster, lair: Lair) -> bool:
    body = [ground[at] for at in lair.square.block(kind.size)]
    if not all(terrain.bears() and terrain.name not in ("pit", "portal") for terrain in body):
        return False
    wet = all(terrain.name == "water" for terrain in body)
    if not lair.kind and ((wet and "aquatic" not in kind.types) or (kind.mind.lurks and not wet)):
        return False
    if kind.size == 1 or not kind.move:
        return True
    walker = Walker(ground, Metric.MANHATTAN, kind.size)
    return len(walker.reach(lair.square, _ELBOW_ROOM)) >= _ELBOW_ROOM


def _kinship(kind: Monster, lair: Lair, settled: Mapping[Lair, Monster]) -> int:
    neighbours = (
        other
        for place, other in settled.items()
        if Metric.CHEBYSHEV.distance(place.square, lair.square) <= _COMPANY
    )
    return _KINSHIP if any(set(kind.types) & set(other.types) for other in neighbours) else 1
