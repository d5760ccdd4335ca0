"""Time and the host's orders. Unless a test loads them, all dice show 1."""

import re

import pytest

from moderator import games
from moderator.engine.events import public
from moderator.engine.orders import HOST
from tests.games.d100.sitting import Table
from tests.games.d100.test_posts import DEADLINE, LANGUAGES, text
from tests.games.d100.trials import RULES

FED = {"goods": {"rations": 20, "water": 20}}
HARDY = {"end": 35, "hearts": 42, "plain_hearts": [4, 4, 3, 3]} | FED  # Body 23, Hearts 14
HEALER = {"cards": ["knit_flesh"]} | FED


def hurt(grade, location="leg"):
    return {"injuries": [{"grade": grade, "location": location, "loss": 4}]}


def test_the_most_votes_win_and_then_the_shortest_rest():
    def day(*votes):
        table = Table(Ann=FED, Bob=FED, Cy=FED)
        for name, vote in zip(table.roster, votes, strict=False):
            table.say(name, vote)
        return RULES.view(table.close().state, None)["camp"]["day"]

    assert [day(), day("rest 3 days"), day("rest 3 days", "camp")] == [1, 4, 2]
    assert day("отдых 3 дня", "long rest", "3 days of rest") == 4
    assert day("rest 4 weeks") == 21  # when the stores give out


def test_a_dressing_adds_to_a_night():
    ann = HARDY | {"body": 5, "sapped": {"str": 20}, "goods": FED["goods"] | {"bandage": 2}}
    table = Table({"healing": 4}, Ann=ann).say("Ann", "long rest").close()
    assert table.facts("Ann", "body", "sapped") == (5 + 3 + 4, {"str": 20 - 4 - 4})
    assert table.facts("Ann", "goods") == {"rations": 19, "water": 19, "bandage": 1}


@pytest.mark.parametrize(
    ("grade", "days"), [("minor", 3), ("moderate", 9), ("serious", 15), ("grievous", 27)]
)
def test_recovery_takes_the_dice_less_endurance(grade, days):
    table = Table({"recovery": 6}, Ann=HARDY | hurt(grade)).say(HOST, "town")
    assert table.say(HOST, f"rest {days - 1} days").facts("Ann", "days") == [1]
    assert table.say(HOST, "long rest").facts("Ann", "injuries") == []


def test_daily_magic_halves_recovery():
    table = Table({"recovery": 9}, Ann=HARDY | hurt("minor"), Bob=HEALER)
    assert table.say(HOST, "rest 2 days").facts("Ann", "days") == [6 - 4]


def test_daily_replenishing_halves_the_cost_of_what_an_injury_took():
    effects = [{"do": "heal", "pool": "abilities", "amount": "1d10"}]
    rules = games.load("d100", {"house_rules": {"card": {"knit_flesh": {"effects": effects}}}})
    table = Table(rules=rules, Ann={"str": 20, "xp": 1000} | FED | hurt("minor"), Bob=HEALER)
    table.say(HOST, "long rest").say("Ann", "raise STR to 25").close()
    assert table.facts("Ann", "xp") == 1000 - (210 + 220 + 230 + 240) // 2 - 250


def test_sickness_passes():
    table = Table({"recovery": 5}, Ann=HARDY | {"statuses": "sickened"})  # END 30 while it lasts
    assert table.say(HOST, "long rest").facts("Ann", "statuses") == ["sickened"]
    assert table.say(HOST, "long rest").facts("Ann", "statuses") == []


@pytest.mark.parametrize(
    ("roll", "location", "friend", "alive"),
    [
        (20, "skull", FED, False),
        (21, "skull", FED, True),
        (20, "leg", FED, True),
        (20, "skull", HEALER, True),
        (20, "skull", {"goods": {"bandage": 1}}, True),
    ],
)
def test_a_serious_injury_to_the_head_needs_aid(roll, location, friend, alive):
    table = Table({"complications": roll}, Ann=HARDY | hurt("serious", location), Bob=friend)
    assert table.say(HOST, "long rest").facts("Ann", "alive") == alive


def test_old_ability_damage_leaves_its_tens_once():
    table = Table(Ann=FED | {"per": 45, "sapped": {"per": 28}}).say(HOST, "long rest")
    assert table.sheet("Ann").abilities["per"] == 45
    assert table.say(HOST, "travel 4 days").sheet("Ann").abilities["per"] == 43


@pytest.mark.parametrize(
    ("goods", "words", "statuses", "endurance"),
    [
        ({"water": 9}, "travel 1 day", ["peckish"], 35),
        ({"water": 9}, "travel 6 days", ["hungry"], 35),
        ({"water": 9}, "travel 8 days anyway", ["starving"], 35 - 2 * 4),
        ({"rations": 9}, "travel 2 days", ["thirsty"], 35),
        ({"rations": 9}, "travel 3 days anyway", ["dehydrated"], 35 - 3 * 4),
        (FED["goods"], "march 2 days", ["exhausted"], 35),
        (FED["goods"], "march 4 days anyway", ["sleep_deprived"], 35 - 4),
    ],
)
def test_needs(goods, words, statuses, endurance):
    table = Table({"toll": 4}, Ann=HARDY | {"goods": goods}).say(HOST, words)
    assert table.facts("Ann", "statuses") == statuses
    assert table.sheet("Ann").abilities["end"] == endurance
    assert table.say(HOST, "town", "long rest").facts("Ann", "statuses") == []


def test_thirst_kills_but_not_by_the_hosts_oversight():
    table = Table({"toll": 10}, Ann={"end": 30}, Bob={"end": 31})
    assert table.hear(HOST, "travel 3 days").refusal.reason == "wasting"
    table.say(HOST, "travel 3 days anyway")
    assert [table.facts(name, "alive") for name in ("Ann", "Bob")] == [False, True]


