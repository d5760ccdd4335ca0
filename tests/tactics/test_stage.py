import tomllib

import pytest
import tomli_w

from moderator import games
from moderator.engine.dice import Dice
from moderator.engine.ruleset import BadSetting
from moderator.tactics.storing import dump_field
from tests.grid.sketch import at

SIEGE = games.load("siege")
DICE = Dice(b"key", "main", 0)


def position(text):
    tables = {"map": "...+.\n..#.."} | tomllib.loads(text)
    return SIEGE.stage().position(tables, DICE, "case.toml")


def test_units_are_fresh_but_for_the_keys_given():
    state, roster = position("""
        players.Ann = { at = "e1", hp = 900, seat = "7" }
        monsters.Blob = { at = "A1", size = 2, hp = 2, max_hp = 9 }
    """)
    ann, blob = state.field.units.values()

    assert roster == {"7": "Ann"}
    assert (ann.square, ann.hp, ann.max_hp) == (at("E1"), 900, 900)
    assert (blob.name, blob.number, blob.hp, blob.max_hp) == ("Blob", 1, 2, 9)
    assert state.field.unit_at(at("B2")) is blob
    assert state.field.fogs == {}


def test_a_monster_has_the_number_in_its_name_if_that_is_free():
    state, _ = position("""
        monsters."Slime 2" = { at = "A1" }
        monsters."Bat 2" = { at = "B1" }
        monsters."Slime 1" = { at = "C1" }
    """)

    assert [unit.number for unit in state.field.units.values()] == [2, 3, 1]


def test_a_position_is_written_out_whole():
    state, roster = position("""
        round = 3
        dark = "E1-E2"
        barriers = { D1 = 4 }
        zones = [{ name = "fire", squares = "A1-B1", rounds = 2, damage = 3 }]
        players.Ann = { at = "A1", seat = "1" }
        monsters.Unseen = { at = "E2", number = 0, name = "" }
        monsters.Fallen = { at = "A1", hp = 0 }
    """)

    written = tomli_w.dumps(SIEGE.stage().tables(state, {"1": "Unseen"}))

    again, renamed = position(written)
    assert dump_field(again.field) == dump_field(state.field)
    assert again.field.units["Unseen"].number == 0
    assert (roster, renamed) == ({"1": "Ann"}, {"1": "Unseen"})


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('players.Ann = { at = "F1" }', "players.Ann.at: F1 is off the map, which ends at E2"),
        ("players.Ann = { at = 4 }", "players.Ann.at: should be a square in quotes"),
        ("players.Ann = {}", "players.Ann.at: this key is required"),
        ('players.Ann = { at = "A1", hpp = 1 }', "players.Ann.hpp: unknown key; did you mean 'hp'"),
        ('players.Ann = { at = "A1", hp = 9, max_hp = 5 }', "players.Ann.hp: is over max_hp, 5"),
        ('players = ["Ann"]', "players: should be a table"),
        ('monsters.G = { at = "B1", size = 2 }', "line 2, column 3: G cannot stand on C2, which"),
        ('players.A.at = "A1"\nmonsters.B.at = "A1"', "B cannot stand on A1, where A is"),
        ('players.A.at = "A1"\nmonsters.A.at = "B1"', "monsters.A: each unit needs a name"),
        ("barriers = { A1 = 3 }", "barriers.A1: A1 is grass, which is no barrier"),
        ('dark = "A1-A9"', "dark: A3 is off the map"),
        ('fog.defenders.map = "?"', "fog.defenders.map: should be the size of the map"),
    ],
)
def test_a_wrong_position_names_its_key(text, complaint):
    with pytest.raises(BadSetting, match=f"^case.toml: .*{complaint}"):
        position(text)
