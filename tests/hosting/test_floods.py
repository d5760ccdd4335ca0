"""One account that sends far too much."""

import pytest
from sqlalchemy import func, select

from moderator.engine import limits
from moderator.hosting.alerting import concerns
from moderator.hosting.clock.deadlines import GRACE
from state.tables import Entry, Reading
from tests.town import town_of


@pytest.fixture(autouse=True)
def low_limits(monkeypatch):
    """tests/bench/floods.py floods the real ones."""
    low = {"ORDERS_AN_HOUR": 6, "LAST_FEW": 2, "REPLIES_AN_HOUR": 4, "REPLIES_AT_ONCE": 3}
    for name, value in (low | {"VOTES_LISTED": 3}).items():
        monkeypatch.setattr(limits, name, value)


def rows(game, table, **conditions):
    with game.desk() as desk:
        return desk.session.scalar(select(func.count(table.id)).filter_by(**conditions))


async def test_the_last_vote_of_a_flood_counts_though_talk_has_buried_it(town):
    for number in range(40):
        town.vote(["Bob", "Fay"][number % 2], "Ann")
    town.vote("Cyril", "Ann")
    town.vote("Ann", "Bob")
    for number in range(20):
        town.post("Ann", f"talk {number}")
    await town.sync()

    assert town.votes() == {"Ann": "Cyril", "Bob": "Ann"}
    assert rows(town, Reading) == 6 + 2 + 1
    assert rows(town, Entry, kind="post", author_name="Ann") == 1 + 41 + 20
    assert "more than 6 messages or posts in an hour" in town.told("Ann")
    [count] = town.counts()
    assert count.count("Ann →") == 3
    with town.desk() as desk:
        assert any("Ann is sending more" in one.text for one in concerns.current(desk))


async def test_late_votes_do_not_crowd_out_the_last_that_was_in_time(town):
    for target in ["Bob", "Fay"] * 6 + ["Cyril"]:
        town.vote(target, "Ann")
    town.clock.now = town.deadline + GRACE
    for _ in range(12):
        town.vote("Fay", "Ann")
    await town.sync()

    with town.desk() as desk:
        [order] = desk.last_closed.orders
        assert desk.roster[order["data"]["target"]] == "Cyril"


async def test_a_backlog_that_was_sent_at_leisure_is_no_flood(town):
    for number in range(12):
        town.vote(["Bob", "Fay"][number % 2], "Ann")
        town.clock.advance(minutes=11)
    await town.sync()

    assert rows(town, Reading) == 12


async def test_the_last_order_counts_though_other_messages_follow_it(town):
    await town.close()
    cop, before = town.player("Cop"), len(town.inbox(town.player("Cop")))
    first, last = town.others(cop)[:2]
    for _ in range(10):
        town.pm(cop, f"investigate {first}")
    town.pm(cop, f"investigate {last}")
    for _ in range(30):
        town.pm(cop, "deadline?")
    await town.sync()

    assert last in town.standing(votes=False)[cop]
    [bundle] = town.inbox(cop)[before:]
    assert bundle.index(first) < bundle.index(last) < bundle.index("some of them were not read")


async def test_a_steady_flood_gets_its_ration_and_then_a_bundle_in_ten_minutes(town):
    before = len(town.inbox("Ann"))
    for _ in range(12):
        town.pm("Ann", "role")
        await town.sync()
    assert len(town.inbox("Ann")) == before + 4 + 1

    town.pm("Ann", "ask: is anyone there?")
    town.pm("Bob", "deadline")
    await town.sync()
    assert len(town.inbox("Ann")) == before + 5
    assert "day 1" in town.told("Bob").casefold()

    town.clock.advance(minutes=limits.BUNDLE_MINUTES)
    await town.sync()
    [bundle] = town.inbox("Ann")[before + 5 :]
    assert "host" in bundle.rpartition("hall:")[2]


async def test_a_burst_of_team_talk_reaches_each_mate_whole_in_one_message(home):
    roles = ["Goon", "Goon", *["Townie"] * 4]
    town = await town_of(home, roles, language="ru")
    await town.close()
    talker, mate = (p["name"] for p in town.status()["players"] if p["role"] == "Goon")
    before = len(town.inbox(mate))
    for number in range(5):
        town.pm(talker, f"команда: план <{number}>")
    await town.sync()

    [bundle] = town.inbox(mate)[before:]
    assert "вот они вместе" in bundle
    places = [bundle.index(f"план <{number}>") for number in range(5)]
    assert places == sorted(places)


async def test_an_onlooker_cannot_call_up_counts_or_replies(town):
    town.vote("Bob", "Ann")
    await town.sync()
    for _ in range(2):
        for number in range(30):
            town.post("Troll", f"[b]Vote: Bob[/b] {number}")
        town.pm("Troll", "hello")
        await town.sync()

    assert len(town.counts()) == 1
    assert len(town.inbox("Troll")) == 2


async def test_of_many_votes_in_a_post_the_last_few_are_read(town):
    town.post("Ann", "[b]Vote: Bob[/b]\n[b]Vote: Fay[/b]\n" * 50 + "[b]Vote: Cyril[/b]")
    await town.sync()

    assert town.votes() == {"Ann": "Cyril"}
    assert rows(town, Reading) == limits.VOTES_A_POST


async def test_what_is_too_long_is_refused_and_leaves_the_vote_as_it_was(town, monkeypatch):
    monkeypatch.setattr(limits, "POST_CHARACTERS", 200)
    monkeypatch.setattr(limits, "MESSAGE_CHARACTERS", 100)
    post = town.vote("Bob", "Ann")
    await town.sync()
    town.edit("Ann", post, "[b]Vote: Fay[/b] " + "a" * 200)
    town.pm("Bob", "role " + "a" * 100)
    await town.sync()

    assert town.votes() == {"Ann": "Bob"}
    assert "longer than 200 characters" in town.told("Ann")
    assert "longer than 100 characters" in town.told("Bob")

    town.edit("Ann", post, "[b]Vote: Fay[/b]")
    await town.sync()
    assert town.votes() == {"Ann": "Fay"}
