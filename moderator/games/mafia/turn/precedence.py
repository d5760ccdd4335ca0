"""The order of the actions that change other actions.

Natural Action Resolution: an action goes once nothing that is still to come may change it. Where
each of several may change another, the stated precedence says which goes first, and then the dice.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from moderator.games.mafia.deed import Deed
from moderator.games.mafia.turn.influence import Outlook
from moderator.games.mafia.turn.turn import Turn

Graph = Mapping[Deed, Sequence[Deed]]


def batches(turn: Turn, ranks: Mapping[Deed, int]) -> Iterator[list[Deed]]:
    """Each batch is to be launched before the next is asked for."""
    if turn.settings.resolution == "tiers":
        for tier in sorted(set(ranks.values())):
            yield [deed for deed, its_rank in ranks.items() if its_rank == tier]
        return
    pending = list(ranks)
    while pending:
        changes = Outlook(turn, pending).influences()
        waits = _reversed(changes)
        gone: set[Deed] = set()
        for batch in _unchangeable(changes, waits):
            for deed in batch:
                _trace_wait(turn, deed, waits[deed])
            gone.update(batch)
            yield batch
        # What has gone may have opened a loop, so one is broken only on fresh knowledge.
        if not gone:
            loops = _outermost_loops(changes, waits)
            firsts = [deed for loop in loops for deed in _firsts(turn, loop, changes, ranks)]
            gone.update(firsts)
            yield firsts
        pending = [deed for deed in pending if deed not in gone]


def _reversed(changes: Graph) -> Graph:
    waits: dict[Deed, list[Deed]] = {deed: [] for deed in changes}
    for deed, changed in changes.items():
        for other in changed:
            waits[other].append(deed)
    return waits


def _unchangeable(changes: Graph, waits: Graph) -> Iterator[list[Deed]]:
    left = {deed: len(others) for deed, others in waits.items()}
    batch = [deed for deed, count in left.items() if not count]
    while batch:
        yield batch
        freed = []
        for deed in batch:
            for other in changes[deed]:
                left[other] -= 1
                if not left[other]:
                    freed.append(other)
        batch = freed


def _outermost_loops(changes: Graph, waits: Graph) -> Iterator[set[Deed]]:
    """Those that wait for nothing outside themselves. A deed that waits for none is one too."""
    seen: set[Deed] = set()
    origins = []
    for deed in changes:
        if deed not in seen:
            origins.append(deed)
            _spread(deed, changes, seen)
    # No origin is reached from an earlier one. So one that no later one reaches is outermost.
    seen = set()
    for deed in reversed(origins):
        if deed not in seen:
            _spread(deed, changes, seen)
            yield _spread(deed, waits, set())


def _spread(start: Deed, graph: Graph, found: set[Deed]) -> set[Deed]:
    edge = [start]
    found.add(start)
    while edge:
        for other in graph[edge.pop()]:
            if other not in found:
                found.add(other)
                edge.append(other)
    return found


def _firsts(turn: Turn, loop: set[Deed], changes: Graph, ranks: Mapping[Deed, int]) -> list[Deed]:
    """The loop's highest rank goes as if it were alone. Only a loop within that needs dice."""

    def in_order(deeds: Iterable[Deed]) -> list[Deed]:
        return sorted(deeds, key=lambda deed: (turn.places[deed.actor.seat], deed.action.key))

    best = min(ranks[deed] for deed in loop)
    equals = dict.fromkeys(in_order(deed for deed in loop if ranks[deed] == best))
    within = {deed: [other for other in changes[deed] if other in equals] for deed in equals}
    among, firsts = [deed.actor.seat for deed in in_order(loop)], []
    for rivals in map(in_order, _outermost_loops(within, _reversed(within))):
        actor = turn.luck.one_of((deed.actor for deed in rivals), "loop", rivals[0].actor)
        first = next(deed for deed in rivals if deed.actor is actor)
        by = "lot" if len(rivals) > 1 else "precedence"
        turn.log.step("loop", first.action.key, actor, among=among, by=by)
        firsts.append(first)
    return firsts


def _trace_wait(turn: Turn, deed: Deed, others: Sequence[Deed]) -> None:
    if others:
        seats = list(dict.fromkeys(other.actor.seat for other in others))
        turn.log.step("waited", deed.action.key, deed.actor, None, **{"for": seats})
