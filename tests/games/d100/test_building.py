"""Making a character, and what XP buys. The figures are the rulebook's."""

import re
from collections import Counter

import pytest

from moderator.engine.orders import Illegal
from moderator.games.d100 import recruiting
from moderator.games.d100.building import creation, growth, inventory, slots, traits
from moderator.games.d100.building.draft import Draft
from moderator.games.d100.loading import build_book
from moderator.games.d100.settings import Settings
from moderator.games.d100.sheet import Item
from moderator.simulation.playing import dice_for
from tests.games.d100.sitting import Loaded, Table
from tests.games.d100.test_posts import LANGUAGES, TEMPLATES, text
from tests.games.d100.trials import RULES

BOOK = build_book(Settings())
SORCERER = {"clubs": 42, "hearts": 42, "diamonds": 20}
SUITS = {"H": "hearts", "C": "clubs", "D": "diamonds"}


def prologue(**faces):
    game = {"encounter": "", "annals": {"records": {"Ann": {"points": 136}}}}
    return Table(faces, game=game, Ann={"character": "warden"})


def veteran(xp, **table):
    return Table(Ann={"character": "warden", "xp": xp} | table)


def layout(written):
    ranks = enumerate(written.split("; "), 1)
    return [
        (SUITS[one[1]], n) for n, row in ranks for one in row.split() for _ in range(int(one[0]))
    ]


def test_the_printed_sorcerers_slots():
    opened = {
        suit: [slots.opened(BOOK, n, rank) for rank in range(1, 6)] for suit, n in SORCERER.items()
    }
    assert opened == {
        "clubs": [4, 4, 4, 2, 0],
        "hearts": [4, 4, 4, 2, 0],
        "diamonds": [4, 1, 0, 0, 0],
    }


@pytest.mark.parametrize(
    "written",
    [
        "2H 1C 1D; 2H 1C 1D; 2H 2C; 2H 2C",
        "3H 1D; 1H 2C 1D; 2H 2C; 2H 2C",
        "4H; 4H; 4H; 2H 2C",
        "4C; 4C; 4C; 2H 2C",
    ],
)
def test_a_printed_layout_is_legal_and_full(written):
    slots.check(BOOK, SORCERER, layout(written))
    for rank in range(1, 6):
        with pytest.raises(Illegal):
            slots.check(BOOK, SORCERER, [*layout(written), ("clubs", rank)])


def test_the_printed_pools_of_one_suit():
    table = Table(Ann={"hearts": 120})
    ranks = slots.filled(BOOK, table.sheet("Ann")).plain_hearts
    totals = [sum(one for one in ranks if one <= rank) for rank in range(1, 13)]
    assert totals == [4, 12, 24, 40, 60, 84, 112, 144, 180, 220, 264, 312]
    assert ranks.count(13) == 1  # the thresholds open one King, and they bind


def test_the_printed_traits_of_charisma_40():
    assert traits.due(BOOK, 40) == {"positive": 2, "neutral": 2, "negative": 2}
    rolled = traits.completed(BOOK, 49, ["stoic", "calm", "witty"], Loaded({"trait": 100}), "Ann")
    assert rolled == ("stoic", "calm", "witty", "whimsical", "weak", "aloof")


def test_the_printed_costs_of_skill_tiers():
    assert growth.cost(BOOK.growth.skill_xp, 19, 49) == 103_500
    assert growth.cost(BOOK.growth.skill_xp, 49, 69) == 1_190_000


@pytest.mark.parametrize(
    ("old", "price"), [(29, 300), (30, 3100), (47, 4800), (48, 49_000), (69, 70_000), (70, 710_000)]
)
def test_an_ability_point(old, price):
    assert growth.cost(BOOK.growth.ability_xp, old, old + 1) == price


@pytest.mark.parametrize("key", BOOK.characters)
def test_a_ready_character_keeps_every_limit(key):
    ready = recruiting.sheet_of(BOOK, BOOK.characters[key])
    scores = {**ready.abilities, **ready.skills, **ready.talents}
    draft = Draft(base="", scores=scores, traits=list(ready.traits), cards=list(ready.cards))
    assert creation.made(BOOK, ready, draft, 136).plain_hearts == ready.plain_hearts
    assert not any(traits.lacking(BOOK, ready.abilities["cha"], ready.traits).values())
    assert inventory.load(BOOK, ready) <= inventory.capacity(BOOK, ready)


