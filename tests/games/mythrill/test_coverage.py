"""Every entry of the data has a scenario that fails without it.

A scenario names the entries that it stands for in a comment: `# Shows: chief, chief.axe`.
"""

import re
from pathlib import Path

import pytest

from moderator import games
from moderator.engine.datafiles import read_toml
from moderator.engine.scenario import play
from tests.games.mythrill.playing import rules

FOLDER = Path(__file__).parents[2] / "scenarios" / "mythrill"
ENTRIES = rules().book("en")["entries"]
CLAIMS = [
    (key, file)
    for file in sorted(FOLDER.rglob("*.toml"))
    for keys in re.findall(r"^# Shows: (.+)", file.read_text(encoding="utf-8"), re.MULTILINE)
    for key in keys.split(", ")
]


def knocked_out(key):
    """The settings under which an entry is broken.

    Where it can, the entry stays and does nothing. Were an action simply dropped, any scenario
    that ordered it would fail, whether or not it looked at the result.
    """
    entry = ENTRIES[key]
    match entry["kind"]:
        case "action" | "event" | "outcome":
            change = {"effects": [], "slots": 1} if "slots" in entry["data"] else {"effects": []}
        case "role" | "form" | "double":
            change = {"hp": entry["hp"] + 1}
        case "team":
            change = {"loners": not entry["data"].get("loners")}
        case _:
            return {"without": [key]}
    return {"house_rules": {entry["kind"]: {key: change}}}


def forget_rolls(turn, key):
    """An entry that does nothing rolls nothing, and a file may not rig a roll that cannot be."""
    dice = turn.get("dice", {})
    turn["dice"] = {roll: dice[roll] for roll in dice if re.split("[ /]", roll)[0] != key}


def test_every_entry_has_a_scenario():
    shown = {key for key, _ in CLAIMS}
    assert [key for key in ENTRIES if key not in shown] == []


@pytest.mark.parametrize(("key", "file"), CLAIMS, ids=[key for key, _ in CLAIMS])
def test_the_scenario_fails_without_its_entry(key, file):
    """A file that no longer loads raises an error, and so does not count as failing."""
    scenario = read_toml(file)
    scenario["settings"] = scenario.get("settings", {}) | knocked_out(key)
    for turn in scenario["turns"]:
        forget_rolls(turn, key)
    reports = play(scenario, file.name, games.load, clock=float)
    assert any(report.mismatches for report in reports), f"{file.name} passes without {key}"
