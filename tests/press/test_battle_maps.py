from dataclasses import replace
from io import BytesIO
from itertools import combinations, product

import pytest
from PIL import Image, ImageChops, ImageStat

from moderator.grid.board import Board, Square
from moderator.grid.icons import Icon
from moderator.grid.picture import (
    DARKNESS,
    Area,
    Barrier,
    Blow,
    Chart,
    Ground,
    Health,
    Mark,
    Move,
    Picture,
    Side,
    Token,
)
from moderator.press import maps, roll
from moderator.press.battle import legend, pieces, tags, tiles
from moderator.press.battle.looks import looks_of
from moderator.press.battle.page import Page
from moderator.press.drawings import art, known_as
from moderator.press.lettering import SANS, font, legible, length, shortened
from moderator.press.window import window
from tests.press.battles import BLUE, RED, battle, noise

at = Square.parse
MEADOW = Picture("Meadow", "Round 1", Board((("grass",) * 9,) * 4), chart=Chart())
CELL = 40


def drawn(picture):
    return Page(picture, picture.chart).drawn(CELL)


def changed_squares(picture):
    """Those of the meadow whose middles the picture alters."""
    plain = drawn(MEADOW)
    difference = ImageChops.difference(plain, drawn(picture).crop((0, 0, *plain.size)))
    left = (plain.width - 9 * CELL) // 2
    top = next(y for y in range(plain.height) if plain.getpixel((left + 5, y))[1] > 170 and y > 95)
    board = difference.crop((left, top, left + 9 * CELL, top + 4 * CELL))
    return {
        str(Square(x, y))
        for x, y in MEADOW.board
        if board.crop((x * CELL + 12, y * CELL + 12, x * CELL + 28, y * CELL + 28)).getbbox()
    }


def keyed(picture):
    looks = looks_of(roll.grounds(picture, picture.chart))
    sections = legend.sections(picture, picture.chart, looks, 20)
    return [f"{entry.name} {entry.note}".strip() for part in sections for entry in part.entries]


def monster(square, number=1, kind="Slime", **more):
    return Token(at(square), kind, RED, kind, number=number, named=False, **more)


@pytest.mark.parametrize(
    ("marks", "squares"),
    [
        ({"moves": (Move((at("A1"), at("B1"), at("B2"), at("B3")), RED),)}, "A1 B1 B2"),
        ({"blows": (Blow(at("B4"), at("E4")),)}, "C4 D4"),  # its flight
        ({"areas": (Area(frozenset(at("G2").block(2)), "Gas", "cloud"),)}, "G2 H2 G3 H3"),
        ({"barriers": (Barrier(at("I4"), Health(3, 9)),)}, "I4"),
        ({"unseen": frozenset({at("C1"), at("D2")})}, "C1 D2"),
    ],
)
def test_each_mark_is_on_its_own_squares(marks, squares):
    assert changed_squares(replace(MEADOW, chart=Chart(**marks))) == set(squares.split())


def test_a_large_unit_covers_all_its_squares():
    golem = monster("C2", kind="Golem", size=2)

    assert changed_squares(replace(MEADOW, tokens=(golem,))) == {"C2", "D2", "C3", "D3"}


@pytest.mark.parametrize("cell", [18, 48])
def test_a_scratch_and_a_number_show_at_any_size(cell):
    def alone(token):
        image = Image.new("RGB", (3 * cell, 3 * cell))
        pieces.units(image, [token], cell)
        pieces.details(image, [token], cell)
        return image.tobytes()

    tokens = [monster("B2", n, health=Health(hp, 99)) for n in (1, 17) for hp in (99, 98, 40, 1)]

    assert len(set(map(alone, tokens))) == len(tokens)


def test_the_legend_lists_what_is_shown_and_nothing_else():
    ann = Token(at("A1"), "Ann", BLUE, "bow", health=Health(7, 20))
    slimes = [monster(f"{column}3", n) for column, n in zip("ABCDE", (1, 2, 3, 7, 8), strict=True)]
    chart = Chart(
        (Ground("grass", "Lawn"), Ground("swamp", "Bog")),
        areas=(Area(frozenset({at("H1")}), "Meteor", "falling", rounds=2),),
    )
    picture = replace(MEADOW, tokens=(ann, *slimes), chart=chart)

    assert keyed(picture) == [
        "Ann A1 · 7/20",
        "Slime 1–3, 7, 8",
        "Meteor",
        "Rounds to impact",
        "Lawn",
    ]


def test_in_a_melee_every_name_is_placed_and_hides_no_token_or_name():
    squares = at("H8").block(4)
    crowd = [Token(square, f"Игрок {n}", BLUE, "sword") for n, square in enumerate(squares[:12])]
    crowd += [monster(str(square)) for square in squares[12:]]

    placed = tags.placed(crowd, {}, (800, 800), CELL, 24)

    assert {tag.token for tag in placed} == set(crowd[:12])
    assert not any(one.box.overlaps(other.box) for one, other in combinations(placed, 2))
    assert not any(tag.box.overlaps(tags.Box(280, 280, 440, 440)) for tag in placed)


