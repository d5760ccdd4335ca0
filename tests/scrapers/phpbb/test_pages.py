"""Pages saved from a real phpBB, against what its database held."""

from datetime import UTC, datetime

import pytest

from scrapers.engines import read_page
from scrapers.errors import PageNotUnderstood, Refused
from scrapers.forum import Account
from scrapers.phpbb import pages
from scrapers.web.page import Page
from tests.scrapers.saved_pages import URL, answer, expected

THREAD_PAGES = [
    *("thread_p1", "thread_p2", "ru_thread_p1", "ru_thread_p2", "thread_locked"),
    *("thread_out_of_range", "thread_edited_post", "thread_logged_out"),
]
# The stored BBCode, put into the neutral markup.
BODIES = {
    "39": "Good morning.\n<b>Vote: Bob the Builder</b>",
    "40": "<quote><b>Vote: Bob the Builder</b></quote>\nWhy me?",
    "41": "<quote><quote><b>Vote: Bob the Builder</b></quote>\nWhy me?</quote>\n"
    "<b>Голос: alice</b>",
    "42": "<s><b>Vote: Дракон</b></s> <b>Unvote</b>",
    "43": "<spoiler><b>Vote: alice</b></spoiler>\njust thinking",
    "44": "<code>[b]Vote: alice[/b]\n  indented &lt;tag&gt; &amp; more</code>\nafter code",
    "45": 'Smile :) wink ;) wolf 🐺 &lt;b&gt;not html&lt;/b&gt; &amp; "quotes" '
    '<a href="http://example.org/rules">rules</a>',
    "46": "<b>Vote: Дракон</b>",
}


def page(name, *replacements):
    return Page.parse(answer(name, *replacements).content, URL + "page.php")


@pytest.mark.parametrize("name", THREAD_PAGES)
def test_ids_authors_and_times_are_the_databases(name):
    stored = {post["post_id"]: post for post in expected()["posts"]}
    rows = [stored[number] for number in expected()["thread_pages"][f"{name}.html"]]
    assert [
        (post.id, post.author, post.time.timestamp())
        for post in read_page("phpbb", answer(name).content)
    ] == [
        (str(row["post_id"]), Account(str(row["author_id"]), row["author_name"]), row["timestamp"])
        for row in rows
    ]


@pytest.mark.parametrize("name", ["thread_p1", "ru_thread_p1"])
def test_bodies_hold_no_signature_label_or_edit_mark(name):
    assert BODIES.items() <= {post.id: post.body for post in pages.posts(page(name))}.items()


def test_neither_a_count_of_views_nor_a_session_id_gets_into_a_post():
    link = "download/file.php?id=4"
    post = pages.posts(page("thread_p2", (link, f"{link}&amp;sid={'ab' * 16}")))[0]
    assert (post.body, post.images) == (f'The map:\n<img src="{URL}{link}">', (URL + link,))


def test_an_edit_has_a_time_only_in_the_bots_own_date_format():
    vague = page("thread_edited_post")
    exact = page("thread_edited_post", ("Fri Dec 25, 2026 5:23 am,", "2026-12-25 08:23:02 +03:00,"))
    assert (pages.has_vague_dates(vague), pages.has_vague_dates(exact)) == (True, False)
    assert [post.edited for post in pages.posts(vague) if post.edited] == []
    assert {post.id: post.edited for post in pages.posts(exact) if post.edited} == {
        "46": datetime(2026, 12, 25, 5, 23, 2, tzinfo=UTC)
    }


@pytest.mark.parametrize(
    "change",
    [
        ('id="post_content46">', 'id="post_content46"><p class="post-notice unapproved">Wait</p>'),
        ('id="p46" class="post ', 'id="p46" class="post deleted '),
    ],
)
def test_a_post_that_players_cannot_see_is_left_out(change):
    assert [post.id for post in pages.posts(page("thread_p1", change))][-2:] == ["45", "47"]


def test_a_guest_cannot_pass_for_a_member():
    link = '<a href="./memberlist.php?mode=viewprofile&amp;u=59" class="username">alice</a>'
    changes = [(link, '<span class="username">59</span>'), ("author_id=59", "")]
    guest = pages.posts(page("thread_p1", *changes, ("profile-joined", "")))[1]
    assert guest.author == Account("guest:59", "59")
    assert pages.posts(page("thread_p1", changes[0]))[1].author.id == "59"
    with pytest.raises(PageNotUnderstood, match="account number"):
        pages.posts(page("thread_p1", *changes))


