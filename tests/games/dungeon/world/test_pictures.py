import pytest

from moderator import games
from moderator.engine.dice import Dice
from moderator.games.dungeon import pictures
from moderator.games.dungeon.round import arrivals, sea, zones
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.world.entries import Destination
from moderator.games.dungeon.world.populating import populate
from moderator.grid.board import Square
from moderator.press.drawings import known_as
from moderator.press.maps import as_text

at = Square.parse
BOOK = games.load("dungeon").rulebook
ROWS = """\
#########
#@.C.L..#
#..ww#..#
#########
"""
SEEN = "key brass: D2\nlock brass: F2\nmonster giant rat: E2\n"


def entered(text):
    dice = Dice(b"test", "map", 1)
    play = Round(BOOK, populate(BOOK, BOOK.all(Destination)["salt_cellars"], text, dice, {}), dice)
    for unit in play.field.living():
        unit.number = 1 if unit.square == at("E2") else 2
    arrivals.enter(play, BOOK.character("1"))
    return play


def picture(play, language="en", **how):
    return pictures.picture(BOOK, play.site, {"1": "Ann"}, language, **how)


@pytest.mark.parametrize(
    "secret",
    [
        "trap darts: C1 C2 C3",
        "trap lurking mimic: D2",
        "secret: F3",
        "monster skeleton: H3",
        "zone fire: G3",
        "loot hoard: D2",
    ],
)
def test_nothing_hidden_changes_the_picture(secret):
    assert picture(entered(ROWS + SEEN + secret)) == picture(entered(ROWS + SEEN))


def test_nor_does_what_lies_in_the_dark():
    play = entered(ROWS.replace("#..#\n", "#CO#\n") + SEEN)
    play.site.floor[at("H2")] = [BOOK.item("sword", 1, play.dice)]

    assert picture(play) == picture(entered(ROWS + SEEN))


def test_the_host_sees_the_secrets():
    play = entered(ROWS + SEEN + "trap darts: C2\nsecret: F3\nmonster skeleton: H3")

    text = as_text(picture(play, secrets=True))

    assert all(line in text for line in ("Wall Darts: C2", "Hidden passage: F3", "Skeleton: H3"))


def test_the_text_form_has_all_that_is_known():
    play = entered(ROWS + SEEN + "trap darts: C1 C2")
    play.site.traps[0].found = True
    play.site.floor[at("B3")] = [BOOK.item("sword", 1, play.dice)]
    play.field.zones.append(zones.make(play, "fire", [at("C3")], 2))

    assert as_text(picture(play)).splitlines()[:21] == [
        "The Salt Cellars",
        f"As round 1 opens · the Sea rises after round {play.site.sea.round}",
        "",
        "   A B C D E F G H I",
        "1  # #^# # # # ? ? ?  1",
        "2  # A<. $ 1{= ? ? ?  2",
        '3  #}.". ~ ~ # ? ? ?  3',
        "4  # # # # # # ? ? ?  4",
        "   A B C D E F G H I",
        "",
        "The party:",
        "  A Ann: B2, 10/10",
        "",
        "Monsters:",
        "  1 Giant Rat: E2, 7/7, idle",
        "",
        '" Fire: C3 (rounds left: 2)',
        "^ Wall Darts: C1",
        "< Wall Darts: trigger: C2",
        "} Sword: B3",
        "{ Brass lock: F2",
    ]
    assert "Гигантская крыса: E2, 7/7, в покое" in as_text(picture(play, "ru"))


def test_every_terrain_monster_and_zone_has_a_drawing():
    tiles = pictures.style(BOOK, {}, "en").tiles
    emblems = [*pictures.EMBLEMS, *(kind.emblem for kind in BOOK.monsters.values())]

    assert [key for key in BOOK.tiles if not known_as("tiles", tiles.get(key, key))] == []
    assert [name for name in emblems if not known_as("emblems", name)] == []
    assert [key for key, zone in BOOK.zones.items() if not known_as("elements", zone.element)] == []


def test_the_sea_is_drawn_even_in_the_fog():
    play = entered(ROWS + SEEN)
    play.field.round = play.site.sea.round + 1
    sea.advance(play)
    (area,) = picture(play).chart.areas
    assert area.squares == {at(f"{column}{row}") for column in "HI" for row in "1234"}
