from datetime import UTC, datetime

import pytest

from scrapers.web.minutes import WallClock

NOW = datetime(2026, 12, 25, 22, 30, 40, tzinfo=UTC)


@pytest.mark.parametrize(
    ("present", "language", "printed", "utc"),
    [
        ("Dec 25, 2026, 10:30 PM", "en", "Dec 24, 2026, 12:08 AM", "2026-12-24 00:08"),
        ("Dec 25, 2026, 05:30 PM", "en-US", "Today at 12:08 PM", "2026-12-25 17:08"),
        ("12-26-2026, 04:00 AM", "en", "Yesterday, 11:59 PM", "2026-12-25 18:29"),
        ("12-25-2026, 10:29 PM", "en", "02-03-2026, 07:08 AM", "2026-02-03 07:08"),
        ("25.12.2026, 22:30", "xx", "02.03.2026, 07:08", "2026-03-02 07:08"),
        ("2026-12-25, 22:30:40", "", "2026-03-02, 07:08:09", "2026-03-02 07:08:09"),
        ("26 декабря 2026, 01:30", "ru-RU", "Сегодня в 01:05", "2026-12-25 22:05"),
        ("Дек. 26, 2026, 01:30", "ru", "9 мая 2026, 12:00", "2026-05-09 09:00"),
    ],
)
def test_a_time_is_read_as_the_page_prints_the_present(present, language, printed, utc):
    moment = WallClock.of(present, NOW, language).read(printed)
    assert moment == datetime.fromisoformat(f"{utc}Z")


@pytest.mark.parametrize("printed", ["", "2 hours ago", "Smarch 3, 2026, 10:00", "Today at 25:61"])
def test_what_is_no_time_is_not_guessed_at(printed):
    assert WallClock(NOW).read(printed) is None


def test_a_present_that_no_zone_explains_gives_no_clock():
    assert WallClock.of("Dec 20, 2026, 10:30 PM", NOW) is None
