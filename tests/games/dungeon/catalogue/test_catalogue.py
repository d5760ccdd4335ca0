"""What the scenarios cannot see: the page, the receipts, the wordings, and the start of a map."""

import re
from pathlib import Path

import pytest

from moderator import games
from moderator.engine.dice import Dice
from moderator.engine.ruleset import BadSetting
from moderator.games.dungeon import effects
from moderator.games.dungeon.round import arrivals
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.world.populating import open_map
from moderator.press.shelf import Shelf
from tests.games.dungeon.catalogue.page import PAGE, page
from tests.games.dungeon.catalogue.sections import rules
from tests.games.dungeon.orders.cellar import Cellar, notes


def test_the_page_is_current():
    assert PAGE.read_text("utf-8") == page(), "run: python -m tests.games.dungeon.catalogue.page"
    assert "{" not in page()


@pytest.mark.parametrize(
    ("square", "warnings"),
    [
        ("B2", set()),
        ("J2", {"teleport_fatal"}),
        ("C3", {"teleport_fatal"}),
        ("M4", {"teleport_unknown"}),
    ],
)
def test_a_teleport_warns_of_what_the_party_knows(square, warnings):
    heard = Cellar(ada={"mag": 5, "items": ["teleport"]}).say(f"Teleport to {square}")
    assert heard.orders
    assert {kind for kind in notes(heard) if kind.startswith("teleport")} == warnings


def test_a_figurine_brings_its_creature_onto_a_map():
    book, dice = rules().rulebook, Dice(b"", "", 0)
    play, ann = Round(book, open_map(book, "salt_cellars", dice), dice), book.character("Ann")
    ann.items.append(book.item("crystal_figurine", 3, dice))
    arrivals.enter(play, ann)
    assert [unit.kind for unit in play.field.living() if unit.owner == "Ann"] == ["giant_spider"]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_refusal_and_warning_of_an_effect_has_words(language):
    wordings = Shelf(language, (*rules().wordings, rules().name), None).entries()
    files = Path(effects.__file__).parent.rglob("*.py")
    raised = re.findall(r'(Illegal|Note)\("(\w+)"', "".join(f.read_text("utf-8") for f in files))
    keys = {f"{'note' if sort == 'Note' else 'refusal'}.{key}" for sort, key in raised}
    assert len(keys) > 25
    assert keys - set(wordings) == set()


def test_a_draw_needs_enough_outcomes():
    outcome = {"effects": [{"do": "heal", "amount": 1}]}
    use = {"effects": [{"do": "draw", "count": 3, "outcomes": [outcome, outcome]}]}
    with pytest.raises(BadSetting, match="cannot draw 3 of 2 outcomes"):
        games.load("dungeon", {"house_rules": {"item": {"brew": {"name": "Brew", "use": use}}}})
