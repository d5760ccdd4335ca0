from contextlib import ExitStack
from datetime import datetime, timedelta

import pytest

from moderator.daemon.timetable import LAST_LOOK
from moderator.daemon.waiting import waiting_for
from moderator.hosting.clock.deadlines import GRACE
from moderator.hosting.errors import Declined
from moderator.hosting.play import closing
from scrapers.errors import PageNotUnderstood, Refused, Unreachable
from state.tables import Errand
from tests.daemon.faults import Faulty, Killed
from tests.rehearsal import text_of

TURN = timedelta(hours=48)


async def outage(game, *, since, until, call="read_inbox"):
    """The daemon finds the forum down from `since` before the deadline to `until` after it."""
    began, polls = game.deadline - since, 6
    game.forum = Faulty(game.board)
    game.forum.fail(call, Unreachable("down"), times=polls)
    for poll in range(polls):
        game.clock.now = began + (since + until) * poll / (polls - 1)
        await game.sync()
    await game.sync()


async def test_a_night_closes_at_its_deadline_and_the_next_keeps_the_hour(game):
    deadline = game.deadline
    game.clock.now = deadline - timedelta(seconds=2)
    await game.sync()
    assert game.turn == 1
    await game.reach_deadline()
    assert (game.turn, game.deadline) == (2, deadline + TURN)
    assert len(game.newspapers()) == 1


async def test_the_daemons_own_downtime_extends_nothing_and_skips_no_night(game):
    chief, spy = game.player("Chief"), game.player("Spy")
    game.pm(chief, "Entry")
    game.clock.now = game.deadline + 5 * TURN
    game.pm(spy, "Entry")
    await game.sync()
    await game.sync()
    assert len(game.archive()["turns"][1]["orders"]) == 1
    assert game.turn == 2
    assert abs(game.deadline - game.clock() - TURN) <= timedelta(minutes=1)


@pytest.mark.parametrize("call", ["read_inbox", "read_thread"])
@pytest.mark.parametrize("error", [Unreachable("down"), PageNotUnderstood("no posts found")])
async def test_a_failed_read_is_never_nobody_acted(game, call, error):
    game.pm(game.player("Chief"), "Entry")
    game.forum = Faulty(game.board)
    game.forum.fail(call, error, times=2)
    errand = await game.close()
    assert (errand.status, game.turn) == ("failed", 1)
    assert str(error) in errand.error
    await game.reach_deadline()
    assert game.turn == 1
    assert str(error) in game.status()["trouble"]
    await game.sync()
    assert len(game.archive()["turns"][1]["orders"]) == 1
    assert game.status()["trouble"] is None


@pytest.mark.parametrize("call", ["read_inbox", "read_thread"])
async def test_an_outage_before_the_deadline_gives_the_lost_time_back(game, call):
    deadline = game.deadline
    await outage(game, since=timedelta(hours=3), until=timedelta(minutes=10), call=call)
    assert game.turn == 1
    # Of a thread that is still down, the last stretch since the last poll is not yet known.
    assert timedelta(hours=2.5) <= game.deadline - deadline <= timedelta(hours=3, minutes=11)
    assert "extended" in text_of(game.bot_posts()[-1])


async def test_a_short_outage_extends_nothing(game):
    await outage(game, since=timedelta(minutes=5), until=timedelta(minutes=5))
    assert game.turn == 2


async def test_an_outage_that_ended_long_before_extends_nothing(game):
    deadline = game.deadline
    await outage(game, since=timedelta(hours=9), until=-timedelta(hours=5))
    assert game.deadline == deadline
    with game.desk() as desk:
        [(began, ended)] = [map(datetime.fromisoformat, lull) for lull in desk.game.lulls]
    assert ended - began == timedelta(hours=4)


