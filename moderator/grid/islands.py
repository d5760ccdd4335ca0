"""Which squares join at all. It spares a search that would cover the map only to find no way."""

from functools import lru_cache


class Islands:
    """Of a layer of costs, for walkers who go four ways. Each is explored when first asked for."""

    def __init__(self, costs: bytes, stride: int) -> None:
        self._costs, self._steps = costs, (-stride, 1, stride, -1)
        self._labels: dict[int, int] = {}

    def join(self, start: int, ends: list[int]) -> bool:
        """One may step off a square that cannot be entered, so nothing is ruled out from there."""
        if not self._costs[start]:
            return True
        if start not in self._labels:
            self._explore(start)
        return self._labels[start] in map(self._labels.get, ends)

    def _explore(self, start: int) -> None:
        labels, edge = self._labels, [start]
        labels[start] = start
        for here in edge:
            for step in self._steps:
                if self._costs[there := here + step] and there not in labels:
                    labels[there] = start
                    edge.append(there)


islands = lru_cache(maxsize=32)(Islands)
