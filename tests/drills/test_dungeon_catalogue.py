"""Each entry of the dungeon's catalogue, and each rule of faith, is needed by its scenario."""

import json
from copy import copy

import pytest

from moderator import games
from moderator.engine.datafiles import read_toml
from moderator.engine.scenario import turn_by_turn
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.faith import covenant
from moderator.games.dungeon.faith.entries import Deity
from moderator.games.dungeon.orders import perils
from tests.games.dungeon.catalogue.sections import FOLDER, SHOWN, catalogue, gifts, rules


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


def with_entries(changed):
    def alter(ruleset):
        book, altered = ruleset.rulebook, copy(ruleset)
        altered.rulebook = Book({**book.entries, **changed}, book.tables, book.settings, book.words)
        # Names and menus of actions are the same as ever, and slow to gather.
        altered.rulebook.names, altered.rulebook.derived = book.names, book.derived
        return altered

    return alter


def storing(ruleset):
    def resolve(state, *rest):
        stored = json.loads(json.dumps(ruleset.dump(state), sort_keys=True))
        return ruleset.resolve(ruleset.load(stored), *rest)

    altered = copy(ruleset)
    altered.resolve = resolve
    return altered


def faults(file, alter):
    def load(game, settings):
        return alter(games.load(game, settings) if settings else rules())

    reports = turn_by_turn(read_toml(file), file.name, load, clock=float)
    return (wrong.subject for report in reports for wrong in report.mismatches)


def fails(file, alter=copy):
    """An order that is no longer refused is not enough, and a file that cannot load is an error."""
    return any("refused" not in subject for subject in faults(file, alter))


@pytest.fixture(autouse=True)
def _no_trials(monkeypatch):
    """They only warn, and are slow."""
    monkeypatch.setattr(perils, "trials", lambda *order: [])


@pytest.mark.parametrize("key", [*catalogue(), *gifts()])
def test_a_scenario_fails_without_its_entry(key):
    book = rules().rulebook
    duds = {one: dud(book.entries[one]) for one in (key, *book.held[key].powers)}
    assert fails(SHOWN[key], with_entries(duds))


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("altars", {"altar": 0}),
        ("altars", {"most_piety": 999}),
        ("prayer-stops-at-50", {"most_by_prayer": 100}),
        ("a-lost-relic", {"relic_lost": 0}),
        ("renouncing", {"relic_burns": 0}),
        ("renouncing", {"curse": None}),
        ("renouncing", {"curse_chance": 100}),
        ("covenant", {"modifiers": ()}),
    ],
)
def test_a_scenario_fails_without_a_figure_of_the_deities(name, change):
    deities = rules().rulebook.all(Deity).items()
    changed = {key: Deity.model_construct(**dict(one) | change) for key, one in deities}
    assert fails(FOLDER / "gods" / f"{name}.toml", with_entries(changed))


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("covenant", "form"),
        ("renouncing", "sever"),
        ("a-new-covenant-breaks-the-old", "sever"),
        ("negative-piety", "sever"),
        ("death-frees-a-relic", "free_relics"),
        ("a-relic-is-freed-wherever-it-is", "free_relics"),
    ],
)
def test_a_scenario_fails_without_a_rule_of_covenants(name, rule, monkeypatch):
    monkeypatch.setattr(covenant, rule, lambda *_: None)
    assert fails(FOLDER / "gods" / f"{name}.toml")


@pytest.mark.parametrize("file", sorted(FOLDER.rglob("*.toml")), ids=lambda file: file.stem)
def test_a_scenario_passes_when_stored_between_its_rounds(file):
    assert list(faults(file, storing)) == []
