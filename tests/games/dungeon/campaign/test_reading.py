"""Guild orders as players write them."""

import pytest

from moderator.engine.orders import standing
from tests.games.dungeon.campaign.guildhall import RULES, Campaign

PACK = [{"item": "dried_meat", "count": 5}, "mending", {"item": "pick", "broken": True}]
UPGRADES = ("arcane_librarium", "repair_workbench", "advanced_training", "alchemic_distiller")
GAME = Campaign(
    players={
        "Ann": {"gold": 300, "points": 1, "mag": 1, "hp": 3, "gear": "dagger", "items": PACK},
        "Bob": {"hp": 2, "name": "Brann"},
        "Борис": {},
        "Dr. X and Co": {},
        "Eve": {"at": "B1", "points": 1, "gold": 50},
    },
    map="@...",
    storage=["lockpick", {"item": "sword", "tier": 2}, "sword"],
    guild={"novices": "Ann", "runners": [1], "tokens": 1, "upgrades": dict.fromkeys(UPGRADES, 1)},
)


def spelt(orders, language="en"):
    return "; ".join(RULES.spell(order, GAME.roster, language) for order in orders)


AT_HOME = {
    "I'd like to buy 2 health potions and some arrows please": (
        "Buy Health Potion ×2; Buy Arrows ×30"
    ),
    "buy and equip a spear, then sell my dagger": "Buy Spear; Equip Spear; Sell Dagger",
    "Buy:\n- swrod\n- 10 arrows\njoin the raid": "Buy Sword; Buy Arrows ×10; Join the next map",
    "buy a health potion and drink it": "Buy Health Potion ×1; Do: Health Potion on myself",
    "sell all meat": "Sell all Dried Meat",
    "give Brann 2 dried meat and 5 gold": "Give Dried Meat ×2 to Bob; Give $5 to Bob",
    "give my dagger to Dr. X and Co": "Give Dagger to Dr. X and Co",
    "put my pickaxe in storage. Take sword #2": "Store Pickaxe; Take Sword #2",
    "put the mending scroll in the library": "Shelve Mending",
    "take off my dagger": "Unequip Dagger",
    "cast mending on Bob": "Do: Mending on Bob",
    "I vote for the old mine and join": "Vote for The Old Mine; Join the next map",
    "put my point in endurance": "Raise END by 1",
    "ATK +1": "Raise ATK by 1",
    "create a character named Ulf the Bold with DEF": "Name: Ulf the Bold; Raise DEF by 1",
    "Name: Ulf\nAttribute: INT\nSpell: Soul Spark": (
        "Name: Ulf; Raise INT by 1; Starting spell: Soul Spark"
    ),
    "buy Connections with a token, hire a runner": (
        "Upgrade Connections with a token; Hire a runner"
    ),
    "train": "Train a level",
    "This looks fun. I'll be Ulf the Bold, putting my point in Endurance": (
        "Name: Ulf the Bold; Raise END by 1"
    ),
    "Ulf, ATK": "Name: Ulf; Raise ATK by 1",
    "Я буду Ульф, выносливость. Беру кинжал": "Name: Ульф; Raise END by 1; Buy Dagger",
    "My character is called Ulf. I'll take a war axe and a lockpick, and I'm in for the raid": (
        "Name: Ulf; Buy War Axe; Take Lockpick ×1; Join the next map"
    ),
    "Name: Ulf\nGear: sling, lockpick x2": "Name: Ulf; Buy Sling; Buy Lockpick ×2",
    "put my point into magic and take soul spark": "Raise MAG by 1; Starting spell: Soul Spark",
    "grab a sword from the store": "Buy Sword",
    "buy sword + buckler + 2 hp pots, equip both": (
        "Buy Sword; Buy Buckler; Buy Health Potion ×2; Equip Sword; Equip Buckler"
    ),
    "> Buy Sword (-$18)\n> Buy a buckler for $10\n> Equip them": (
        "Buy Sword; Buy Buckler; Equip Sword; Equip Buckler"
    ),
    "Buys War Axe (Melee +3, Move −1) $22, Lockpick (x2) and a stack of arrows": (
        "Buy War Axe; Buy Lockpick ×2; Buy Arrows ×30"
    ),
    "take Sword (tier 2)": "Take Sword tier 2",
    "я в деле, иду в рейд": "Join the next map",
    "Right then, buy a sling": "Buy Sling",
    "upgrade storage and connections": "Upgrade Storage Expansion; Upgrade Connections",
    "lend Bob 5 bucks": "Give $5 to Bob",
    "donate all my gold to basic training": "Donate $300 to Basic Training",
    "##vote Old Mine": "Vote for The Old Mine",
    "take a buckler if I can": "Take Buckler if I can",
    "Создать: Ульф, ВЫН\nКупить меч и стёганку\nВойти": (
        "Name: Ульф; Raise END by 1; Buy Sword; Buy Padded Coat; Join the next map"
    ),
    "куплю 10 стрел и 2 зелья здоровья": "Buy Arrows ×10; Buy Health Potion ×2",
    "Сдать кирку на склад. Взять отмычку.": "Store Pickaxe; Take Lockpick ×1",
    "Отдать $10 Борису. Дать Борису 2 вяленого мяса.": (
        "Give $10 to Борис; Give Dried Meat ×2 to Борис"
    ),
    "Внести $20 на Верстак, голос за 1": (
        "Donate $20 to Repair Workbench; Vote for The Salt Cellars"
    ),
    "Починить кирку. Тренировка 10 опыта. Обучить гонца 1.": (
        "Repair Pickaxe; Train 10 XP; Promote runner 1"
    ),
}
ABROAD = {
    "E1, raise DEF, vote for 2": "Raise DEF by 1; Vote for The Old Mine; Move 1 east",
    "Runner, bring 2 health potions. E2": "Runner: bring Health Potion ×2; Move 2 east",
    "runner, bring me 2 lockpicks. E1": "Runner: bring Lockpick ×2; Move 1 east",
    "Runner, buy me a health potion": "Runner: bring Health Potion ×1",
    "Runner, fetch C1 and sell it": "Runner: fetch C1 to sell",
    "Гонец, принеси отмычку. Гонец, забери C1 и продай": (
        "Runner: bring Lockpick ×1; Runner: fetch C1 to sell"
    ),
}


