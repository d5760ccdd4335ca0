import pytest
from babel import Locale

from moderator.press.grammar import NoValue, fill

EN, RU = Locale("en"), Locale("ru")
CAT = {"name": "Cat", "article": "the"}
QUEEN = {"name": "Queen", "article": "the", "gender": "f"}
FOX = {"name": "Лиса", "gender": "f", "forms": {"acc": "Лису"}}
WOLF = {"name": "Волк", "gender": "m", "forms": {"acc": "Волка"}}
GEESE = {"name": "Гуси", "gender": "plural"}


@pytest.mark.parametrize(
    ("count", "words"),
    [
        (0, "0 ночей"),
        (1, "1 ночь"),
        (2, "2 ночи"),
        (5, "5 ночей"),
        (11, "11 ночей"),
        (12, "12 ночей"),
        (21, "21 ночь"),
        (22, "22 ночи"),
        (1.5, "1,5 ночи"),
        (5.0, "5 ночей"),
    ],
)
def test_russian_plurals(count, words):
    assert fill("{n} {n:ночь|ночи|ночей}", {"n": count}, RU) == words


@pytest.mark.parametrize(
    ("count", "words"), [(0, "0 nights"), (1, "1 night"), (21, "21 nights"), (1.5, "1.5 nights")]
)
def test_english_plurals(count, words):
    assert fill("{n} {n:night|nights}", {"n": count}, EN) == words


@pytest.mark.parametrize(
    ("who", "words"),
    [
        (WOLF, "Волк пришёл"),
        (FOX, "Лиса пришла"),
        (GEESE, "Гуси пришли"),
        ([FOX], "Лиса пришла"),
        ([FOX, WOLF], "Лиса и Волк пришли"),
    ],
)
def test_a_verb_agrees_in_gender_and_number(who, words):
    assert fill("{who} {who:пришёл|пришла|пришли}", {"who": who}, RU) == words


def test_two_words_are_a_singular_and_a_plural():
    assert fill("{a:was|were} {b:was|were}", {"a": QUEEN, "b": [CAT, QUEEN]}, EN) == "was were"


def test_every_noun_of_a_list_is_declined():
    assert fill("вижу {whom:acc}", {"whom": [FOX, WOLF]}, RU) == "вижу Лису и Волка"


def test_a_capital_reaches_past_the_bold_and_the_article_stays_outside_it():
    values = {"a": CAT | {"bold": True}, "b": {"name": "пёс", "bold": True}}

    assert fill("{A}, {a:name}, {B}", values, EN) == "The <b>Cat</b>, <b>Cat</b>, <b>Пёс</b>"


def test_values_stay_text():
    values = {"a": "<b>{b}</b>", "b": ["&", "{0}"], "c": {"name": "<i>"}}

    assert fill("{a} {b} {c}", values, EN) == "&lt;b&gt;{b}&lt;/b&gt; &amp; and {0} &lt;i&gt;"


def test_a_blank_without_a_value_lists_those_with_one():
    with pytest.raises(NoValue, match=r"nothing fills \{actr\}; the blanks here are: \{actor\}"):
        fill("{actr}", {"actor": CAT}, EN)
