"""What becomes of a game when its forum misbehaves. A game is dear, so each meets many faults."""

from contextlib import asynccontextmanager
from datetime import timedelta

import pytest

from scrapers.forum import Account
from tests.drills.bad_forum import proxy as faults
from tests.drills.bad_forum.games import proxied_game

ROLES = {"roles": ["Goon", "Cop", "Townie", "Townie"]}


@pytest.fixture
def hosted(home, board, newcomer):
    @asynccontextmanager
    async def hosted(**options):
        """Mafia, dealt but not yet announced."""
        bot, host, *names = (newcomer() for _ in range(6))
        async with proxied_game(home, board, bot, "mafia", ROLES, hosts=[host], **options) as game:
            game.host, game.names = host, names
            await game.start(names)
            yield game

    return hosted


async def test_lost_answers_and_a_changing_thread_with_our_clock_ahead(hosted):
    async with hosted(skew=timedelta(minutes=90), votes={"deleted": "withdrawn"}) as game:
        await each_message_goes_once_however_its_answer_is_lost(game)
        await votes_follow_the_thread_as_it_stands(game)
        await the_deadline_is_by_the_forums_clock(game)


async def test_inboxes_an_outage_and_a_lock_with_our_clock_behind(hosted):
    async with hosted(skew=timedelta(minutes=-90)) as game:
        await fill_inboxes(game)
        await one_undeliverable_message_holds_up_nobody_and_the_host_hears(game)
        await full_inboxes_have_lost_nothing(game)
        await an_outage_extends_the_deadline_and_says_so(game)
        await a_locked_thread_holds_the_newspaper_and_the_host_hears(game)


async def each_message_goes_once_however_its_answer_is_lost(game):
    lost = [faults.time_out_before, faults.error_before, faults.too_many, faults.time_out_after]
    game.proxy.trap(r"POST /topic/\d+/post/new", *lost)
    game.proxy.trap("POST /conversations/new", *lost, faults.error_after, faults.lost_session)
    # The forum also stays down for the whole of a search for what it may have taken.
    game.proxy.trap("GET /conversations/sent", *[faults.maintenance] * 7)
    await game.settle()
    assert len(game.proxy.faults) == 17
    assert len(having("seal-0", await game.bot_posts())) == 1
    for name in game.names:
        assert len(having("your role #", await game.inbox(name))) == 1


async def votes_follow_the_thread_as_it_stands(game):
    ann, bob, cy, dee = game.names
    approved_late = await game.post(ann, f"<b>Vote: {dee}</b>")
    await game.moderate("hide", approved_late)
    game.clock.advance(minutes=5)
    edited = await game.post(bob, f"<b>Vote: {cy}</b>")
    await game.settle()
    assert game.standing(votes=True) == {bob: cy}

    await game.moderate("unhide", approved_late)
    await game.member(bob).edit(game.thread, edited, f"<b>Vote: {ann}</b>")
    deleted = await game.post(cy, f"<b>Vote: {bob}</b>")
    await rounds(game, 1, minutes=16)
    assert game.standing(votes=True) == {ann: dee, bob: ann, cy: bob}

    for fault in (faults.cut_off_unmarked, faults.maintenance, faults.challenge):
        game.proxy.trap("GET /topic", *[fault] * 6)
        await rounds(game, 1, minutes=16)
        assert game.trouble()
        assert game.standing(votes=True) == {ann: dee, bob: ann, cy: bob}

    await game.moderate("delete", deleted)
    assert await game.post(dee, f"<b>Vote: {cy}</b>") == deleted
    await rounds(game, 1, minutes=16)
    assert game.standing(votes=True) == {ann: dee, bob: ann, dee: cy}


async def the_deadline_is_by_the_forums_clock(game):
    ann, bob, cy, dee = game.names
    game.clock.now = game.deadline - timedelta(seconds=10)
    await game.sync()
    assert game.turn == 1
    await game.post(cy, f"<b>Vote: {bob}</b>")
    game.clock.advance(seconds=15)
    await game.post(dee, f"<b>Vote: {ann}</b>")
    await game.settle()
    [newspaper] = having("seal-1", await game.bot_posts())
    assert f"{bob} (1): {cy}" in newspaper
    assert f"{cy} (1): {dee}" in newspaper


async def fill_inboxes(game):
    """The first player's is over its quota, and a draft of the host's fills the bot's."""
    ann, bob, *_ = game.names
    await game.pm(ann, "help")
    await game.member(game.host).send(Account(ann, ann), "Hello", "Hello")
    async with game.board.browser(game.bot.name) as host:
        draft = {"to_user": ann, "subject": "Draft", "message": "x", "save_message": "Save"}
        await host.post("conversations/new", draft)
    for owner, subject, copies in [(ann, "Hello", 57), (game.bot.name, "Draft", 46)]:
        [(message,)] = game.board.sql(
            "SELECT m.id FROM messages m JOIN conversations c ON c.id = conversation_id"
            " JOIN users u ON u.id = c.user_id WHERE username = ? AND subject = ?",
            *(owner, subject),
        )
        game.board.copy_row("messages", message, copies)
    await game.pm(bob, "help")  # the forum counts afresh


async def one_undeliverable_message_holds_up_nobody_and_the_host_hears(game):
    *others, unreachable = game.names

    def refused(exchange):
        """FlaskBB delivers to a full inbox, and refuses only a name that it does not know."""
        exchange.body = exchange.body.replace(f"to_user={unreachable}&".encode(), b"to_user=no&")
        return exchange.forward()

    game.proxy.down(refused)
    await game.sync()
    for name in others:
        assert having("your role #", await game.inbox(name))
    await rounds(game, 3, minutes=5)
    assert having(f"A message to {unreachable} is not going out", await game.inbox(game.host))
    game.proxy.up()
    await rounds(game, 1, minutes=30)


async def full_inboxes_have_lost_nothing(game):
    assert game.proxy.count("POST /conversations/.*/delete")
    inboxes = [await game.inbox(name) for name in game.names]
    assert [len(having("your role #", inbox)) for inbox in inboxes] == [1, 1, 1, 1]
    assert [len(inbox) for inbox in inboxes] == [2, 2, 1, 1]  # two have asked for help


async def an_outage_extends_the_deadline_and_says_so(game):
    deadline = game.deadline
    game.clock.now = deadline - timedelta(minutes=60)
    for fault in (faults.maintenance, faults.challenge, faults.time_out_before):
        game.proxy.down(fault)
        await rounds(game, 3, minutes=10)
    game.proxy.up()
    await game.settle()

    # Down from 50 minutes before the deadline until 30 minutes after it.
    assert game.turn == 1
    assert abs(game.deadline - deadline - timedelta(minutes=80)) <= timedelta(minutes=2)
    [notice] = having("is extended until", await game.bot_posts())
    assert "The forum could not be reached" in notice
    assert having("could not be read from", await game.inbox(game.host))


async def a_locked_thread_holds_the_newspaper_and_the_host_hears(game):
    await game.member("warden").lock(game.thread)
    game.clock.now = game.deadline
    await rounds(game, 4, minutes=5)
    assert having("The post “newspaper 1” is not going out", await game.inbox(game.host))
    assert not having("seal-1", await game.bot_posts())

    await game.member("warden").lock(game.thread, locked=False)
    await rounds(game, 1, minutes=30)
    assert len(having("seal-1", await game.bot_posts())) == 1


async def rounds(game, number, minutes):
    for _ in range(number):
        game.clock.advance(minutes=minutes)
        await game.sync()


def having(words, texts):
    return [text for text in texts if words in text]