async def test_a_night_that_nobody_saw_open_does_not_close(game):
    await game.board.lock(game.thread)
    errand = await game.close()
    assert "locked" in errand.error
    assert len(game.inbox("Ann")) == 1  # reports wait for their newspaper
    await game.reach_deadline()
    assert game.turn == 2
    await game.board.lock(game.thread, locked=False)
    game.clock.advance(hours=1)
    await game.sync()
    await game.sync()
    assert (game.turn, len(game.newspapers())) == (2, 1)
    assert game.deadline >= game.clock() + TURN - timedelta(minutes=1)


async def test_the_daemon_wakes_for_the_last_look_and_the_deadline(game):
    async def pause_at(moment):
        game.clock.now = moment
        this = game.round()
        await this.read()
        return round(this.pause(timedelta(minutes=10)).total_seconds())

    deadline = game.deadline
    assert await pause_at(deadline - timedelta(hours=1)) == 600
    assert await pause_at(deadline - LAST_LOOK - timedelta(seconds=100)) == 100
    assert await pause_at(deadline - timedelta(seconds=5)) == 5 + GRACE.seconds


async def test_close_typed_as_the_deadline_passes_does_not_close_the_next_night(game):
    await game.reach_deadline()
    with game.desk() as desk:
        assert closing.night_meant(desk, None) == 1
        assert closing.night_meant(desk, 2) == 2
        with pytest.raises(Declined, match="night 3 has not begun"):
            closing.night_meant(desk, 3)
    game.clock.advance(minutes=2)
    with game.desk() as desk:
        assert closing.night_meant(desk, None) == 2


async def test_closing_a_closed_night_closes_no_other(game):
    await game.close()
    assert (await game.ask("close", 1)).status == "done"
    assert (game.turn, len(game.newspapers())) == (2, 1)


@pytest.mark.parametrize(("hours_late", "extended"), [(1, False), (47, True)])
async def test_a_night_is_timed_from_a_newspaper_that_is_much_delayed(game, hours_late, extended):
    await game.board.lock(game.thread)
    await game.close()
    deadline = game.deadline
    await game.board.lock(game.thread, locked=False)
    game.clock.advance(hours=hours_late)
    for _ in range(3):
        await game.sync()
    assert round((game.deadline - deadline) / timedelta(hours=1)) == hours_late * extended
    assert sum("extended" in post.body for post in game.bot_posts()) == extended


async def test_close_run_again_after_an_interruption_only_finishes_sending(game):
    game.forum = Faulty(game.board)
    game.forum.fail("send", Killed(), when=lambda to, *_: to.name == "Gus")
    with pytest.raises(Killed):
        await game.close()
    with game.desk() as desk:
        assert closing.night_meant(desk, None) == 1
    game.forum.fail("send", Refused("PMs are off"), when=lambda to, *_: to.name == "Lou")
    await game.sync()
    with game.desk() as desk:
        assert closing.night_meant(desk, None) == 2


async def test_a_close_whose_command_has_died_is_not_carried_out(game):
    with game.desk() as desk:
        ids = {"station_id": desk.game.station_id, "game_id": desk.game.id}
        desk.session.add(Errand(kind="close", turn=1, **ids))
    await game.sync()
    assert game.turn == 1


async def test_a_close_whose_command_is_interrupted_during_the_read_is_not_carried_out(game):
    with game.desk() as desk:
        errand = Errand(kind="close", turn=1, station_id=desk.game.station_id, game_id=desk.game.id)
    with ExitStack() as command:
        command.enter_context(waiting_for(game.home, errand))
        game.forum = Faulty(game.board)
        game.forum.after("read_thread", lambda posts: command.close() or posts)
        await game.sync()
    assert game.turn == 1


async def test_the_host_cannot_close_a_night_that_nobody_saw_open(game):
    await game.board.lock(game.thread)
    await game.close()
    with game.desk() as desk, pytest.raises(Declined, match="before its players have heard"):
        closing.night_meant(desk, 2)
    await game.ask("close", 2)
    assert game.turn == 2
