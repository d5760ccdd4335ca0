"""phpBB's traps that take several steps, on the fake."""

import stat
from datetime import UTC, datetime

import pytest
from pydantic import SecretStr

from scrapers.errors import LoginFailed, Refused, Unreachable
from scrapers.forum import Account
from scrapers.login import Login
from tests.scrapers.phpbb_fake import PASSWORD, THREAD, FakePhpBB
from tests.scrapers.saved_pages import URL

DRAGON = Account("59", "Дракон")


@pytest.fixture
def board():
    return FakePhpBB()


@pytest.fixture
def bot(board):
    return board.connect()


def posts_to(board, script):
    return [r for r in board.requests if r.method == "POST" and script in r.url.path]


def chatter(board, messages):
    for _ in range(messages):
        yield str(board.add_message("Дракон", "Chatter").id)
        board.time.seconds += 15


def cookie_login(board, owner="modbot"):
    user = board.users[owner]
    return Login("modbot", cookie=SecretStr(f"phpbb3_x_u={user.id};\nphpbb3_x_k={user.key}\n"))


async def test_posts_and_messages_share_the_flood_interval_and_edits_do_not(board, bot):
    post = await bot.post(THREAD, "Night 1")
    await bot.edit(THREAD, post, "Night one")
    assert board.time.now() - board.posts[-1].time < 3
    await bot.send(DRAGON, "Report", "Nothing happened.")
    await bot.post(THREAD, "Night 2")
    first, second = board.posts[1:]
    assert (board.messages[0].time - first.time, second.time - first.time) == (15, 30)
    assert len(posts_to(board, "posting")) == 3


@pytest.mark.parametrize("interval", [15, 60])
async def test_an_interval_that_another_process_began_is_waited_out(board, bot, interval):
    board.flood_seconds = interval
    await board.connect().post(THREAD, "From elsewhere")
    await bot.send(DRAGON, "Report", "Nothing happened.")
    await bot.post(THREAD, "Night 1")
    assert (len(board.messages), len(board.posts)) == (1, 3)


async def test_the_session_file_spares_the_next_process_a_login_and_a_refusal(board, tmp_path):
    file = tmp_path / "sessions" / "modbot.json"
    for night in "12":
        await board.connect(session_file=file).post(THREAD, f"Night {night}")
    assert (len(posts_to(board, "ucp")), len(posts_to(board, "posting"))) == (1, 2)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert PASSWORD not in file.read_text()


@pytest.mark.parametrize("damage", [b"", b"\xff{", b"[]", b'{"owner": 1}'])
async def test_a_damaged_session_file_costs_only_a_login(board, tmp_path, damage):
    (tmp_path / "session").write_bytes(damage)
    assert (await board.connect(session_file=tmp_path / "session").log_in()).name == "modbot"


async def test_a_session_file_that_cannot_be_written_is_a_warning(board, tmp_path, caplog):
    (tmp_path / "file").touch()
    assert await board.connect(session_file=tmp_path / "file" / "session").post(THREAD, "Night 1")
    assert caplog.text.count("Cannot keep the forum session") == 1


async def test_another_accounts_session_file_is_not_used(board, tmp_path):
    await board.connect(session_file=tmp_path / "session").log_in()
    assert await board.connect("Дракон", session_file=tmp_path / "session").log_in() == DRAGON


async def test_an_expired_session_is_noticed_on_a_public_page(board, bot):
    await bot.log_in()
    board.sessions.clear()
    assert [post.body for post in await bot.read_thread(THREAD)] == ["The game is played here."]


async def test_a_remember_me_key_that_works_once_outlasts_restarts(board, tmp_path):
    login, file, given = cookie_login(board), tmp_path / "session", board.users["modbot"].key
    for _ in range(3):
        board.sessions.clear()
        assert (await board.connect(login=login, session_file=file).log_in()).name == "modbot"
        assert given not in file.read_text()

    board.sessions.clear()
    file.unlink()
    with pytest.raises(LoginFailed, match="Get a new one"):
        await board.connect(login=login, session_file=file).log_in()


async def test_a_spent_cookie_gives_way_to_the_password(board):
    login = Login("modbot", SecretStr(PASSWORD), SecretStr("phpbb3_x_u=58; phpbb3_x_k=old"))
    assert (await board.connect(login=login).log_in()).id == "58"


async def test_the_hosts_own_cookie_is_not_taken_for_the_bots(board):
    with pytest.raises(LoginFailed, match="is warden's, not modbot's"):
        await board.connect(login=cookie_login(board, "warden")).post(THREAD, "Night 1")
    assert len(board.posts) == 1


