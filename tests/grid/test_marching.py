from hypothesis import given, settings
from hypothesis import strategies as st

from moderator.grid.board import Square
from moderator.grid.marching import March, march
from moderator.grid.walking import Walker
from tests.grid.sketch import DEPTH, FOUR, at, ground, names, squares


def marched(rows, *ways, staying="", sizes=None):
    marches = []
    for way, size in zip(ways, sizes or [1] * len(ways), strict=True):
        walker = Walker(ground(rows), FOUR, size, allies=squares(staying))
        start, *ahead = map(at, way.split())
        marches.append(March(walker, walker.follow(start, ahead)))
    return march(marches)


def ends(*arguments, **more):
    return names(route.end for route in marched(*arguments, **more))


def test_the_second_to_claim_a_square_stops_behind_it():
    first, second = marched("###.# .....", "D1 D2", "A2 B2 C2 D2")

    assert (first.end, first.halt) == (at("D2"), None)
    assert (second.end, second.cost) == (at("C2"), 2)
    assert (second.halt, second.halt_at) == ("occupied", at("D2"))


def test_a_square_that_is_being_left_is_free_whoever_was_first():
    assert ends("....", "A1 B1", "B1 C1 D1") == "B1 D1"


def test_allies_swap_and_turn_in_a_ring():
    assert ends("..", "A1 B1", "B1 A1") == "B1 A1"
    assert ends(".. ..", "A1 B1", "B1 B2", "B2 A2", "A2 A1") == "B1 B2 A2 A1"


def test_when_the_head_of_a_chain_stays_they_all_back_up():
    assert ends(".....", "A1 B1", "B1 C1", "E1 D1", "C1 D1") == "A1 B1 D1 C1"


def test_one_who_backs_up_passes_what_it_cannot_stop_on_and_is_spared_the_swamp_beyond():
    _, second = marched("...=~.", "F1 E1", "A1 B1 C1 D1 E1", staying="C1")

    assert (second.end, second.damage) == (at("B1"), 0)


def test_a_large_unit_contests_every_square_under_it():
    assert ends("..... .....", "E2 D2", "A1 B1 C1", sizes=[1, 2]) == "D2 B1"


@settings(max_examples=40 * DEPTH, deadline=None)
@given(
    st.permutations([Square(column, row) for column in range(3) for row in range(3)]),
    st.lists(st.lists(st.sampled_from(FOUR.steps), max_size=4), min_size=1, max_size=9),
)
def test_nobody_shares_a_square_or_stops_short_of_one_that_is_free(starts, orders):
    walker, marches = Walker(ground("... ... ..."), FOUR), []
    for start, steps in zip(starts, orders, strict=False):
        way = [start]
        for step in steps:
            way.append(way[-1].offset(*step))
        marches.append(March(walker, walker.follow(start, way[1:])))

    routes = march(marches)

    holders = {route.end: number for number, route in enumerate(routes)}
    assert len(holders) == len(routes)
    for number, (asked, route) in enumerate(zip(marches, routes, strict=True)):
        assert asked.route.squares[: len(route.squares)] == route.squares
        for lost in asked.route.squares[len(route.squares) :]:
            assert holders[lost] < number or lost == starts[holders[lost]]
