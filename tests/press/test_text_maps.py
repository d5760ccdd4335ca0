from dataclasses import replace

from moderator.grid.board import Board, Square
from moderator.grid.picture import Area, Barrier, Chart, Ground, Health, Label, Mark, Picture, Token
from moderator.press.maps import as_text
from tests.press.battles import BLUE, RED

at = Square.parse
TERRAINS = {".": "grass", "#": "wall", "+": "door", "?": "darkness"}
GROUNDS = tuple(Ground(key, key.title(), symbol) for symbol, key in list(TERRAINS.items())[:3])
YARD = Picture(
    "Yard", "Round 2", Board.parse("..#.?\n..+..\n..#..", TERRAINS), chart=Chart(GROUNDS)
)


def player(name, square):
    return Token(at(square), name, BLUE, "bow", health=Health(5, 9))


def test_a_battle_has_coordinates_tokens_marks_and_a_key():
    golem = Token(at("D2"), "Golem", RED, "golem", 2, health=Health(30, 30), number=4, named=False)
    chart = Chart(
        GROUNDS,
        unseen=frozenset({at("D1"), at("E1")}),
        areas=(Area(frozenset({at("A3"), at("B3")}), "Meteor", "falling", rounds=2),),
        barriers=(Barrier(at("C2"), Health(3, 10)),),
    )
    tokens = (player("Ann", "B2"), replace(player("Bob", "A1"), fallen=True), golem)

    assert as_text(replace(YARD, tokens=tokens, chart=chart)).splitlines() == [
        "Yard",
        "Round 2",
        "",
        "   A B C D E",
        "1  . . #'. ?  1",
        "2  . A + 4 4  2",
        "3 !.!. # 4 4  3",
        "   A B C D E",
        "",
        "Defenders:",
        "  A Ann: B2, 5/9",
        "  - Bob: A1, fallen",
        "",
        "Monsters:",
        "  4 Golem: D2-E3, 30/30",
        "",
        "! Meteor: A3-B3 (rounds to impact: 2)",
        "Durability: C2 3/10",
        ". Grass   # Wall   + Door   ? Unexplored   ' Out of sight",
    ]


def test_players_get_marks_that_cannot_be_confused():
    names = {"A1": "Ann", "B1": "Abe", "A2": "Алла", "B2": "李明"}

    text = as_text(replace(YARD, tokens=tuple(player(n, s) for s, n in names.items())))

    assert text.splitlines()[4:6] == ["1   A Ab  #  .  ?  1", "2  Ал  B  +  .  .  2"]


def test_a_number_that_two_kinds_have_takes_a_letter():
    kinds = {"A1": "Villager", "B1": "Slime"}
    tokens = tuple(Token(at(s), k, RED, "", number=3, named=False) for s, k in kinds.items())

    assert as_text(replace(YARD, tokens=tokens)).splitlines()[4] == "1  V3 S3  #  .  ?  1"


def test_a_terrain_gives_up_a_symbol_that_means_something_else():
    grounds = (
        Ground("grass", "Grass", "*"),
        Ground("wall", "Wall", "W"),
        Ground("door", "Door", "7"),
    )

    assert ", Grass   w Wall   + Door" in as_text(replace(YARD, chart=Chart(grounds)))


def test_columns_beyond_z_are_named_downwards():
    lines = as_text(replace(YARD, board=Board((("grass",) * 28,)))).splitlines()

    assert [line[-8:] for line in lines[3:5]] == ["     A A", " Y Z A B"]


def test_a_scene_tells_who_stands_under_each_plaque():
    labels = (Label(at("A1"), 5, "Inside"), Label(at("A3"), 5, "Outside"))
    scene = replace(YARD, tokens=(player("Ann\nBob", "B2"),), labels=labels, chart=None)

    assert as_text(scene) == "Yard\nRound 2\n\nInside:\n  Ann Bob (Defenders)\nOutside:"


def test_a_mark_stands_before_its_terrain_and_the_key_lists_its_squares():
    marks = (Mark(at("A1"), "Darts", "trap"), Mark(at("B2"), "Darts", "trap"))

    lines = as_text(replace(YARD, chart=Chart(GROUNDS, marks=marks))).splitlines()

    assert lines[4:6] == ["1 ^. . # . ?  1", "2  .^. + . .  2"]
    assert "^ Darts: A1, B2" in lines
