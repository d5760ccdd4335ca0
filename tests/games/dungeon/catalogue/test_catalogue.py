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


def test_a_jade_trinket_is_made_as_any_of_its_creatures():
    book = rules().rulebook
    made = (book.item("jade_trinket", 1, Dice(b"", "", turn)) for turn in range(40))
    assert {book.creature_of(one) for one in made} == {
        f"jade_{beast}" for beast in ("hound", "bat", "bear", "spider")
    }


@pytest.mark.parametrize(
    ("key", "tier"),
    [("special_ammo", 1), ("deadly_poison", 2), ("trollblood_potion", 2), ("powder_bomb", 3)],
)
def test_a_find_is_of_a_high_tier_only_if_that_makes_it_better(key, tier):
    assert rules().rulebook.wares[key].found_at(3) == tier


def test_a_status_that_only_a_maps_rounds_would_end_also_ends_at_the_portal():
    """Nothing sets those moments off in the guild, which cures Vulnerable by itself."""
    moments = {"turn_start", "turn_end", "players_end", "round_end"}
    lingering = {
        key
        for key, status in rules().rulebook.statuses.items()
        for trigger in status.triggers
        if moments.intersection(trigger.on) and "leaving" not in status.kit.triggers
        if any(effect.do == "cure" for effect in trigger.effects)
    }
    assert lingering <= {"vulnerable", "invisible", "mirrored", "sprayed"}  # timed, or a monster's
