"""Pages of a real SMF 2.1.4, checked against what its database held."""

from datetime import UTC, datetime

import pytest

from scrapers import engines
from scrapers.errors import PageNotUnderstood
from scrapers.forum import Account
from scrapers.smf import folders, pages
from scrapers.web.page import Page
from tests.scrapers.saved_pages import expected, saved
from tests.scrapers.smf.fake_pages import SCRIPT, URL


def page(name, *replacements):
    html = saved(f"{name}.html", "smf")
    for old, new in replacements:
        assert old in html
        html = html.replace(old, new)
    return Page.parse(html.encode(), SCRIPT)


@pytest.fixture(scope="module")
def posts():
    return {
        post.id: post for name in ("thread_p1", "thread_p2") for post in pages.posts(page(name))
    }


def test_a_page_in_the_stock_format_gives_each_post_its_author_and_minute(posts):
    stored = [post for post in expected("smf")["posts"] if post["state"] == "visible"]
    assert [(p.id, p.author, p.time.timestamp(), bool(p.edited)) for p in posts.values()] == [
        (
            str(post["post_id"]),
            Account(str(post["author_id"]), post["author_name"]),
            post["timestamp"] // 60 * 60,
            post["edited"],
        )
        for post in stored
    ]


@pytest.mark.parametrize(
    ("post", "body"),
    [
        ("38", "<quote><b>Vote: Bob the Builder</b></quote>\nWhy me?"),
        ("40", "<s><b>Vote: Дракон</b></s> <b>Unvote</b>"),
        ("48", f'The map:\n<img src="{SCRIPT}?action=dlattach;attach=7">'),
    ],
)
def test_markup(posts, post, body):
    assert posts[post].body == body


def test_a_picture_shown_twice_is_one_attachment(posts):
    assert posts["48"].images == (f"{SCRIPT}?action=dlattach;attach=7",)


def test_the_viewers_zone_is_learnt_from_the_heading():
    in_moscow = page("thread_p2", ('datetime="2026-12-25T05:22', 'datetime="2026-12-25T02:22'))
    stored = next(post for post in expected("smf")["posts"] if post["post_id"] == 53)
    assert pages.posts(in_moscow)[0].time.timestamp() == stored["timestamp"] // 60 * 60 - 3 * 3600


def test_an_editors_name_does_not_pass_for_the_time_of_the_edit():
    mark = "at 05:22 AM by Bob the Builder", "at 05:22 (1798176160) by 1:00 (1000000000)"
    [edited] = [post for post in pages.posts(page("thread_p1", mark)) if post.id == "44"]
    assert edited.edited == datetime.fromtimestamp(1798176160, UTC)


@pytest.mark.parametrize(
    ("name", "place"), [("thread_logged_out", (0, None, 15)), ("thread_out_of_range", (15, 0, 15))]
)
def test_a_pages_place_in_its_thread(name, place):
    found = pages.thread_page(page(name))
    assert (found.position, found.previous, found.last) == place


def test_the_viewer():
    assert pages.viewer(page("thread_p2")) == Account("2", "modbot")
    assert pages.viewer(page("session_expired_pm")) is None


def test_a_folder_gives_its_messages_whole():
    first = page("pm_list_p1", ("</td>", " 0:00 (1798122025)</td>"))
    listing = folders.listing(first)
    assert list(listing.messages) == expected("smf")["pm_pages"]["pm_list_p1.html"]
    assert listing.next == 15
    message = folders.message(first, listing.messages[26])
    assert (message.author, message.subject, message.body) == (
        Account("4", "Bob the Builder"),
        'Re: your role <2> & "more"',
        "<quote>You are the doctor. <b>Protect: nobody</b></quote>\n<b>Protect: alice</b> :)\n#2",
    )


@pytest.mark.parametrize(
    ("change", "missing"),
    [
        (('class="inner"', 'class="text"'), r"\.inner"),
        (('id="quickModForm"', ""), "selectors.post"),
        (("action=profile;u=4", "who=4"), "account number"),
        (("<time ", "<span "), "selectors.present"),
    ],
)
def test_a_strange_theme_gets_an_error_that_names_what_is_missing(change, missing):
    with pytest.raises(PageNotUnderstood, match=missing):
        pages.posts(page("thread_p2", change))


@pytest.mark.parametrize(
    "link",
    ["?topic=3.15", "?topic=3.msg44#msg44", "?PHPSESSID=a1;topic=3", "/topic,3.0.html"],
)
def test_a_link_names_its_board_and_thread(link):
    assert engines.locate(SCRIPT + link) == ("smf", URL)
    assert pages.topic(SCRIPT + link)[0] == "3"
