"""Each condition, card and weapon property has a scenario, which fails without it."""

import re
from collections import Counter

import pytest

from moderator.engine.ruleset import BadSetting
from moderator.games.d100.book import WORDS
from tests.games.d100.trials import RULES, reports, scenario

TABLES = RULES.tables
INERT = [{"do": "face", "to": "self"}]
BLANKS = {
    "modifiers": [], "vetoes": [], "triggers": [], "implies": [], "harm": None, "compels": None,
    "effects": INERT, "eases": None, "counters": False, "basic": {}, "channelled": {},
    "element": "energy", "on_hit": INERT, "abilities": ["int", "per", "cha"],
}  # fmt: skip
PROPERTIES = {"reach": 1, "strength": 0, "trips": False, "afar": None, "on_hit": []}


def fails_with(name, key, changes):
    document = scenario(name)
    settings = document.setdefault("settings", {})
    settings.setdefault("house_rules", {}).setdefault(TABLES[key].kind, {})[key] = changes
    try:
        return any(report.mismatches for report in reports(document))
    except BadSetting as error:  # other dice were rolled than those that the scenario lists
        return "cannot show" in str(error)


FOLDERS = {
    "condition": "conditions", "card": "cards", "magic": "magic", "potion": "supplies",
    "poison": "supplies",
}  # fmt: skip


@pytest.mark.parametrize("key", [key for kind in FOLDERS for key in TABLES.of_kind(kind)])
def test_a_scenario_fails_without_the_entry(key):
    table = TABLES[key]
    blanks = {name: blank for name, blank in BLANKS.items() if name in table.fields}
    assert fails_with(f"{FOLDERS[table.kind]}/{key}", key, blanks)


def properties():
    for key in TABLES.of_kind("weapon"):
        fields = TABLES[key].fields
        for name, plain in PROPERTIES.items():
            if fields.get(name):  # a reach of 0 is a bow's
                yield pytest.param(key, {name: plain}, id=f"{key}-{name}")
        for one in (modifiers := fields.get("modifiers", [])):
            others = [other for other in modifiers if other is not one]
            yield pytest.param(key, {"modifiers": others}, id=f"{key}-{one['stat']}")


@pytest.mark.parametrize(("key", "changes"), list(properties()))
def test_a_scenario_fails_without_the_weapons_property(key, changes):
    assert fails_with(f"weapons/{key}", key, changes)


def test_the_book_is_whole():
    kinds = Counter(table.kind for table in TABLES.values())
    printed = {"condition": 33, "shield": 4, "magic": 14, "location": 8, "injury": 5, "fumble": 10}
    assert {kind: kinds[kind] for kind in printed} == printed
    assert sum("eases" in TABLES[key].fields for key in TABLES.of_kind("card")) == 20


def starter_deck():
    cards = (TABLES[key].fields for key in TABLES.of_kind("card"))
    return [card for card in cards if "eases" not in card]


def test_the_starter_deck_has_every_rank_to_five_in_every_suit():
    suits = ("hearts", "clubs", "spades", "diamonds")
    places = {(card["suit"], card["rank"]) for card in starter_deck()}
    assert places == {(suit, rank) for suit in suits for rank in range(1, 6)}


def test_no_starter_card_is_over_the_power_table():
    """Rank Y is worth Y + (Y - 1)d6. An area, and each effect beside damage, takes one d6."""
    for card in starter_deck():
        effects = [e for one in card.get("effects", []) for e in (one, *one.get("then", []))]
        amounts = [str(one.get("amount", one.get("extra", ""))) for one in effects]
        dice = sum(int(count) for text in amounts for count in re.findall(r"(\d+)d6", text))
        fixed = sum(int(n) for text in amounts for n in re.findall(r"\b\d+\b", text))
        wide = bool(card.get("radius")) or any(one.get("to") == "foes_beside" for one in effects)
        assert fixed <= card["rank"], card["name"]
        assert dice + wide + max(0, len(effects) - 1) <= card["rank"] - 1, card["name"]


def test_every_entry_has_its_russian():
    russian = WORDS.translations["ru"]
    for key, table in TABLES.items():
        assert ("text" in russian[key]) == ("text" in table.fields), key
    assert WORDS.translations["en"].keys() <= russian.keys()
