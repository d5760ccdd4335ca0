import pytest

from moderator.grid.board import BadMap, Board, Square

TERRAINS = {".": "open", "#": "wall"}


@pytest.mark.parametrize(
    ("square", "name"),
    [(Square(0, 0), "A1"), (Square(2, 3), "C4"), (Square(25, 0), "Z1"), (Square(26, 9), "AA10")],
)
def test_squares_are_named_as_in_a_spreadsheet(square, name):
    assert str(square) == name


def test_a_square_west_of_the_board_has_no_letter():
    assert str(Square(-5, 2)) == "?3"


def test_a_text_map_gives_each_square_its_terrain():
    board = Board.parse("\n  .#.\r\n  ..#\n", TERRAINS)

    assert (board.width, board.height) == (3, 2)
    assert [str(square) for square in board if board[square] == "wall"] == ["B1", "C2"]


@pytest.mark.parametrize("square", [Square(-1, 0), Square(0, -1), Square(2, 0), Square(0, 1)])
def test_the_board_does_not_wrap_round(square):
    board = Board.parse(".#", TERRAINS)

    assert square not in board
    with pytest.raises(KeyError):
        board[square]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("...\n.x.", "line 2, column 2: there is no tile 'x'"),
        ("\n ...\n ..", "line 3, column 4: this row has 2 squares, and the first has 3"),
        ("..\n....", "line 2, column 3: this row has 4 squares"),
        (" \n", "the map is empty"),
    ],
)
def test_a_wrong_map_is_reported_by_line_and_column(text, complaint):
    with pytest.raises(BadMap, match=complaint):
        Board.parse(text, TERRAINS)
