from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moderator.grid.board import Square
from moderator.grid.lines import clear, crossings, obstacle, touched
from moderator.grid.sight import in_sight
from tests.grid.sketch import DEPTH, EIGHT, FOUR, at, ground, grounds, names, squares

HALF = Fraction(1, 2)


def stretch_within(origin, target, square):
    """The part of the line, from 0 to 1, that lies in a square or on its edge, if any."""
    low, high = Fraction(0), Fraction(1)
    for start, end, centre in zip(origin, target, square, strict=True):
        if start != end:
            edges = sorted((centre + side - start) / (end - start) for side in (-HALF, HALF))
            low, high = max(low, edges[0]), min(high, edges[1])
        elif start != centre:
            return None
    return (low, high) if low <= high else None


def clear_by_fractions(origin, target, blockers):
    stretches = [stretch_within(origin, target, one) for one in blockers - {origin, target}]
    met = [stretch for stretch in stretches if stretch]
    return all(low == high for low, high in met) and len(set(met)) == len(met)


@pytest.mark.parametrize(
    ("origin", "target", "expected"),
    [
        ("A1", "E2", "B1 C1 C2 D2 E2"),
        ("A3", "E2", "B3 C3 C2 D2 E2"),
        ("A1", "D4", "B1 A2 B2 C2 B3 C3 D3 C4 D4"),
        ("A1", "D2", "B1 C1 B2 C2 D2"),
        ("C3", "C1", "C2 C1"),
        ("C3", "C3", ""),
    ],
)
def test_a_line_touches_both_squares_beside_a_corner(origin, target, expected):
    assert names(touched(at(origin), at(target))) == expected


@pytest.mark.parametrize(
    ("rows", "target", "is_clear"),
    [
        (".# ..", "B2", True),
        (".# #.", "B2", False),
        (".#. ... .#.", "C3", True),  # one corner grazed on each hand, at different points
        (".#.", "B1", True),
        (".#.", "C1", False),
        (".g.", "C1", True),
    ],
)
def test_a_line_may_graze_one_corner_but_not_squeeze_between_two(rows, target, is_clear):
    land = ground(rows)

    assert clear(at("A1"), at(target), land.stops_sight) is is_clear
    assert (at(target) in in_sight(land, [at("A1")])) is is_clear


def test_what_is_seen_through_may_still_stop_a_shot():
    assert obstacle(at("A1"), at("D1"), ground(".gg.").stops_shots) == at("B1")


@pytest.mark.parametrize(("row", "may_cast"), [(".+...", 1), ("..+..", 0), (".++..", 0)])
def test_a_game_may_say_for_itself_what_blocks(row, may_cast):
    land, caster = ground(row), at("A1")

    def blocks(square):
        return land.stops_shots(square) and EIGHT.distance(caster, square) > 1

    assert clear(caster, at("E1"), blocks) == may_cast


def test_from_its_corner_a_room_of_seven_hides_fourteen_of_its_walls():
    room = ground(" ".join(["#" * 9, *["#.......#"] * 7, "#" * 9]))

    assert len(set(room.board) - in_sight(room, [at("B2")])) == 14


def test_a_radius_is_counted_by_the_metric_given():
    lawn = ground("..... ..... ..... ..... .....")

    assert in_sight(lawn, [at("C3")], 1, FOUR) == set(squares("C2 B3-D3 C4"))
    assert in_sight(lawn, [at("A1"), at("E5")], 1, EIGHT) == set(squares("A1-B2 D4-E5"))


@settings(max_examples=10 * DEPTH, deadline=None)
@given(st.integers(-9, 9), st.integers(-9, 9))
def test_the_squares_touched_are_those_that_exact_fractions_give(east, south):
    origin, target = Square(0, 0), Square(east, south)
    met = {one: stretch_within(origin, target, one) for one in EIGHT.within(origin, 9)}
    grazed = {one for crossing in crossings(origin, target) if crossing[1:] for one in crossing}

    assert set(touched(origin, target)) == {one for one in met if met[one]} - {origin}
    assert grazed == {one for one, stretch in met.items() if stretch and len(set(stretch)) == 1}


@settings(max_examples=15 * DEPTH, deadline=None)
@given(grounds("...#", 8), st.data())
def test_sight_is_what_exact_fractions_give(land, data):
    eye = data.draw(st.sampled_from(list(land.board)))
    walls = set(filter(land.stops_sight, land.board))

    assert in_sight(land, [eye]) == {s for s in land.board if clear_by_fractions(eye, s, walls)}


@settings(max_examples=10 * DEPTH, deadline=None)
@given(grounds("....#", 9))
def test_sight_is_the_same_both_ways(land):
    pairs = {(eye, seen) for eye in land.board for seen in in_sight(land, [eye])}

    assert pairs == {(seen, eye) for eye, seen in pairs}


@settings(max_examples=20 * DEPTH, deadline=None)
@given(
    st.sampled_from(["..#", "." * 12 + "#"]).flatmap(lambda tiles: grounds(tiles, 24)),
    st.none() | st.integers(0, 12),
    st.sampled_from([FOUR, EIGHT]),
    st.data(),
)
def test_the_sweep_sees_just_where_the_lines_are_clear(land, radius, metric, data):
    eye = data.draw(st.sampled_from(list(land.board)))
    near = [one for one in land.board if radius is None or metric.distance(eye, one) <= radius]

    seen = in_sight(land, [eye], radius, metric)

    assert seen == {one for one in near if clear(eye, one, land.stops_sight)}
