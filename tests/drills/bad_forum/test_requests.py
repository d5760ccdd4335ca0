"""What the adapter makes of each way in which a request can fail."""

import gzip
import re
from dataclasses import replace
from random import Random

import pytest
from pydantic import SecretStr

from scrapers.discovery import discover
from scrapers.errors import (
    Challenged,
    ForumError,
    LoginFailed,
    PageNotUnderstood,
    Refused,
    Unreachable,
    Unsure,
)
from scrapers.flaskbb.adapter import FlaskBB
from scrapers.forum import Account
from scrapers.login import Login
from scrapers.web import session
from tests.drills.bad_forum import proxy as faults
from tests.drills.bad_forum.proxy import Answer, Proxy, serving
from tests.scrapers.flaskbb_server import PASSWORD


@pytest.fixture
def name(newcomer):
    return newcomer()


@pytest.fixture
async def bot(board, connect, name):
    await (bot := connect(board.login(name))).log_in()
    return bot


@pytest.fixture
async def thread(board):
    return await board.new_thread("warden", "Game")


async def bodies(bot, thread):
    return [post.body for post in await bot.read_thread(thread)]


async def test_no_failure_reads_as_an_empty_thread_or_inbox(proxy, bot, thread):
    for fault in faults.FAILURES:
        proxy.down(fault)
        for read in (lambda: bot.read_thread(thread), bot.read_inbox):
            proxy.clock.advance(hours=1)
            # Only these two kinds count towards an outage.
            with pytest.raises((Unreachable, PageNotUnderstood)):
                await read()


async def test_a_read_outlasts_each_fault(proxy, bot, thread):
    for fault in faults.FAULTS:
        proxy.trap("GET /topic", fault)
        assert await bodies(bot, thread) == ["Game"], fault
    assert len(proxy.faults) == len(faults.FAULTS)


async def test_a_long_thread_is_read_whole_in_a_storm(board, proxy, bot, thread):
    board.copy_row("posts", await bot.post(thread, "Filler"), 118)
    proxy.weather = faults.storm(Random(1), 0.3, faults.FAILURES)
    assert len({post.id for post in await bot.read_thread(thread)}) == 120
    assert len(proxy.faults) >= 3


async def test_a_forum_that_is_down_is_asked_once_a_poll(proxy, bot):
    proxy.down(faults.error_before)
    for _ in range(10):
        with pytest.raises(Unreachable, match="HTTP 500"):
            await bot.read_inbox()
    assert len(proxy.faults) == 6 + 9


@pytest.mark.parametrize("fault", [faults.maintenance, faults.maintenance_503])
async def test_a_maintenance_page_is_quoted(proxy, bot, fault):
    proxy.down(fault)
    with pytest.raises(ForumError, match="Down for maintenance"):
        await bot.read_inbox()


async def test_a_challenge_is_named_wherever_it_is_met(proxy, bot, thread):
    proxy.trap("POST", faults.challenge)
    with pytest.raises(Unsure, match=r"challenge page \(Cloudflare's\)"):
        await bot.post(thread, "Night 1")
    proxy.down(faults.challenge)
    with pytest.raises(Challenged, match=r"challenge page \(Cloudflare's\)"):
        await bot.read_thread(thread)
    with pytest.raises(Refused, match="challenge page"):
        await discover(f"{proxy.url}topic/{thread}")
    problems = [found for found in await bot.examine() if found.verdict == "problem"]
    assert {"firewall" in found.fix for found in problems} == {True}


async def test_no_form_is_sent_twice_and_only_what_never_arrived_is_called_unsent(
    proxy, bot, thread
):
    for number, fault in enumerate(faults.FAILURES):
        proxy.trap("POST /topic", fault)
        try:
            await bot.post(thread, f"Post{number}")
            is_out = True
        except Unsure:
            continue
        except Unreachable:
            is_out = False
        assert is_out == (f"Post{number}" in await bodies(bot, thread))
    assert proxy.count("POST /topic") == len(faults.FAILURES)


async def test_a_silent_forum_is_given_up_in_real_time_too(board, proxy, name, thread, monkeypatch):
    bot = FlaskBB(proxy.url, board.login(name))

    def shorten_patience(exchange):
        monkeypatch.setattr(session, "REQUEST_SECONDS", 0.3)
        return exchange.forward()

    await bot.log_in()
    proxy.trap("GET /topic", shorten_patience)
    proxy.trap("POST", faults.time_out_before)
    with pytest.raises(Unsure, match="No whole answer"):
        await bot.post(thread, "Night 1")
    await bot.close()


async def test_a_pause_is_kept_by_the_next_process_too(board, proxy, connect, name, tmp_path):
    proxy.trap("GET", lambda _: Answer(429, headers=[("Retry-After", "600")]))
    for _ in range(3):
        with pytest.raises(Unreachable):
            await connect(board.login(name), tmp_path / "session").log_in()
        proxy.clock.advance(seconds=201)
    assert len(proxy.seen) == 1
    assert (await connect(board.login(name), tmp_path / "session").log_in()).name == name


