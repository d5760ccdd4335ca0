from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from moderator.grid.board import Board, Square
from moderator.grid.picture import Label, Picture, Scenery, Side, Token
from moderator.press import maps, tokens
from moderator.press.drawings import art, paint
from moderator.press.lettering import SANS, SERIF, fitted, font, wrapped

RED = Side("Reds", "#c02020", "shield")
FIELD = Picture("Field", "Round 1", Board((("moss",) * 26,) * 6))


def opened(picture):
    return Image.open(BytesIO(maps.render(picture))).convert("RGB")


def test_a_token_is_drawn_on_its_squares_in_its_colour():
    left, right = (
        opened(replace(FIELD, tokens=(Token(Square(column, 1), "", RED, "star", 2),)))
        for column in (2, 20)
    )

    # The board is 780 px across after a margin of 10, so a square is 30.
    assert left.getpixel((76, 160)) == pytest.approx((0xC0, 0x20, 0x20), abs=8)
    assert right.getpixel((616, 160)) == pytest.approx((0xC0, 0x20, 0x20), abs=8)
    assert right.getpixel((76, 160)) != pytest.approx((0xC0, 0x20, 0x20), abs=60)


def test_all_the_art_can_be_drawn_within_the_size_limit():
    terrains = list(art("terrain"))
    rows = [[terrains[(x // 2 + y // 3) % len(terrains)] for x in range(26)] for y in range(36)]
    picture = Picture(
        "Всё сразу",
        "everything",
        Board(tuple(map(tuple, rows))),
        tuple(
            Token(Square(2 + n % 6 * 4, 20 + n // 6 * 4), name, RED, name, 2, fallen=n % 2 == 0)
            for n, name in enumerate(art("emblems"))
        ),
        tuple(Scenery(Square(n % 4 * 6, n // 4 * 4), d) for n, d in enumerate(art("scenery"))),
        (Label(Square(0, 18), 26, "A plaque"),),
        (RED,),
    )

    assert len(maps.render(picture)) <= 120_000


def test_badges_and_emblems_differ_in_outline():
    badges = [tokens.badge(replace(RED, badge=name), 40) for name in art("badges")]
    emblems = [tokens.emblem(name, 40) for name in art("emblems")]

    outlines = {image.getchannel("A").tobytes() for image in badges + emblems}
    assert len(outlines) == len(badges + emblems)


def test_a_mirrored_shape_is_drawn_on_both_sides_and_clear_cuts_a_hole():
    shapes = [{"mirror": True, "box": [0, 0, 4, 10]}, {"colour": "clear", "box": [0, 0, 10, 3]}]
    alpha = paint(shapes, (10, 10), 1, "#ffffff").getchannel("A")

    assert [alpha.getpixel(p) for p in [(1, 6), (5, 6), (8, 6), (1, 1)]] == [255, 0, 255, 0]


@pytest.mark.parametrize("face", [SANS, SERIF])
def test_the_fonts_have_cyrillic(face):
    missing = bytes(font(face, 20).getmask("\uffff"))

    assert all(bytes(font(face, 20).getmask(letter)) != missing for letter in "ЖёЪя·")


def test_a_long_name_is_broken_evenly_and_then_shrunk():
    assert wrapped(SANS, 23, "Ann", 100) == ["Ann"]
    assert wrapped(SANS, 23, "Master of Ceremonies", 100) == ["Master of", "Ceremonies"]
    assert fitted(SANS, 23, ["Ceremonies"], 100).getlength("Ceremonies") <= 100


def test_drawing_tokens_leaves_the_shared_ground_clean():
    before = opened(FIELD)
    maps.render(replace(FIELD, tokens=(Token(Square(5, 1), "Ann", RED, "star", 2),)))

    assert ImageChops.difference(before, opened(FIELD)).getbbox() is None
