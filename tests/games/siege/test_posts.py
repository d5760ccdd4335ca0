"""What players read."""

import re
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import pytest

from moderator import games
from moderator.engine.datafiles import read_toml
from moderator.engine.dice import Dice
from moderator.engine.events import public
from moderator.engine.orders import Said
from moderator.engine.scenario import play
from moderator.games.siege import chronicle
from moderator.games.siege.loading import WORDS
from moderator.press.press import Press
from moderator.simulation.playing import turns
from scrapers.markup import parse, plain_text
from tests.names import Names

RULES = games.load("siege")
SCENARIOS = Path(__file__).parents[2] / "scenarios" / "siege"
DEADLINE = datetime(2031, 3, 7, 20, tzinfo=UTC)
LANGUAGES = ["en", "ru"]


@cache
def press(language):
    return Press(RULES, language)


def text(language, template, **context):
    return plain_text(parse(press(language).render_game(template, "town", Names(), **context)))


@cache
def events_of(name):
    reports = play(read_toml(SCENARIOS / name), name, lambda *_: RULES, float)
    return [report.played.events for report in reports]


def newspaper(name, language="en"):
    view = RULES.view(next(turns(RULES, 1, 1)).outcome.state, None)
    events = public(events_of(f"{name}.toml")[0])
    context = {"turn": 1, "deadline": DEADLINE, "map": None, "editorial": None}
    return text(language, "newspaper", view=view, events=events, **context)


@pytest.mark.parametrize(
    ("name", "sentences"),
    [
        ("cases/18-forest-and-swamp", "Ann moves to D1. The mire costs Ann 2 HP (18 left)."),
        ("cases/20-two-want-one-square", "Bob finds D2 taken, and stops on C2."),
        ("blows/defend", "Brute hits Ann, who is on guard, for 4 (44 left)."),
        ("blows/level-up", "and kills it. (+16 XP) Ann reaches level 2! Ann reaches level 3 and"),
        ("darkness/a-door-hides-its-batterer", "Something in the dark batters the door on C1"),
        ("darkness/splash-round-a-corner", "Ann casts Bang on D1. Nothing is seen to come of it."),
    ],
)
def test_the_log(name, sentences):
    assert sentences in newspaper(name)


def test_one_who_is_next_to_a_door_is_told_of_the_line_through_it_and_of_the_dark_beside():
    position = {"map": "..+..\n..#..", "dark": "", "players": {"Ann": {"at": "B1"}}}
    state, roster = RULES.stage().position(position, Dice(b"key", "town", 0), "door")
    heard = RULES.read_orders(state, "Ann", Said("can I see E1? what's on D2?"), roster)
    assert [note.kind for note in heard.notes] == ["sees", "place_dark"]


def test_the_log_in_russian():
    assert "Ann творит Искру, цель — Dummy. Dummy теряет 10 ОЗ (осталось 20)." in newspaper(
        "magic/through-a-diagonal-door", "ru"
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_kind_of_event_has_its_sentence(language):
    names = (str(file.relative_to(SCENARIOS)) for file in SCENARIOS.rglob("*.toml"))
    rounds = [events for name in sorted(names) for events in events_of(name)]
    rounds.append(next(turns(RULES, 1, 1)).outcome.events)
    lines = [line for events in rounds for line in RULES.explain(events)]
    kinds = {event["kind"] for line in lines for event in line["events"]}
    assert kinds == chronicle.KINDS.keys() - {"fallen", "lapsed"}
    told = text(language, "explanation", turn=1, orders={}, standings={}, paragraphs=lines)
    assert not re.search(r"[{}]|None|_", told)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_short_siege_from_opening_to_finale(language):
    rules = games.load("siege", {"waves": 1})
    first, *_, last = turns(rules, 5, 1)
    known = {"events": public(first.outcome.events), "deadline": DEADLINE}
    start, end = first.outcome.state, last.outcome.state
    posts = [
        text(language, "intro"),
        text(language, "opening", view=rules.view(start, None), map=None, **known),
        *(text(language, "role", view=rules.view(start, seat), **known) for seat in "12345"),
        text(language, "finale", turn=9, view=rules.view(end, None), victory=rules.victory(end)),
    ]
    assert not re.search(r"[{}]|None|_", "".join(posts))
    assert "10–14" in posts[1]
    assert f"{rules.view(end, None)['reward']['gold']} " in posts[-1]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_openings_examples_are_accepted(language):
    position = {
        "map": "\n".join(["." * 13] * 3 + ["##########+##"] + ["." * 13] * 9),
        "players": {"Ann": {"at": "J8"}},
        "monsters": {"Slime 3": {"at": "L6", "number": 3}},
    }
    state, roster = RULES.stage().position(position, Dice(b"", "", 0), "examples")
    file = Path(__file__).parents[3] / "templates" / language / "siege" / "game.toml"
    how = " ".join(read_toml(file)["opening"]["how"].values())
    examples = re.findall("<b>(.+?)</b>", how)
    assert len(examples) == 8
    for example in examples:
        heard = RULES.read_orders(state, "Ann", Said(example), roster)
        assert (heard.refusal, bool(heard.orders)) == (None, True), example


def test_every_entry_has_its_russian():
    russian = WORDS.translations["ru"]
    for key, table in RULES.tables.items():
        assert ("text" in russian[key]) == ("text" in table.fields), key
    assert WORDS.translations["en"].keys() <= russian.keys()
