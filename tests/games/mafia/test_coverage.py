"""Every role, modifier and action has a scenario that fails once that entry does nothing.

A scenario names the entries that it stands for in a comment: `# Shows: doctor, protect`.
"""

import re
from pathlib import Path

import pytest

from moderator import games
from moderator.engine.datafiles import read_toml
from moderator.engine.scenario import play
from tests.games.mafia.table import rules

FOLDER = Path(__file__).parents[2] / "scenarios" / "mafia"
TABLES = rules().tables
CLAIMS = {
    key: file
    for file in sorted(FOLDER.rglob("*.toml"))
    for keys in re.findall(r"^# Shows: (.*)", file.read_text("utf-8"), re.MULTILINE)
    for key in keys.split(", ")
}
EMPTIED = {
    **{field: [] for field in ("actions", "effects", "modifiers", "vetoes", "triggers", "pierces")},
    "only": [],
    "compulsive": False,
    "circle": None,
    "wins": "never",
}
# These do nothing of their own, so they are made to do something else.
ALTERED = {
    "townie": {"side": "mafia"},
    "goon": {"side": "town"},
    "jester": {"side": "town"},
    "survivor": {"side": "town"},
    "cultist": {"actions": ["protect"]},
    "visit": {"aim": "detour", "targets": 2},
    "shots": {"number": "night"},
    "on_night": {"number": "shots"},
}
AT_THE_DEAL = {"innocent_child"}  # in test_dealing.py


def test_every_entry_is_claimed():
    entries = {key for key, table in TABLES.items() if table.kind not in ("setup", "circle")}
    assert CLAIMS.keys() == entries - AT_THE_DEAL


@pytest.mark.parametrize("key", CLAIMS)
def test_the_scenario_fails_without_the_entry(key):
    table, document = TABLES[key], read_toml(CLAIMS[key])
    emptied = {field: EMPTIED[field] for field in table.fields if field in EMPTIED}
    broken = {table.kind: {key: ALTERED.get(key, emptied)}}
    # The usual setup may not survive the change.
    settings = {"house_rules": broken, "roles": ["Mafia Cop", "Cop", "Cop"]}
    document["settings"] = document.get("settings", {}) | settings
    assert any(report.mismatches for report in play(document, key, games.load, clock=float))
