"""Between fights, people write as they please, and are told of all that was not taken."""

import pytest

from moderator.engine.orders import HOST
from tests.games.d100.sitting import Table
from tests.games.d100.test_building import prologue
from tests.games.d100.test_posts import LANGUAGES, text
from tests.games.d100.trials import RULES

PASTED = """Hi! Here is my character:
Name: Brunhild the Bold
Class: Fighter
Backstory: She lost her axe, and her home. No armour could save it.
Abilities
1. Strength: 35 (+3)
2. Dex - 20
♠ 48, ♥ 36
Body: 18
Aces: Thick Skin, 3 plain Hearts
2s: Heavy Blow (2♠)
Weapons:
- Sword
- two daggers
Armor - chainmail
Negative traits: greedy
Take care!"""


def camp():
    return Table(
        Ann={"character": "warden", "xp": 9000, "body": 5}, Bob={"character": "scout", "xp": 50}
    )


def spelt(table, heard):
    return [RULES.spell(order, table.roster, "en") for order in heard.orders]


def refused(heard):
    more = [note.details["why"][0] for note in heard.notes if note.kind == "refused"]
    return [heard.refusal.reason, *more] if heard.refusal else more


def test_a_pasted_sheet():
    table = prologue()
    heard = table.hear("Ann", PASTED)
    assert refused(heard) == []
    assert spelt(table, heard) == [
        "New character; STR 35, AGI 20; Hearts 36, Spades 48; Traits: greedy; "
        "Cards: Thick Skin, Heavy Blow; Weapon: Sword; Wear: Chain hauberk; Carry: Dagger ×2"
    ]
    assert heard.notes[-1].details == {"labels": "Name, Class, Backstory, Body"}


@pytest.mark.parametrize(
    ("words", "read", "reasons"),
    [
        ("dagger x2", "Weapon: Dagger; Carry: Dagger ×2", []),
        ("leather armour, padded", "Wear: Leather armour; Carry: Padded armour", []),
        ("buckler, kite shield", "Off hand: Buckler; Carry: Kite shield", []),
        ("Cards: Heavy Blow\nCards: Feint", "Cards: Heavy Blow, Feint", []),
        ("swap sword for axe", "Weapon: Axe; Drop: Sword", []),
        ("Armour: none", "Drop: Chain hauberk", []),
        ("Spades -6", "Spades 40", []),
        ("Имя: Добрыня\nБроня: кожаная", "Wear: Leather armour", []),
        ("axe. Cards: Xyzzy. Traits: plugh", "Weapon: Axe", ["no_such_thing"] * 2),
        ("axe, dagger +3", "Weapon: Axe", ["no_upgrade"]),
        ("axe\n" + "x" * 601, "Weapon: Axe", ["unread_part"]),
    ],
)
def test_changes_to_the_dealt_character(words, read, reasons):
    table = prologue()
    heard = table.hear("Ann", words)
    assert (spelt(table, heard), refused(heard)) == ([f"Character: Warden; {read}"], reasons)


@pytest.mark.parametrize("bold", ["", "Name:\nAbilities\nWeapons:"])
def test_a_sheet_in_the_thread_is_taken_if_it_is_nothing_else(bold):
    table, sheet = prologue(), PASTED + "\nINT 10, CHA 20"
    heard = table.hear("Ann", sheet, in_thread=True, bold=bold)
    assert spelt(table, heard) == spelt(table, table.hear("Ann", sheet)) != []
    heard = table.hear("Ann", f"Bob, try this\n{sheet}", in_thread=True, bold=bold)
    assert (heard.orders, refused(heard)) == ([], ["unbolded"])


def test_talk_does_not_alter_a_draft():
    table = prologue().say("Ann", "STR 40, END 30, Spades 48")
    assert table.hear("Ann", "Greedy!", in_thread=True).orders == []


def test_a_broken_limit_says_what_fell_with_it():
    table = prologue()
    heard = table.hear("Ann", "Spades 60, axe. Defence: parry")
    assert (spelt(table, heard), refused(heard)) == (["Defence: parry"], ["skill_high"])
    assert [note.kind for note in heard.notes] == ["undrafted"]


@pytest.mark.parametrize(
    ("who", "words", "read", "reasons"),
    [
        ("Ann", "I think we should take a long rest", ["long rest"], []),
        ("Ann", "отдыхаем два дня", ["2-day rest"], []),
        ("Ann", "long rest and raise STR by one, please", ["long rest", "STR 41"], []),
        ("Ann", "long rest, then short rest", [], ["which_rest"]),
        ("Ann", "+1 STR", ["STR 41"], []),
        ("Ann", "check Stealth and roll Riding", ["check Stealth", "check Riding"], []),
        ("Ann", "check Stealth, use Fortune", ["check Stealth with Fortune"], []),
        ("Ann", "check Xyzzy. check Riding", ["check Riding"], ["no_such_skill"]),
        (
            "Ann",
            "check Bribe vs Mr. Smith: I bow and give him two coins",
            ["check Bribe on Mr. Smith: I bow and give him two coins"],
            [],
        ),
        (
            "Ann",
            "give Bob two bandages, a rope and water",
            ["give 2 Bandage to Bob", "give Water to Bob"],
            ["has_fewer"],
        ),
        ("Ann", "drink two Mending potions. use bandage", [], ["one_use", "used_unasked"]),
        (HOST, "give Ann and Bob 1,000 xp", ["give 1000 XP to Ann", "give 1000 XP to Bob"], []),
        (HOST, "take 100 xp from Ann", ["take 100 XP from Ann"], []),
        (HOST, "take 100 xp from party", [], ["has_less_xp"]),
        (
            HOST,
            "give Ann dagger, tier 2 Spades and damage, and two bandages",
            ["give Dagger tier 2 Spades damage to Ann", "give 2 Bandage to Ann"],
            [],
        ),
        (HOST, "give Bob two handed tower shield", [], ["no_room_for"]),
        (HOST, "give Ann dagger, club and rope", [], ["no_room_for"]),
        (HOST, "give Ann dagger of void", [], ["not_magic"]),
        (HOST, "give Ann dagger tier 1 Movement", [], ["no_such_bonus"]),
        (HOST, "give Ann dagger of Spades", [], ["needs_tier"]),
        (HOST, "karma Ann Captain +10", ["karma Captain for Ann +10"], []),
        (HOST, "fame with the Captain -5 for Bob", ["fame Captain for Bob -5"], []),
    ],
)
def test_between_fights(who, words, read, reasons):
    table = camp()
    heard = table.hear(who, words)
    assert (spelt(table, heard), refused(heard)) == (read, reasons)
    for language in LANGUAGES if reasons else ():
        why = {"reason": heard.refusal.reason, "details": heard.refusal.details}
        assert text(language, "refusal", **why) != text(language, "refusal", reason="", details={})


def test_the_host_takes_back_xp():
    table = camp().say(HOST, "take 100 xp from Ann")
    assert table.sheet("Ann").xp == 8900
    assert (table.told("award")[0]["how"], table.told("award")[0]["amount"]) == ("fine", 100)
