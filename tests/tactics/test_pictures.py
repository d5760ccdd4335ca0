from dataclasses import asdict, fields, replace

import pytest

from moderator.grid.board import Board, Square
from moderator.grid.fog import Fog
from moderator.grid.geometry import Geometry, Metric
from moderator.grid.picture import DARKNESS, Barrier, Blow, Captions, Health, Side
from moderator.grid.terrain import Ground, Terrain, Terrains
from moderator.grid.zones import Zone
from moderator.press import maps
from moderator.tactics.field import Field, Strike
from moderator.tactics.pictures import LIVERIES, Effect, Figure, Style, captions, draw
from moderator.tactics.units import Unit

at = Square.parse
TERRAINS = Terrains(
    [
        Terrain("floor", "."),
        Terrain("swamp", "~"),
        Terrain.solid("wall", "#"),
        Terrain.solid("door", "+", durability=10),
    ]
)
ROOMS = "...#...\n...+..+\n...#..."
SIDES = {"us": Side("Us", *LIVERIES["blue"]), "them": Side("Them", *LIVERIES["red"])}
STYLE = Style(
    "en",
    SIDES,
    lambda unit: Figure(unit.kind or unit.id, "star"),
    lambda key: Effect(key.title(), cloud=key == "gas"),
    str.title,
)


def rooms(*others):
    """Ann is in the west room, and has never seen the east one."""
    ground = Ground(Board.parse(ROOMS, TERRAINS.symbols), TERRAINS)
    ann = Unit(id="Ann", side="us", square=at("A2"), hp=7, max_hp=9)
    field = Field(ground, Geometry(*[Metric.CHEBYSHEV] * 4), [ann, *others])
    field.fogs["us"] = Fog.over(ground)
    field.look()
    return field


def rat(square, number=1, hp=3):
    return Unit(
        id=f"rat{number}",
        side="them",
        square=at(square),
        hp=hp,
        max_hp=3,
        kind="rat",
        number=number,
    )


def seen(field, viewer="us"):
    return draw(field, viewer, STYLE, "Rooms", "")


def squares(text):
    return frozenset(map(at, text.split()))


def stir_the_east_room(field):
    field.add(rat("E1", 8))
    field.add(rat("G3", 9, hp=0))
    field.move(field.units["rat8"], [at("E1"), at("F1"), at("F2")])
    field.change(at("E3"), "swamp")
    field.batter(at("G2"), 4)
    field.zones.append(Zone("gas", squares("F1 G1"), rounds=2))
    field.strikes += [Strike("bite", squares("G3"), "them", at("F2"))]
    field.strikes += [Strike("bang", squares("E2 E3"), "them", at("F2"))]
    field.look()


def test_players_are_named_and_monsters_numbered():
    ann, monster = seen(rooms(rat("C1", 5))).tokens

    assert (ann.name, ann.named, ann.number, ann.health) == ("Ann", True, None, (7, 9))
    assert (monster.name, monster.named, monster.number) == ("rat", False, 5)


def test_a_villager_is_named_and_wears_other_colours_than_her_side():
    folk = Side("Folk", *LIVERIES["gold"])
    style = replace(
        STYLE, sides=SIDES | {"folk": folk}, figure=lambda _: Figure("Baker", "", "folk")
    )
    field = rooms(Unit(id="v", side="us", square=at("B1"), hp=2, max_hp=2, kind="baker"))

    baker = draw(field, "us", style, "", "").tokens[1]

    assert (baker.name, baker.named, baker.side) == ("Baker", True, folk)


def test_nothing_in_the_dark_changes_a_pixel_or_a_letter():
    quiet, stirred = rooms(), rooms()
    stir_the_east_room(stirred)

    assert seen(quiet).board[at("F2")] == DARKNESS
    assert maps.render(seen(quiet)) == maps.render(seen(stirred))
    assert maps.as_text(seen(quiet)) == maps.as_text(seen(stirred))
    assert maps.as_text(seen(quiet, None)) != maps.as_text(seen(stirred, None))


def test_a_room_that_was_left_is_drawn_as_it_was_last_seen():
    quiet, stirred = rooms(), rooms()
    for field in (quiet, stirred):
        field.look({"us": [at("F2")]})
    stir_the_east_room(stirred)

    assert seen(stirred) == seen(quiet)
    assert seen(stirred).board[at("E3")] == "floor"
    assert at("E3") in seen(stirred).chart.unseen


def test_a_blow_from_the_dark_does_not_point_at_who_struck():
    field = rooms(rat("F2"))
    field.strikes.append(Strike("hex", squares("A2"), "them", at("F2")))

    assert seen(field).chart.blows == (Blow(at("A2"), at("A2")),)
    assert seen(field, None).chart.blows == (Blow(at("F2"), at("A2")),)


def test_zones_and_strikes_become_areas_of_their_kinds():
    field = rooms()
    field.strikes += [Strike(name, squares("A1 B1"), "us") for name in ("bang", "gas")]
    field.strikes.append(Strike("heal", squares("A2"), "us", helpful=True))
    field.zones += [
        Zone("gas", squares("A1 B1"), 3),
        Zone("tar", squares("A3")),
        Zone("meteor", squares("C3"), 1, pending=True),
    ]

    assert [(area.name, area.kind, area.rounds) for area in seen(field).chart.areas] == [
        ("Bang", "struck", None),
        ("Heal", "struck", None),
        ("Gas", "cloud", 3),
        ("Tar", "floor", None),
        ("Meteor", "falling", 1),
    ]


def test_a_monster_has_a_grave_only_in_the_round_of_its_death():
    field = rooms(rat("B1", 1, hp=0), rat("B3", 2, hp=-2))
    field.strikes.append(Strike("sword", squares("B3"), "us", at("A2")))

    assert [(token.number, token.fallen) for token in seen(field).tokens[1:]] == [(2, True)]


def test_a_battered_door_shows_what_is_left_of_it():
    field = rooms()
    field.batter(at("D2"), 4)
    field.look()

    assert seen(field).chart.barriers == (Barrier(at("D2"), Health(6, 10)),)


@pytest.mark.parametrize("caption", [field.name for field in fields(Captions)])
def test_every_caption_is_in_russian(caption):
    assert not asdict(captions("ru"))[caption].isascii()
