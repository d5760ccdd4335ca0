"""FlaskBB's traps, on a real one. Each test has accounts of its own."""

import re
import sqlite3
from contextlib import closing

import httpx
import pytest
from pydantic import SecretStr

from scrapers.discovery import discover
from scrapers.engines import read_page
from scrapers.errors import LoginFailed, NoRoom, Refused, Unsure
from scrapers.flaskbb.adapter import FlaskBB
from scrapers.forum import Account, Member
from scrapers.login import Login
from tests.scrapers.flaskbb_server import flaskbb_board

pytestmark = pytest.mark.xdist_group("flaskbb")

NAMES = [f"member{number}" for number in range(50)]
QUOTA = 50
_unused = iter(NAMES)


class Wire(httpx.AsyncHTTPTransport):
    """Records requests, and lets a test act just before one of them."""

    def __init__(self):
        super().__init__(verify=False)
        self.seen, self._traps = [], {}

    def before(self, pattern, action):
        self._traps[pattern] = action

    async def handle_async_request(self, request):
        line = f"{request.method} {request.url.raw_path.decode()}"
        self.seen.append(line)
        for pattern in [pattern for pattern in self._traps if re.search(pattern, line)]:
            await self._traps.pop(pattern)(request)
        return await super().handle_async_request(request)


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    # To show that no wording is relied on. FlaskBB is whole in German, and not in Russian.
    folder = tmp_path_factory.mktemp("flaskbb")
    with flaskbb_board(folder, NAMES, moderators=["warden"], in_german=NAMES) as board:
        yield board


@pytest.fixture
async def join(board):
    forums = []

    def join(name=None, login=None, session_file=None):
        name, wire = name or next(_unused), Wire()
        forums.append(FlaskBB(board.url, login or board.login(name), session_file, transport=wire))
        forums[-1].wire, forums[-1].name, forums[-1].me = wire, name, Account(name, name)
        return forums[-1]

    yield join
    for forum in forums:
        await forum.close()


@pytest.fixture
def bot(join):
    return join()


@pytest.fixture
async def ann(board):
    """A player with a browser."""
    name = next(_unused)
    async with board.browser(name) as browser:
        browser.name, browser.me = name, Account(name, name)
        yield browser


async def write(player, bot, text):
    fields = {"to_user": bot.name, "subject": text, "message": text, "send_message": "Send"}
    assert (await player.post("conversations/new", fields)).headers["Location"].endswith("/sent")


async def reply(player, board, subject, text):
    number = conversation(board, player.name, subject)
    assert (await player.post(f"conversations/{number}/view", {"message": text})).is_redirect


def conversation(board, name, subject):
    query = "SELECT c.id FROM conversations c JOIN users u ON u.id = c.user_id"
    return board.sql(f"{query} WHERE username = ? AND subject = ?", name, subject)[0][0]


async def bodies(forum):
    return [message.body for message in (await forum.read_inbox()).new]


async def test_a_wrong_password_is_tried_once(join):
    bot = join(login=Login(NAMES[-1], SecretStr("wrong")))
    for _ in range(3):
        with pytest.raises(LoginFailed, match="did not let"):
            await bot.read_inbox()
    assert bot.wire.seen == ["GET /auth/login", "POST /auth/login"]


async def test_a_remember_me_cookie_logs_in_and_stays_off_the_disk(join, ann, tmp_path):
    token = ann.cookies["remember_token"]
    login = Login(ann.name, cookie=SecretStr(f"remember_token={token}"))
    bot = join(ann.name, login, tmp_path / "session")
    assert await bot.log_in() == ann.me
    assert bot.wire.seen == ["GET /"]
    assert token.partition("|")[2] not in (tmp_path / "session").read_text()


async def test_a_later_process_does_not_log_in_again(join, tmp_path):
    first = join(session_file=tmp_path / "session")
    await first.log_in()
    second = join(first.name, session_file=tmp_path / "session")
    await second.read_inbox()
    assert second.wire.seen == ["GET /conversations/inbox?page=1"]


async def test_a_session_lost_before_a_post_costs_no_post_and_makes_no_second(board, bot, ann):
    async def lose_session(request):
        del request.headers["Cookie"]

    thread = await board.new_thread(ann.name, "Game")
    bot.wire.before("POST /topic", lose_session)
    await bot.post(thread, "Night 1")
    assert [post.body for post in await bot.read_thread(thread)] == ["Game", "Night 1"]


async def test_a_post_whose_answer_is_lost_is_unsure_and_not_repeated(board, bot, ann):
    async def lose_answer(request):
        await httpx.AsyncHTTPTransport.handle_async_request(bot.wire, request)
        raise httpx.ReadTimeout("")

    thread = await board.new_thread(ann.name, "Game")
    bot.wire.before("POST /topic", lose_answer)
    with pytest.raises(Unsure):
        await bot.post(thread, "Night 1")
    assert [post.body for post in await bot.read_thread(thread)] == ["Game", "Night 1"]


