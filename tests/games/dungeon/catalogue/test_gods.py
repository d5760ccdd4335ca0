"""A host can add a deity, as the manual shows."""

import re
import tomllib
from pathlib import Path

from moderator import games
from moderator.engine.scenario import play

PAGE = Path(__file__).parents[4] / "docs" / "dungeon-gods.md"

# The rest brings 4 piety and the prayer 3. The miracle costs 10, and heals 2 + 3.
FOLLOWER = """
game = "dungeon"
map = ".."
chance = "succeed"
rolls = [2, 3]

[players.Ann]
at = "A1"
hp = 1
max_hp = 30
faith = { deity = "hearth", piety = 5 }
items = [
    { item = "ember", marks = { bound = "Ann" } },
    { item = "dried_meat", numbers = { heals = 4 } },
]

[[turns]]
orders = { Ann = "rest" }

[[turns]]
orders = { Ann = "pray" }

[[turns]]
orders = { Ann = "invoke Warmth" }
expect = { Ann = { hp = 10, faith = { piety = 2 } } }
"""


def test_the_manuals_deity_answers_its_follower():
    example = re.search(r"```toml\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]
    tables = tomllib.loads(FOLLOWER) | {"settings": {"house_rules": tomllib.loads(example)}}
    reports = play(tables, "follower", games.load, float)
    assert [wrong for report in reports for wrong in report.mismatches] == []
