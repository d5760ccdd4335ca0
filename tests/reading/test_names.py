import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moderator.engine.orders import Ambiguous, OrderError, Unreadable
from moderator.reading.names import Names, fold

TABLE = [
    "Hollowmere",
    "Copper Finch",
    "SilentRiverStone",
    "larkspur88",
    "Ivy",
    "theoldlantern",
    "Salt and Pepper",
    "Медведь",
    "Старый Филин",
    "Ёлочка",
    "Горец",
    "Marat",
]


def names(*listed):
    return Names({name: [name] for name in listed or TABLE})


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("HOLLOWMERE", "Hollowmere"),
        (" @Hollowmere! ", "Hollowmere"),
        ("copper_finch", "Copper Finch"),
        ("silent river stone", "SilentRiverStone"),
        ("Сoррer Finch", "Copper Finch"),  # three Cyrillic letters
        ("Meдвeдь", "Медведь"),  # three Latin letters
        ("елочка", "Ёлочка"),
        ("I\u2060v\u200by", "Ivy"),
        ("Ívy", "Ivy"),
    ],
)
def test_spelling_is_forgiven_without_guessing(text, meant):
    assert names().exact(text) == names().one(text) == meant


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Hollow", "Hollowmere"),
        ("larkspur", "larkspur88"),
        ("finch", "Copper Finch"),
        ("river", "SilentRiverStone"),
        ("SRS", "SilentRiverStone"),
        ("cf", "Copper Finch"),
        ("CFinch", "Copper Finch"),
        ("lantern", "theoldlantern"),
        ("Holowmere", "Hollowmere"),
        ("Hollowmeer", "Hollowmere"),
        ("Coppre", "Copper Finch"),
        ("Iyv", "Ivy"),
        ("Медведя", "Медведь"),
        ("Старого Филина", "Старый Филин"),
        ("филину", "Старый Филин"),
        ("Ёлочкой", "Ёлочка"),
        ("Горца", "Горец"),
        ("Marat'а", "Marat"),
        ("Марата", "Marat"),
        ("Medved", "Медведь"),
    ],
)
def test_a_guess_needs_one_plausible_name(text, meant):
    assert names().one(text) == meant
    assert names().exact(text) is None


@pytest.mark.parametrize(
    ("table", "text"),
    [
        (["Marla", "Marlo"], "Marl"),
        (["Marla", "Marlo"], "Marli"),
        (["Foxglove", "Red Fox"], "fox"),
        (["Marlene", "Marla"], "Marle"),
        (["Red Fox", "Royal Flush"], "RF"),
        (["Марк", "Марко"], "Марка"),
        (["Bob", "bob"], "BOB"),
        (["Cop", "Сор"], "c.o.p"),
    ],
)
def test_two_plausible_names_are_a_question(table, text):
    with pytest.raises(Ambiguous) as raised:
        names(*table, "Zed").one(text)
    assert raised.value.reason == "which_name"
    assert raised.value.details == {"text": text, "candidates": table}


@pytest.mark.parametrize(
    ("table", "text"),
    [
        (["Mark"], "Mary"),
        (["Harry"], "Barry"),
        (["Bob"], "Rob"),
        (["Bob"], "B"),
        (["Player1"], "Player3"),
        (["Player12"], "Player1"),
        (["Allison"], "all"),
        (["theoldlantern"], "the"),
        (["Hollowmere"], "Hollowmere Al"),
        (["larkspur88"], "88"),
        (["Bob"], ""),
        ([":)"], "?!"),
        (["Bob"], "Bob " * 50_000),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_faint_likeness_names_nobody(table, text):
    with pytest.raises(Unreadable) as raised:
        names(*table).one(text)
    assert raised.value.reason == "unknown_name"


def test_an_unknown_name_comes_with_the_nearest():
    with pytest.raises(Unreadable) as raised:
        names().one("Larky")
    assert raised.value.details["text"] == "Larky"
    assert raised.value.details["nearest"][0] == "larkspur88"


@pytest.mark.parametrize(
    ("text", "meant"), [("Larky", "larkspur88"), ("TOL", "theoldlantern"), ("Holowm", "Hollowmere")]
)
def test_a_hunch_is_likely_but_not_enough_for_an_order(text, meant):
    assert names().likely(text) == meant
    with pytest.raises(Unreadable):
        names().one(text)


@pytest.mark.parametrize("name", ["Bob", "bob", "B.O.B.", "@bob", "Bobby", ":)", ":(", "[b]x"])
def test_the_name_as_written_always_wins(name):
    table = names("Bob", "bob", "B.O.B.", "@bob", "Bobby", ":)", ":(", "[b]x")
    assert table.one(name) == table.exact(name) == name
    assert table.several(f"{name}, Bobby") == [name, "Bobby"]


def test_a_whole_name_in_another_case_beats_a_part_of_a_longer_one():
    assert names("Орк", "Орк-шаман").one("Орка") == "Орк"


def test_several_names_of_one_key_are_no_rivals():
    assert Names({7: ["Marla", "Marlo"], 8: ["Zed"]}).one("Marl") == 7


def test_a_shared_nickname_is_asked_about_by_first_names():
    with pytest.raises(Ambiguous) as raised:
        Names({1: ["Ann", "Doc"], 2: ["Bob", "Doc"]}).one("Doc")
    assert raised.value.details["candidates"] == ["Ann", "Bob"]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("", []),
        ("Ivy, Marat and Hollowmere", ["Ivy", "Marat", "Hollowmere"]),
        ("Ivy+Marat&Hollow", ["Ivy", "Marat", "Hollowmere"]),
        ("Ivy copper finch Marat", ["Ivy", "Copper Finch", "Marat"]),
        ("Copper Fin Ivy", ["Copper Finch", "Ivy"]),
        ("Salt and Pepper and Ivy", ["Salt and Pepper", "Ivy"]),
        ("Ivy, salt & pepper", ["Ivy", "Salt and Pepper"]),
        ("Медведя и Старого Филина", ["Медведь", "Старый Филин"]),
        ("Ivy, Ivy", ["Ivy", "Ivy"]),
    ],
)
def test_lists(text, meant):
    assert names().several(text) == meant


def test_a_comma_parts_two_names_that_also_spell_a_third():
    table = names("Ann", "Lee", "Ann Lee")
    assert table.several("ann lee") == ["Ann Lee"]
    assert table.several("Ann, Lee") == ["Ann", "Lee"]


def test_a_list_that_can_be_cut_two_ways_is_a_question():
    with pytest.raises(Ambiguous):
        names("Ann", "Ann Lee", "Lee Ray", "Ray").several("Ann Lee Ray")


def test_a_list_fails_on_its_bad_member():
    with pytest.raises(Ambiguous) as unclear:
        names("Marla", "Marlo", "Zed").several("Zed, Marl")
    assert unclear.value.details["text"] == "Marl"
    with pytest.raises(Unreadable) as unknown:
        names().several("Ivy and Queen Mab")
    assert unknown.value.details["text"] == "Queen Mab"


def test_fold_keeps_only_letters_and_digits():
    assert fold("Dr. Ünal_7") == "drunal7"


@settings(derandomize=True, max_examples=80, deadline=None, database=None)
@given(st.lists(st.text(min_size=1, max_size=8), max_size=4), st.text(max_size=20))
def test_any_text_is_read_or_refused(table, text):
    found = Names(dict(enumerate([name] for name in table)))
    try:
        keys = [*found.several(text), found.likely(text), found.one(text)]
    except OrderError:
        return
    assert set(keys) <= set(range(len(table)))
