"""A fault at any step of logging in and posting must show no password and no cookie."""

import traceback

import httpx
import pytest
from pydantic import SecretStr

from scrapers.errors import ForumError, LoginFailed
from scrapers.login import Login
from tests.scrapers.phpbb_fake import PASSWORD, THREAD, FakePhpBB
from tests.scrapers.saved_pages import answer


def time_out(request):
    raise httpx.ReadTimeout("", request=request)


def refuse_header(request):
    raise httpx.LocalProtocolError(f"Illegal header value {request.headers.get('Cookie')}")


def send_away(request):
    return httpx.Response(302, headers={"Location": f"https://example.net/?{request.content}"})


def echo(request):
    return httpx.Response(500, html=f"<html>{request.headers.raw} {request.content}</html>")


def everything_about(error):
    """The traceback as the most talkative reporter prints it, with the errors behind it."""
    texts = []
    while error:
        frames = error.__traceback__.tb_next  # the test's own frame knows the secrets
        report = traceback.TracebackException(type(error), error, frames, capture_locals=True)
        texts += [repr(error), repr(vars(error)), *report.format()]
        error = error.__cause__ or error.__context__
    return "".join(texts)


@pytest.mark.parametrize("fault", [time_out, refuse_header, send_away, echo])
@pytest.mark.parametrize("step", range(5))
async def test_no_secret_is_in_an_error_or_the_log(fault, step, caplog):
    caplog.set_level("DEBUG")
    board = FakePhpBB()
    handle = board.handle
    board.handle = lambda request: (handle if len(board.requests) < step else fault)(request)
    login = Login("modbot", SecretStr(PASSWORD), SecretStr("phpbb3_x_u=58; phpbb3_x_k=spent4key"))
    bot = board.connect(login=login)
    with pytest.raises(ForumError) as caught:
        await bot.post(THREAD, "Night 1")
    shown = everything_about(caught.value) + caplog.text + repr(login) + repr(vars(bot))
    assert [s for s in ["horse", "spent4key", *board.sessions] if s in shown] == []


@pytest.mark.parametrize("cookie", ["bare4value", "name=ключ4value"])
async def test_a_malformed_cookie_is_explained_and_not_shown(cookie):
    with pytest.raises(LoginFailed, match="PREFIX_k=KEY") as caught:
        await FakePhpBB().connect(login=Login("modbot", cookie=SecretStr(cookie))).log_in()
    assert "4value" not in everything_about(caught.value)


async def test_a_forum_that_repeats_the_password_is_not_quoted_on_it():
    board = FakePhpBB()
    board.handle = lambda _: answer("login_failed", ("an incorrect password", PASSWORD))
    with pytest.raises(LoginFailed, match="You have specified …") as caught:
        await board.connect().log_in()
    assert "horse" not in everything_about(caught.value)
