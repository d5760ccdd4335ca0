import pytest
from PIL import Image

from moderator.grid.regions import read_region

FIELD = '''\
# A comment, so that the map does not begin the file.
game = "{game}"
map = """
{rows}
"""
{more}
'''


@pytest.fixture
def scenario(tmp_path):
    def write(game, rows, more=""):
        file = tmp_path / "case.toml"
        file.write_text(FIELD.format(game=game, rows=rows.replace(" ", "\n"), more=more), "utf-8")
        return file

    return write


def names(region):
    return [str(square) for square in sorted(read_region(region), key=lambda at: at[::-1])]


@pytest.mark.parametrize("game", ["siege", "arena"])
def test_sight_is_asked_of_a_position_with_no_units(mod, scenario, game):
    file = scenario(game, ".#.. #... ....")

    assert mod("map", "ask", file, "--from", "A1", "--sight", "--json") == {
        "squares": ["A1", "B1", "A2"]
    }


def test_a_rail_on_open_ground_covers_thirty_four_squares(mod, scenario):
    file = scenario("arena", " ".join(["." * 9] * 7))

    found = mod("map", "ask", file, "--from", "C4", "--area", "Rail [3|2]", "--to", "F4", "--json")

    assert found == {"squares": [name for name in names("B2-H6") if name != "C4"]}


def test_a_blast_is_stopped_by_the_barriers_that_the_scenario_gives(mod, scenario):
    file = scenario("arena", ".|.|.", "barriers = { B1 = 8, D1 = 5 }")
    blast = ("map", "ask", file, "--from", "A1", "--area", "Line Blast [4]", "--to", "E1", "--json")

    assert mod(*blast, "--potency", 10)["squares"] == names("B1-D1")
    assert mod(*blast, "--potency", 14)["squares"] == names("B1-E1")


@pytest.mark.parametrize("kind", ["Blast", "Engulf"])
def test_a_sieges_wall_ends_an_area_though_monsters_can_break_it(mod, scenario, kind):
    ask = ("map", "ask", scenario("siege", "..#. ...."), "--from", "A1", "--json")

    assert mod(*ask, "--area", f"Trail {kind} [3]", "--to", "B1 C1 D1")["squares"] == ["B1"]


def test_a_scenario_prints_only_the_squares_that_changed(mod, scenario):
    more = 'players.Ann = { at = "A1" }\nturns = [{ orders.Ann = "attack B1" }]'

    [turn] = mod("scenario", "run", scenario("arena", ".|.|.", more), "--json")["turns"]

    assert (turn["after"]["terrain"], turn["after"]["barriers"]) == ({"B1": "rubble"}, {"B1": 0})


def test_reach_and_route_are_those_of_the_unit_named(mod, scenario):
    players = '[players]\nAnn = { at = "A1", agi = 27 }\nBob = { at = "B1" }'
    file = scenario("siege", "..f~..", players)

    reach = mod("map", "ask", file, "--from", "ann", "--reach", "--json")
    route = mod("map", "ask", file, "--from", "Ann", "--route", "--to", "E1", "--json")

    assert reach["costs"] == {"A1": 0, "C1": 3, "D1": 5}
    assert route == {"squares": names("B1-E1"), "cost": 6, "damage": 2}


@pytest.mark.parametrize(
    ("question", "status", "complaint"),
    [
        ("--from Z9 --sight", 2, "Z9 is off the map, which ends at D1"),
        ("--from Anne --sight", 2, "did you mean 'Ann'?"),
        ("--from A1", 2, "ask one thing"),
        ("--from A1 --sight --reach", 2, "ask one thing"),
        ("--from B1 --reach", 2, "nobody is on B1, so say how far"),
        ("--from C1 --reach --points 3", 2, "nobody can stand on C1, which is wall"),
        ("--from A1 --route", 2, "a route needs one square to go to"),
        ("--from A1 --route --to D1", 1, "there is no way from A1 to D1"),
        ("--from A1 --area Rial[3|2] --to B1", 2, "Rial"),
        ("--from A1 --area Line[2] --to D1", 1, "D1 is 3 away, and the Range is 2"),
        ("--from A1 --sight --to B1", 2, "--to does not go with --sight"),
    ],
)
def test_a_question_that_has_no_answer_is_told_why(mod, scenario, question, status, complaint):
    file = scenario("arena", "..#.", '[players]\nAnn = { at = "A1" }')

    assert complaint in mod("map", "ask", file, *question.split(), status=status)


