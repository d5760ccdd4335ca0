from datetime import timedelta

import pytest

from moderator.engine.ruleset import BadSetting
from moderator.hosting.clock.schedules import Lasting
from moderator.hosting.desk import desk_for
from moderator.hosting.forums import checkup, forecast, settings, stations
from moderator.hosting.forums.allowances import Ledger, time_to_send
from moderator.hosting.options import Options
from moderator.hosting.seats import signups
from scrapers.forum import Limits
from state.tables import Message
from tests.rehearsal import START

BOARD = """
[forums.board]
engine = "phpbb"
url = "http://127.0.0.1/"
username = "bot"

[forums.board.limits]
"""


def state(home, *lines):
    home.path.mkdir(parents=True, exist_ok=True)
    home.settings_file.write_text(BOARD + "\n".join(lines))
    return settings.forum(home, "board")


def open_game(home, rules="mythrill", **options):
    signups.open_game(
        home,
        "hall",
        rules=rules,
        rules_settings=None,
        station="board",
        thread="1",
        now=START,
        options=Options(**options),
    )


@pytest.fixture
def pace(mod, monkeypatch):
    """The doctor's one finding, when it asks the forum nothing."""

    async def nothing(*_):
        return []

    monkeypatch.setattr(checkup, "_examine_forum", nothing)
    return lambda *words: mod("doctor", "--json", *words)[0]


def test_stated_limits_reach_the_adapter_and_the_rest_stay_stock(home, monkeypatch):
    monkeypatch.setenv("MOD_BOARD_PASSWORD", "x")
    state(home, "pms_an_hour = 30", "pm_seconds = 45", 'edit_minutes = "none"')
    limits = stations.connect(home, "board").limits
    assert (limits.pms_an_hour, limits.pm_gap, limits.edit_minutes) == (30, 45, None)
    assert limits.flood_seconds == 15


def test_a_stock_limit_can_be_lifted(home):
    stock = Limits(5, 1000, 0, pm_seconds=60, pms_an_hour=20)
    stated = state(home, 'pms_an_hour = "none"', 'pm_seconds = "shared"').limits.over(stock)
    assert (stated.pms_an_hour, stated.pm_gap) == (None, 5)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("pms_per_hour = 30", "limits.pms_per_hour.*did you mean 'pms_an_hour'"),
        ("edit_minutes = 0", 'edit_minutes.*"none"'),
        ("pms_an_hour = true", "whole number"),
        ("pm_seconds = nan", "0 to 3600"),
        ("flood_seconds = -1", "flood_seconds"),
    ],
)
def test_a_bad_limit_is_named(home, line, complaint):
    with pytest.raises(BadSetting, match=complaint):
        state(home, line)


def test_the_doctor_times_a_number_of_players(home, pace):
    state(home)
    finding = pace("--players", 12)
    assert (finding["check"], finding["verdict"]) == ("pace", "ok")
    assert "12 players, dealing the roles takes about 3 minutes" in finding["detail"]


@pytest.mark.parametrize(
    ("line", "hours", "verdict", "words"),
    [
        ("pms_an_hour = 10", 48, "ok", "reports about 1 hour 5 minutes"),
        ("pms_an_hour = 10", 2, "warning", "much of a turn of 2 hours"),
        ("conversations_a_day = 10", 48, "warning", "roles takes about 1 day,"),
    ],
)
def test_the_doctor_weighs_an_open_games_deadlines(home, pace, line, hours, verdict, words):
    state(home, line)
    open_game(home, turn_length=timedelta(hours=hours))
    finding = pace()
    assert finding["verdict"] == verdict
    assert words in finding["detail"]


@pytest.mark.parametrize(("hours", "verdict"), [(2, "warning"), (10, "ok")])
def test_it_weighs_the_shortest_scene_though_none_is_open(home, pace, hours, verdict):
    state(home, "pms_an_hour = 3")
    open_game(home, "dungeon", scene_deadline={"raid": Lasting(length=timedelta(hours=hours))})
    finding = pace()
    assert finding["verdict"] == verdict
    assert "reports about 1 hour" in finding["detail"]
    assert ("much of a turn of 2 hours" in finding["detail"]) == (verdict == "warning")


@pytest.mark.parametrize(("line", "is_said"), [("", False), ("pm_seconds = 60", True)])
def test_a_new_games_host_is_told_only_of_a_long_wait(home, line, is_said):
    state(home, line)
    open_game(home)
    with desk_for(home, "hall", START) as desk:
        assert bool(forecast.worth_saying(desk)) == is_said


def test_a_command_says_when_what_it_has_left_will_be_out(home):
    limits = stations.limits(state(home, "pm_seconds = 58"))
    open_game(home)
    with desk_for(home, "hall", START) as desk:
        assert forecast.backlog(desk) == ""
        desk.game.station.ledger = Ledger(limits).after(["pm"], START).to_json()
        for reader in "123":
            message = Message(station_id=desk.game.station_id, game_id=desk.game.id, label="role")
            message.reference = message.recipient_id = message.body = reader
            message.created_at = message.not_before = START
            desk.session.add(message)
        assert "allowance: 3. With mod run going, the last goes out in about 3 minutes" in (
            forecast.backlog(desk)
        )


def test_a_post_restarts_a_long_timer_that_messages_share():
    assert time_to_send(Ledger(Limits(58, 1000, 0)), START, 3) == timedelta(minutes=3)


def test_a_stamp_from_a_clock_that_was_wrong_blocks_nothing():
    ledger = Ledger(Limits(0, 1000, 0, pms_an_hour=1)).after(["pm"], START + timedelta(days=365))
    assert ledger.free_at("pm", START) == START