async def test_a_429_that_names_no_pause_gets_ever_longer_ones(proxy, bot):
    proxy.down(faults.too_many)
    for _ in range(60):
        with pytest.raises(Unreachable):
            await bot.read_inbox()
        proxy.clock.advance(minutes=1)
    assert len(proxy.faults) == 9  # after 0, 2, 5, 15 and 60 s, and 5, 15, 15 and 15 minutes


async def test_a_wrong_password_is_tried_twice_in_a_day_of_processes(
    board, proxy, connect, name, tmp_path
):
    file, wrong = tmp_path / "session", Login(name, SecretStr("nearly-right"))
    for _ in range(8):
        with pytest.raises(LoginFailed, match="Wrong username or password"):
            await connect(wrong, file).log_in()
        proxy.clock.advance(hours=3)
    assert proxy.count("POST") == 2
    assert "nearly" not in file.read_text()
    assert (await connect(board.login(name), file).log_in()).name == name


async def test_a_password_is_tried_again_once_its_file_is_deleted(
    board, proxy, connect, name, tmp_path
):
    board.rename(name, "someone else")
    bot = connect(board.login(name), tmp_path / "session")
    for _ in range(2):
        with pytest.raises(LoginFailed, match=f"delete {tmp_path}"):
            await bot.log_in()
        board.rename("someone else", name)
    (tmp_path / "session").unlink()
    assert (await bot.log_in()).name == name


async def test_logins_whose_answers_are_lost_slow_down(board, proxy, connect, name, tmp_path):
    proxy.trap("POST /auth/login", *[faults.error_after] * 30)
    for _ in range(10):
        with pytest.raises(Unreachable):
            await connect(Login(name, SecretStr("wrong")), tmp_path / "session").log_in()
        proxy.clock.advance(seconds=5)
    assert proxy.count("POST") == 3


async def test_a_login_form_gone_stale_is_no_wrong_password(board, proxy, connect, name):
    proxy.trap("POST /auth/login", faults.lost_session)
    bot = connect(board.login(name))
    with pytest.raises(Unreachable):
        await bot.log_in()
    assert await bot.log_in() == Account(name, name)


def test_commands_share_one_try_and_take_a_corrected_password(
    board, home, mod, name, thread, monkeypatch
):
    with serving(Proxy(board.url)) as proxy:
        (home.folder() / "settings.toml").write_text(
            f'[forums.board]\nengine = "flaskbb"\nurl = "{proxy.url}"\nusername = "{name}"\n'
        )
        monkeypatch.setenv("MOD_BOARD_PASSWORD", PASSWORD)
        mod("game", "new", "town", "--rules", "mafia", "--forum", "board", "--thread", thread)
        (home.path / "sessions/board.json").unlink()
        monkeypatch.setenv("MOD_BOARD_PASSWORD", "wrong")
        for command in ("sync", "sync", "doctor", "sync"):
            assert "Wrong username or password" in " ".join(mod(command, status=1).split())
        assert proxy.count("POST /auth/login") == 2
        monkeypatch.setenv("MOD_BOARD_PASSWORD", PASSWORD)
        mod("sync")


@pytest.fixture
def stranger(board):
    with serving(Proxy(board.url)) as stranger:
        stranger.down(faults.empty)
        yield stranger


@pytest.mark.parametrize("differs_by", ["port", "host", "scheme"])
async def test_nothing_follows_a_redirect_a_form_or_a_link_off_the_origin(
    board, proxy, stranger, connect, name, thread, differs_by
):
    elsewhere = {
        "port": stranger.url,
        "host": proxy.url.replace("127.0.0.1", "localhost"),
        "scheme": proxy.url.replace("http:", "https:"),
    }[differs_by]

    def redirect(_):
        return Answer(307, headers=[("Location", f"{elsewhere}collect")])

    def misdirected_form(exchange):
        answer, action = exchange.forward(), f'<form action="{elsewhere}collect" '.encode()
        return replace(answer, body=re.sub(rb"<form\s", action, answer.body))

    bot = connect(board.login(name))
    for line in ("GET /auth/login", "GET /topic"):
        for fault in (redirect, misdirected_form):
            proxy.trap(line, fault)
            with pytest.raises(PageNotUnderstood, match="the bot stays on"):
                await bot.post(thread, "Night 1")
        await bot.log_in()
    proxy.trap("POST", redirect, redirect)
    with pytest.raises(Unsure):
        await bot.post(thread, "Night 1")
    with pytest.raises(ForumError):
        await connect(board.login(name)).log_in()
    with pytest.raises(Refused):
        await bot.find_thread(f"{elsewhere}collect/post/1")
    assert (stranger.seen, proxy.count("collect")) == ([], 0)


async def test_a_packed_page_is_read_unless_it_unpacks_past_the_limit(proxy, bot, thread):
    def packed(padding):
        def fault(exchange):
            answer = exchange.forward()
            body = gzip.compress(answer.body + b" " * padding)
            return Answer(200, body, [*answer.headers, ("Content-Encoding", "gzip")])

        return fault

    proxy.trap("GET /topic", packed(0), packed(9_000_000))
    assert await bodies(bot, thread) == ["Game"]
    with pytest.raises(PageNotUnderstood, match="larger than 8,000,000 bytes"):
        await bot.read_thread(thread)
