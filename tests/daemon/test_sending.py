import asyncio
import re
from dataclasses import replace
from datetime import timedelta
from itertools import count

import pytest
from sqlalchemy import select

from moderator.hosting import unsent
from moderator.hosting.home import Home
from scrapers.errors import PageNotUnderstood, Queued, Refused, Unreachable, Unsure
from state.tables import Message
from tests.daemon.faults import Faulty, Killed
from tests.rehearsal import NAMES, Rehearsal, text_of

TEN = NAMES[:10]


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    """The smallest game, since each player costs a report."""
    rehearsal = asyncio.run(Rehearsal(Home(tmp_path_factory.mktemp("ten"))).start(TEN))
    rehearsal.home.close()
    return rehearsal


@pytest.fixture
def forum(game):
    game.forum = Faulty(game.board)
    return game.forum


def outbox(game):
    with game.desk() as desk:
        return unsent.listing(desk.session)


def reports(game):
    return [len(game.inbox(name)) - 1 for name in TEN]


@pytest.mark.parametrize("call", ["post", "send"])
@pytest.mark.parametrize(
    ("error", "took_effect"),
    [
        (Unsure("timed out"), True),
        (Unsure("timed out"), False),
        (Unreachable("down"), False),
        (Refused("too soon"), False),
    ],
)
async def test_a_failed_write_appears_exactly_once(game, forum, call, error, took_effect):
    forum.fail(call, error, took_effect=took_effect)
    await game.close()
    await game.ask("sync")
    assert len(game.newspapers()) == 1
    assert reports(game) == [1] * 10
    assert outbox(game) == []


async def test_a_players_copy_of_the_reference_is_not_taken_for_the_post(game, forum):
    forum.fail("post", Unsure("timed out"))
    await game.close()
    with game.desk() as desk:
        reference = desk.session.scalar(select(Message.reference).filter_by(status="unsure"))
    game.post("Ann", f"#{reference}")
    await game.ask("sync")
    assert len(game.newspapers()) == 1


@pytest.mark.parametrize("appeared", [False, True])
async def test_after_a_crash_an_order_is_for_the_next_night_only_if_the_newspaper_was_out(
    game, forum, appeared
):
    forum.fail("post", Killed(), took_effect=appeared)
    with pytest.raises(Killed):
        await game.reach_deadline()
    game.pm("Ann", "idle")
    await game.sync()
    assert list(game.standing(votes=False)) == ["Ann"] * appeared
    assert len(game.newspapers()) == 1


@pytest.mark.parametrize("error", [Refused, PageNotUnderstood, Unreachable, Unsure])
async def test_one_closed_inbox_holds_up_nobody_else(game, forum, error):
    forum.fail("send", error("PMs are off"), times=99, when=lambda to, *_: to.name == "Ann")
    assert (await game.close()).status == "done"
    assert reports(game) == [0] + [1] * 9
    assert [(m["to"], m["error"]) for m in outbox(game)] == [("Ann", "PMs are off")]


async def test_a_refused_message_is_tried_ever_less_often_until_the_host_is_left_to_it(game, forum):
    forum.fail("send", Refused("PMs are off"), times=10)
    game.pm("Ann", "idle")
    for _ in range(5):
        await game.sync()
    assert forum.calls.count("send") == 1
    for _ in range(12):
        game.clock.advance(hours=1)
        await game.sync()
    (message,) = outbox(game)
    assert (message["status"], forum.calls.count("send")) == ("failed", 10)
    with game.desk() as desk:
        unsent.retry(desk.session, message["id"])
    await game.sync()
    assert len(game.inbox("Ann")) == 2


async def test_a_post_in_a_moderation_queue_is_not_sent_again(game, forum):
    forum.fail("post", Queued("waits for approval"), took_effect=True)
    forum.after("read_thread", lambda posts: [post for post in posts if not post.images])
    assert "waits for approval" in (await game.close()).error
    await game.ask("sync")
    assert [message["status"] for message in outbox(game)] == ["queued"]
    forum.after("read_thread", lambda posts: posts)
    await game.sync()
    assert (outbox(game), len(game.newspapers())) == ([], 1)


