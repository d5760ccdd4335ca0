"""In 2030, Berlin's clocks skip 02:00-03:00 on 31 March and repeat it on 27 October."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from moderator import games
from moderator.hosting.clock import moments, schedules
from moderator.hosting.clock.time_words import BadTime
from moderator.hosting.options import Options, dials
from moderator.press.press import Press

BERLIN = "Europe/Berlin"


def berlin(text):
    return datetime.fromisoformat(f"2030-{text}").replace(tzinfo=ZoneInfo(BERLIN)).astimezone(UTC)


def utc(text):
    return datetime.fromisoformat(f"2030-{text}Z")


def schedule(text):
    return Options(zone=BERLIN, deadline=schedules.read(text)).schedule("day")


FRIDAY = berlin("03-01 18:00")


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("48h", "48h"),
        ("1.5 days", "36h"),
        ("двое суток", "48h"),
        ("5d, skip weekends", "5d, skip weekends"),
        ("daily 21:00 europe/moscow", "daily 21:00 Europe/Moscow"),
        ("every day at 9pm (UTC+3)", "daily 21:00 UTC+3"),
        ("ежедневно в 21:00 мск, кроме выходных", "daily 21:00 Europe/Moscow, skip weekends"),
        ("weekdays at noon", "daily 12:00, skip weekends"),
        ("every other day at 9:30 am", "every 2 days at 09:30"),
        ("Thursdays and Mondays at 20:00", "Mon, Thu 20:00"),
        ("Fri-Mon midnight", "Mon, Fri, Sat, Sun 24:00"),
        ("по средам и пятницам в 8 вечера", "Wed, Fri 20:00"),
    ],
)
def test_a_schedule_is_shown_as_it_can_be_given(said, meant):
    assert str(schedules.read(said)) == meant
    assert schedules.read(meant) == schedules.read(said)


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("", "cannot read"),
        ("48", "write it like 48h"),
        ("daily", "needs an hour"),
        ("Mon, Thu", "needs an hour"),
        ("skip weekends", "needs a length or an hour"),
        ("daily 25:00", "not a time of day"),
        ("daily 21:00 Europe/Moskow", "like Europe/Moscow"),
        ("daily 21:00 Berlin", "Europe/Berlin"),
        ("daily 21:00 UTC+5:30", "Asia/Kolkata"),
        ("36h at 21:00", "whole days"),
        ("Sat 20:00, skip weekends", "both names a day of the weekend"),
    ],
)
def test_what_is_no_schedule(said, cause):
    with pytest.raises(BadTime, match=cause):
        schedules.read(said)


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("daily 21:00", berlin("03-01 21:00"), berlin("03-02 21:00")),
        ("daily 21:00", berlin("03-01 08:00"), berlin("03-01 21:00")),
        ("daily 21:00", berlin("03-01 15:00"), berlin("03-02 21:00")),  # six hours are too few
        ("daily 21:00", berlin("03-01 23:30"), berlin("03-02 21:00")),
        ("every 2 days at 21:00", berlin("03-01 21:00"), berlin("03-03 21:00")),
        ("every 2 days at 21:00, skip weekends", berlin("03-01 21:00"), berlin("03-05 21:00")),
        ("daily 21:00, skip weekends", berlin("03-01 21:00"), berlin("03-04 21:00")),
        ("Mon, Thu 20:00", berlin("03-04 20:00"), berlin("03-07 20:00")),
        ("Mon, Thu 20:00", berlin("03-07 09:00"), berlin("03-11 20:00")),
        ("24h, skip weekends", FRIDAY, berlin("03-04 18:00")),
        ("24h, skip weekends", berlin("03-02 15:00"), berlin("03-05 00:00")),
        ("10d, skip weekends", FRIDAY, berlin("03-15 18:00")),
        # The clocks change.
        ("daily 21:00", utc("03-30 20:00"), utc("03-31 19:00")),
        ("daily 21:00", utc("10-26 19:00"), utc("10-27 20:00")),
        ("daily 21:00 Europe/Moscow", utc("03-30 18:00"), utc("03-31 18:00")),
        ("24h", utc("03-30 20:00"), utc("03-31 20:00")),
        ("24h, skip weekends", berlin("03-29 21:00"), berlin("04-01 21:00")),
        ("daily 02:30", utc("03-30 01:30"), utc("03-31 01:30")),  # which the clocks call 03:30
        ("daily 02:30", utc("03-31 01:30"), utc("04-01 00:30")),
        ("daily 02:30", utc("10-26 00:30"), utc("10-27 01:30")),  # the second 02:30
        ("daily 02:30", utc("10-27 01:30"), utc("10-28 01:30")),
    ],
)
def test_when_a_turn_ends(text, start, end):
    assert schedule(text).after(start, schedule(text)) == end


@pytest.mark.parametrize(
    ("before", "text", "start", "end"),
    [
        ("daily 21:00", "daily 23:00", "03-01 21:00", "03-01 23:00"),
        ("daily 21:00", "daily 23:00", "03-01 15:00", "03-01 23:00"),
        ("daily 21:00", "daily 23:00", "03-01 22:45", "03-02 23:00"),
        ("daily 23:00", "daily 21:00", "03-01 23:00", "03-02 21:00"),
        ("12h", "daily 09:00", "03-30 21:00", "03-31 09:00"),  # eleven hours, that night
        ("24h", "daily 21:00", "10-27 20:00", "10-28 21:00"),
    ],
)
def test_a_turn_is_short_only_by_design(before, text, start, end):
    assert schedule(text).after(berlin(start), schedule(before)) == berlin(end)


@pytest.mark.parametrize(
    ("deadline", "stopped", "restarted", "moved"),
    [
        ("03-04 18:00", "03-01 18:00", "03-04 12:00", "03-05 12:00"),
        ("03-04 18:00", "03-02 10:00", "03-03 10:00", "03-04 18:00"),
        ("03-02 21:00", "03-02 10:00", "03-02 12:00", "03-02 23:00"),
    ],
)
def test_a_pause_and_a_weekend_count_once(deadline, stopped, restarted, moved):
    given = map(berlin, (deadline, stopped, restarted))
    assert schedule("24h, skip weekends").postponed(*given) == berlin(moved)


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("by 24h", "03-03 21:00"),
        ("6 hours more", "03-03 03:00"),
        ("-6h", "03-02 15:00"),
        ("in 2h", "03-01 20:00"),
        ("на 2 дня", "03-04 21:00"),
        ("30 days", "04-01 21:00"),
        ("720h", "04-01 22:00"),
        ("9pm", "03-01 21:00"),
        ("17:00", "03-02 17:00"),
        ("until Monday", "03-04 21:00"),
        ("Friday", "03-08 21:00"),
        ("Sunday midnight", "03-04 00:00"),
        ("завтра в 9 вечера", "03-02 21:00"),
        ("5 March 20:00 MSK", "03-05 18:00"),
        ("2030-03-05T10:00", "03-05 10:00"),
    ],
)
def test_moments_while_a_deadline_is_saturday_at_nine(said, meant):
    assert moments.read(said, FRIDAY, BERLIN, base=berlin("03-02 21:00")) == berlin(meant)


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("soon", "cannot tell when"),
        ("24", "cannot tell when"),
        ("today 17:00", "is past"),
        ("27 Feb", "is past"),
        ("3/4", "different countries"),
        ("31 April", "no '31 april'"),
        ("Monday 5 March", "is a Tuesday"),
        ("2032-01-01", "more than a year"),
    ],
)
def test_what_is_no_moment(said, cause):
    with pytest.raises(BadTime, match=cause):
        moments.read(said, FRIDAY, BERLIN)


def test_a_moment_is_shown_with_its_zone_and_the_time_left():
    shown = moments.shown(utc("03-31 19:00"), BERLIN, utc("03-30 15:00"))
    assert shown == "Sunday 31 March at 21:00 CEST (1 day 4 hours left)"


@pytest.mark.parametrize(
    ("language", "day", "night", "said"),
    [
        ("en", "36h, skip weekends", "off", "Each turn lasts 1 day 12 hours, not counting week"),
        ("en", "Mon, Thu 20:00", "off", "Turns end at 20:00 (UTC) on Monday and Thursday."),
        ("en", "9pm UTC+3", "12h", "Days end at 21:00 (UTC+3), daily. Each night lasts 12 hours."),
        ("ru", "Wed, Fri 20:00", "off", "Ход заканчивается в 20:00 (UTC) по средам и пятницам."),
        ("ru", "every 2 days 9pm", "weekdays 9am", "раз в 2 дня. Ночь заканчивается в 09:00"),
    ],
)
def test_players_are_told_the_schedule(language, day, night, said):
    options = dials.turned(Options(), {"deadline": day, "night-deadline": night})
    press = Press(games.load("mafia"), language)
    assert said in press.render("footer", turn=0, seal="", options=options)


def test_games_stored_with_bare_lengths_keep_them():
    options = Options.model_validate({"turn_length": "P1DT12H", "night_length": "PT12H"})
    lengths = [options.schedule(kind).length for kind in ("day", "night")]
    assert lengths == [timedelta(hours=36), timedelta(hours=12)]
    assert Options.model_validate(options.model_dump(mode="json")) == options
