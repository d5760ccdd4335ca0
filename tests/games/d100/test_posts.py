"""What players read."""

import re
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import pytest

from moderator import games
from moderator.engine.datafiles import read_toml
from moderator.engine.events import public
from moderator.games.d100 import chronicle
from moderator.press.grammar import blanks
from moderator.press.press import Press
from moderator.press.wordings import read
from moderator.simulation.playing import turns
from scrapers.markup import parse, plain_text
from tests.games.d100.trials import RULES, reports, scenario
from tests.names import Names

TEMPLATES = Path(__file__).parents[3] / "templates"
DEADLINE = datetime(2031, 3, 7, 20, tzinfo=UTC)
LANGUAGES = ["en", "ru"]


@cache
def press(language):
    return Press(RULES, language)


def text(language, template, **context):
    return plain_text(parse(press(language).render_game(template, "road", Names(), **context)))


def log(name, language="en"):
    lines = [line for one in reports(scenario(name)) for line in RULES.explain(one.played.events)]
    return text(language, "explanation", turn=1, orders={}, standings={}, paragraphs=lines)


@pytest.mark.parametrize(
    ("name", "sentences"),
    [
        (
            "cases/32-one-roll",
            "Ann attacks Orc (Sword): 38 against 58 (Spades), a success by 2 degrees. "
            "Orc dodges: 35 against 30 (Diamonds), a failure. "
            "Damage to Orc: 8 (die) + 3 (grade) + 4 (STR) + 2 (degrees) − 5 (DR) = 12. "
            "That taps 4♥, 4♥, and 3♥; Hearts left: 1.",
        ),
        ("cases/34-three-dodges", "34 against 35 (Diamonds 45 − 10 repeated), a success. That cos"),
        ("cases/35-casting-under-threat", "15 (3d6) − 4 (DR) = 11; halved, 5. Body: 35."),
        ("luck/fortune-to-survive", "Ann dodges: 81, which Fortune turns to 18, against 40"),
        ("contests/who-wins", "by 1 degree. The attack wins, as the narrower failure."),
        ("printed/ability-damage", "PER damage to Orc: 23 (5d6); halved, 11 − 3 (ADR) = 8"),
    ],
)
def test_the_log(name, sentences):
    assert sentences in log(name)


def test_the_log_in_russian():
    assert "8 (кость) + 3 (класс) + 4 (СИЛ) + 2 (степени) − 5 (броня) = 12" in log(
        "cases/32-one-roll", "ru"
    )


@pytest.mark.parametrize("file", ["game.toml", "log.toml", "building.toml", "between.toml"])
def test_the_languages_have_the_same_wordings(file):
    english, russian = (read(TEMPLATES / language / "d100" / file) for language in LANGUAGES)
    assert english.keys() == russian.keys()
    for key, entry in english.items():
        assert blanks(entry.wordings[0]) == blanks(russian[key].wordings[0]), key


def test_every_kind_of_event_has_a_wording():
    files = [read_toml(file) for file in (TEMPLATES / "en" / "d100").glob("*.toml")]
    worded = {kind for file in files for table in ("log", "report") for kind in file.get(table, ())}
    assert chronicle.KINDS.keys() - worded == set()


@cache
def short_game():
    rules = games.load("d100", {"encounters": ["toll_bridge"], "last_round": 1, "prologue": False})
    return rules, list(turns(rules, 4, 1))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_short_game_from_opening_to_finale(language):
    rules, (first, last) = short_game()
    start, end = first.outcome.state, last.outcome.state
    known = {"events": public(first.outcome.events), "deadline": DEADLINE, "map": None}
    news = known | {"events": public(last.outcome.events), "editorial": None, "turn": 1}
    posts = [
        text(language, "intro"),
        text(language, "opening", view=rules.view(start, None), **known),
        *(text(language, "role", view=rules.view(start, seat), **known) for seat in "1234"),
        text(language, "newspaper", view=rules.view(end, None), **news),
        text(language, "finale", turn=1, view=rules.view(end, None)),
    ]
    assert not re.search(r"[{}]|None|_", "".join(posts))
    assert "4 + 3d6" in "".join(posts[2:6])


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_description_has_its_figures(language):
    entries = RULES.book(language)["entries"]
    view = RULES.view(short_game()[1][0].outcome.state, "1")
    described = [key for key in RULES.tables if entries[key]["text"] or entries[key].get("eases")]
    view["you"]["cards"] = described
    assert not re.search(r"[{}]|None|_", text(language, "own", view=view))
