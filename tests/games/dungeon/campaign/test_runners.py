"""What a runner uses, and what becomes of what it carries."""

import pytest

from moderator.games.dungeon.creatures import Lasting
from moderator.games.dungeon.delve import Delve
from tests.games.dungeon.campaign.guildhall import RULES, Campaign


def sent_with(*items):
    """It is handed these, and then has a long way to go."""
    players = {"Ann": {"at": "Z1", "gold": 99}, "Bob": {"items": list(items)}}
    game = Campaign(players=players, map="@" + "." * 25, guild={"runners": [2]})
    names = " and ".join(RULES.title(item.key, "en") for item in game["Bob"].items)
    return game.play(Bob=f"give {names} to the runner").play(Ann="runner, bring a pickaxe")


def runner(game):
    return game.state.first_site.field.units["runner-1"]


def carried(game):
    return [item.key for item in runner(game).items]


@pytest.mark.parametrize("item", ["health_potion", "trollblood_potion", "healing_censer"])
def test_what_heals_is_kept_until_half_of_its_hp_is_gone(item):
    game = sent_with(item)
    runner(game).hp = 11
    assert carried(game.play()) == [item, "pick"]
    runner(game).hp = 10
    assert carried(game.play()) == ["pick"]


def test_one_buff_does_not_keep_it_from_another():
    oil = {"item": "swift_oil", "numbers": {"bonus": 1, "rounds": 7}}
    game = sent_with(oil, "ironskin_potion").play()
    assert {one.key for one in runner(game).statuses} == {"oiled", "iron_skinned"}


def test_an_antidote_is_kept_for_toxin():
    game = sent_with("antidote")
    runner(game).statuses.append(Lasting("toxin", power=9))
    assert (runner(game.play()).statuses, runner(game).hp) == ([], 20)


def test_it_takes_nothing_that_is_of_no_use_to_it():
    game = Campaign(players={"Bob": {"items": ["mana_potion"]}}, guild={"runners": [1]})
    assert game.why_not("Bob", "give the mana potion to the runner") == "not_for_runners"


@pytest.mark.parametrize(
    "text", ["buy a health potion for the runner", "купить зелье здоровья для гонца"]
)
def test_a_thing_is_bought_for_its_use(text):
    game = Campaign(players={"Bob": {"gold": 10}}, guild={"runners": [1]}).play(Bob=text)
    assert [item.key for item in game.guild.runners[0].supplies] == ["health_potion"]
    assert (game["Bob"].gold, game["Bob"].items) == (0, [])


def test_a_relic_does_nothing_for_the_runner_that_brings_it():
    tables = {"map": "@" + "." * 9, "guild": {"runners": [1]}, "storage": ["Lucky Coin"]}
    game = Campaign(players={"Ann": {"at": "J1"}}, **tables).play(Ann="runner, bring lucky coin")
    sources = Delve(RULES.rulebook, game.state.first_site).sources(runner(game))
    assert len(carried(game)) == 1
    assert [one.item for one in sources if one.item] == []


def test_only_the_pile_that_was_to_be_sold_is_sold():
    tables = {"floor": {"C1": ["Sword"], "D1": ["Buckler"]}, "guild": {"runners": [2]}}
    game = Campaign(players={"Ann": {"at": "E1"}}, map="@....", **tables)
    game.play(Ann="Runner, fetch C1 and sell it. Runner, fetch D1.").play().play()
    assert (game["Ann"].gold, [item.key for item in game.guild.storage]) == (9, ["buckler"])