def test_ability_points_are_120_and_three_dice():
    state = RULES.set_up(["1"], Loaded({"points": 7})).state
    assert RULES.view(state, "1")["building"] == {"is_open": True, "points": {"1": 141}}


@pytest.mark.parametrize(
    "messages",
    [
        ["STR 40 END 36, Spades 48, Hearts 32, Diamonds 24; Heavy Blow, sword, "
         "kite shield, leather"],
        ["40 strength 36 endurance", "spades: 48\nhearts: 32\ndiamonds: 24", "slot heavy blow",
         "Weapon: axe", "wield swrod", "Gear:\n* a kite shield\n* leather armor"],
        ["Сила 40, выносливость 36. Пики 48, Червы 32, Бубны 24", "Карты: тяжелый удар",
         "оружие: меч; " + ", ".join(RULES.title(k, "ru") for k in ("kite_shield", "leather"))],
    ],
)  # fmt: skip
def test_a_character_at_once_or_step_by_step(messages):
    table = prologue().say("Ann", *messages).close()
    sheet = table.sheet("Ann")
    # The other four abilities share 136 - 76. Body is 10 + 3 + (1 + 2 + 3).
    assert sheet.abilities == {"str": 40, "agi": 15, "end": 36, "int": 15, "per": 15, "cha": 15}
    assert table.facts("Ann", "body", "move", "initiative", "dr") == (19, 6, 2, 5)
    assert sheet.plain_hearts == (3, 3, 2, 2, 2, 1, 1, 1, 1)
    assert (sheet.main, sheet.off) == (Item("sword", 0, 1, ("spades",)), Item("kite_shield"))
    assert (sheet.spare, len(sheet.traits), table.state.resting) == ((), 4, False)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_opening_posts_example_is_accepted_and_read_back(language):
    wordings = (TEMPLATES / language / "d100" / "building.toml").read_text("utf-8")
    example = re.search(r'example = "<b>(.*)</b>"', wordings)[1]
    table = prologue().say("Ann", example, "Animus, selfish, 2 bandages, at hand: Heart potion")
    (order,) = table.sitting.standing
    heard = prologue().hear("Ann", RULES.spell(order, table.roster, language))
    assert heard.orders == [order]
    (note,) = heard.notes
    assert not re.search("[{}_]|None", text(language, "note", kind=note.kind, details=note.details))


@pytest.mark.parametrize(
    ("words", "reason", "details"),
    [
        ("STR 49", "ability_high", {"most": 48}),
        ("animus, STR 54", "ability_high", {"most": 53}),
        ("lycanthrope, STR 59", "ability_high", {"most": 58}),
        ("CHA 9", "ability_low", {"least": 10}),
        ("STR 48 AGI 48 END 11", "ability_points_kept", {"spent": 137, "most": 136}),
        ("play Scout, STR 26", "ability_points", {"spent": 137}),
        ("Spades 49", "skill_high", {"most": 48}),
        ("Spades 48, Clubs 48, Hearts 9", "skill_points", {"spent": 105, "most": 104}),
        ("Stealth 6", "talent_rank", {}),
        ("INT 29, Stealth 5, Math 5, Art 5", "talent_points", {"spent": 15, "most": 14}),
        ("CHA 39, calm, witty", "many_positive", {"positive": 1}),
        ("Clubs 41, Thunderbolt x2", "slot_closed", {"needs": 42}),
        ("Clubs 48, Spades 48, 4 Firebolt, Heavy Blow", "rank_full", {"rank": 2, "count": 5}),
        ("Hearts 48, Thick Skin x2", "passive_twice", {}),
        ("STR 10, END 10, plate, tent", "overloaded", {"taken": 9, "most": 8}),
        ("STR 29, maul", "too_weak", {"needs": 30}),
        ("STR 30, maul, buckler", "two_hands", {}),
        ("5 heart potions", "many_supplies", {"most": 4}),
        ("full plate", "barred", {}),
        ("void sword", "not_magic", {}),
        ("Cards: Firball, Thunderclap", "perhaps", {"name": "Thunderbolt"}),
        ("long rest", "fresh", {}),
    ],
)
def test_a_refusal_names_the_limit(words, reason, details):
    heard = prologue().hear("Ann", words)
    assert (heard.orders, heard.refusal.reason) == ([], reason)
    assert details.items() <= heard.refusal.details.items()
    for language in LANGUAGES:
        said = text(language, "refusal", reason=reason, details=heard.refusal.details)
        assert all(str(figure) in said for figure in details.values())


