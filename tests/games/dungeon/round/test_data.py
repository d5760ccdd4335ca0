"""Amounts, mistakes in a host's data and scenarios, and a map's way through storage."""

import json
import tomllib

import pytest

from moderator import games
from moderator.engine.dice import Dice
from moderator.engine.ruleset import BadSetting
from moderator.engine.scenario import play
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.entries.wares import Ware
from moderator.games.dungeon.loading import lexicon
from moderator.games.dungeon.minds.thinking import Minds
from moderator.games.dungeon.round.course import play_round
from moderator.games.dungeon.site import Site

RULES = games.load("dungeon")
BOOK = RULES.rulebook
LEXICON = lexicon(BOOK.tables)
DICE = Dice(b"", "", 0)


def ware(**fields):
    return Ware.model_validate({"key": "x", "name": "X", **fields}, context=LEXICON)


def healing(amount):
    return {"use": {"effects": [{"do": "heal", "amount": amount}]}}


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("1d10+bonus", 7),
        ("[D10 + Bonus]", 7),
        ("2d6×10", 60),
        ("2+1d6+tier/2", 6),
        ("10 + int * 5", 35),
        ("-int/2", -2),
        ("int*2 max 6", 6),
        ("int/10 min 1", 1),
        ("int/level", 5),
    ],
)
def test_an_amount_is_a_sum_of_products(text, total):
    numbers = {"bonus": 4, "tier": 3, "int": 5, "level": 0}
    amount = ware(**healing(text)).use.effects[0].amount
    assert amount.total(numbers.__getitem__, lambda sides: 3) == total


def test_a_number_is_drawn_by_tier_and_the_last_tier_serves_for_higher():
    spans = ware(numbers={"bonus": [1, "{2–4}"]}).numbers["bonus"]
    assert {spans.drawn(1, DICE, "x", "bonus") for _ in range(5)} == {1}
    assert {spans.drawn(3, DICE, "x", "bonus") for _ in range(50)} == {2, 3, 4}


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        (healing("1d10+bnous"), "did you mean 'bonus'"),
        (healing("(1+2)*3"), "should be a whole number or a sum"),
        (healing("1-4"), "would be a subtraction"),
        (healing("1d0"), "a die without sides"),
        (healing(1.5), "should be a whole number"),
        ({"numbers": {"bonus": "4-1"}}, "LEAST-MOST"),
        ({"modifiers": [{"stat": "move", "add": "1d4"}]}, "no dice are rolled for this"),
        ({"modifiers": [{"stat": "move", "add": 1, "chance": 5}]}, "may have a `chance`"),
        ({"vetoes": [{"stops": "stuned"}]}, "did you mean 'stunned'"),
    ],
)
def test_a_mistake_in_an_item_is_named(fields, problem):
    with pytest.raises(ValueError, match=problem):
        ware(**fields)


def test_what_the_rules_name_cannot_be_left_out():
    with pytest.raises(BadSetting, match="cannot do without 'toxin'"):
        games.load("dungeon", {"without": ["toxin"]})


def test_a_trait_left_out_is_dropped_from_its_monsters():
    def tramplers(book):
        return [key for key, kind in book.monsters.items() if "trample" in kind.traits]

    assert tramplers(BOOK)
    assert not tramplers(games.load("dungeon", {"without": ["trample"]}).rulebook)


def test_a_stat_that_depends_on_itself_counts_its_own_base():
    ring = {"name": "Ring", "modifiers": [{"stat": "atk", "add": "melee"}]}
    book = games.load("dungeon", {"house_rules": {"item": {"ring": ring}}}).rulebook
    unit = book.character("Ann")
    unit.stats["atk"], unit.items = 2, [book.item("ring", 1, DICE)]
    assert Delve.apart(book).stat(unit, "atk") == 4


def position(text):
    tables = tomllib.loads(text) | {"map": "..C.\n#.K.\n"}
    return RULES.stage().position(tables, DICE, "file")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('players.Ann = { at = "A1", items = "lokpick" }', "did you mean 'lockpick'"),
        ('players.Ann = { at = "A1", gear = ["sword", "dagger"] }', "two hands"),
        ('players.Ann = { at = "A1", mind = { alret = 1 } }', "did you mean 'alert'"),
        ('players.Ann = { at = "A1", mp = 4, max_mp = 3 }', "mp is over max_mp"),
        ('familiars.Dog = { at = "A1", owner = "Ann" }', "no such player"),
        ("locks = { C1 = 5 }", "C1 is no locked door"),
        ('traps = [{ at = "Z9" }]', "Z9 is no square of the map"),
        ('zones = [{ name = "fier", squares = "A1" }]', "did you mean 'fire'"),
        ('zones = [{ name = "fire", squares = "A1", data = { numbers = 3 } }]', "whole numbers"),
        ("stored = { traps = 1 }", "not as an exported round has it"),
    ],
)
def test_a_mistake_in_a_scenario_is_named(text, problem):
    with pytest.raises(BadSetting, match=problem):
        position(text)


FURNISHED = """
dark = "D1-D2"
locks = { C2 = { level = 9, key = "iron" } }
chests = { C1 = { gold = 3, items = "lockpick" } }
secrets = "A2"
traps = [{ at = "A2", triggers = "B2" }]
floor = { B1 = { item = "arrows", count = 9 } }
zones = [{ name = "poison_gas", squares = "A1", rounds = 3 }]
sea = { side = "E", round = 1 }
storage = "pick"
players.Ann = { at = "A1", end = 2, melee = 3, statuses = { status = "flying", rounds = 4 } }
familiars.Dog = { at = "B1", owner = "Ann", mind = { command = "stay" } }
monsters.Rat = { at = "D1", kind = "giant_rat", acts = false }
"""


def test_a_round_leaves_alone_the_map_that_it_is_given_and_its_own_can_be_stored():
    site = position(FURNISHED)[0].outings[0].site
    before = site.to_json()
    after = play_round(BOOK, site, {}, DICE, Minds).site
    assert site.to_json() == before != after.to_json()
    stored = json.loads(json.dumps(after.to_json(), sort_keys=True))
    assert Site.from_json(stored, BOOK.terrains) == after


def test_an_exported_position_reads_back_as_it_was():
    stage, (state, roster) = RULES.stage(), position(FURNISHED)
    state = RULES.resolve(state, [], DICE).state
    again, _ = stage.position(json.loads(json.dumps(stage.tables(state, roster))), DICE, "export")
    for one in (state, again):
        one.outings[0].site.field.moves = one.outings[0].site.field.strikes = []
    assert again.outings[0].site == state.outings[0].site
    assert again.guild.storage == state.guild.storage


@pytest.mark.parametrize(
    ("pattern", "problem"),
    [
        ({"kind": "status", "status": "stuned"}, "'stuned' is neither a player nor anything"),
        ({"kind": "move", "halt": "terain"}, "'terain' is neither a player nor anything"),
        ({"kind": "fizzle", "reason": "no_lien"}, "leave that key out"),
    ],
)
def test_what_a_scenario_omits_cannot_be_misspelt(pattern, problem):
    document = {"game": "dungeon", "map": ".", "turns": [{"omits": [pattern]}]}
    with pytest.raises(BadSetting, match=problem):
        play(document, "file", lambda *_: RULES, float)