@pytest.mark.parametrize(("text", "read"), [*AT_HOME.items(), *ABROAD.items()])
def test_an_order_is_read_and_its_receipt_reads_back_in_both_languages(text, read):
    seat = "Ann" if text in AT_HOME else "Eve"
    heard = GAME.hear(seat, text)
    assert (spelt(heard.orders), heard.refusal) == (read, None)
    for language in ("en", "ru"):
        assert GAME.hear(seat, spelt(heard.orders, language)).orders == heard.orders


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("buy potion", "which_name"),
        ("buy a lightsaber", "unknown_name"),
        ("buy 0 arrows", "bad_number"),
        ("buy 99999999999 arrows", "bad_number"),
        ("buy a lucky coin", "store_has_none"),
        ("sell 6 dried meat", "pack_has_fewer"),
        ("take sword #3", "no_nth"),
        ("give Eve $5", "not_here"),
        ("give Ann $5", "to_yourself"),
        ("equip meat", "not_gear"),
        ("equip both", "which_thing"),
        ("Bob, buy a sword", "no_guild_order"),
        ("if nobody minds, buy a sword", "no_guild_order"),
        ("take the buckler", "storage_has_none"),
        ("take a buckler from storage", "storage_has_none"),
        ("raise ATK by 2", "too_few_points"),
        ("raise strength", "which_attribute"),
        ("starting spell: teleport", "not_starting"),
        ("name: X", "name_length"),
        ("name: <b>hi</b>", "name_letters"),
        ("name: brann", "name_taken"),
        ("name: Bob", "name_taken"),
        ("vote for 99", "no_such_choice"),
        ("runner, bring a lockpick", "runners_go_to_maps"),
        ("N2 E1, attack", "no_guild_order"),
        ("sell meat, " * 41, "too_many"),
    ],
)
def test_a_refusal_has_its_reason_and_orders_nothing(text, reason):
    heard = GAME.hear("Ann", text)
    assert (heard.refusal.reason, list(heard.orders)) == (reason, [])