def test_a_players_link_to_the_logout_does_not_log_a_guest_in():
    link = ("http://example.org/rules", "./ucp.php?mode=logout")
    assert pages.viewer(page("thread_logged_out", link)) is None
    assert pages.viewer(page("ru_thread_p1")) == Account("58", "modbot")


@pytest.mark.parametrize(
    ("change", "missing"),
    [
        (('class="post ', 'class="entry '), "posts"),
        (('class="content"', 'class="text"'), "post's text"),
        (("<time datetime", "<time title"), "ISO time"),
        (('+00:00"', '"'), "ISO time with a zone"),
        (("postprofile", "poster"), "author"),
    ],
)
def test_an_unknown_theme_is_an_error_that_names_what_is_missing(change, missing):
    with pytest.raises(PageNotUnderstood, match=missing):
        read_page("phpbb", answer("thread_p1", change).content)


def test_half_a_page_is_not_a_short_thread():
    with pytest.raises(PageNotUnderstood, match="end to its posts"):
        read_page("phpbb", answer("thread_p1").content.partition(b'<div id="p44"')[0])


@pytest.mark.parametrize("engine", ["flaskbb", "phpbb"])
@pytest.mark.parametrize("html", [b"", b"\xff\x00", b"<html><p>Back soon</p></html>"])
def test_what_is_no_thread_is_not_an_empty_one(engine, html):
    with pytest.raises(PageNotUnderstood, match="has no posts"):
        read_page(engine, html)


def test_an_unknown_engine_is_told_the_known_ones():
    with pytest.raises(Refused, match="flaskbb, phpbb"):
        read_page("vbulletin", b"")


@pytest.mark.parametrize(
    ("name", "next_offset"), [("pm_list_p1", 25), ("ru_pm_list_p1", 25), ("pm_list_p2", None)]
)
def test_a_folder_lists_its_messages_and_its_room(name, next_offset):
    stored = {pm["pm_id"]: pm for pm in expected()["pms"]}
    listing = pages.listing(page(name))
    assert [(row.id, row.subject, row.parties) for row in listing.rows] == [
        (str(number), stored[number]["subject"], (str(stored[number]["author_id"]),))
        for number in expected()["pm_pages"][f"{name}.html"]
    ]
    assert (listing.next, listing.stored, listing.quota) == (next_offset, len(stored), 50)
    assert not listing.held


@pytest.mark.parametrize("line", ["50 iletiden 29 (%57 dolu)", "57 % : 29 / 50"])
def test_the_quota_is_found_in_any_order_of_words(line):
    english = "Folder is 57% full (29 out of 50 messages stored)"
    assert pages.listing(page("pm_list_p1", (english, line))).quota == 50


def test_a_folder_in_an_unknown_theme_is_not_an_empty_one():
    with pytest.raises(PageNotUnderstood, match="list of messages"):
        pages.listing(page("pm_list_p1", ("pmlist", "letters")))


def test_a_message_is_the_databases():
    [row] = [pm for pm in expected()["pms"] if pm["pm_id"] == 27]
    message = pages.message(page("pm_view_iso_dates"), "27")
    assert (message.author, message.subject) == (Account("60", "Bob the Builder"), row["subject"])
    assert message.time.timestamp() == row["timestamp"]
    assert message.body == (
        "<quote>You are the doctor. <b>Protect: nobody</b></quote>\n<b>Protect: alice</b> :)\n#2"
    )


def test_the_rest_of_a_conversation_is_no_part_of_a_message():
    exact = ("Fri Dec 25, 2026 5:07 am", "2026-12-25 05:07:07 +00:00")
    message = pages.message(page("pm_view_history", exact), "53")
    assert message.body == "<b>Protect: Дракон</b> instead"


def test_a_message_edited_before_delivery_dates_from_the_edit():
    sent = ("Fri Dec 25, 2026 5:21 am", "2026-12-25 05:21:11 +00:00")
    edited = ("Fri Dec 25, 2026 5:23 am", "2026-12-25 05:23:40 +00:00")
    message = pages.message(page("pm_view_edited", sent, edited), "55")
    assert message.body == "<b>Kill: Дракон</b> (changed my mind)"
    assert message.time == datetime(2026, 12, 25, 5, 23, 40, tzinfo=UTC)


@pytest.mark.parametrize("name", ["pm_view", "ru_pm_view"])
def test_a_date_in_words_is_not_guessed_at(name):
    with pytest.raises(PageNotUnderstood, match="date in the format"):
        pages.message(page(name), "27")
