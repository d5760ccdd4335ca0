"""What a run of games adds up to."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil, sqrt
from statistics import NormalDist, fmean, median

from moderator.simulation.playing import Result

_Z = NormalDist().inv_cdf(0.975)
_MOST_BARS = 24


@dataclass(frozen=True)
class Share:
    side: str | None  # None for the draws
    name: str
    seats: int  # as dealt
    wins: int
    rate: float
    low: float  # of the 95% confidence interval
    high: float


@dataclass(frozen=True)
class Lengths:
    """In turns."""

    shortest: int
    median: float
    mean: float
    longest: int
    games: dict[int, int]  # of each length

    def bars(self) -> dict[str, int]:
        """The games of each length or, where lengths are too many to draw, of each span."""
        width = ceil((self.longest - self.shortest + 1) / _MOST_BARS)
        spans = (range(n, n + width) for n in range(self.shortest, self.longest + 1, width))
        return {
            f"{span[0]}–{span[-1]}" if width > 1 else f"{span[0]}": sum(
                self.games.get(length, 0) for length in span
            )
            for span in spans
        }


@dataclass(frozen=True)
class Figures:
    games: int
    sides: list[Share]  # the best first, and the draws last
    lengths: Lengths


def figures(results: Sequence[Result], title: Callable[[str], str]) -> Figures:
    """Of one game or more. A side that was dealt is listed even if it never won."""
    wins = Counter(result.winner for result in results)
    seats = {side: count for result in results for side, count in result.sides.items()}
    sides = {*seats, *filter(None, wins)}

    def share(side: str | None, name: str) -> Share:
        won, games = wins[side], len(results)
        return Share(side, name, seats.get(side or "", 0), won, won / games, *wilson(won, games))

    shares = [share(side, title(side)) for side in sorted(sides, key=lambda s: (-wins[s], s))]
    turns = sorted(result.turns for result in results)
    lengths = Lengths(turns[0], median(turns), fmean(turns), turns[-1], dict(Counter(turns)))
    return Figures(len(results), [*shares, share(None, "Draw")], lengths)


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's interval, which stays honest for a side that never or always wins."""
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return centre - reach if wins else 0.0, centre + reach if wins < games else 1.0