async def test_a_map_that_the_forum_refuses_goes_as_text(game, forum):
    forum.fail("post", Refused("no attachments"), times=99, when=lambda _t, _b, images: images)
    await game.close()
    assert (await game.ask("sync")).status == "done"
    assert "seal-1-" in game.bot_posts()[-1].body
    assert "<img" not in game.bot_posts()[-1].body
    assert "<code>" in game.bot_posts()[-1].body


async def test_a_count_that_can_no_longer_be_edited_is_posted_anew(game, forum):
    forum.fail("edit", Refused("too old to edit"))
    before = len(game.bot_posts())
    for name in ("Ann", "Fay", "Gus"):
        game.post(name, f"[b]Vote: Bob / {game.events()[0]}[/b]")
        await game.sync()
    old, new = game.bot_posts()[before:]
    assert (old.edited, bool(new.edited)) == (None, True)


async def test_a_long_post_goes_in_parts_each_once(game, forum):
    forum.limits = replace(forum.limits, body_characters=400)
    calls = count()
    forum.fail("post", Unsure("timed out"), took_effect=True, when=lambda *_: next(calls) == 1)
    before = len(game.bot_posts())
    await game.close()
    parts = game.bot_posts()[before:]
    marks = [re.search(r"-(\d+)of(\d+)$", text_of(part)).groups() for part in parts]
    assert len(parts) > 2
    assert marks == [(str(n), str(len(parts))) for n in range(1, len(parts) + 1)]
    assert sum(len(part.images) for part in parts) == 1


async def test_the_newspaper_goes_before_receipts_and_reports(game, forum):
    game.pm("Ann", "idle")
    await game.close()
    assert [call for call in forum.calls if call in ("post", "send")] == ["post"] + ["send"] * 11


async def test_a_dropped_post_frees_what_waited_behind_it(game):
    await game.board.lock(game.thread)
    await game.close()
    with game.desk() as desk:
        unsent.drop(desk.session, unsent.listing(desk.session)[0]["id"])
    await game.sync()
    assert (reports(game), game.newspapers()) == ([1] * 10, [])


async def test_a_forum_that_has_gone_down_is_not_tried_with_every_message(game, forum):
    forum.fail("send", Unreachable("down"), times=99)
    assert "does not answer" in (await game.close()).error
    assert forum.calls.count("send") == 3


async def test_a_message_that_hangs_in_every_round_starves_no_other(game, forum):
    def hangs(to, *_):
        game.clock.advance(seconds=60 * (to.name == "Ann"))
        return to.name == "Ann"

    forum.fail("send", Unsure("timed out"), times=9, when=hangs)
    game.clock.now = game.deadline + timedelta(minutes=1)
    for _ in range(3):
        this, next_poll = game.round(), game.clock() + timedelta(minutes=1)
        await this.read()
        await this.send(until=lambda next_poll=next_poll: game.clock() >= next_poll)
    assert reports(game) == [0] + [1] * 9


async def test_a_newspaper_whose_upload_keeps_timing_out_goes_without_its_map(game, forum):
    forum.fail("post", Unsure("timed out"), times=99, when=lambda _t, _b, images: images)
    await game.close()
    for _ in range(3):
        await game.ask("sync")
    assert sum("seal-1-" in post.body for post in game.bot_posts()) == 1
    assert reports(game) == [1] * 10


async def test_a_count_that_meets_one_fault_still_comes_before_the_newspaper(game, forum):
    forum.fail("post", Unreachable("no answer"))
    game.post("Ann", f"[b]Vote: Bob / {game.events()[0]}[/b]")
    game.clock.now = game.deadline + timedelta(seconds=5)
    await game.sync()
    game.clock.advance(minutes=2)
    await game.sync()
    assert "Vote count" in game.bot_posts()[-2].body
    assert game.bot_posts()[-1:] == game.newspapers()
