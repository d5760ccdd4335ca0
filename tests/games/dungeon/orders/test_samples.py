"""The dungeon's sample orders in ../shared, read from the table itself."""

import re
from pathlib import Path

import pytest

from tests.games.dungeon.orders.cellar import Cellar, notes

TABLE = Path(__file__).parents[5] / "shared/rules/grid/orders.md"
GOBLIN, BEETLE = "Goblin Cutpurse 3", "Bombardier Beetle 1"

# By row: what stands, why the rest does not, and the final square.
MEANINGS = {
    1: ("Move 2 north, 1 west, 1 south", None, "E3"),
    2: (f"Move 1 north, 2 west, then Attack {GOBLIN}", None, "D3"),
    4: ("Move 3 east, 1 north, then Pick lock on I2", None, "I3"),
    5: ("Move 2 north, 2 east, then Search", None, "H2"),
    6: (None, "no_diagonals", None),
    7: ("Move 3 east", None, "I4"),
    8: ("Move to E3", None, "E3"),
    10: (None, "where_to", None),
    11: (f"Shoot {GOBLIN}", None, "F4"),
    13: (None, "which_unit", None),
    14: (f"Shoot {BEETLE}", None, "F4"),
    15: ("Shoot the nearest enemy, then move 2 north", None, "F2"),
    17: (f"Move 1 south, then Attack {BEETLE}", "split_move", "F5"),
    18: (f"Move 1 south. If {BEETLE} is alive: Attack {BEETLE}; otherwise Search", None, "F5"),
    20: (None, "judgement", None),
    21: ("Rest (Dried Meat)", None, "F4"),
    23: (f"Shoot {GOBLIN}", None, "F4"),
    24: ("Move 1 north, 2 west, then Health Potion on myself", None, "D3"),
    25: (None, None, None),
    26: (None, "not_bold", None),
    28: ("Mending on Jane", None, "F4"),
    29: ("Drop 2 × Dried Meat on G4", "needs_square", "F4"),
    30: ("Move 7 east, then Attack the nearest enemy", None, "M4"),
}


@pytest.mark.skipif(not TABLE.exists(), reason="needs the sample orders in ../shared")
def test_every_row_on_a_map_comes_out_as_it_says():
    table, found = TABLE.read_text("utf-8").partition("## Siege")[0], {}
    for row, cell in re.findall(r"^\| (\d+) \|(?! In the guild)([^|]+)", table, re.MULTILINE):
        game = Cellar({"J4": "/"} if "already open" in cell else {})
        for typed in re.findall("`([^`]+)`", cell):
            own = re.sub(r"\[(s|quote)[^]]*].*?\[/\1]", "", typed)
            bold = "\n".join(re.findall(r"\[b](.*?)\[/b]", own))
            heard = game.say(re.sub(r"\[/?b]", "", own), bold=bold, in_thread=True)
        final = notes(heard).get("ends") or notes(heard).get("stays") or {}
        reason = heard.refusal and heard.refusal.reason
        found[int(row)] = game.reading(), reason, final.get("square")
        assert "unread" not in notes(heard), row
    assert found == MEANINGS