async def test_a_lock_that_falls_between_form_and_post_is_a_refusal(board, bot, ann, join):
    thread = await board.new_thread(ann.name, "Game")
    bot.wire.before("POST /topic", lambda _: join("warden").lock(thread))
    with pytest.raises(Refused):
        await bot.post(thread, "Night 1")
    with pytest.raises(Refused, match="moderator"):
        await bot.lock(thread, locked=False)


async def test_a_missing_thread_is_refused_though_its_page_is_a_200(bot):
    with pytest.raises(Refused, match="no such thread"):
        await bot.read_thread("9999")


async def test_a_reused_id_is_another_post_and_is_not_overwritten(board, ann, join):
    warden, thread = join("warden"), await board.new_thread(ann.name, "Game")
    number = await warden.post(thread, "Vote count")
    ours = (await warden.read_thread(thread))[-1]
    board.sql("DELETE FROM posts WHERE id = ?", number)
    await ann.post(f"topic/{thread}", {"content": "**Vote: Bob**"})

    with pytest.raises(Refused, match="not one of the bot's"):
        await warden.edit(thread, number, "New vote count")
    theirs = (await warden.read_thread(thread))[-1]
    assert (theirs.id, theirs.body) == (ours.id, "<b>Vote: Bob</b>")
    assert theirs.key != ours.key


@pytest.mark.parametrize("later", [1, 12])
async def test_a_post_behind_hidden_ones_can_be_edited(board, bot, later):
    thread = await board.new_thread(bot.name, "Game")
    board.copy_row("posts", await bot.post(thread, "Spam"), 10)
    board.sql("UPDATE posts SET hidden = 1 WHERE topic_id = ? AND content = 'Spam'", thread)
    count = await bot.post(thread, "Vote count")
    board.copy_row("posts", count, later)
    await bot.edit(thread, count, "New vote count")
    assert [post.body for post in await bot.read_thread(thread)][:2] == ["Game", "New vote count"]


async def test_the_opening_post_can_be_edited(board, bot):
    thread = await board.new_thread(bot.name, "Game")
    [first] = await bot.read_thread(thread)
    await bot.edit(thread, first.id, "Sign up here")
    [edited] = await bot.read_thread(thread)
    assert (edited.body, first.edited) == ("Sign up here", None)
    assert edited.edited > first.time
    assert bot.thread_id(f"{board.url}topic/{thread}-game?page=2#pid7") == thread


async def test_a_saved_page_gives_words_without_signature_or_quote_header(board, ann):
    thread = await board.new_thread(ann.name, "Game")
    board.sql("UPDATE users SET signature = '**Vote: Sig**' WHERE username = ?", ann.name)
    text = "> **[admin](/user/admin) wrote:**\n> **Vote: Ann**\n\n>! psst\n\n~~no~~ `x`"
    await ann.post(f"topic/{thread}", {"content": text})
    page = await ann.get(f"topic/{thread}")
    assert "Ausloggen" in page.text
    _, post = read_page("flaskbb", page.content)
    assert post.author == ann.me
    assert post.body.replace("\n", "") == (
        "<quote><b>Vote: Ann</b></quote><spoiler>psst</spoiler><s>no</s> <code>x</code>"
    )


async def test_an_idle_poll_of_a_long_thread_and_a_full_inbox_is_two_requests(board, bot, ann):
    thread = await board.new_thread(ann.name, "Game")
    board.copy_row("posts", await bot.post(thread, "Filler"), 500)
    since = await bot.clock()
    board.sql("UPDATE posts SET date_created = '2020-01-01 00:00:00' WHERE topic_id = ?", thread)
    await ann.post(f"topic/{thread}", {"content": "Newest"})
    for number in range(12):
        await write(ann, bot, f"Order {number}")
    known = {message.id for message in (await bot.read_inbox()).new}
    await bot.read_thread(thread, since)

    bot.wire.seen.clear()
    assert [post.body for post in await bot.read_thread(thread, since)] == ["Newest"]
    assert (len(known), (await bot.read_inbox(known)).new) == (12, [])
    assert len(bot.wire.seen) == 2

    board.sql("DELETE FROM posts WHERE topic_id = ? AND content = 'Filler'", thread)
    assert [post.body for post in await bot.read_thread(thread)] == ["Game", "Newest"]


async def test_replies_to_trashed_and_to_deleted_conversations_are_read(board, bot, ann):
    await bot.send(ann.me, "Role", "You are the doctor.")
    await bot.send(ann.me, "Report", "Nothing happened.")
    assert await bodies(bot) == []
    async with board.browser(bot.name) as host:
        await host.post(f"conversations/{conversation(board, bot.name, 'Role')}/move")
        await host.post(f"conversations/{conversation(board, bot.name, 'Report')}/delete")

    await reply(ann, board, "Role", "Protect Bob")
    assert await bodies(bot) == ["Protect Bob"]
    await reply(ann, board, "Report", "Protect Cy")
    assert await bodies(bot) == ["Protect Bob", "Protect Cy"]


async def test_a_reply_that_another_process_has_opened_is_still_read(board, bot, ann, join):
    await bot.send(ann.me, "Role", "You are the doctor.")
    await reply(ann, board, "Role", "Protect Bob")
    assert await bodies(bot) == await bodies(join(bot.name)) == ["Protect Bob"]


