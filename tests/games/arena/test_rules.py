"""The deal, the data and a host's settings."""

import re
import tomllib
from pathlib import Path

import pytest

from moderator import games
from moderator.engine.datafiles import read_toml
from moderator.engine.dice import Dice
from moderator.engine.ruleset import BadSetting
from moderator.engine.scenario import play
from moderator.games.arena.book import Book
from moderator.games.arena.entries import Handicap, Power, Role
from moderator.games.arena.settings import Settings
from moderator.games.arena.stage import FighterTable
from moderator.grid.areas import Shape, Type

ROOT = Path(__file__).parents[3]
RULES, BOOK = games.load("arena"), Book(Settings())


def dealt(players, rules=RULES, key=b"key"):
    return rules.set_up([str(n) for n in range(players)], Dice(key, "main", 0)).state


def teams(state):
    return sorted((state.field.living("red"), state.field.living("blue")), key=len)


@pytest.mark.parametrize("players", range(2, 13))
def test_the_teams_mirror_each_other(players):
    small, large = teams(dealt(players))
    assert (len(small), len(large)) == (players // 2, players - players // 2)
    assert len({one.role for one in large}) == len(large)
    mirrored = {(one.role, 14 - one.square.column, one.square.row) for one in large}
    assert {(one.role, *one.square) for one in small} <= mirrored
    for one in small:
        assert (one.might > 0, one.hp > BOOK.roles[one.role].hp) == (bool(players % 2),) * 2
    assert not any(one.might for one in large)


def test_either_team_may_be_the_smaller():
    assert {teams(dealt(3, key=bytes([n])))[0][0].side for n in range(12)} == {"red", "blue"}


def test_the_map_is_the_same_from_both_gates():
    assert all(row == row[::-1] for row in RULES.plan.ground.text())


@pytest.mark.parametrize(
    ("players", "daises"), [(5, ["G6-I8"]), (6, ["G2-I3", "G6-I8", "G11-I12"])]
)
def test_a_few_players_fight_for_one_dais(players, daises):
    assert RULES.view(dealt(players), None)["daises"] == daises


def test_the_powers_use_the_whole_notation():
    powers = [BOOK.powers[key] for role in BOOK.roles.values() for key in role.powers]
    areas = [power.area for power in powers if power.area]
    assert {area.shape for area in areas} == set(Shape)
    assert {kind for area in areas for kind in area.types} == set(Type)
    assert {power.hits for power in powers} == {"hit", "touch", "victim", "subject"}


def test_every_power_has_a_scenario():
    for key, role in BOOK.roles.items():
        turns = read_toml(ROOT / f"tests/scenarios/arena/fighters/{key}.toml")["turns"]
        orders = " ".join(turn.get("orders", {}).get("Ann", "") for turn in turns)
        for power in role.powers[1:]:
            assert any(name.lower() in orders.lower() for name in BOOK.names(power)), power


def test_everything_has_a_russian_name():
    entries = RULES.book("ru")["entries"]
    assert [key for key in entries if entries[key]["name"].isascii()] == ["unknown"]


def test_the_manual_has_every_key_and_card():
    page = (ROOT / "docs/arena.md").read_text("utf-8")
    keys = {
        key
        for model in (Settings, Power, Role, Handicap, FighterTable)
        for key in model.model_fields
    }
    shared = {"rules_files", "size", "number", "seat"}  # other pages have these
    assert {key for key in keys - shared if f"`{key}`" not in page} == set()
    rows = {
        cells[0]: cells[1:]
        for line in page.splitlines()
        if (
            cells := [
                cell.strip(" `").replace("\\", "") for cell in re.split(r"(?<!\\)\|", line)[1:]
            ]
        )
    }
    for power in BOOK.powers.values():
        where = str(power.area or f"{'Range' if power.range else 'Reach'} ({power.limit})")
        area, _, potency, cooldown, *_ = rows[power.name]
        assert (area, int(potency or 0), int(cooldown or 0)) == (
            where,
            power.potency,
            power.cooldown,
        )
    for role in BOOK.roles.values():
        figures = [role.hp, role.move, role.accuracy, role.awareness, role.evasion, role.armour]
        assert [int(cell or 0) for cell in rows[role.name][:6]] == figures


def test_a_hosts_map_sets_the_seats():
    rules = games.load("arena", {"map": "rr.*.bbb"})
    assert rules.seats == range(2, 5)
    assert {str(one.square) for one in dealt(4, rules).field.living()} == {"A1", "B1", "F1", "G1"}


def test_a_hosts_fighter_and_power():
    house = {
        "power": {"nova": {"name": "Nova", "area": "sphere, aura, {1}", "potency": 3}},
        "fighter": {"monk": {"name": "Monk", "armor": 2, "powers": ["nova", "sword"]}},
    }
    rules = games.load("arena", {"house_rules": house, "without": [*BOOK.roles, "sword"]})
    state = dealt(4, rules)
    you = rules.view(state, "0")["you"]
    assert (you["role"], you["armour"], [one["key"] for one in you["powers"]]) == (
        "monk",
        2,
        ["nova"],
    )
    assert rules.improvise(state, "0", Dice(b"", "main", 1))
    assert rules.version != RULES.version


def power(**fields):
    return {"house_rules": {"power": {"zap": fields}}}


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (power(area="Cone [2]{2|3}"), "power.zap.area: 'Cone [2]{2|3}', column 9: an anchor's"),
        (power(area=5), "power.zap.area: should be text"),
        (power(hits="tuch"), "did you mean 'touch'?"),
        (power(reach=1, range=2), "give one of area, reach and range"),
        (power(duration=2), "only a power with an area"),
        (power(area="Trail [2]", builds="wall"), "there is no barrier 'wall'"),
        (power(potency=-1), "power.zap.potency"),
        ({"house_rules": {"power": {"guard": {}}}}, "the game itself uses this key"),
        ({"house_rules": {"power": {"cleave": {"name": "sword"}}}}, "have one name"),
        ({"house_rules": {"fighter": {"knight": {"powers": "swrd"}}}}, "did you mean 'sword'?"),
        ({"without": list(BOOK.roles)}, "no fighter to play"),
        ({"map": "r..."}, "0 blue squares"),
        ({"map": "r..b\nblue: A1"}, "A1 is in the gates of both teams"),
        ({"map": "r.Q.b"}, "line 1, column 3"),
        ({"turn_order": "random"}, "turn_order"),
    ],
)
def test_a_mistake_is_named(settings, words):
    with pytest.raises(BadSetting, match=re.escape(words)):
        games.load("arena", settings)


def test_what_loads_but_cannot_work():
    house = {"power": {"zap": {"potency": 1}, "spores": {"duration": 0}, "bow": {"potency": 0}}}
    doubts = "\n".join(games.load("arena", {"house_rules": house}).doubts())
    assert re.search("bow: it does nothing.*spores: an Emanation.*zap: no fighter", doubts, re.S)
    assert RULES.doubts() == []


def test_the_manuals_examples_work():
    page = (ROOT / "docs/arena.md").read_text("utf-8")
    settings, scenario = map(tomllib.loads, re.findall(r"```toml\n(.*?)```", page, re.DOTALL))
    assert games.load("arena", settings).book("ru")["entries"]["frost_ring"]["slow"] == 2
    [report] = play(scenario, "manual", games.load, clock=float)
    assert report.mismatches == []
