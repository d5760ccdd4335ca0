"""The sender by itself, on messages that are put straight into the outbox."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import count

import pytest

from moderator.daemon.precedence import Slip, in_order
from moderator.daemon.sending import Sender
from moderator.hosting import unsent
from scrapers.errors import NoRoom, Unreachable, Unsure
from scrapers.forum import Account
from tests.daemon.faults import Faulty, Killed
from tests.rehearsal import text_of

LONG = " ".join(f"word{number}" for number in range(60))


@pytest.fixture
def forum(town):
    town.forum = Faulty(town.board)
    town.forum.limits = replace(town.board.limits, body_characters=250)
    return town.forum


async def flush(town, **keywords):
    with town.desk() as desk:
        station_id = desk.game.station_id
    sender = Sender(town.home.store, town.forum, town.clock.sleep)
    await sender.flush(station_id, eager=False, until=lambda: False, **keywords)


def queue(town, label, body="Hello.", *, to=(), revises=False):
    with town.desk() as desk:
        for name in to:
            desk.send(Account(name, name), label, label, body)
        if not to:
            desk.post(label, body, revises=revises)


def writes(forum):
    return [call for call in forum.calls if call in ("post", "edit", "send", "has_sent")]


def words(posts):
    return " ".join(re.findall(r"word\d+", " ".join(map(text_of, posts))))


def test_every_games_newspaper_goes_before_other_posts_and_all_private_messages():
    outbox = [
        Slip(1, 1, None, "count 1", True, "waiting", 0),
        Slip(2, 2, None, "count 1", True, "waiting", 0),
        Slip(3, 2, None, "newspaper 1", False, "waiting", 0),
        Slip(4, 2, None, "pause", False, "waiting", 0),
        Slip(8, 3, None, "newspaper 4", False, "waiting", 0),
        Slip(5, 2, "Ann", "report", False, "waiting", 0),
        Slip(6, 1, "Bob", "notice", False, "waiting", 1),
        Slip(7, 1, "Fay", "reminder", False, "unsure", 0),
    ]
    assert [slip.id for slip in in_order(outbox)] == [2, 3, 8, 1, 4, 7, 6, 5]


async def test_a_newspaper_queued_meanwhile_passes_old_receipts(town, forum):
    async def close_a_turn():
        if writes(forum) == ["send"]:
            queue(town, "newspaper 9")

    queue(town, "receipt", to=["Ann", "Bob", "Fay"])
    await flush(town, give_way=close_a_turn)
    assert writes(forum) == ["send", "post", "send", "send"]


@pytest.mark.parametrize("took_effect", [False, True])
async def test_a_message_keeps_its_cuts_though_the_limit_changes(town, forum, took_effect):
    posts = count(1)
    forum.fail("post", Killed(), took_effect=took_effect, when=lambda *_: next(posts) == 2)
    queue(town, "host's word", LONG)
    with suppress(Killed):
        await flush(town)
    forum.limits = town.board.limits
    await flush(town)
    assert words(town.bot_posts()) == LONG


async def test_a_count_that_outgrows_one_post_loses_no_part(town, forum):
    for body in ("short", LONG, "short again"):
        queue(town, "count 1", body, revises=True)
        await flush(town)
    assert words(town.bot_posts()) == LONG
    assert text_of(town.bot_posts()[-1]).startswith("short again")


async def test_nothing_is_sent_that_could_push_out_the_proof_of_an_unsure_message(town, forum):
    forum.fail("send", Unsure("timed out"), took_effect=True)
    forum.fail("has_sent", Unreachable("down"))
    queue(town, "receipt", to=["Ann", "Bob"])
    await flush(town)
    assert writes(forum) == ["send", "has_sent"]
    await flush(town)
    assert writes(forum) == ["send", "has_sent", "has_sent", "send"]


async def test_the_bots_own_full_quota_is_cleared_and_fails_no_message(town, forum):
    town.pm("Ann", "role")
    await town.round().read()
    town.pm("Bob", "not journalled yet")
    forum.limits = town.board.limits
    forum.fail("send", NoRoom("full"), times=2 * 11)
    for _ in range(11):
        await flush(town)
    assert town.inbox("mod") == ["not journalled yet"]
    await flush(town)
    with town.desk() as desk:
        assert unsent.listing(desk.session) == []
