"""The events that a game between improvisers may never come to."""

from pathlib import Path

import pytest

from moderator import games
from moderator.engine.datafiles import read_toml
from moderator.engine.scenario import play
from moderator.press.press import Press

RULES = games.load("arena")
SCENARIOS = Path(__file__).parents[2] / "scenarios" / "arena"


@pytest.mark.parametrize(
    ("name", "english", "russian"),
    [
        ("fighters/knight", "It raises a barrier on B1 and B3.", "Встаёт преграда: B1 и B3."),
        ("printed/rising", "High is too high for it.", "High летит выше."),
        ("rounds/lava", "Lava on C1 burns Ann for 5, leaving 10.", "Лава на C1: Ann теряет 5"),
        ("rounds/moving", "from A1 to C1. A foe bars D1.", "На D1 стоит противник."),
        ("types/blast-one-breaks", "B2 breaks. Barrier D2 takes 2, down to 3.", "B2 рушится"),
        ("types/blast-both-break", "Bob takes 7 (barriers took 13).", "преграды поглотили 13"),
        ("hits/on-touch", "It misses Cy (rolled 4+5 vs 12).", "бросок 4+5 против 12"),
        (
            "rounds/whole-turns-in-posting-order",
            "D1 is 3 away, and Dart reaches 2. Nothing is spent.",
            "Ничего не потрачено.",
        ),
    ],
)
def test_the_log_tells_it(name, english, russian):
    document = read_toml(SCENARIOS / f"{name}.toml")
    roster = {player: player for player in document["players"]}
    reports = play(document, name, lambda *_: RULES, clock=float)
    paragraphs = [one for report in reports for one in RULES.explain(report.played.events)]
    for language, words in (("en", english), ("ru", russian)):
        more = {"turn": 1, "standings": {}, "orders": {}, "paragraphs": paragraphs}
        assert words in Press(RULES, language).render_game("explanation", "g", roster, **more)
