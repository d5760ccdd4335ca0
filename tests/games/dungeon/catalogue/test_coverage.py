"""Every entry of the catalogue has a scenario that fails without its effect.

A scenario names the entries that it stands for in a comment: `# Shows: decoy, screecher`.
"""

import re
from copy import copy
from pathlib import Path

import pytest

from moderator.engine.datafiles import read_toml
from moderator.engine.scenario import turn_by_turn
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.orders import perils
from tests.games.dungeon.catalogue.sections import SECTIONS, rules, section

FOLDER = Path(__file__).parents[3] / "scenarios" / "dungeon" / "catalogue"
KEYS = [ware.key for heading in SECTIONS for ware in section(heading)]
SHOWN = {
    key: file
    for file in sorted(FOLDER.rglob("*.toml"), reverse=True)
    for keys in re.findall(r"^# Shows: (.+)", file.read_text(encoding="utf-8"), re.MULTILINE)
    for key in keys.split(", ")
}


def dud(entry):
    """It can still be carried and ordered, at its usual cost, but does nothing.

    Were it simply dropped, any scenario that named it would fail, whatever that looked at.
    """
    fields = dict(entry) | {"modifiers": (), "vetoes": (), "triggers": ()}
    if entry.use:
        fields["use"] = entry.use.model_copy(update={"effects": ()})
    if not (entry.use or entry.powers or entry.modifiers or entry.vetoes or entry.triggers):
        fields["numbers"] = {}  # which the rules themselves read, as they do ammunition's bonus
    return type(entry).model_construct(**fields)


def without(key):
    book, hollow = rules().rulebook, copy(rules())
    duds = {one: dud(book.entries[one]) for one in (key, *book.held[key].powers)}
    hollow.rulebook = Book({**book.entries, **duds}, book.tables, book.settings, book.words)
    # Names and menus of actions are the same as ever, and slow to gather.
    hollow.rulebook.names, hollow.rulebook.derived = book.names, book.derived
    return hollow


@pytest.mark.parametrize("heading", SECTIONS)
def test_a_section_has_as_many_entries_as_the_rulebook(heading):
    assert len(section(heading)) == SECTIONS[heading][1]


def test_every_entry_has_a_scenario():
    assert len(set(KEYS)) == 105
    assert [key for key in KEYS if key not in SHOWN] == []


@pytest.mark.parametrize("key", [key for key in KEYS if key in SHOWN])
def test_the_scenario_fails_without_its_entry(key, monkeypatch):
    """An order that is no longer refused is not enough, and a file that cannot load is an error."""
    file, hollow = SHOWN[key], without(key)
    monkeypatch.setattr(perils, "trials", lambda *order: [])  # they only warn, and are slow
    reports = turn_by_turn(read_toml(file), file.name, lambda game, settings: hollow, clock=float)
    subjects = (wrong.subject for report in reports for wrong in report.mismatches)
    assert any("refused" not in one for one in subjects), f"{file.name} passes without {key}"
