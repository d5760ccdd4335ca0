"""SMF's traps, on the fake."""

from datetime import UTC, datetime
from urllib.parse import parse_qs

import httpx
import pytest
from pydantic import SecretStr

from scrapers.errors import (
    LoginFailed,
    PageNotUnderstood,
    Queued,
    Refused,
    TooSoon,
    Unreachable,
    Unsure,
)
from scrapers.forum import Account, Image
from scrapers.login import GUEST, Login
from tests.scrapers.saved_pages import answer
from tests.scrapers.smf.fake import THREAD, FakeSMF

PLAYER = Account("3", "Дракон")


@pytest.fixture
def board():
    return FakeSMF()


@pytest.fixture
def bot(board):
    return board.connect()


def intercept(board, sign, reply, times=1):
    """Has `reply` deal with the next requests whose address holds `sign`."""
    handle, left = board.handle, iter(range(times))

    def intercepted(request):
        if sign in str(request.url) and next(left, None) is not None:
            return reply(lambda: handle(request))
        return handle(request)

    board.handle = intercepted


async def test_times_are_exact_and_keys_the_same_after_a_restart(board, bot):
    board.time.seconds += 17
    post, message = board.add_post("Дракон", "Hello."), board.add_message("Дракон", "Kill Ann")
    assert (await bot.read_inbox()).new[0].time.timestamp() == message.time
    first = await bot.read_thread(THREAD)
    assert first[-1].time == datetime.fromtimestamp(post.time, UTC)

    board.users["modbot"].time_format = ""
    board.time.seconds += 86_400
    assert await board.connect().read_thread(THREAD) == first


async def test_an_account_that_cannot_have_exact_times_is_told_why(board, bot):
    board.allows_preferences = False
    with pytest.raises(PageNotUnderstood, match="Look and Layout"):
        await bot.read_thread(THREAD)
    assert [f.check for f in await bot.examine() if f.verdict == "problem"] == ["times"]


async def test_a_guest_reads_to_the_minute(board):
    board.time.seconds += 17
    post = board.add_post("Дракон", "Hello.")
    read = await board.connect(login=GUEST).read_thread(THREAD)
    assert read[-1].time.timestamp() == post.time // 60 * 60


@pytest.mark.parametrize("replies", [2, 15])
async def test_an_account_set_to_show_the_newest_first_misses_no_post(board, bot, replies):
    await bot.read_thread(THREAD)
    since = await bot.clock()
    ids = [str(board.add_post("Дракон", "Hello.").id) for _ in range(replies)]
    board.users["modbot"].newest_first = True
    assert [
        p.id for p in await board.connect().read_thread(THREAD, since.replace(microsecond=0))
    ] == ids


async def test_a_thread_that_ends_with_a_full_page_is_read(board, bot):
    for _ in range(15):
        board.add_post("Дракон", "Hello.")
    assert len(await bot.read_thread(THREAD)) == 16
    board.posts.pop()
    assert len(await bot.read_thread(THREAD)) == 15
    assert len(await board.connect().read_thread(THREAD)) == 15


async def test_posts_and_messages_keep_timers_of_their_own_and_meet_no_refusal(board, bot):
    await bot.log_in()
    start = board.time.elapsed
    for _ in range(2):
        await bot.post(THREAD, "News.")
        await bot.send(PLAYER, "Role", "Doctor.")
    assert (board.refusals, board.time.elapsed - start) == (0, 6)


async def test_a_longer_flood_interval_is_learnt_from_one_refusal(board, bot):
    board.flood_seconds = 30
    for _ in range(3):
        await bot.send(PLAYER, "Role", "Doctor.")
    assert (len(board.messages), board.refusals) == (3, 1)


async def test_a_very_long_flood_interval_is_left_to_the_outbox(board, bot):
    board.flood_seconds = 300
    await bot.post(THREAD, "One.")
    with pytest.raises(TooSoon) as refusal:
        await bot.post(THREAD, "Two.")
    assert board.time.elapsed < 300
    board.time.seconds += refusal.value.seconds
    await bot.post(THREAD, "Two.")
    assert [post.text for post in board.posts[1:]] == ["One.", "Two."]


async def test_neighbours_who_keep_the_timer_running_fail_no_message(board, bot):
    intercept(board, "sa=send2", lambda _: answer("pm_flood_error", engine="smf"), times=9)
    with pytest.raises(TooSoon):
        await bot.send(PLAYER, "Role", "Doctor.")


async def test_the_twenty_first_message_is_told_how_long_to_wait(board, bot):
    await bot.log_in()
    for _ in range(20):
        board.add_message("modbot", "Report.", to="Дракон")
        board.time.seconds += 60
    with pytest.raises(TooSoon, match="20") as refusal:
        await bot.send(PLAYER, "Role", "Doctor.")
    assert refusal.value.seconds == pytest.approx(40 * 60, abs=2)
    assert [f for f in await bot.examine() if f.verdict != "ok"] == []

    board.time.seconds += refusal.value.seconds
    await bot.send(PLAYER, "Role", "Doctor.")
    assert len(board.messages) == 21


async def test_a_member_who_takes_no_messages_is_tried_once(board, bot):
    board.users["Дракон"].takes_messages = False
    with pytest.raises(Refused, match="has blocked"):
        await bot.send(PLAYER, "Role", "Doctor.")
    assert sum("sa=send2" in str(request.url) for request in board.requests) == 1


async def test_a_message_to_an_account_that_is_gone_is_refused(bot):
    with pytest.raises(Refused, match="no account"):
        await bot.send(Account("99", "Gone"), "Role", "Doctor.")