def test_a_name_stays_on_the_board_and_off_a_door():
    corner, middle = (Token(at(s), "Иннокентий", BLUE, "sword") for s in ("I4", "E2"))

    [kept] = tags.placed([corner], {}, (360, 160), CELL, 24)
    [moved] = tags.placed([middle], {at("E3"): 3}, (360, 160), CELL, 24)

    assert kept.box.right <= 360
    assert kept.box.bottom <= 160
    assert not moved.box.overlaps(tags.Box(160, 80, 200, 120))


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Ёжик", "Ёжик"),
        ("Е\u0308жик", "Ёжик"),
        ("李明", "LiMing"),
        ("🔥Zoë🔥", "Zoë"),
        ("🔥", ":fire:"),
        ("𝐁𝐨𝐛", "Bob"),
        ("A\nB\u202e\0", "A B"),
    ],
)
def test_no_name_is_shown_as_boxes(name, shown):
    assert legible(name) == shown


def test_a_long_name_is_cut_to_its_room():
    name = "The_Dragon_Slayer_2009"
    cut, ended = (shortened(SANS, 24, name, 150, keep_end=end) for end in (False, True))

    assert cut.startswith("The_Drag")
    assert ended.endswith("009")
    assert max(length(text, font(SANS, 24)) for text in (cut, ended)) <= 150


def test_terrains_differ_in_greyscale_and_a_host_s_own_do_too():
    own = [Ground(key, key) for key in ("ash", "moor", "tar")]
    own += [Ground(key, key, solid=True) for key in ("tower", "cliff")]
    looks = looks_of([*(Ground(key, key) for key in art("tiles")), *own])
    greys = {key: tiles.sample(look, 28).convert("L") for key, look in looks.items()}

    for one, other in combinations(greys, 2):
        gap = ImageChops.difference(greys[one], greys[other])
        assert ImageStat.Stat(gap).rms[0] > 8, (one, other)
    assert [looks[ground.key].drawing["form"] for ground in own] == ["patch"] * 3 + ["block"] * 2


def test_every_synonym_and_element_names_a_drawing():
    for sheet, synonyms in art("synonyms").items():
        assert all(known_as(sheet, name) for name in synonyms)
    assert all(element["emblem"] in art("emblems") for element in art("elements").values())
    assert known_as("tiles", "Burnt_forest") == "burnt-forest"


def test_a_token_with_an_unknown_emblem_bears_its_initial():
    yeti, yak, kraken = (monster("A1", kind=kind) for kind in ("Yeti", "yak", "Kraken"))

    assert pieces.face(yeti, 40) == pieces.face(yak, 40) != pieces.face(kraken, 40)


def test_of_a_large_map_only_the_explored_part_is_shown():
    rows = [[DARKNESS] * 200 for _ in range(200)]
    for x, y in product(range(52, 61), range(113, 118)):
        rows[y][x] = "road"
    ann = Token(Square(55, 115), "Ann", BLUE, "bow")
    picture = replace(MEADOW, board=Board(tuple(map(tuple, rows))), tokens=(ann,))

    assert window(picture) == (range(50, 70), range(110, 120))
    assert Page(picture, picture.chart).best_cell >= 48
    assert "Ann BD116" in keyed(picture)
    assert window(MEADOW) == (range(9), range(4))


@pytest.mark.parametrize(("width", "height"), [(1, 1), (1, 40), (40, 1)])
def test_a_sliver_of_a_board_is_drawn(width, height):
    ann = Token(at("A1"), "W" * 300, BLUE, "", health=Health(0, 0))
    board = Board((("wall",) * width,) * height)

    png = maps.render(Picture("T" * 300, "", board, (ann,), chart=Chart()))

    assert Image.open(BytesIO(png)).width >= 720


def test_a_crowded_town_of_40_by_40_fits_and_keeps_its_numbers_legible():
    png = maps.render(battle(40, players=12, monsters=100))

    assert len(png) <= 120_000
    assert Image.open(BytesIO(png)).width >= 40 * 20


def test_the_worst_40_by_40_fits():
    full = battle(40, players=100, monsters=1500, land=noise, areas=60)
    sides = [Side(f"Side {n}", f"#{n * 79 % 256:02x}40{n * 8:02x}", "circle") for n in range(30)]
    tokens = tuple(replace(token, side=sides[n % 30]) for n, token in enumerate(full.tokens))

    assert len(maps.render(replace(full, tokens=tokens))) <= 120_000


@pytest.mark.parametrize("drawing", sorted(art("marks").keys() - {"pin"}))  # that is in a corner
def test_a_mark_is_drawn_on_its_square_and_the_legend_says_where(drawing):
    picture = replace(MEADOW, chart=Chart(marks=(Mark(at("C2"), "Thing", drawing),)))

    assert changed_squares(picture) == {"C2"}
    assert "Thing C2" in keyed(picture)


@pytest.mark.parametrize("span", [12, 30, 70])
def test_a_player_s_own_icon_takes_the_emblem_s_place(span):
    icon = Icon(("g" * 16,) * 25, (("g", "#00ff00"),))

    face = pieces.face(Token(at("A1"), "Ann", BLUE, "bow", icon=icon), span)

    assert face.getpixel((face.width // 2, face.height // 2)) == (0, 255, 0, 255)
