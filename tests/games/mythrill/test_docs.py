"""The manual's examples run, and its lists are whole."""

import re
import tomllib
from pathlib import Path

from moderator import games
from moderator.engine.scenario import play
from moderator.games.mythrill.settings import Settings
from moderator.games.mythrill.vocabulary import STOPPABLE, VOCABULARY
from tests.games.mythrill.playing import Table

DOCS = Path(__file__).parents[3] / "docs"


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def example(name):
    return tomllib.loads(re.search(r"```toml\n(.*?)```", page(name), re.DOTALL)[1])


def in_code(name):
    return {word for span in re.findall(r"`([^`\n]+)`", page(name)) for word in span.split()}


def test_the_example_scenario_holds():
    reports = play(example("scenarios"), "scenarios.md", games.load, clock=float)
    assert [report.mismatches for report in reports] == [[], []]


def test_the_example_house_rules_play():
    rules = games.load("mythrill", example("rules-data"))
    table = Table('Ann = { role = "Goblin" }\nBob = { role = "Bat" }', ruleset=rules)
    table.play(Ann="Sling Bob", falls={"goblin.sling": True})
    bat = rules.view(table.state, "Bob")["you"]
    assert (bat["hp"], [status["key"] for status in bat["statuses"]]) == (2, ["fright"])


def test_every_word_of_the_data_is_documented():
    words = {*VOCABULARY.effects, *VOCABULARY.conditions, *VOCABULARY.selectors, *STOPPABLE}
    words |= {word.split()[0] for sort in VOCABULARY.words.values() for word in sort}
    assert words - in_code("rules-data") == set()


def test_every_setting_is_documented():
    assert set(Settings.model_fields) - in_code("mythrill-rulings") == set()