async def test_a_message_is_addressed_by_number_alone(board, bot):
    await bot.send(PLAYER, "Role", "Doctor.")
    sent = parse_qs(board.requests[-1].content.decode())
    assert (sent["recipient_to[]"], "to" in sent) == ([PLAYER.id], False)


async def test_a_new_account_that_takes_no_messages_has_two_problems(board, bot):
    board.users["modbot"].is_new, board.users["modbot"].takes_messages = True, False
    problems = [f.check for f in await bot.examine() if f.verdict == "problem"]
    assert problems == ["new member", "receive PMs"]
    with pytest.raises(Refused, match="CAPTCHA"):
        await bot.send(PLAYER, "Role", "Doctor.")


async def test_a_post_among_others_gets_its_own_id(board, bot):
    def crowded(handle):
        board.add_post("Дракон", "Before.")
        taken = handle()
        for _ in range(16):
            board.add_post("Дракон", "After.")
        return taken

    intercept(board, "action=post2", crowded)
    post = await bot.post(THREAD, "News.")
    assert [str(p.id) for p in board.posts if p.text == "News."] == [post]


async def test_a_queued_post_is_not_taken_for_the_one_before(board, bot):
    await bot.post(THREAD, "News.")
    board.users["modbot"].is_moderated, board.flood_seconds = True, -1
    with pytest.raises(Queued):
        await bot.post(THREAD, "More news.")
    assert (await bot.read_thread(THREAD))[-1].body == "News."


async def test_a_post_that_cannot_be_read_back_is_unsure(board, bot):
    intercept(board, "?topic=", lambda _: httpx.Response(502), times=99)
    with pytest.raises(Unsure):
        await bot.post(THREAD, "News.")
    assert len(board.posts) == 2


async def test_a_lost_session_gets_a_new_form_and_the_picture_again(board, bot):
    intercept(board, "action=post2", lambda _: answer("reply_session_timeout", engine="smf"))
    post = await bot.post(THREAD, '<img src="map.png">', [Image("map.png", b"PNG")])
    await bot.edit(THREAD, post, 'Map: <img src="map.png">')
    [file] = board.posts[-1].files
    assert board.posts[-1].text == f"Map: [attach id={file}]map.png[/attach]"


async def test_a_form_that_was_already_taken_is_not_sent_again(board, bot):
    intercept(board, "action=post2", lambda _: answer("reply_duplicate", engine="smf"))
    with pytest.raises(Unsure):
        await bot.post(THREAD, "News.")


async def test_a_text_that_the_forum_would_cut_is_refused(board, bot):
    with pytest.raises(Refused, match="cuts"):
        await bot.post(THREAD, '"' * 11_000)
    assert len(board.posts) == 1


async def test_what_only_smf_takes_for_markup_stays_literal(bot):
    body = "[0] [x] see example.org\n/me votes"
    await bot.post(THREAD, body)
    assert (await bot.read_thread(THREAD))[-1].body == body


async def test_a_long_inbox_is_read_whole_once_and_then_by_its_first_page(board, bot):
    known = {str(board.add_message("Дракон", "Old.").id) for _ in range(31)}
    assert {message.id for message in (await bot.read_inbox()).new} == known
    board.add_message("Дракон", "New.")
    board.requests.clear()
    assert [message.body for message in (await bot.read_inbox(known)).new] == ["New."]
    assert len(board.requests) == 1
    unknown = min(known, key=int)
    assert (await bot.read_inbox(known - {unknown})).new[0].id == unknown


async def test_more_than_a_page_of_new_messages_is_read_whole(board, bot):
    known = {str(board.add_message("Дракон", "Old.").id)}
    await bot.read_inbox()
    for _ in range(16):
        board.add_message("Дракон", "New.")
    assert len((await bot.read_inbox(known)).new) == 16


@pytest.mark.parametrize("view", [1, 2])
async def test_the_inbox_is_turned_to_show_every_message(board, bot, view):
    board.users["modbot"].pm_view, board.quota = view, 30
    board.add_message("Дракон", "Kill Ann")
    inbox = await bot.read_inbox()
    assert ([message.body for message in inbox.new], inbox.room) == (["Kill Ann"], 29)


async def test_a_name_with_marks_in_it_is_found_and_its_beginning_is_not(board, bot):
    user = board.add_user("O'Neil & Co;")
    assert (await bot.look_up("o'neil & co;")).account == Account(str(user.id), user.name)
    assert await bot.look_up("O'Neil") is None


@pytest.mark.parametrize("failures_before", [0, 2])
async def test_a_wrong_password_is_tried_once(board, failures_before):
    board.failed_logins = failures_before
    bot = board.connect(login=Login("modbot", SecretStr("wrong")))
    for _ in range(2):
        with pytest.raises(LoginFailed, match=r"(?i)password"):
            await bot.log_in()
    assert board.failed_logins == failures_before + 1


async def test_a_login_that_comes_too_soon_is_not_held_against_the_password(board, bot):
    intercept(board, "action=login2", lambda _: answer("login_flood", engine="smf"))
    with pytest.raises(Unreachable, match="2 seconds"):
        await bot.log_in()
    assert (await bot.log_in()).name == "modbot"


async def test_the_session_is_kept_without_the_lasting_cookie_and_is_renewed(board, tmp_path):
    bot = board.connect(session_file=tmp_path / "session")
    await bot.log_in()
    assert "PHPSESSID" in (kept := (tmp_path / "session").read_text())
    assert "SMFCookie" not in kept
    board.sessions.clear()
    assert await bot.post(THREAD, "News.")
