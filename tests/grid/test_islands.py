import random

from moderator.grid.board import Board
from moderator.grid.geometry import Metric
from moderator.grid.terrain import Ground, Terrain, Terrains
from moderator.grid.walking import Walker

TERRAINS = Terrains([Terrain("floor", "."), Terrain.solid("wall", "#")])


def test_on_empty_ground_it_answers_as_a_whole_search_does():
    lots, answers = random.Random(1), set()
    for size in (1, 2) * 10:
        rows = ("".join(lots.choices(".#", [2 * size, 1], k=7)) for _ in range(6))
        ground = Ground(Board.parse("\n".join(rows), TERRAINS.symbols), TERRAINS)
        walker = Walker(ground, Metric.MANHATTAN, size)
        for start in filter(walker.can_stop, ground.board):
            goal = lots.choice(list(ground.board))
            answers.add(answer := walker.might_reach(start, [goal]))

            assert answer == (walker.route(start, [goal]) is not None)
    assert answers == {True, False}
