"""What the game adds to the shared reader: standing orders, and warnings."""

import re
from pathlib import Path

import pytest

from moderator.engine.datafiles import read_toml
from moderator.engine.orders import OrderError, Said
from tests.games.d100.trials import RULES, position

TEMPLATES = Path(__file__).parents[3] / "templates"


def heard(text, said=None, **table):
    ann = {"at": "B2", "character": "warden"} | table
    monsters = {"Goblin 1": {"at": "C2", "kind": "goblin"}}
    state, roster = position(map="......\n" * 4, players={"Ann": ann}, monsters=monsters)
    return RULES.read_orders(state, "Ann", said or Said(text), roster)


def spelt(hearing, language="en"):
    return [RULES.spell(order, {"Ann": "Ann"}, language) for order in hearing.orders]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("parry", ["Defence: parry"]),
        ("Always block!", ["Defence: block"]),
        ("defense - agility", ["Defence: dodge by Agility"]),
        ("dodge twice", ["Dodges: 2"]),
        ("Dodge up to 3 times, never use fortune", ["Dodges: 3", "Fortune: never"]),
        ("Fortune: saves, attacks", ["Fortune: saves and attacks"]),
        ("no opportunity attacks", ["Reactions: counterspells"]),
        ("attack the goblin, parry", ["Defence: parry", "Attack Goblin 1"]),
        ("Fortune: saves, attack goblin 1", ["Fortune: saves", "Attack Goblin 1"]),
        ("hit the gob and parry", ["Defence: parry", "Attack Goblin 1"]),
        ("dodge twice and attack the goblin", ["Dodges: 2", "Attack Goblin 1"]),
        ("I'll block anything that comes", ["Defence: block"]),
        ("raise shield", ["Defence: block"]),
        ("give up 20 ft to dodge", ["Dodges: 3"]),
        ("use fortune if I miss", ["Fortune: survival and attacks"]),
        ("fortune always, no AoO", ["Fortune: always", "Reactions: counterspells"]),
        ("bash the goblin with my shield", ["Shield bash on Goblin 1"]),
        ("бью гоблина и парирую", ["Defence: parry", "Attack Goblin 1"]),
        ("Trade cards. Thanks!", ["Trade cards: yes"]),
        ("всегда парирую, удачу не трачу", ["Defence: parry", "Fortune: never"]),
    ],
)
def test_a_standing_order_is_read_and_reads_back(text, lines):
    hearing = heard(text)
    assert (spelt(hearing), hearing.refusal) == (lines, None)
    for language in ("en", "ru"):
        assert heard("\n".join(spelt(hearing, language))).orders == hearing.orders


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Defence: prayer", "stance_defence"),
        ("Fortune: whenever it helps", "stance_fortune"),
        ("Fortune: saves and atacks", "stance_fortune"),
        ("If I'm under 10 HP, parry", "stance_condition"),
        ("Dodges: 7", "many_dodges"),
        ("Dodges: 0", "many_dodges"),
    ],
)
def test_a_wrong_one_is_refused(text, reason):
    with pytest.raises(OrderError) as refusal:
        heard(text)
    assert refusal.value.reason == reason


@pytest.mark.parametrize(
    ("text", "bold", "lines"),
    [
        ("Bob, dodge!", "", []),
        ("Should I always parry?", "", []),
        ("If it comes to that, always parry", "", []),
        (
            "Attack goblin 1\nDefence: block",
            "Attack goblin 1",
            ["Defence: block", "Attack Goblin 1"],
        ),
        ("Defence: block", "", ["Defence: block"]),
        ("Always block. Or rather: Parry", "Parry", ["Defence: parry"]),
    ],
)
def test_talk_in_the_thread_is_no_standing_order(text, bold, lines):
    assert [*filter(None, spelt(heard(text, Said(text, bold, in_thread=True))))] == lines


@pytest.mark.parametrize(
    ("text", "table", "warning"),
    [
        ("W1", {}, "provokes"),
        ("attack goblin 1, then W1", {}, "provokes"),
        ("attack goblin 1", {"character": "scout"}, "provokes"),
        ("Firebolt on goblin 1", {"character": "arcanist"}, "provokes"),
        ("attack goblin 1", {}, None),
        ("W1", {"character": "scout"}, None),
        ("W1", {"statuses": "prone"}, "must_stand"),
        ("W1", {"statuses": "bound"}, "held_fast"),
        ("attack goblin 1", {"statuses": "stunned"}, "helpless"),
        ("drink Heart potion, drink Mending potion", {}, "will_fail"),
        ("stab goblin 1 with the short sword", {"character": "scout"}, "draws"),
    ],
)
def test_the_receipt_warns(text, table, warning):
    warnings = {"provokes", "must_stand", "held_fast", "helpless", "will_fail", "draws"}
    assert {note.kind for note in heard(text, **table).notes} & warnings == {warning} - {None}


def test_a_passive_card_needs_no_order():
    refusal = heard("riposte the goblin").refusal
    assert (refusal.reason, refusal.details) == ("passive", {"action": "riposte"})


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_examples_that_players_are_given_are_accepted(language):
    words = read_toml(TEMPLATES / language / "d100" / "game.toml")
    texts = [*words["opening"]["how"].values(), *words["opening"]["standing"].values()]
    examples = re.findall("<b>(.+?)</b>", " ".join([*texts, words["intro"]["play"]]))
    ann = {"at": "E6", "character": "scout", "cards": ["thunderbolt", "heavy_blow"]}
    state, roster = position(
        map="........\n" * 8,
        players={"Ann": ann},
        monsters={"Goblin 1": {"at": "G7", "kind": "goblin"}},
    )
    assert len(examples) == 16
    for example in examples:
        hearing = RULES.read_orders(state, "Ann", Said(example), roster)
        assert (hearing.refusal, bool(hearing.orders)) == (None, True), example


def test_a_receipt_foresees_a_haste_potion():
    """Movement 5, and 3 more: the blow at the end of eight steps is within reach."""
    state, roster = position(
        map="..........",
        players={"Ann": {"at": "A1", "quick": ["haste_potion"]}},
        monsters={"Orc": {"at": "J1"}},
    )
    heard = RULES.read_orders(state, "Ann", Said("drink Haste potion, E8, attack Orc"), roster)
    assert heard.refusal is None
    assert [(note.details["square"], note.details["points"]) for note in heard.notes[:1]] == [
        ("I1", 8)
    ]
