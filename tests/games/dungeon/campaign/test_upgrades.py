"""The nine upgrades at each of their levels. The figures are the rulebook's."""

import pytest

from tests.games.dungeon.campaign.guildhall import RULES, Campaign, guild_with

BOOK = RULES.rulebook


def levels(*columns):
    return [(level, *figures) for level, figures in enumerate(zip(*columns, strict=True), 1)]


@pytest.mark.parametrize(("level", "more"), levels([6, 12, 18, 24]))
def test_storage_holds_six_more_for_each_expansion(level, more):
    guild = {"upgrades": {"storage_expansion": level}}
    game = Campaign(players={"Ann": {}}, guild=guild, storage=["pick"] * 40).play()
    assert len(game.guild.storage) == 12 + more


@pytest.mark.parametrize(
    ("level", "slots", "times", "failure"), levels([8, 12, 16, 20], [4, 4, 3, 2], [30, 25, 20, 15])
)
def test_the_librarium_shelves_scrolls_and_copies_them(level, slots, times, failure):
    guild = {"upgrades": {"arcane_librarium": level}, "scrolls": ["lightfoot"] * (slots - 1)}
    book = {"item": "spellbook", "holds": ["mending"]}
    game = Campaign(players={"Ann": {"gold": 200, "items": [book, "soul_spark"]}}, guild=guild)
    game.play(Ann="shelve mending")
    assert (game["Ann"].items[0].holds, len(game.guild.scrolls)) == ([], slots)
    assert game.why_not("Ann", "shelve soul spark") == "shelves_full"
    game.play(chance="succeed", Ann="duplicate mending")
    assert (game["Ann"].gold, len(game["Ann"].items)) == (200 - 15 * times, 2)
    game.play(chance="fail", Ann="duplicate mending, copy mending into the spellbook")
    assert [spell.key for spell in game["Ann"].items[0].holds] == ["mending"]
    assert (game["Ann"].gold, len(game.guild.scrolls)) == (200 - 30 * times, slots)
    assert RULES.view(game.state, None)["guild"]["perks"]["copy_failure"] == failure


@pytest.mark.parametrize(("level", "price"), levels([20, 16, 12, 8]))
def test_the_workbench_mends_a_pickaxe_worth_40(level, price):
    broken = {"item": "pick", "tier": 3, "broken": True}
    game = guild_with("repair_workbench", level, gold=price, items=["pick", broken])
    game.play(Ann="repair the pickaxe")
    assert (game["Ann"].gold, [item.broken for item in game["Ann"].items]) == (0, [False, False])
    assert game.why_not("Ann", "repair the pickaxe") == "is_whole"


@pytest.mark.parametrize(("level", "least"), levels([3, 5, 7, 10]))
def test_basic_training_lifts_those_at_home_and_every_newcomer(level, least):
    held = {"upgrades": {"basic_training": level - 1}} if level > 1 else {}
    players = {"Ann": {"level": 2}, "Bob": {"at": "A1"}, "Cyd": {"level": 11}}
    game = Campaign(players=players, map="@.", guild=held | {"tokens": 1})
    game.play(due=["guild"], Ann="upgrade basic training with a token")
    assert [game[seat].level for seat in players] == [least, 1, 11]
    assert game["Ann"].points == least - 2
    assert game.play(Bob="leave")["Bob"].level == least
    newcomer = RULES.doorkeeper().admit(game.state, "Dee", game.dice()).state.character("Dee")
    assert (newcomer.level, newcomer.points) == (least, least)


