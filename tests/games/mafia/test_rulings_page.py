import re
import tomllib
from pathlib import Path

from moderator import games
from moderator.engine.scenario import play
from tests.games.mafia.table import rules

PAGE = (Path(__file__).parents[3] / "docs" / "mafia-rulings.md").read_text("utf-8")


def test_the_example_holds():
    [example] = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
    reports = play(tomllib.loads(example), "example", games.load, clock=float)
    assert [report.mismatches for report in reports] == [[], []]


def test_every_setting_event_and_lot_is_on_the_page():
    stage = rules().stage()
    lots = [purpose for purpose in stage.purposes if purpose not in rules().tables]
    assert [
        word for word in (*rules().settings, *stage.events, *lots) if f"`{word}`" not in PAGE
    ] == []
