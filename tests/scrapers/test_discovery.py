import pytest

from scrapers.discovery import Board, discover
from scrapers.errors import Refused

PHPBB = '<html><body id="phpbb"></body></html>'
FLASKBB = '<html><body><div class="flaskbb-layout"></div></body></html>'
SITE = "https://example.org"
THREAD = f"{SITE}/a/b/viewtopic.php?t=5"
SID = "sid=" + "0f" * 16


@pytest.mark.parametrize(
    "typed",
    [
        THREAD,
        f" <{THREAD}#p7>\n",
        f"{THREAD}&{SID}",
        f"{THREAD}&amp;{SID}",
        THREAD.replace("?", f"?{SID}&"),
        THREAD.removeprefix("https://"),
    ],
)
async def test_a_link_is_taken_as_it_was_copied_but_for_the_hosts_session(respx_mock, typed):
    respx_mock.get(THREAD).respond(html=PHPBB)
    assert await discover(typed) == Board("phpbb", f"{SITE}/a/b/", THREAD)


async def test_a_board_is_followed_to_https_and_to_its_new_folder(respx_mock):
    old = "http://www.example.org/viewtopic.php?t=5"
    respx_mock.get(old).respond(301, headers={"Location": THREAD})
    respx_mock.get(THREAD).respond(html=PHPBB)
    assert (await discover(old)).url == f"{SITE}/a/b/"


@pytest.mark.parametrize("elsewhere", ["https://example.net/x", "http://example.org/x"])
async def test_it_is_not_followed_to_another_site_or_out_of_https(respx_mock, elsewhere):
    respx_mock.get(THREAD).respond(302, headers={"Location": elsewhere})
    with pytest.raises(Refused, match=f"leads on to {elsewhere}"):
        await discover(THREAD)


async def test_a_thread_may_be_closed_to_guests(respx_mock):
    link = f"{SITE}/talk/topic/5-a-game"
    respx_mock.get(link).respond(302, headers={"Location": "/talk/auth/login?next=/topic/5"})
    respx_mock.get(path="/talk/auth/login").respond(html=FLASKBB)
    assert await discover(link) == Board("flaskbb", f"{SITE}/talk/", link)


async def test_a_rewritten_address_is_traced_by_the_pages_own(respx_mock):
    respx_mock.get().respond(html=f'<link rel="canonical" href="{THREAD}">{PHPBB}')
    assert await discover(f"{SITE}/games/a-game-t5.html") == Board("phpbb", f"{SITE}/a/b/", THREAD)


@pytest.mark.parametrize(
    ("path", "status", "html", "told"),
    [
        ("index.php", 200, PHPBB, "a page of phpBB, but not a thread"),
        ("threads/a.5/", 200, '<html id="XenForo">', "runs XenForo 1, and mod hosts games on"),
        ("topic/5/a", 200, '<script src="/assets/nodebb.min.js"></script>', "runs NodeBB"),
        ("index.php?topic=5", 200, "<script>var smf_scripturl;</script>", "runs SMF"),
        ("viewtopic.php?t=5", 200, '<a href="https://www.phpbb.com/">', "not built on prosilver"),
        ("viewtopic.php?t=5", 403, "<p>Checking your browser</p>", "turns the bot away"),
        ("viewtopic.php?t=5", 404, "", "no such page"),
        ("blog", 200, "<p>Hello</p>", "no sign of a known forum engine"),
    ],
)
async def test_what_is_no_thread_of_a_known_engine_is_named(respx_mock, path, status, html, told):
    respx_mock.get().respond(status, html=html)
    with pytest.raises(Refused, match=told):
        await discover(f"{SITE}/{path}")


@pytest.mark.parametrize("typed", ["", "42", "my game", "ftp://example.org/", "a:b@example.org/"])
async def test_what_is_no_address_is_not_asked_for(respx_mock, typed):
    with pytest.raises(Refused, match="whole address"):
        await discover(typed)
