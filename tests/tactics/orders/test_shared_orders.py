"""The siege's sample orders in ../shared, read from the table itself."""

import re
from pathlib import Path

import pytest

from tests.tactics.orders.skirmish import notes, town

TABLE = Path(__file__).parents[4] / "shared/rules/grid/orders.md"

# By row: what stands, why the rest does not, and the final square.
MEANINGS = {
    33: (
        "Move 1 east, 1 south, 3 east. If possible: Attack Drakee 3; otherwise Attack Slime 1",
        None,
        "F3",
    ),
    35: ("Move 4 east, then Attack Slime 1", None, "E2"),
    36: ("Move to F3", "which_unit", "F3"),
    37: ("Move to F3, then Attack Slime 2", None, "F3"),
    38: ("Fireball + on G3", None, "B2"),
    40: (None, "needs_centre", None),
    41: (None, "twice_or_shape", None),
    42: ("Bang on G3", None, "B2"),
    43: ("Fireball + on G3", "move_or_act", "B2"),
    44: (None, "out_of_range", None),
    46: ("Move to B3, then Defend", None, "B2"),
    48: (
        "If my HP is under 10: Herb on myself; otherwise Defend. Every round until round 4",
        None,
        "B2",
    ),
    49: (None, "guard_or_build", None),
    50: ("Slime Heart", None, "B2"),
}


@pytest.mark.skipif(not TABLE.exists(), reason="needs the sample orders in ../shared")
@pytest.mark.parametrize("in_thread", [False, True])
def test_every_siege_row_comes_out_as_it_says(in_thread):
    siege = TABLE.read_text("utf-8").partition("## Siege")[2]
    found = {}
    for row, typed in re.findall(r"^\| (\d+) \|[^`]*`([^`]+)`", siege, re.MULTILINE):
        game, bold = town(), "".join(re.findall(r"\[b](.*?)\[/b]", typed))
        text = re.sub(r"\[/?b]", "", typed)
        heard = game.say(text, bold=bold, in_thread=in_thread, calendar=[4, 5, 6, 0, 1])
        final = next(iter(notes(heard).values()), {}).get("square")
        found[int(row)] = game.reading(), heard.refusal and heard.refusal.reason, final
    assert found == MEANINGS
