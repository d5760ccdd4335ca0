from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image

from moderator import games
from moderator.engine.dice import Dice
from moderator.games.mythrill.hall_map import draw
from moderator.grid.board import Square
from moderator.press import maps

RULES = games.load("mythrill")
SEATS = [f"s{number}" for number in range(19)]
GROUND = {"inside": {"flagstones", "carpet"}, "outside": {"cave"}, "dead": {"moss"}}


def dealt(key=b"key"):
    return RULES.set_up(SEATS, Dice(key, "", 0)).state


def picture(language="en", where=None, **changes):
    view = RULES.view(dealt(), None) | changes
    if where:
        view["roles"] = [role | {"where": where} for role in view["roles"]]
    return draw(view, lambda key: RULES.title(key, language))


def standing_on(drawn, zone):
    return [token.name for token in drawn.tokens if drawn.board[token.square] in GROUND[zone]]


def test_at_first_only_the_dragon_and_his_dwarves_are_inside():
    drawn = picture()

    assert standing_on(drawn, "inside") == ["Dragon", "Grey dwarf", "Grey dwarf"]
    assert len(standing_on(drawn, "outside")) == 16
    assert drawn.subtitle == "Before the first night  ·  Hosts: Grey Dwarves"


@pytest.mark.parametrize(("language", "zone"), list(zip(["ru", "en", "ru"], GROUND, strict=True)))
def test_any_zone_holds_every_seat_within_the_size_limit(language, zone):
    drawn = picture(language, zone)
    png = maps.render(drawn)

    assert len(standing_on(drawn, zone)) == 19
    assert all(token.fallen == (zone == "dead") for token in drawn.tokens)
    for one, other in combinations([token.square for token in drawn.tokens], 2):
        assert max(abs(one.column - other.column), abs(one.row - other.row)) >= 4
    assert all(Square(t.square.column + 2, t.square.row + 3) in drawn.board for t in drawn.tokens)
    assert len(png) <= 120_000
    assert Image.open(BytesIO(png)).width == 800


def test_those_of_unknown_whereabouts_stand_under_a_label_of_their_own():
    drawn = picture(where="unknown")
    rows = {label.text: label.square.row for label in drawn.labels}

    assert all(rows["Inside or out?"] < t.square.row < rows["In the caverns"] for t in drawn.tokens)
    assert "Inside or out?" not in [label.text for label in picture().labels]


def test_the_banners_are_the_hosts():
    drawn = picture(host="orcs", turn=5)
    orcs = next(side for side in drawn.legend if side.name == "Orcs")

    assert {s.colour for s in drawn.scenery if s.drawing == "banner"} == {orcs.colour}
    assert drawn.subtitle == "After night 4  ·  Hosts: Orcs"
    assert "banner" not in [thing.drawing for thing in picture(host=None).scenery]


def test_teams_differ_in_shape_as_well_as_colour_and_roles_in_emblem():
    drawn = picture()

    assert len({s.badge for s in drawn.legend}) == len({s.colour for s in drawn.legend}) == 5
    assert len({token.emblem for token in drawn.tokens}) == 18


def test_the_map_does_not_show_who_was_dealt_what():
    one, other = (maps.render(RULES.picture(dealt(key), {}, "en")) for key in (b"a", b"b"))

    assert one == other


def test_a_house_rules_team_and_role_are_drawn():
    drawn = picture(host="elves", roles=[{"role": "bard", "team": "elves", "where": "inside"}])

    assert standing_on(drawn, "inside") == ["bard"]
    assert maps.render(drawn).startswith(b"\x89PNG")
