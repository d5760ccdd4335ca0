import asyncio
import gzip
from contextlib import asynccontextmanager

import httpx
import pytest
import respx

from scrapers.errors import PageNotUnderstood, Refused, Unreachable, Unsure
from scrapers.web.bodies import PAGE_BYTES
from scrapers.web.forms import Form
from scrapers.web.page import Page
from scrapers.web.session import Session
from tests.scrapers.fake_time import FakeTime

URL = "https://forum.example.org/board/"
DATE = "Fri, 25 Dec 2026 05:00:00 GMT"
ELSEWHERE = [
    "https://example.net/",
    "//example.net/board/",
    "http://forum.example.org/board/",
    "https://forum.example.org:8443/board/",
    "https://forum.example.org@example.net/",
]


@pytest.fixture
def web():
    return respx.Router()


@pytest.fixture
def time():
    return FakeTime()


@pytest.fixture
def session(web, time):
    return Session(URL, httpx.MockTransport(web.async_handler), time.now)


def form(action):
    return Form.on(Page.parse(f'<form action="{action}"></form>'.encode(), URL), "form", "form")


@pytest.mark.parametrize("url", [URL, URL[:-1], f"{URL}index.php?sid=1", f" {URL}\n"])
def test_the_front_page_may_be_written_in_several_ways(url, time):
    assert Session(url, httpx.MockTransport(None), time.now).url == URL


@pytest.mark.parametrize(
    "url", ["", "example.org", "ftp://example.org/", "http://[", "https://a:hunter2@example.org/"]
)
def test_what_is_no_front_page_is_refused_and_not_repeated(url, time):
    with pytest.raises(Refused, match="front page") as refusal:
        Session(url, None, time.now)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("address", ELSEWHERE)
async def test_neither_a_redirect_nor_a_form_leads_off_the_origin(web, session, address):
    web.route().respond(302, headers={"Location": address})
    with pytest.raises(PageNotUnderstood, match=r"stays on https://forum\.example\.org"):
        await session.get("index.php")
    with pytest.raises(PageNotUnderstood, match="stays on"):
        await session.post(form(address))
    assert [call.request.url for call in web.calls] == [f"{URL}index.php"]


async def test_a_form_is_not_sent_again_to_where_a_redirect_points(web, session):
    web.route().respond(307, headers={"Location": "other.php"})
    assert (await session.post(form("posting.php"))).location == f"{URL}other.php"
    assert web.calls.call_count == 1


async def test_redirects_come_to_an_end(web, session):
    web.route().respond(302, headers={"Location": "index.php"})
    with pytest.raises(PageNotUnderstood, match="redirects more than"):
        await session.get("index.php")


async def test_cookies_are_kept_changed_and_taken_back(web, session):
    web.route().side_effect = [
        httpx.Response(200, headers=[("Set-Cookie", cookie) for cookie in cookies])
        for cookies in (["a=1; Domain=wrong.example", "b=2"], ["a=3", "b=; Max-Age=0"], [])
    ]
    for _ in range(3):
        await session.get("index.php")
    assert [call.request.headers.get("Cookie") for call in web.calls] == [None, "a=1; b=2", "a=3"]
    assert "automated" in web.calls.last.request.headers["User-Agent"]


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize("after", ["120", "Fri, 25 Dec 2026 05:02:00 GMT"])
async def test_nothing_is_asked_during_a_pause(web, session, time, status, after):
    pause = httpx.Response(status, headers={"Retry-After": after, "Date": DATE})
    web.route().side_effect = [pause, httpx.Response(200)]
    with pytest.raises(Unreachable):
        await session.get("index.php")
    time.seconds += 119
    with pytest.raises(Unreachable, match="1 s more"):
        await session.post(form("posting.php"))
    time.seconds += 1
    assert (await session.get("index.php")).status == 200


async def test_an_endless_page_is_given_up(web, session):
    async def endless():
        while True:
            yield bytes(PAGE_BYTES // 8)

    web.route().side_effect = lambda _: httpx.Response(200, content=endless())
    with pytest.raises(PageNotUnderstood, match="larger than"):
        await session.get("index.php")
    with pytest.raises(Unsure):
        await session.post(form("posting.php"))


PACKED = gzip.compress(b"<html>Night 1</html>")


@pytest.mark.parametrize(
    ("body", "error"),
    [(gzip.compress(bytes(PAGE_BYTES + 1)), PageNotUnderstood), (PACKED[:-9], Unreachable)],
    ids=["too large", "cut off"],
)
async def test_a_packed_page_is_whole_and_within_the_limit_or_fails(time, body, error):
    def packed(_):
        headers = {"Content-Encoding": "gzip"}
        return httpx.Response(200, headers=headers, stream=httpx.ByteStream(body))

    with pytest.raises(error):
        await Session(URL, httpx.MockTransport(packed), time.now).get("index.php")


async def test_a_page_packed_twice_is_not_unpacked(time):
    def packed(_):
        stream = httpx.ByteStream(gzip.compress(PACKED))
        return httpx.Response(200, headers={"Content-Encoding": "gzip, gzip"}, stream=stream)

    assert not (await Session(URL, httpx.MockTransport(packed), time.now).get("index.php")).whole


async def test_an_error_page_does_not_set_the_forums_clock(web, session):
    web.route().respond(502, headers={"Date": DATE})
    with pytest.raises(Unreachable):
        await session.get("index.php")
    assert session.forum_time() is None


def test_a_form_with_a_malformed_address_is_not_understood():
    with pytest.raises(PageNotUnderstood, match="well-formed address"):
        form("http://[")


async def test_a_page_is_read_in_its_own_charset(web, session):
    headers = {"Content-Type": "text/html; charset=windows-1251"}
    web.route().respond(content="<p>Дракон</p>".encode("cp1251"), headers=headers)
    assert (await session.get("index.php")).says("p") == "Дракон"


@asynccontextmanager
async def server(cookie):
    async def serve(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(f"HTTP/1.0 200 OK\r\nSet-Cookie: sid={cookie}\r\n\r\n<html></html>".encode())
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as started:
        yield f"http://127.0.0.1:{started.sockets[0].getsockname()[1]}/"


async def test_loopback_takes_no_proxy_and_the_libraries_log_no_cookie(monkeypatch, caplog, time):
    caplog.set_level("DEBUG")
    async with server("from-the-forum") as url, server("from-the-proxy") as proxy:
        monkeypatch.setenv("http_proxy", proxy)
        monkeypatch.setenv("no_proxy", "")
        session = Session(url, None, time.now)
        await session.get("index.php?sid=from-the-forum")
        await session.close()
    assert session.cookies == {"sid": "from-the-forum"}
    assert "GET /index.php: 200" in caplog.text
    assert "from-the-forum" not in caplog.text