@pytest.mark.parametrize(
    "words", ["I'll play the Scout", "Scout", "играю за " + RULES.title("scout", "ru")]
)
def test_a_ready_character_is_picked(words):
    picked = prologue().say("Ann", words).close().sheet("Ann")
    assert (picked.origin, picked.main.key, picked.traits[0]) == ("scout", "long_bow", "aloof")


def test_the_receipt_names_the_dealt_character_that_is_altered():
    table = prologue().say("Ann", "axe", "Hearts 47")
    (order,) = table.sitting.standing
    assert RULES.spell(order, {}, "en") == "Character: Warden; Hearts 47; Weapon: Axe"


def test_one_who_stops_before_the_skills_keeps_what_was_dealt():
    table = prologue().say("Ann", "STR 48").close()
    assert (table.sheet("Ann").origin, table.told("unbuilt")[0]["reason"]) == (
        "warden",
        "unfinished",
    )


@pytest.mark.parametrize(
    "words", ["A sword, and calm nerves", "Take the scout", "Is STR 40 enough?"]
)
def test_talk_builds_nothing(words):
    assert not prologue().hear("Ann", words, in_thread=True).accepted


def test_xp_buys_scores_and_cards():
    table = (
        veteran(20_000)
        .say("Ann", "raise Hearts by 1", "CHA +2, learn Blessing", "open Clubs")
        .close()
    )
    # 4,900 for Hearts 49; 110 + 120 for CHA; 200 for a 2; 2,500 and 10 for the new line.
    assert table.facts("Ann", "xp", "cha", "deck") == (12_160, 12, ["blessing"])
    assert table.sheet("Ann").skills == {"hearts": 49, "spades": 46, "diamonds": 10, "clubs": 1}
    assert [asked["kind"] for asked in table.told("referral")] == ["opened"]


@pytest.mark.parametrize(
    ("words", "table", "reason"),
    [
        ("raise STR to 41", {"xp": 4099}, "xp_short"),
        ("STR 39", {}, "no_lowering"),
        ("STR 71", {}, "score_top"),
        ("Spades 101", {}, "score_top"),
        ("STR 70, AGI 70, INT 35", {}, "abilities_top"),
        ("Spades 100, Hearts 99", {}, "skills_top"),
        ("Stealth 5", {}, "talent_by_host"),
        ("slot Blur", {}, "not_learnt"),
        ("slot 2 Rend", {}, "one_copy"),
        ("wield maul", {}, "not_carried"),
        ("play Scout", {}, "built_already"),
    ],
)
def test_growth_has_its_limits(words, table, reason):
    assert veteran(**{"xp": 10**8} | table).hear("Ann", words).refusal.reason == reason


@pytest.mark.parametrize(("rest", "slotted"), [("long rest", False), ("short rest", True)])
def test_cards_change_slots_only_with_sleep(rest, slotted):
    table = veteran(0).say("Ann", f"unslot Feint, {rest}").close()
    assert ("feint" in table.facts("Ann", "cards")) == slotted
    assert Counter(table.sheet("Ann").plain_hearts)[1] == (2 if slotted else 3)


def test_gear_is_rearranged():
    table = veteran(0, stowed=["plate"], spare=["maul"])
    sheet = table.say("Ann", "wield maul; wear plate; drop chain hauberk").close().sheet("Ann")
    assert (sheet.main.key, sheet.off, sheet.armour.key) == ("maul", None, "plate")


def test_made_up_players_orders_read_back():
    table = veteran(500, body=3)
    orders = RULES.improvise(table.state, "Ann", dice_for(0, 0))
    for language in LANGUAGES:
        words = "; ".join(RULES.spell(order, table.roster, language) for order in orders)
        assert table.hear("Ann", words).orders == orders != []


@pytest.mark.parametrize(
    ("words", "language", "shown"),
    [
        ("list cards", "en", "Firebolt (2♣, range 10): 2 + 1d6 fire damage."),
        ("what weapons are there?", "en", "Maul (3 + 2d10, STR, two hands, needs STR 30)"),
        ("list gear", "en", "Climbing kit: +7 to Athletics."),
        ("list traits", "en", "Negative: aloof, amoral"),
        ("список черт", "ru", "Отрицательные: отчуждённый"),
        ("список умений", "ru", "Убеждение*"),
    ],
)
def test_the_choices_are_listed(words, language, shown):
    (note,) = prologue().hear("Ann", words).notes
    assert shown in text(language, "note", kind=note.kind, details=note.details)
