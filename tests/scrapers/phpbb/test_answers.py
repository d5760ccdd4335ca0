"""Each of a real phpBB's saved answers, and what the adapter makes of it."""

from urllib.parse import parse_qs

import httpx
import pytest
import respx
from pydantic import SecretStr

from scrapers.errors import LoginFailed, PageNotUnderstood, Queued, Refused, Unreachable, Unsure
from scrapers.forum import Account, Image
from scrapers.login import Login
from scrapers.phpbb.adapter import PhpBB
from tests.scrapers.fake_time import FakeTime
from tests.scrapers.saved_pages import URL, answer, expected, redirect

ALICE = Account("59", "alice")
MAP = Image("map.png", b"\x89PNG")
POSTED = "viewtopic.php?p=58#p58"


@pytest.fixture
def time():
    return FakeTime()


@pytest.fixture
def web():
    return respx.Router(base_url=URL)


@pytest.fixture
def connect(web, time):
    transport = httpx.MockTransport(web.async_handler)
    return lambda login: PhpBB(URL, login, transport=transport, sleep=time.sleep, now=time.now)


@pytest.fixture
def bot(connect):
    return connect(Login("modbot", cookie=SecretStr("phpbb3_x_u=58; phpbb3_x_k=key")))


@pytest.fixture
def replies(web):
    web.get("posting.php").mock(answer("reply_form"))
    return web.post("posting.php")


@pytest.fixture
def messages(web):
    web.get("ucp.php", params={"mode": "compose"}).mock(answer("pm_compose"))
    return web.post("ucp.php")


def fields(call):
    return parse_qs(call.request.content.decode(), keep_blank_values=True)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("login_failed", "incorrect password"),
        ("login_captcha", "remember-me cookie"),
        ("login_form_too_fast", "form was invalid"),
    ],
)
async def test_a_failed_login_is_not_repeated(web, connect, name, reason):
    web.get("ucp.php").mock(answer("login"))
    tries = web.post("ucp.php").mock(answer(name))
    bot = connect(Login("modbot", SecretStr("hunter2")))
    for _ in range(2):
        with pytest.raises(LoginFailed, match=reason):
            await bot.read_thread("5")
    assert tries.call_count == 1


async def test_no_password_is_spent_on_a_form_with_a_captcha(web, connect):
    web.get("ucp.php").mock(answer("login_captcha"))
    with pytest.raises(LoginFailed, match="CAPTCHA"):
        await connect(Login("modbot", SecretStr("hunter2"))).log_in()
    assert web.calls.call_count == 1


@pytest.mark.parametrize(
    "name", ["thread_logged_out", "session_expired_pm", "session_expired_reply"]
)
async def test_a_page_shown_to_a_guest_is_never_read(web, bot, name):
    web.get().mock(answer(name))
    with pytest.raises(LoginFailed, match="no longer takes the remember-me cookie"):
        await bot.read_thread("5")


@pytest.mark.parametrize("language", ["", "ru_"])
async def test_a_thread_is_read_whole_from_its_end(web, bot, language):
    no_mark = ('class="notice"', "")
    web.get("viewtopic.php", params={"start": 0}).mock(answer(f"{language}thread_p1", no_mark))
    web.get("viewtopic.php").mock(answer(f"{language}thread_p2"))
    visible = [str(post["post_id"]) for post in expected()["posts"] if post["state"] == "visible"]
    assert [post.id for post in await bot.read_thread("5")] == visible


async def test_a_missing_thread_is_refused(web, bot):
    web.get("viewtopic.php").mock(answer("topic_missing"))
    with pytest.raises(Refused, match="does not exist"):
        await bot.read_thread("99999")


async def test_a_reply_sends_back_the_form_as_a_browser_would(bot, replies):
    replies.mock(redirect(POSTED))
    assert await bot.post("5", "<b>Night 1</b>") == "58"
    sent = fields(replies.calls.last)
    assert (sent["message"], sent["post"]) == (["[b]Night 1[/b]"], ["Submit"])
    assert {"form_token", "creation_time", "subject", "disable_smilies"} <= sent.keys()
    assert not {"disable_bbcode", "topic_cur_post_id", "preview", "add_file"} & sent.keys()


