"""Allies who move at the same time: who gets which square."""

from collections.abc import Sequence
from dataclasses import dataclass

from moderator.grid.board import Square
from moderator.grid.walking import Route, Walker


@dataclass(frozen=True)
class March:
    walker: Walker  # its `allies` are those who are not marching
    route: Route  # from `Walker.follow`


def march(marches: Sequence[March]) -> list[Route]:
    """How far each gets, given in the order of their claims.

    A square goes to the first who claims it, and one that is being left is free, so chains and
    swaps work. The loser backs up along its route, and at its start has the best claim of all.
    """
    reached = [len(one.route.squares) - 1 for one in marches]
    held: dict[Square, int] = {}

    def body(number: int) -> tuple[Square, ...]:
        one = marches[number]
        return one.route.squares[reached[number]].block(one.walker.size)

    def claim(number: int) -> tuple[bool, int]:
        squares = marches[number].route.squares
        return squares[reached[number]] != squares[0], number

    waiting = list(reversed(range(len(marches))))
    while waiting:
        number = waiting.pop()
        one = marches[number]
        while reached[number] and (
            not one.walker.can_stop(one.route.squares[reached[number]])
            or any(claim(held[at]) < claim(number) for at in body(number) if at in held)
        ):
            reached[number] -= 1
        for loser in sorted({held[at] for at in body(number) if at in held}, reverse=True):
            if reached[loser]:
                for at in body(loser):
                    del held[at]
                waiting.append(loser)
        held.update(dict.fromkeys(body(number), number))
    return [_cut(one, steps) for one, steps in zip(marches, reached, strict=True)]


def _cut(one: March, steps: int) -> Route:
    if steps == len(one.route.squares) - 1:
        return one.route
    walked = one.walker.measure(one.route.squares[: steps + 1])
    return Route(walked.squares, walked.cost, walked.damage, "occupied", one.route.end)
