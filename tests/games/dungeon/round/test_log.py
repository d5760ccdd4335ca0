"""A round's log and its refusals, as players read them."""

import re
from functools import cache
from pathlib import Path

import pytest

from moderator import games
from moderator.engine.datafiles import read_toml
from moderator.engine.events import public
from moderator.engine.scenario import play
from moderator.games import dungeon
from moderator.games.dungeon.campaign.hall import NEWS
from moderator.games.dungeon.round.chronicle import KINDS
from moderator.press.press import Press
from moderator.press.shelf import Shelf
from scrapers.markup import parse, plain_text
from tests.names import Names

RULES = games.load("dungeon")
SCENARIOS = Path(__file__).parents[3] / "scenarios" / "dungeon"
LANGUAGES = ["en", "ru"]
LOG = '{% from "dungeon/parts/log.j2" import log with context %}{{ log(events) }}'


@pytest.fixture(scope="module")
def presses(tmp_path_factory):
    folder = tmp_path_factory.mktemp("templates")
    for language in LANGUAGES:
        (folder / language / "dungeon").mkdir(parents=True)
        (folder / language / "dungeon" / "newspaper.j2").write_text(LOG)
    return {language: Press(RULES, language, overrides=folder) for language in LANGUAGES}


@cache
def rounds(name):
    reports = play(read_toml(SCENARIOS / f"{name}.toml"), name, lambda *_: RULES, float)
    return [public(report.played.events) for report in reports]


def log(press, name):
    texts = (press.render_game("newspaper", "g", Names(), events=one) for one in rounds(name))
    return plain_text(parse("\n".join(texts)))


TOLD = {
    "cases/04-diagonal-melee-and-one-explosion": (
        "Ann attacks Ogre: 10+10+3 = 23 against Armor 4, for 19 (11 HP left)."
    ),
    "cases/06-vulnerable-then-the-cap": (
        "Ogre attacks Ann: 6+2 = 8, doubled to 16 (Vulnerable), capped, for 12 (8 HP left)."
    ),
    "cases/07-the-opportunity-attack-comes-first": (
        "Ogre seizes the opening and strikes Ann first: 4+2 = 6 against Armor 1, for 5."
    ),
    "cases/09-walking-into-the-fog": (
        "Ann stops on D2, as E2 is blocked, then searches. There is a trap on D3: Dart Trap."
    ),
    "cases/10-a-pit-ends-the-turn": "Ann moves to C1, then falls into the pit on C1!",
    "cases/13-post-order-a-condition-and-sharing": "Rat dies. Ann gains 4 XP. Cid gains 3 XP.",
    "cases/14-excavation-must-exceed-the-difficulty": (
        "Ann digs at B1: 2+3 = 5. Rubble on B1 takes 5, and gives way!"
    ),
    "examples/04-05-armor-and-the-least-damage": "9+7 = 16 against Armor 18, minimum damage, for 3",
    "rules/attacks/nobody-is-retargeted": "comes to nothing. Rat has fallen or is out of sight.",
    "rules/ground/the-sea-advances-and-corrupts": "The Sea of Corruption is rising in the east.",
    "rules/locks/a-key-serves-the-whole-party": "Bob turns the brass key in the lock on D1.",
    "rules/things/a-full-pack-still-tops-up-its-stacks": (
        "Ann takes Dried Meat ×2. There is no room for Dried Meat, left on B1."
    ),
    "rules/traps/a-trap-springs-once-a-round": (
        "On the way, Ann springs a trap on C1: Dart Trap! It strikes at Ann: 5+1 = 6, for 6"
    ),
}


@pytest.mark.parametrize("name", TOLD)
def test_the_log_shows_the_rolls(presses, name):
    assert TOLD[name] in log(presses["en"], name)
    russian = re.sub(r"Ann|Bob|Cid|Ogre|Rat|Bat|Crab|Snail", "", log(presses["ru"], name))
    assert not re.search(r"[a-z]{2}", russian)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_event_and_refusal_has_words(language):
    wordings = Shelf(language, (*RULES.wordings, RULES.name), None).entries()
    worded = {key.split(".")[1] for key in wordings if key.startswith("log.")}
    assert KINDS.keys() - worded - {NEWS} == set()  # which the guild's own templates word
    actions = Path(dungeon.__file__).parent / "actions"
    source = "".join(file.read_text("utf-8") for file in actions.glob("*.py"))
    reasons = set(re.findall(r'Illegal\("(\w+)"', source))
    assert len(reasons) > 30
    assert {reason for reason in reasons if f"refusal.{reason}" not in wordings} == set()
