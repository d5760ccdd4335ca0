"""The layer that all adapters with a key share, and `mod init` with one."""

import httpx
import pytest
from pydantic import SecretStr

from moderator.hosting.forums import settings
from scrapers import engines
from scrapers.discourse.adapter import Discourse
from scrapers.errors import (
    Challenged,
    ForeignPage,
    ForumError,
    LoginFailed,
    PageNotUnderstood,
    Unreachable,
    Unsure,
)
from scrapers.login import Login
from tests.scrapers.discourse.fake import THREAD, URL
from tests.scrapers.discourse.site import key_of
from tests.scrapers.discourse.spec import SPEC
from tests.scrapers.openapi import Spec, needed
from tests.scrapers.web.test_secrets import everything_about

KEY = key_of("modbot")
WORDS = "The night is over, and all is well."


def holding(key):
    return Login("modbot", key=SecretStr(key))


def behind(site, gate):
    """A bot whose requests `gate` may answer in the forum's place."""
    transport = Spec("none").transport(lambda request: gate(request) or site.handle(request))
    time = site.time
    return Discourse(URL, holding(KEY), transport=transport, sleep=time.sleep, now=time.now)


@pytest.mark.parametrize(("length", "a_minute"), [(64, 60), (32, 20)])
async def test_each_kind_of_key_keeps_to_its_own_limit(site, length, a_minute):
    bot = site.connect(login=holding(key_of("modbot", length)))
    for _ in range(a_minute):
        await bot.look_up("warden")
    assert site.time.elapsed < 1
    await bot.look_up("warden")
    assert (site.time.elapsed >= 60, site.refusals) == (True, [])
    assert ("key" in [finding.check for finding in await bot.examine()]) == (length == 32)


@pytest.mark.parametrize(
    ("key", "told"),
    [
        ("f" * 64, "does not take the API key"),
        (key_of("warden", 32), "is warden's, not modbot's"),
        (f"{KEY}\nключ", "one word"),
    ],
)
async def test_a_wrong_key_is_named_as_the_cause_and_writes_nothing(site, key, told):
    with pytest.raises(LoginFailed, match=told) as caught:
        await site.connect(login=holding(key)).post(THREAD, WORDS)
    assert key[:32] not in everything_about(caught.value)
    assert len(site.posts) == 1


async def test_a_key_that_is_revoked_locks_the_bot_out(site, bot):
    await bot.read_inbox()
    del site.keys[KEY]
    with pytest.raises(LoginFailed):
        await bot.read_inbox()


def time_out(request):
    raise httpx.ReadTimeout(str(request.headers.raw))


@pytest.mark.parametrize(
    ("fault", "of_a_read", "of_a_write"),
    [
        (time_out, Unreachable, Unsure),
        (lambda r: httpx.Response(502, text=str(r.headers.raw)), Unreachable, Unsure),
        (lambda r: httpx.Response(404, html="<title>Back soon</title>"), ForeignPage, Unsure),
        (lambda r: httpx.Response(403, html='<p id="challenge-form">'), Challenged, Unsure),
        (
            lambda r: httpx.Response(200, json={"key": r.headers["Api-Key"]}),
            PageNotUnderstood,
            Unsure,
        ),
        (lambda r: httpx.Response(200, text='{"id": 5, "pos'), ForeignPage, Unsure),
        (lambda r: httpx.Response(429, text="Slow down"), Unreachable, Unreachable),
        (lambda r: httpx.Response(422, json={"errors": [KEY]}), ForumError, ForumError),
        (
            lambda r: httpx.Response(307, headers={"Location": "https://example.net/"}),
            PageNotUnderstood,
            Unsure,
        ),
    ],
)
async def test_a_strange_answer_is_never_an_empty_one_and_never_shows_the_key(
    site, caplog, fault, of_a_read, of_a_write
):
    caplog.set_level("DEBUG")
    seen = []

    def gate(request):
        seen.append(request)
        return None if "session" in request.url.path else fault(request)

    with pytest.raises(of_a_read) as reading:
        await behind(site, gate).read_thread(THREAD)
    with pytest.raises(of_a_write) as writing:
        await behind(site, gate).post(THREAD, WORDS)
    assert (
        KEY not in everything_about(reading.value) + everything_about(writing.value) + caplog.text
    )
    assert [request.method for request in seen].count("POST") == 1
    assert all(str(r.url).startswith(URL) and KEY not in str(r.url) for r in seen)


async def test_a_limit_on_all_requests_pauses_them_all(site):
    headers = {
        "Retry-After": "900",
        "Discourse-Rate-Limit-Error-Code": "user_api_key_limiter_1_day",
    }
    answers = iter([httpx.Response(429, json={"errors": ["Wait."]}, headers=headers)])
    bot = behind(site, lambda _: next(answers, None))
    for _ in range(2):
        with pytest.raises(Unreachable):
            await bot.log_in()
    assert site.requests == []
    await site.time.sleep(900)
    assert (await bot.log_in()).name == "modbot"


def test_init_asks_for_the_key_and_keeps_it_out_of_the_settings(
    mod, home, site, monkeypatch, respx_mock
):
    respx_mock.get(url__startswith=URL).respond(
        html='<meta name="generator" content="Discourse 3">'
    )
    monkeypatch.setattr(engines, "connect", lambda _, __, login, *a, **k: site.connect(login=login))
    answers = [f"{URL}t/a-game/1/3?u=ann", "modbot", "talk", "wrong", KEY, "warden", "", "UTC", "y"]
    told = mod("init", stdin="\n".join(answers) + "\n")
    assert "That is Discourse" in told
    assert "does not take the API key" in told
    assert "password" not in told.replace(str(home.path), "")
    assert KEY not in told + home.settings_file.read_text()
    forum = settings.forum(home, "talk")
    assert (forum.engine, forum.url, forum.thread) == ("discourse", URL, THREAD)
    assert settings.login(home, "talk", forum) == holding(KEY)
    assert "Logged in as modbot" in mod("doctor", "talk")

    (home.credentials / "MOD_TALK_KEY").unlink()
    assert "set MOD_TALK_KEY" in mod("doctor", "talk", status=2)
    mod("init", "--key-stdin", "--save-key", stdin=KEY)
    assert settings.login(home, "talk", forum) == holding(KEY)


def test_a_departure_from_the_makers_file_is_caught():
    needed("discourse")
    request = httpx.Request("POST", f"{URL}posts.json?a=1", json={"topic_id": "1", "text": "x"})
    response = httpx.Response(200, json={"id": "5", "colour": 1})
    with pytest.raises(AssertionError) as caught:
        SPEC.check(request, response)
    assert {line.partition(": ")[2] for line in caught.value.args[0].splitlines()} == {
        *("query a undeclared", "request raw missing", "request text undeclared"),
        *("request topic_id type", "reply id type", "reply colour undeclared"),
    }