async def test_a_message_is_dated_to_the_second_once_the_format_is_set(board, bot):
    sent = board.add_message("Дракон", "Protect Ann").time
    [message] = (await bot.read_inbox()).new
    assert message.time == datetime.fromtimestamp(sent, UTC)
    board.users["modbot"].date_format = "|d M Y|"  # the host changes it back
    assert (await bot.read_inbox()).new == [message]


async def test_orders_held_by_a_full_inbox_are_released_once_there_is_room(board, bot):
    board.quota = 3
    old = [str(board.add_message("Дракон", "Old").id) for _ in range(3)]
    await bot.read_inbox(old)
    board.add_message("Дракон", "Protect Ann")
    board.add_message("Дракон", "Protect Bob")

    await bot.make_room(old[:1])  # too little: the two come together or not at all
    inbox = await bot.read_inbox(old)
    assert (inbox.new, inbox.room, inbox.held) == ([], 1, True)
    assert [f.verdict for f in await bot.examine() if f.check == "inbox"] == ["problem"]

    await bot.make_room(old)
    inbox = await bot.read_inbox(old)
    assert ([m.body for m in inbox.new], inbox.held) == (["Protect Ann", "Protect Bob"], False)


async def test_two_orders_of_one_second_on_either_side_of_a_page_break_are_both_read(board, bot):
    known = set(chatter(board, 4))
    board.add_message("Дракон", "Protect Ann")
    board.add_message("warden", "Protect Bob")
    board.time.seconds += 15
    known |= set(chatter(board, 24))
    assert [m.body for m in (await bot.read_inbox(known)).new] == ["Protect Ann", "Protect Bob"]


async def test_an_inbox_that_cannot_be_listed_whole_is_an_error(board, bot):
    for _ in range(30):
        board.add_message("Дракон", "All in one second")
    with pytest.raises(Unreachable, match="holds 30 messages, and its pages list 25"):
        await bot.read_inbox()


@pytest.mark.parametrize("length", [50, 51, 5_001])
async def test_an_idle_poll_is_two_requests(board, bot, length):
    while len(board.posts) < length:
        board.time.seconds += 1
        newest = board.add_post("Дракон", "Chatter")
    known = set(chatter(board, 40))
    for _ in range(2):
        board.requests.clear()
        posts = await bot.read_thread(THREAD, datetime.fromtimestamp(newest.time, UTC))
        assert [post.id for post in posts] == [str(newest.id)]
        assert (await bot.read_inbox(known)).room == 10
        await bot.clock()
    assert len(board.requests) == 2


async def test_the_clock_asks_again_when_its_last_answer_is_old(board, bot):
    await bot.log_in()
    for pause, requests in [(10, 0), (3600, 1)]:
        board.requests.clear()
        board.time.seconds += pause
        assert 0 <= board.time.now() - (await bot.clock()).timestamp() < 1
        assert len(board.requests) == requests


async def test_examine_names_each_right(board, bot):
    findings = await bot.examine(THREAD)
    assert {finding.check for finding in findings if finding.verdict == "ok"} == {
        *("login", "clock", "new member", "send PMs", "receive PMs", "inbox"),
        *("read", "reply", "attach", "lock", "edit"),
    }
    assert all(finding.verdict == "ok" for finding in findings)
    assert "may not lock" in next(f.detail for f in findings if f.check == "lock")


async def test_examine_finds_a_new_member_and_a_wrong_thread(board, bot):
    board.new_member = True
    problems = {f.check: f.fix for f in await bot.examine("6") if f.verdict == "problem"}
    assert problems.keys() == {"new member", "send PMs", "read"}
    assert "three of its posts" in problems["new member"]


async def test_examine_finds_a_skewed_clock(board):
    bot = board.connect(skew=-120)
    [clock] = [finding for finding in await bot.examine() if finding.check == "clock"]
    assert (clock.verdict, "s ahead of ours" in clock.detail) == ("warning", True)


async def test_examine_stops_at_a_wrong_password(board):
    [finding] = await board.connect(login=Login("modbot", SecretStr("wrong"))).examine(THREAD)
    assert (finding.check, finding.verdict) == ("login", "problem")


async def test_an_account_that_is_gone_is_sent_nothing(board, bot):
    for account in [Account("99", "Gone"), Account("guest:Ann", "Ann")]:
        with pytest.raises(Refused, match=account.name):
            await bot.send(account, "Report", "Nothing happened.")
    assert board.messages == []


def test_a_threads_id_is_in_its_address_and_a_posts_is_not(bot):
    assert bot.thread_id(f" {URL}viewtopic.php?f=2&t=5&start=10#p50\n") == "5"
    assert bot.post_url("5", "50") == f"{URL}viewtopic.php?p=50#p50"
    for address in [f"{URL}viewtopic.php?p=50", f"{URL}viewtopic.php?t=5%26x", "http://[", "٥"]:
        with pytest.raises(Refused, match="thread's title"):
            bot.thread_id(address)