@pytest.mark.parametrize("command", [("map", "show"), ("scenario", "run")])
@pytest.mark.parametrize(
    ("rows", "more", "complaint"),
    [
        ("... ..", "", "line 5, column 3 (line 2 of the map): this row has 2 squares"),
        ("... .Q.", "", "line 5, column 2 (line 2 of the map): there is no tile 'Q'"),
        (
            "... ..#",
            '[players]\nAnn = { at = "C2" }',
            "line 5, column 3 (line 2 of the map): Ann cannot stand on C2, which is wall",
        ),
        ("." * 201, "", "the map is 201×1 squares; the most is 200×200"),
    ],
    ids=["ragged", "unknown", "wall", "large"],
)
def test_a_fault_in_a_scenarios_map_has_its_line_in_the_file(
    mod, scenario, command, rows, more, complaint
):
    file = scenario("siege", rows, more)

    assert f"{file}: map: {complaint}" in mod(*command, file, status=2)


def test_a_map_file_is_read_by_the_rules_that_know_its_tiles(mod, tmp_path):
    file = tmp_path / "inn.txt"
    file.write_text("@f~\n..Q")
    assert "line 2, column 3: there is no tile 'Q'" in mod("map", "show", file, status=2)

    file.write_text("@f~\n..1")
    shown = mod("map", "show", file)

    assert "Read as a map for siege" in shown
    assert "Not yet fit for a game of siege: the map has 0 villager squares" in shown


def test_a_scenario_is_drawn_with_its_fog_unless_secrets_are_asked_for(mod, scenario, tmp_path):
    units = 'dark = "D1"\n[players]\nAnn = { at = "A1" }\n[monsters]\nWolf = { at = "D1" }'
    file = scenario("siege", "..#.", units)

    assert "Wolf" not in mod("map", "show", file)
    assert "Wolf" in mod("map", "show", file, "--secrets")
    mod("map", "ask", file, "--from", "A1", "--sight", "--out", tmp_path / "sight.png")
    with Image.open(tmp_path / "sight.png") as picture:
        assert picture.format == "PNG"


@pytest.mark.parametrize("rules", ["siege", "arena"])
def test_a_copy_for_tiled_comes_back_as_the_same_map(mod, tmp_path, rules):
    text, tiled, back = (tmp_path / name for name in ("a.txt", "b.tmj", "c.txt"))

    mod("map", "copy", "--rules", rules, "--out", text)
    mod("map", "copy", text, "--rules", rules, "--out", tiled)
    mod("map", "copy", tiled, "--rules", rules, "--out", back)

    assert back.read_text("utf-8") == text.read_text("utf-8")
    assert (tmp_path / "b-tiles.png").exists()
    assert "is there already" in mod("map", "copy", "--rules", rules, "--out", text, status=1)
    assert "overwrite the map" in mod("map", "show", text, "--rules", rules, "-o", text, status=2)


def test_a_game_keeps_its_hosts_map_and_shows_it_as_the_players_know_it(mod, tmp_path):
    file = tmp_path / "hamlet.txt"
    file.write_text("@@v.+....1\ndark: F1-J1")
    mod("game", "new", "g", "--rules", "siege", "--forum", "practice", "--map", file)
    file.unlink()
    mod("practice", "post", "g", "--as", "Ann", "/in")
    mod("sync")
    mod("game", "start", "g")
    reach = ("map", "ask", "--game", "g", "--from", "H1", "--reach", "--points", 1)

    assert "Ann" in mod("map", "show", "--game", "g")
    assert "which is unknown" in mod(*reach, status=2)
    assert "G1" in mod(*reach, "--secrets")