@pytest.mark.parametrize(("level", "top"), levels([8, 10, 12, 14]))
def test_advanced_training_sells_xp_at_half_the_level_and_no_further_than_its_own(level, top):
    game = guild_with("advanced_training", level, level=top - 1, xp=4, gold=1000)
    game.play(Ann="train 500 xp")
    lacking = 10 * (top - 1) - 4
    assert (game["Ann"].level, game["Ann"].xp, game["Ann"].points) == (top, 0, 1)
    assert game["Ann"].gold == 1000 - lacking * ((top - 1) // 2)
    assert game.why_not("Ann", "train 1 xp") == "trained_out"


def test_training_is_never_free_and_each_level_has_its_own_price():
    game = guild_with("advanced_training", 1, gold=100).play(Ann="buy 65 xp")
    assert (game["Ann"].level, game["Ann"].xp, game["Ann"].gold) == (4, 5, 100 - 60 - 2 * 5)


def restocked(**upgrades):
    game = Campaign(players={"Ann": {}}, guild={"upgrades": upgrades, "round": 7}).play()
    return [offer for offer in game.guild.store if not offer.staple]


@pytest.mark.parametrize("level", [0, 1, 2, 3, 4])
def test_connections_bring_one_magic_item_for_each_level(level):
    wares = [BOOK.ware(one.item) for one in restocked(**{"connections": level} if level else {})]
    magic = ("spell", "relic", "divine_relic", "special_weapon", "special_armor")
    assert sum(any(map(ware.is_a, magic)) for ware in wares) == level


@pytest.mark.parametrize(("level", "potions"), levels([2, 4, 6, 8]))
def test_the_manufactory_brings_potions_at_half_price(level, potions):
    cheap = [one for one in restocked(alchemic_manufactory=level) if one.percent == 50]
    assert [BOOK.ware(one.item).is_a("potion") for one in cheap] == [True] * potions


@pytest.mark.parametrize(
    ("level", "hp", "mp", "price"), levels([5, 10, 15, 20], [1, 2, 3, 4], [10, 20, 30, 40])
)
def test_the_distiller_strengthens_a_potion_once_and_leaves_its_value(level, hp, mp, price):
    potions = [{"item": "health_potion", "count": 2}, "mana_potion"]
    game = guild_with("alchemic_distiller", level, gold=3 * price, items=potions, end=9, mag=3)
    game["Ann"].hp, game["Ann"].mp = 1, 0
    game.play(Ann="distil a mana potion and 2 health potions")
    assert game.why_not("Ann", "distil a mana potion") == "still_has_none"
    game.play(Ann="drink a health potion, drink a mana potion, sell a health potion")
    assert (game["Ann"].hp, game["Ann"].mp) == (1 + 10 + hp + 2 * 5, 3 + mp + 2 * 1)
    assert game["Ann"].gold == 5


@pytest.mark.parametrize(
    ("level", "hp", "armor", "slots", "move"),
    levels([15, 20, 25, 30], [4, 5, 6, 7], [2, 4, 6, 8], [6, 7, 8, 8]),
)
def test_a_runner_is_hired_and_promoted(level, hp, armor, slots, move):
    players = {"Ann": {"at": "N1", "gold": 99}, "Bob": {"gold": 999}}
    game = Campaign(players=players, map="@" + "." * 13)
    game.play(Bob="hire a runner" + ", promote runner 1" * (level - 1))
    assert game.why_not("Ann", f"runner, bring {slots + 1} pickaxes") == "runner_slots"
    game.play(Ann=f"runner, bring {slots} pickaxes")
    runner = RULES.stage().units(game.state)["runner-1"]
    assert (runner["hp"], runner["armor"], runner["at"]) == (hp, armor, f"{chr(65 + move)}1")
    assert game.why_not("Bob", "promote runner 1") == "runner_away"


@pytest.mark.parametrize("text", ["upgrade my health potion", "улучшить зелье здоровья"])
def test_to_upgrade_a_potion_is_to_distil_it(text):
    game = guild_with("alchemic_distiller", 1, gold=10, items=["health_potion"]).play(Ann=text)
    assert (game["Ann"].gold, game["Ann"].items[0].numbers) == (0, {"heals": 15})


def test_a_full_fund_buys_the_level_and_takes_no_more_than_it_needs():
    game = Campaign(players={"Ann": {"gold": 50}, "Bob": {"gold": 50}})
    assert game.why_not("Ann", "upgrade the repair workbench") == "upgrade_too_dear"
    game.play(Ann="donate $50 to the workbench", Bob="donate $50 to the workbench")
    assert (game.guild.levels, game.guild.funds) == ({"repair_workbench": 1}, {})
    assert (game["Ann"].gold, game["Bob"].gold) == (0, 20)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("repair my pickaxe", "needs_upgrade"),
        ("train 5 xp", "needs_upgrade"),
        ("shelve mending", "needs_upgrade"),
        ("distil a health potion", "needs_upgrade"),
        ("upgrade connections", "upgrade_at_top"),
        ("upgrade storage with a token", "no_token"),
        ("promote runner 1", "no_such_runner"),
    ],
)
def test_what_the_guild_lacks_is_named(text, reason):
    assert guild_with("connections", 4, gold=999).why_not("Ann", text) == reason
