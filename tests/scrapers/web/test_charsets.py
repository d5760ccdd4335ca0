import codecs
import html
import re
import time
from urllib.parse import parse_qsl, quote, urlencode

import httpx
import pytest

from scrapers.forum import Image
from scrapers.web.forms import Form
from scrapers.web.page import Page
from scrapers.web.session import Session
from tests.scrapers.phpbb_fake import THREAD, FakePhpBB

URL = "http://board.test/"
OLD = "text/html; charset=windows-1251"
META = '<meta http-equiv="Content-Type" content="text/html; charset=windows-1251">'
WORDS = "<p>Голос: Ёжик</p>"


@pytest.mark.parametrize(
    ("page", "header"),
    [
        (WORDS.encode("cp1251"), "windows-1251"),
        (WORDS.encode("koi8-r"), "KOI8-R"),
        ((META + WORDS).encode("cp1251"), None),
        ((META + WORDS).encode("cp1251"), "rot13"),
        ((META + WORDS).encode(), "utf-8"),
        (f"<meta charset='x-cp1251'>{WORDS}".encode("cp1251") + b"\x98", None),
        (f"<!-- {META} --><meta charset=utf-8>{WORDS}".encode(), None),
        (codecs.BOM_UTF8 + (META + WORDS).encode(), "windows-1251"),
        ((META + WORDS).encode("utf-16"), None),
        (WORDS.encode("cp1251"), None),
        (WORDS.encode() + b"\xd0", None),
        (WORDS.encode() + b"\xd0", "utf-8"),
    ],
)
def test_a_page_is_read_in_its_charset(page, header):
    assert Page.parse(page, charset=header).says("p") == "Голос: Ёжик"


@pytest.mark.parametrize("header", ["iso-8859-1", None])
def test_a_western_page_is_windows_1252(header):
    assert Page.parse(b"<p>\x93Zo\xeb\x94</p>", charset=header).says("p") == "“Zoë”"


@pytest.fixture
async def old_board():
    requests = []

    def answer(request):
        requests.append(request)
        page = '<a href="?who=%C5%B8&amp;of=Я"></a><form action="?to=Я"><input name="имя"></form>'
        return httpx.Response(200, headers={"Content-Type": OLD}, content=page.encode("cp1251"))

    session = Session(URL, httpx.MockTransport(answer), time.time)
    yield session, requests
    await session.close()


async def test_a_query_goes_in_the_boards_charset_once_that_is_known(old_board):
    session, requests = old_board
    for _ in range(2):
        page = await session.get(f"{quote('я')}?un={quote('Ёж & 🐺')}")
    first, *later = (request.url.raw_path for request in requests)
    assert first.startswith(b"/%D1%8F?un=%D0%81")
    assert later == [b"/%D1%8F?un=%A8%E6%20%26%20%26%23128058%3B"] * 2
    # "Её" in windows-1251 happens to be sound UTF-8 too.
    await session.get(page.address(page.need("a", "link")))
    assert requests[-1].url.query == b"who=%C5%B8&of=%DF"


async def test_a_form_goes_back_as_a_browser_sends_it(old_board):
    session, requests = old_board
    form = Form.on(await session.get(""), "form", "form").fill("имя", "Ёж 🐺")
    await session.post(form)
    assert requests[-1].url.query == b"to=%DF"
    assert requests[-1].content == b"%E8%EC%FF=%A8%E6+%26%23128058%3B"
    await session.post(form.attach("имя", Image("map.png", b"\x89PNG")))
    assert b"\r\n\r\n\xa8\xe6 &#128058;\r\n" in requests[-1].content


def test_a_form_may_name_its_own_charset():
    page = Page.parse(b'<form accept-charset="bogus UTF-8"></form>', URL, charset="windows-1251")
    assert Form.on(page, "form", "form").fill("a", "Я").call(URL).body == {"content": "a=%D0%AF"}


async def test_an_adapter_needs_to_know_nothing_of_it():
    fake = FakePhpBB()
    in_utf_8 = fake.handle

    def recoded(query):
        pairs = parse_qsl(query.decode("ascii"), True, encoding="cp1251")
        return urlencode([(name, html.unescape(value)) for name, value in pairs]).encode()

    def handle(request):
        url = request.url.copy_with(query=recoded(request.url.query) or None)
        content = recoded(request.content)
        answer = in_utf_8(
            httpx.Request(request.method, url, headers=request.headers, content=content)
        )
        page = re.sub("<meta charset[^>]*>", META, answer.text).encode(
            "cp1251", "xmlcharrefreplace"
        )
        headers = [pair for pair in answer.headers.multi_items() if "content-" not in pair[0]]
        return httpx.Response(answer.status_code, headers=headers, content=page)

    fake.handle = handle
    bot = fake.connect("Дракон")
    assert (await bot.look_up("дракон")).account.name == "Дракон"
    await bot.post(THREAD, "Ёж → Zoë")
    assert fake.posts[-1].text == "Ёж → Zoë"
    assert (await bot.read_thread(THREAD))[-1].body == "Ёж → Zoë"
    await bot.close()
