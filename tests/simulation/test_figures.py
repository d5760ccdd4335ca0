from io import BytesIO

import pytest
from PIL import Image

from moderator.simulation import chart
from moderator.simulation.figures import figures, wilson
from moderator.simulation.playing import Result, seeds

SIDES = {"cats": 3, "dogs": 2, "fox": 1}


def of(*games):
    return figures([Result(winner, turns, SIDES) for winner, turns in games], str.title)


@pytest.mark.parametrize(("wins", "games"), [(1, 29), (50, 100), (81, 263), (0, 20), (20, 20)])
def test_the_intervals_ends_are_the_rates_that_the_wins_are_just_within_chance_of(wins, games):
    low, high = wilson(wins, games)

    assert 0 <= low <= wins / games <= high <= 1
    assert low < high
    for rate in (low, high):
        deviation = (rate * (1 - rate) / games) ** 0.5
        assert abs(wins / games - rate) == pytest.approx(1.95996 * deviation, abs=1e-5)


def test_every_side_is_listed_by_its_wins_and_draws_come_last():
    found = of(("dogs", 3), ("dogs", 4), (None, 4), (None, 9), ("ghost", 10))

    assert [(share.name, share.seats, share.rate) for share in found.sides] == [
        ("Dogs", 2, 0.4),
        ("Ghost", 0, 0.2),
        ("Cats", 3, 0),
        ("Fox", 1, 0),
        ("Draw", 0, 0.4),
    ]
    assert (found.lengths.median, found.lengths.mean) == (4, 6)


def test_lengths_have_a_bar_each_until_there_are_too_many():
    assert of(("cats", 3), ("cats", 5), ("dogs", 5)).lengths.bars() == {"3": 1, "4": 0, "5": 2}
    spans = of(("cats", 1), ("cats", 5), ("dogs", 100)).lengths.bars()
    assert (len(spans), spans["1–5"], spans["96–100"]) == (20, 2, 1)


def test_a_bar_of_the_chart_is_as_long_as_its_sides_wins():
    found = of(*[("cats", 5)] * 600, *[("dogs", 6)] * 300, *[(None, 7)] * 100)
    image = Image.open(BytesIO(chart.render(found, "Pets", "a test")))
    rows = (image.crop((0, y, image.width, y + 1)) for y in range(120, image.height // 2))
    lengths = {row.tobytes().count(bytes.fromhex("a87a2c")) for row in rows}

    assert any(abs(max(lengths) / 2 - length) <= 1 for length in lengths)
    assert max(lengths) > 300


def test_neighbouring_seeds_share_no_games():
    assert not set(seeds(1, 500)) & set(seeds(2, 500))