@pytest.mark.parametrize(
    "name",
    ["flood_error", "ru_flood_error", "reply_form_invalid", "review", "session_expired_reply"],
)
async def test_a_200_that_posted_nothing_gets_a_pause_and_a_new_form(web, bot, replies, time, name):
    replies.side_effect = [answer(name), redirect(POSTED)]
    assert await bot.post("5", "Night 1") == "58"
    assert [call.request.method for call in web.calls] == ["GET", "POST", "GET", "POST"]
    assert time.elapsed >= 15


async def test_a_refusal_that_lasts_is_reported_in_the_forums_words(bot, replies):
    replies.mock(answer("reply_too_long"))
    with pytest.raises(Refused, match="maximum number of allowed characters"):
        await bot.post("5", "Night 1")
    assert replies.call_count == 4


async def test_a_text_over_the_stock_limit_is_not_sent(bot, replies):
    with pytest.raises(Refused, match="60001 characters"):
        await bot.post("5", "x" * 60_001)
    assert not replies.called


@pytest.mark.parametrize(
    ("outcome", "error"),
    [
        ("reply_queued", Queued),
        ("locked_reply", Refused),
        ("thread_p1", Unsure),
        (httpx.Response(200, html="<html>Checking your browser</html>"), Unsure),
        (httpx.Response(302, headers={"Location": "/index.php"}), Unsure),
        (httpx.Response(502), Unsure),
        (httpx.ReadTimeout(""), Unsure),
        (httpx.RemoteProtocolError(""), Unsure),
        (httpx.ConnectError("refused"), Unreachable),
        (httpx.Response(429), Unreachable),
    ],
)
async def test_any_other_outcome_is_named_and_not_retried(bot, replies, outcome, error):
    replies.side_effect = [answer(outcome) if isinstance(outcome, str) else outcome]
    with pytest.raises(error):
        await bot.post("5", "Night 1")
    assert replies.call_count == 1


@pytest.mark.parametrize("name", ["locked_reply", "ru_locked_reply"])
async def test_a_locked_topic_refuses_replies_and_edits(web, bot, name):
    web.get("posting.php").mock(answer(name))
    with pytest.raises(Refused, match="cannot reply"):
        await bot.post("2", "Night 1")
    with pytest.raises(Refused, match="cannot edit"):
        await bot.edit("2", "38", "Night 1")


async def test_a_picture_goes_ahead_of_its_post(bot, replies):
    replies.side_effect = [answer("reply_form_attached"), redirect(POSTED)]
    await bot.post("5", '<img src="map.png">', [MAP])
    upload, post = replies.calls
    assert b'name="add_file"' in upload.request.content
    assert b'name="post"' not in upload.request.content
    assert fields(post)["message"] == ["[attachment=0]map.png[/attachment]"]
    assert fields(post)["attachment_data[0][attach_id]"] == ["4"]


@pytest.mark.parametrize(
    ("name", "reason"), [("attachment_too_big", "256 KiB"), ("reply_form", "dropped map.png")]
)
async def test_a_picture_that_is_not_taken_stops_the_post(bot, replies, name, reason):
    replies.mock(answer(name))
    with pytest.raises(Refused, match=reason):
        await bot.post("5", "Night 1", [MAP])
    assert replies.call_count == 1


async def test_a_lost_upload_leaves_no_doubt_about_the_post(bot, replies):
    replies.side_effect = httpx.ReadTimeout("")
    with pytest.raises(Unreachable):
        await bot.post("5", "Night 1", [MAP])


async def test_an_edit_sends_back_the_checksums(web, bot):
    web.get("posting.php").mock(answer("edit_form"))
    edits = web.post("posting.php").mock(redirect("viewtopic.php?p=38#p38"))
    await bot.edit("5", "38", "Day 2")
    assert {"edit_post_message_checksum", "subject"} <= fields(edits.calls.last).keys()


