"""In a drawing, @ is the initiator, * a square hit, # a wall, and | or X a barrier (X is hit)."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moderator.grid.areas import BadAim, aim, cover, parse
from moderator.grid.board import Board, Square
from moderator.grid.lines import clear
from moderator.grid.terrain import Ground, Terrain, Terrains

TERRAINS = Terrains(
    [Terrain("sand", "."), Terrain.solid("wall", "#"), Terrain.solid("barrier", "|", 5)]
)
OPEN = Ground(Board.parse(("." * 25 + "\n") * 25, TERRAINS.symbols), TERRAINS)
MIDDLE = Square(12, 12)


def scene(drawing):
    rows = drawing.split()
    marks = {Square(c, r): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
    text = "\n".join(rows).translate(str.maketrans("@*X", "..|"))
    origin = next(square for square, mark in marks.items() if mark == "@")
    hit = {square for square, mark in marks.items() if mark in "*X"}
    return Ground(Board.parse(text, TERRAINS.symbols), TERRAINS), origin, hit


def fire(text, ground, origin, to, **more):
    area = parse(text)
    to = [Square.parse(name) for name in to.split()] if isinstance(to, str) else to
    return cover(area, ground, origin, aim(area, ground, origin, to), **more)


@pytest.mark.parametrize(
    ("text", "east", "south", "count"),
    [
        ("Line [5]", 5, 0, 5),
        ("Line [5]", 3, 3, 9),
        ("Rail [3|2]", 3, 0, 34),
        ("Cone [5]{3|2}{5|3}", 5, 0, 54),
        ("Sphere [10]{3}", 8, 0, 49),
        ("Sphere Engulf [10]{3}", 8, 0, 49),
        ("Sphere Blast [10]{3}", 8, 0, 49),
        # 5×5 and 7×7 share 4×4, and the line adds the two tiles beside the first corner.
        ("Cone [5]{3|2}{5|3}", 5, 5, 25 + 49 - 16 + 2),
        # Shortened, it fires its last anchor at its end, and so covers its own initiator.
        ("Cone [5]{3|2}{5|3}", 2, 0, 49),
        ("Trail [8]", 8, 3, 8),
    ],
)
def test_counts_on_open_ground(text, east, south, count):
    assert len(fire(text, OPEN, MIDDLE, [MIDDLE.offset(east, south)]).squares) == count


def test_an_emanation_that_outgrows_the_map_fills_it():
    assert len(fire("Emanation [20] • {1}", OPEN, MIDDLE, [], cycles=200).squares) == 25 * 25


@pytest.mark.parametrize(
    ("text", "to", "drawing"),
    [
        ("Line [5]", "E2", "@**.. ..***"),
        ("Line [5]", "C3", "@*. *** .**"),
        ("Line [5]", "C3", "@#. *** .**"),
        ("Line [5]", "C3", "@#. #.. ..."),
        ("Line [5]", "C3", "@|. #.. ..."),
        ("Line Aura [5]", "E1", "@*|.."),
        ("Line Blast [5]", "E1", "@*X**"),
        ("Line Blast [5]", "E1", "@*#.."),
        ("Line Blast Aura [5]", "E1", "@*X.."),
        ("Line Engulf [5]", "E1", "@*|.."),
        ("Line Engulf [5]", "E1", "@*|** ....."),
        ("Line Engulf [5]", "E1", "@*#.. ....."),
        ("Line Engulf Aura [5]", "E1", "@*|.. ....."),
        ("Rail [2|1]", "C2", "****. @***. ****."),
        ("Rail [4|1]", "E2", "***.. @*#.. ***.."),
        ("Cone [3]{3|1}", "D2", "..***. @****. ..***."),
        ("Cone [5]{5|1}", "F2", ".***.. @**#.. .***.."),
        ("Cone [5]{5|1}", "F2", "...... @#.... ......"),
        ("Sphere Aura {2}", "", "**. @|. **."),
        ("Sphere Emanation {2}", "", "*** @|* ***"),
        ("Sphere Emanation {2}", "", "@|. *|. **."),
        ("Sphere Emanation {4}", "", "@|* *|* ***"),
        ("Sphere Emanation {3}", "", "@|. *|* ***"),
        ("Sphere Engulf {9}", "", "@#. *#. *#."),
        ("Sphere Engulf {9}", "", "@#. #.. ..."),
        ("Sphere Emanation Aura {2}", "", "**. @|. **."),
        ("Sphere Blast {2}", "", "@X* *X* *X*"),
        ("Sphere Blast Engulf {2}", "", "@X. *X. *X."),
        ("Sphere Blast [3]{1}", "D1", "@.*X*."),
        ("Trail [5]", "B1 C1 C2 B2 B1", "@**. .**."),
        ("Trail [5]", "B1 C1 D1", "@*#."),
        ("Trail [5]", "B2 C2", "@#. #.."),
        ("Trail [5]", "C1", "@#* .*."),
        ("Trail Blast [5]", "C1", "@X* ..."),
        ("Trail [3]", "D1", "@*#. ..#. ...."),
        ("Trail [5]", "E3", "@.... .**.. ...**"),
    ],
)
def test_drawn(text, to, drawing):
    ground, origin, hit = scene(drawing)
    assert set(fire(text, ground, origin, to).squares) - {origin} == hit


@pytest.mark.parametrize(
    ("text", "hits"), [("Rail [3|2]", False), ("Cone [3]{1|1}", True), ("Sphere [3]{3}", True)]
)
def test_only_a_rail_spares_its_initiator(text, hits):
    assert (MIDDLE in fire(text, OPEN, MIDDLE, [MIDDLE.offset(3, 0)]).squares) is hits


@pytest.mark.parametrize(
    ("potency", "absorbed"),
    [(20, [0, 8, 8, 13]), (13, [0, 8, 8]), (10, [0, 8, 8]), (8, [0]), (0, [0])],
)
def test_a_blast_spends_itself_on_barriers(potency, absorbed):
    ground, origin, _ = scene("@|.|.")
    found = fire("Line Blast [4]", ground, origin, "E1", potency=potency, wear={Square(1, 0): -3})
    assert [found.absorbed[square] for square in found.squares] == absorbed


def test_each_ray_has_its_own_potency():
    ground, origin, _ = scene(".||@|..")
    found = fire("Sphere Blast {3}", ground, origin, "", potency=11)
    assert [found.absorbed[square] for square in found.squares] == [10, 5, 0, 0, 0, 5, 5]


def test_a_blast_between_two_barriers_strikes_both_and_pays_for_the_weaker():
    ground, origin, _ = scene("@| |.")
    found = fire("Line Blast [1]", ground, origin, "B2", potency=9, wear={Square(0, 1): 3})
    assert found.absorbed == {(1, 0): 0, (0, 1): 0, (1, 1): 2}


def test_a_barrier_is_paid_for_once():
    ground, origin, _ = scene("@|.. ....")
    trail = fire("Trail Blast [5]", ground, origin, "B1 C1 B1 B2", potency=9)
    assert trail.absorbed[Square(1, 1)] == 5
    ground, origin, _ = scene(".@|.")
    assert fire("Cone Blast [3]{2|3}", ground, origin, "D1", potency=9).absorbed[0, 0] == 5


@pytest.mark.parametrize(("cycles", "side"), [(0, 3), (1, 7), (2, 11)])
def test_an_emanation_grows(cycles, side):
    found = fire("Sphere • Emanation [2] • {1}", OPEN, MIDDLE, "", cycles=cycles)
    assert len(found.squares) == side * side


@pytest.mark.parametrize(
    ("text", "highest"),
    [
        ("Sphere Floor {1}", 0),
        ("Blast • Rising [5] • [10]{3}", 5),
        ("Line Floor Rising [3] [5]", 0),
    ],
)
def test_heights(text, highest):
    assert [h for h in range(9) if parse(text).touches(h)] == list(range(highest + 1))


@pytest.mark.parametrize(
    ("text", "to", "reason", "words"),
    [
        ("Line [3]", "", "no_aim", "needs a square"),
        ("Line [3]", "B1 B2", "one_aim", "only a Trail"),
        ("Line [3]", "A1", "own_square", "A1"),
        ("Line [3]", "E2", "out_of_range", "E2 is 4 away, and the Range is 3"),
        ("Line [9]", "A9", "beyond_map", "A9"),
        ("Sphere [9]{1}", "E1", "no_clear_path", "C1 is in the way"),
        ("Sphere Blast [9]{1}", "E1", "no_clear_path", "C1"),
        ("Sphere Aura [9]{1}", "C1", "solid", "C1"),
        ("Sphere Blast [9]{1}", "A3", "solid", "A3"),
        ("Trail [3]", "C2 D2", "trail_gap", "C2 is not next to A1"),
        ("Trail [3]", "B2 D2", "trail_gap", "D2 is not next to B2"),
        ("Trail [3]", "B1 B2 B1 B2", "trail_length", "4 tiles"),
    ],
)
def test_a_bad_aim(text, to, reason, words):
    ground, origin, _ = scene("@.|.. ..... #....")
    with pytest.raises(BadAim, match=words) as caught:
        fire(text, ground, origin, to)
    assert caught.value.reason == reason


@settings(max_examples=60, deadline=None)
@given(st.lists(st.sampled_from("...#|"), min_size=48, max_size=48))
def test_the_types_agree_with_one_another(tiles):
    flat = "".join([*tiles[:24], "@", *tiles[24:]])
    ground, origin, _ = scene(" ".join(flat[at : at + 7] for at in range(0, 49, 7)))

    def hit(types, **more):
        squares = fire(f"Sphere {types} {{3}}", ground, origin, "", **more).squares
        return {square for square in squares if ground[square].spread}

    seen = {at for at in ground.board if clear(origin, at, ground.stops_spread)}
    assert hit("Aura") == {at for at in seen if ground[at].spread} == hit("Blast", potency=5)
    assert hit("Aura") <= hit("Blast", potency=6) <= hit("Blast")
    assert hit("Blast Engulf") == hit("Blast") & hit("Engulf")
    assert hit("Aura Emanation") == hit("Aura") & hit("Emanation")


def diagrams():
    """Those of the manual, which stand side by side under their notations."""
    page = (Path(__file__).parents[3] / "docs" / "areas.md").read_text("utf-8")
    for block in re.findall(r"```text\n(.*?)```", page, re.DOTALL):
        heading, *rows = block.splitlines()
        titles = list(re.finditer(r"\S+( \S+)*", heading))
        for title, end in zip(titles, [*(t.start() for t in titles[1:]), None], strict=True):
            if not title[0].startswith("Trail"):
                yield title[0], " ".join(row[title.start() : end].replace(" ", "") for row in rows)


@pytest.mark.parametrize(("text", "drawing"), list(diagrams()))
def test_the_manuals_diagrams(text, drawing):
    ground, origin, hit = scene(drawing.replace("o", "*"))
    [target] = hit - scene(drawing.replace("o", "."))[2]
    assert set(fire(text, ground, origin, [target]).squares) - {origin} == hit