async def test_the_hosts_draft_is_neither_a_message_nor_deleted(board, bot, ann):
    async with board.browser(bot.name) as host:
        fields = {"to_user": ann.name, "subject": "Draft", "message": "x", "save_message": "Save"}
        await host.post("conversations/new", fields)
    assert await bodies(bot) == []
    await fill_quota(board, bot, ann, QUOTA - 1)
    with pytest.raises(NoRoom):
        await bot.send(ann.me, "Report", "Nothing happened.")
    assert conversation(board, bot.name, "Draft")


async def fill_quota(board, bot, ann, messages):
    await write(ann, bot, "Filler")
    number = conversation(board, bot.name, "Filler")
    [(message,)] = board.sql("SELECT id FROM messages WHERE conversation_id = ?", number)
    board.copy_row("messages", message, messages - 2)
    await reply(ann, board, "Filler", "Filler")  # the forum counts afresh


async def test_sending_goes_on_past_the_quota_and_deletes_nothing_received(board, bot, ann):
    await fill_quota(board, bot, ann, QUOTA - 14)
    await bot.send(ann.me, "Role", "You are the doctor.")
    await reply(ann, board, "Role", "Protect Bob")
    for number in range(20):
        await bot.send(ann.me, f"Report {number}.", "Nothing happened.")

    inbox = await bot.read_inbox()
    assert (len(inbox.new), inbox.new[-1].body, inbox.room) == (QUOTA - 13, "Protect Bob", 12)
    assert all(conversation(board, ann.name, f"Report {number}.") for number in range(20))
    assert await bot.has_sent(ann.me, "Report 15.")


async def test_a_reply_at_the_last_moment_saves_its_conversation_from_send(board, bot, ann):
    await fill_quota(board, bot, ann, QUOTA - 3)
    for subject in ("Oldest", "Older", "Old"):
        await bot.send(ann.me, subject, "Nothing happened.")
    await bot.read_inbox()
    doomed = conversation(board, bot.name, "Oldest")
    bot.wire.before(f"/{doomed}/", lambda _: reply(ann, board, "Oldest", "Protect Bob"))
    await bot.send(ann.me, "New", "Nothing happened.")
    assert (await bodies(bot))[-1] == "Protect Bob"


async def test_a_reply_at_the_last_moment_saves_its_conversation_from_make_room(board, bot, ann):
    await write(ann, bot, "Protect Ann")
    [first] = (await bot.read_inbox()).new
    bot.wire.before(r"/\d+/", lambda _: reply(ann, board, "Protect Ann", "Protect Bob"))
    await bot.make_room([first.id])
    assert await bodies(bot) == ["Protect Ann", "Protect Bob"]


async def test_a_quota_full_of_received_messages_asks_for_room(board, bot, ann):
    await fill_quota(board, bot, ann, QUOTA)
    inbox = await bot.read_inbox()
    assert inbox.room == 0
    with pytest.raises(NoRoom):
        await bot.send(ann.me, "Report", "Nothing happened.")
    assert [f.verdict for f in await bot.examine() if f.check == "inbox"] == ["problem"]

    await bot.make_room([message.id for message in inbox.new])
    await bot.send(ann.me, "Report", "Nothing happened.")
    assert (await bot.read_inbox()).room == QUOTA


async def test_a_crowded_box_keeps_its_newer_conversations(board, bot, ann):
    await fill_quota(board, bot, ann, QUOTA - 15)
    await write(ann, bot, "Protect Ann")
    await bot.make_room([message.id for message in (await bot.read_inbox()).new])
    assert await bodies(bot) == ["Protect Ann"]


async def test_an_unknown_recipient_is_refused(bot):
    with pytest.raises(Refused, match="Nobody"):
        await bot.send(Account("Nobody", "Nobody"), "Role", "You are the doctor.")


async def test_a_name_is_looked_up_as_it_is_spelt_and_a_ban_is_seen(board, bot, join):
    other = join()
    name = "Mary Jane 100%*"
    with closing(sqlite3.connect(board.folder / "forum.sqlite")) as db, db:
        db.execute(
            "UPDATE users SET username = ?, primary_group_id ="
            " (SELECT id FROM groups WHERE name = 'Banned') WHERE username = ?",
            (name, other.name),
        )
    assert await bot.look_up(name) == Member(Account(name, name), "They are banned.")
    assert await bot.look_up(name.upper()) is None
    assert await bot.look_up(other.name) is None
    assert "no way to write" in (await bot.look_up(bot.name)).obstacle


async def test_the_board_and_the_thread_are_found_from_a_link_to_a_post(board, bot):
    thread = await board.new_thread(bot.name, "A game")
    found = await discover(bot.post_url(thread, await bot.post(thread, "Here.")))
    assert (found.engine, found.url) == ("flaskbb", board.url)
    assert await bot.find_thread(found.link) == thread
    assert (await discover(f"{board.url}topic/9999")).url == board.url
