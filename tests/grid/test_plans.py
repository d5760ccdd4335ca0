import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moderator.grid.board import BadMap, Square
from moderator.grid.plans import Place, read_plan
from moderator.grid.regions import read_region, spell_region
from moderator.grid.terrain import Terrain, Terrains
from tests.grid.sketch import TERRAINS, at, names

PLACES = [Place("start", "@", needed=2), Place("gate", "123"), Place("dark", stood_on=False)]


def read(text):
    return read_plan(text, TERRAINS, PLACES)


@pytest.mark.parametrize(
    "text",
    [
        ".#f\n..+",
        "\n  . # f\n  . . +\n\n",
        "   A B C\n 1 . # f\n 2 . . +\n",
        "  ABC\n1 .#f\n2 ..+",
        "ABC\n.#f\n..+",
        "1 . # f\n2 . . +",
        "\ufeff.\t#\tf \r\n.\t.\t+\r\n",
        "```\n//\xa0The inn\n.#f\n..+\n```",
        "   A B C\n 1 . # f 1\n 2 . . + 2\n   A B C",
    ],
)
def test_a_map_may_be_spaced_lettered_and_remarked_on(text):
    assert read(text).ground.text() == [".#f", "..+"]


def test_places_are_marked_in_the_rows_or_listed_under_them():
    plan = read("1.@\n#.2\nstart: A1\nGate by the well: B1, B2\ndark: A2 - B2")

    assert names(plan.squares("start")) == "C1 A1"
    assert names(plan.squares("dark")) == "A2 B2"
    assert {label: names(squares) for label, squares in plan.labelled("gate").items()} == {
        "1": "A1",
        "2": "C2",
        "by the well": "B1 B2",
    }


def test_a_mark_stands_on_the_plain_ground_around_it():
    assert read("#_#f~\n_@#@%\n#.#f=").ground.text() == ["#_#f~", "__#.%", "#.#f="]


def test_a_row_is_no_list_of_places_even_where_a_colon_is_a_tile():
    terrains = Terrains([Terrain("road", ":"), Terrain("forest", "f")])

    assert read_plan("fff:\nfff:", terrains, PLACES).ground.text() == ["fff:", "fff:"]
    with pytest.raises(BadMap, match="line 2, column 3: there is no tile 'Q'"):
        read_plan("fff:\nffQ:", terrains, PLACES)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("...\n.x.", "line 2, column 2: there is no tile 'x'; choose from: . _ f ~ "),
        ("..\n.\u200b.", r"line 2, column 2: there is no tile '\\u200b'"),
        ("..\n.?", "line 2, column 2: there is no tile '\\?'"),
        ("   A B\n 1 . .\n 2 . x", "line 3, column 6: there is no tile 'x'"),
        ("\n...\n..\n...", "line 3, column 3: this row has 2 squares, and the first has 3"),
        ("..\n....", "line 2, column 3: this row has 4 squares, and the first has 2"),
        ("..\n...\n...", "line 1, column 3: this row has 2 squares, and most have 3"),
        ("####\n#  #\n####", "line 2, column 5: .* a space is no square, so write . for"),
        ("  A B\n1 . .\n3 . .", "line 3, column 1: this is row 2, but is numbered 3"),
        (".#\nstart: A1 B1", "line 2, column 11: nobody can stand on B1, which is wall"),
        ("..\ndark: A1-C1", "line 2, column 7: C1 is off the map, which ends at B1"),
        ("..\ndark: A1-ZZZ9999", "line 2, column 7: A1-ZZZ9999 is off the map"),
        ("..\nstart: 1A", "line 2, column 8: '1A' is not a square"),
        ("..\nstrat: A1", "line 2, column 1: there is no place 'strat'; choose from: start, gate"),
        ("start: A1", "the map is empty"),
        ("." * 201, "the map is 201×1 squares; the most is 200×200"),
        ("x\n" * 201, "the map is 1×201 squares"),
        ("." * 10**6, "the map is too large; the most is 200×200"),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_map_is_reported_by_line_and_column(text, complaint):
    with pytest.raises(BadMap, match=complaint):
        read(text)


def test_the_largest_map_is_taken():
    assert read(("." * 200 + "\n") * 200).ground.last == at("GR200")


def test_a_game_needs_enough_of_its_places():
    with pytest.raises(BadMap, match="has 1 start squares, and needs 2; mark them with @"):
        read(".@").require(PLACES)


def test_regions_are_spelt_as_rectangles():
    assert spell_region(read_region("e1 C3-B2 A1 B4")) == "A1 E1 B2-C3 B4"


@settings(max_examples=30)
@given(st.sets(st.builds(Square, st.integers(24, 28), st.integers(0, 4))))
def test_a_region_reads_back_as_it_was_spelt(squares):
    assert set(read_region(spell_region(squares))) == squares


@pytest.mark.parametrize(
    ("terrain", "complaint"),
    [
        (Terrain("mud", "."), "'grass' and 'mud' share the symbol"),
        (Terrain("mud", "mu"), "must be one character"),
        (Terrain("mud", "m", cost=0), "needs a cost of 1 to 50"),
        (Terrain("mud", "m", broken="dust"), "breaks into 'dust', which is no terrain"),
    ],
)
def test_terrains_that_cannot_work_are_refused(terrain, complaint):
    with pytest.raises(ValueError, match=complaint):
        Terrains([Terrain("grass", "."), terrain])