@pytest.mark.parametrize(
    ("post", "orders"),
    [
        ("I drop my guard. Check Stealth.", 1),
        ("long rest", 1),
        ("Check the map first. Let's roll!", 0),
        ("Check Stealth?", 0),
        ("Give water to Bob", 0),
        ("We are tired. Sleep. That is what I would do.", 0),
    ],
)
def test_a_post_without_bold(post, orders):
    heard = Table(Ann=FED, Bob={}).hear("Ann", post, in_thread=True)
    assert (len(heard.orders), heard.refusal) == (orders, None)


def test_a_friend_is_given_what_they_have_room_for():
    table = Table(Ann={"goods": {"tent": 2}, "weapon": {"item": "axe", "upgrade": 2}}, Bob={})
    assert table.hear("Ann", "give 2 tents to Bob").refusal.reason == "no_room_for"
    assert table.hear("Ann", "give Bob rope").refusal.reason == "has_fewer"
    table.say("Ann", "give my axe to Bob", "отдать Bob палатку").close()
    assert (table.sheet("Ann").main, table.sheet("Bob").spare[0].upgrade) == (None, 2)
    assert table.facts("Ann", "goods") == table.facts("Bob", "goods") == {"tent": 1}


@pytest.mark.parametrize("words", ["give up 20 ft to dodge", "long rest, give up 20 ft to dodge"])
def test_a_standing_order_is_not_taken_for_a_gift(words):
    table = Table(Ann=FED, Bob=FED).say("Ann", words).close()
    assert table.state.field.units["Ann"].stance.dodges == 3


def test_potions_and_spells_heal_between_fights():
    ann = {"cards": ["knit_flesh"], "clubs": 30, "pack": ["mending_potion", "haste_potion"]}
    table = Table({"healing": 3}, Ann=ann, Bob={"body": 1})
    assert table.hear("Ann", "drink mending potion").refusal.reason == "no_use"
    assert table.hear("Ann", "drink haste potion").refusal.reason == "only_in_fight"
    table.say("Ann", "cast Knit Flesh on Bob", "use mending potion on Bob")
    assert table.hear("Ann", "cast Knit Flesh on Bob").refusal.reason == "not_ready"
    assert table.close().facts("Bob", "body") == 1 + (1 + 3) + 3
    assert table.facts("Ann", "spent", "pack") == (["knit_flesh"], ["haste_potion"])


def test_awards():
    table = Table(Ann={}, Bob={})
    table.say(HOST, "xp 100", "divide 901 xp", "give Ann 7 xp", "rank Ann Stealth 5")
    table.say(
        HOST, "give Bob wand of void tier 2 Clubs", "give party 5 rations", "take Ann 2 rations"
    )
    assert table.facts("Ann", "xp", "talents", "goods") == (557, {"stealth": 25}, {"rations": 3})
    (wand,) = table.sheet("Bob").spare
    assert (wand.magic, wand.tier, wand.bonuses) == ("void", 2, ("clubs",))


def test_the_host_paces_the_fights_and_a_hold_runs_out():
    table = Table(Ann={}).say(HOST, "hold 1", "add barrow")
    assert table.close().state.resting
    assert table.close().state.encounter == "barrow"
    table = Table(Ann={}).say(HOST, "hold 9", "start the toll bridge").close()
    assert (table.state.resting, table.state.coming) == (False, ("barrow",))


def fight():
    monsters = {"Orc": {"at": "C1", "kind": "ogre", "acts": False}}
    return Table(game={"map": "....\n....", "resting": False, "monsters": monsters}, Ann={})


def test_the_host_corrects_a_monster():
    table = fight().say(HOST, "adjust ogre: body 3", "adjust Orc: add Blinded for 5").close()
    assert table.facts("Orc", "body", "statuses") == (3, ["blinded"])
    table.say(HOST, "adjust ogre: kill").close()
    assert (table.state.resting, table.facts("Ann", "xp")) == (True, 900)


@pytest.mark.parametrize(("who", "words"), [("Ann", "check Stealth"), (HOST, "long rest")])
def test_a_fight_leaves_no_time(who, words):
    assert fight().hear(who, words).refusal.reason == "in_fight"


ORDERS = [
    "karma Old Tom +10", "fame Old Tom for Ann = -5", "mystery Murder 15", "clue Murder -5",
    "difficulty Ann Stealth very easy", "difficulty hard", "difficulty Stealth off", "xp 5",
    "check Bob Bluff easy on Old Tom", "give Ann sword +1 tier 2 damage", "give party 2 rations",
    "take Ann sword", "rank Ann Stealth 2", "hold 2", "add barrow", "skip barrow", "start barrow",
    "short rest", "long rest", "rest 2 days", "travel 2 days", "town", "march 3 days", "wilds",
]  # fmt: skip


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_hosts_orders_read_back_and_are_told(language):
    ann = (
        HARDY
        | hurt("serious", "skull")
        | {"pool": 1, "body": 2, "goods": {"water": 8, "rations": 2}}
    )
    table = Table(
        {"complications": 99}, Ann=ann | {"str": 60}, Bob={"str": 30, "goods": {"water": 4}}
    )
    for words in ORDERS:
        (order,) = table.hear(HOST, words).orders
        spelt = RULES.spell(order, table.roster, language)
        assert [one.data for one in table.hear(HOST, spelt).orders] == [order.data], spelt
        table.say(HOST, words)
    view = RULES.view(table.state, None)
    news = text(language, "bulletin", events=public(table.events), seat=None)
    news += text(
        language,
        "newspaper",
        view=view,
        events=[],
        deadline=DEADLINE,
        map=None,
        editorial=None,
        turn=1,
    )
    assert not re.search("[{}_]|None", news)