@pytest.mark.parametrize(
    "text",
    [
        "I think Bob should buy a sword",
        "Should I buy a sword?",
        "If I had the gold, buy a sword",
        "Take care everyone!",
        "Give me a minute, I'll be back",
        "Join us in the chat",
        "Use your head, Bob",
        "Rest in peace, Brann",
        "Name ideas welcome",
        "Create a plan first, guys",
        "Давайте купим меч",
        "Bob, attack",
        "Bob, INT",
        "Buy a sword, Bob",
        "Get lucky",
        "Take health seriously",
        "Ok, END",
        "Quick, attack",
        "I'll be Busy, sorry",
        "Get ready, everyone",
        "I'm in the guild",
    ],
)
def test_talk_in_the_thread_is_no_order(text):
    assert not GAME.hear("Ann", text, in_thread=True)


@pytest.mark.parametrize(
    ("second", "stands", "note"),
    [
        ("buy a sling", "Vote for The Salt Cellars; Buy Sling", "replaces"),
        (
            "also buy a sling",
            "Vote for The Salt Cellars; Buy Spear; Buy Buckler; Buy Sling",
            "bill",
        ),
        ("cancel the spear", "Vote for The Salt Cellars; Buy Buckler", "withdrawn"),
        ("отменить копьё", "Vote for The Salt Cellars; Buy Buckler", "withdrawn"),
        ("cancel my vote", "Buy Spear; Buy Buckler", "withdrawn"),
        ("cancel", "", "withdrawn"),
    ],
)
def test_second_thoughts(second, stands, note):
    first = GAME.hear("Ann", "buy a spear and a buckler, vote for 1").orders
    heard = GAME.hear("Ann", second, standing=first)
    assert spelt(standing([*first, *heard.orders])) == stands
    assert note in [one.kind for one in heard.notes]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("how much is a sword?", "card"),
        ("сколько стоит меч?", "card"),
        ("what does END do?", "attributes"),
        ("what can I buy", "see_status"),
        ("inventory", "see_status"),
    ],
)
def test_a_question_is_answered_without_the_host(text, note):
    heard = GAME.hear("Ann", text)
    assert ([one.kind for one in heard.notes], list(heard.orders)) == ([note], [])


@pytest.mark.parametrize(
    ("text", "bold", "read"),
    [
        (
            "Gus the Grey, INT. Gear: sling. join",
            "join",
            "Name: Gus the Grey; Raise INT by 1; Buy Sling; Join the next map",
        ),
        ("Buy a sword? No. Buy a spear\nbuy a sling", "buy a sling", "Buy Sling"),
    ],
)
def test_a_newcomers_plain_type_adds_to_the_bold_but_never_changes_it(text, bold, read):
    assert spelt(GAME.hear("Ann", text, bold=bold, in_thread=True).orders) == read


def test_a_plain_post_may_still_take_things():
    heard = GAME.hear("Ann", "I'll take 2 health potions and a lockpick", in_thread=True)
    assert spelt(heard.orders) == "Buy Health Potion ×2; Take Lockpick ×1"


def test_an_errand_that_fails_says_why_and_spoils_no_order():
    heard = GAME.hear("Eve", "runner, bring 2 lightsabers, E1")
    assert (heard.refusal.reason, spelt(heard.orders)) == ("unknown_name", "Move 1 east")


def test_refusals_beyond_those_that_are_told_are_counted():
    heard = GAME.hear("Ann", "buy " + ", ".join(f"zzq{letter}" for letter in "abcdefgh"))
    assert (heard.notes[-1].kind, heard.notes[-1].details) == ("more_refused", {"n": 3})


def test_a_receipt_changes_nothing():
    before = RULES.dump(GAME.state)
    GAME.hear("Ann", "sell my dagger, take a lockpick, give Bob $5, cast mending on Bob, join")
    GAME.hear("Eve", "raise END, runner, bring a lockpick")
    assert RULES.dump(GAME.state) == before