async def test_a_lock_is_confirmed_with_the_buttons_own_word(web, bot):
    link = '<div id="quickmod"><a href="./mcp.php?t=5&amp;action=lock">Lock</a></div></body>'
    web.get("viewtopic.php").mock(answer("thread_p2", ("</body>", link)))
    web.get("mcp.php").mock(answer("lock_confirm", ('"Yes"', '"Да"'), (">admin<", ">modbot<")))
    confirmations = web.post("mcp.php").mock(answer("pm_sent"))
    await bot.lock("5")
    assert fields(confirmations.calls.last)["confirm"] == ["Да"]
    assert "cancel" not in fields(confirmations.calls.last)


async def test_a_member_may_not_lock(web, bot):
    web.get("viewtopic.php").mock(answer("thread_p2"))
    with pytest.raises(Refused, match="may not lock"):
        await bot.lock("5")


@pytest.mark.parametrize("name", ["pm_sent", "ru_pm_sent"])
async def test_a_message_goes_to_an_account_number(bot, messages, name):
    messages.mock(answer(name))
    await bot.send(ALICE, "Your role", "Doctor")
    sent = fields(messages.calls.last)
    assert (sent["address_list[u][59]"], sent["username_list"]) == (["to"], [""])


@pytest.mark.parametrize("name", ["pm_recipient_off", "pm_error"])
async def test_a_recipient_who_cannot_be_reached_holds_nobody_up(bot, messages, time, name):
    messages.mock(answer(name))
    with pytest.raises(Refused, match="alice cannot be sent messages"):
        await bot.send(ALICE, "Your role", "Doctor")
    assert time.elapsed < 2


async def test_a_new_member_cannot_send(web, bot):
    web.get("ucp.php").mock(answer("pm_new_member", (">newbie<", ">modbot<")))
    with pytest.raises(Refused, match="just registered"):
        await bot.send(ALICE, "Your role", "Doctor")


async def test_an_undelivered_message_is_found_in_the_outbox(web, bot):
    web.get("ucp.php").mock(answer("pm_outbox", (">alice<", ">modbot<")))
    assert await bot.has_sent(Account("63", "carol"), "waiting")
    assert not await bot.has_sent(ALICE, "waiting")


async def test_an_unread_message_on_a_later_page_is_found(web, bot):
    web.get("ucp.php", params={"start": 0}).mock(answer("pm_list_p1"))
    web.get("ucp.php", params={"start": 25}).mock(answer("pm_list_p2"))
    web.get("ucp.php", params={"p": 27}).mock(answer("pm_view_iso_dates"))
    inbox = await bot.read_inbox({str(pm["pm_id"]) for pm in expected()["pms"]} - {"27"})
    assert ([message.id for message in inbox.new], inbox.room, inbox.held) == (["27"], 21, False)


async def test_a_full_inbox_says_that_it_holds_more(web, bot):
    web.get("ucp.php").mock(answer("pm_list_full"))
    inbox = await bot.read_inbox(set(map(str, range(100))))
    assert (inbox.room, inbox.held) == (0, True)


@pytest.mark.parametrize("changes", [[], [('<span class="error">', "<span>")]])
async def test_a_withdrawn_message_is_none_and_its_delete_link_is_not_followed(web, bot, changes):
    web.get("ucp.php", params={"folder": "inbox"}).mock(answer("pm_list_withdrawn", *changes))
    web.get("ucp.php", params={"mode": "view", "p": 18}).mock(answer("pm_withdrawn"))
    assert (await bot.read_inbox(set(map(str, range(100))) - {"18"})).new == []


async def test_a_page_that_is_not_the_forums_is_no_empty_inbox(web, bot):
    web.get().mock(httpx.Response(200, html="<html>Down for maintenance</html>"))
    with pytest.raises(PageNotUnderstood, match=r"/ucp\.php .* no sign of being phpBB's"):
        await bot.read_inbox()


async def test_a_page_that_is_cut_off_is_a_passing_fault(web, bot):
    web.get().mock(httpx.Response(200, html=answer("pm_list_p2").text[:-9000]))
    with pytest.raises(Unreachable, match="cut off"):
        await bot.read_inbox()
