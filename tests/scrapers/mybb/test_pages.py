"""Pages saved from a real MyBB 1.8.37, against what its database held."""

from datetime import datetime

import pytest

from scrapers.errors import PageNotUnderstood, Refused, TooSoon
from scrapers.forum import Account
from scrapers.mybb import folders, mailbox, pages, writing
from scrapers.mybb.adapter import MyBB
from scrapers.web.pacing import Rebuffed
from scrapers.web.page import Page
from tests.scrapers.saved_pages import URL, answer, expected


def page(name, *replacements):
    return Page.parse(answer(name, *replacements, engine="mybb").content, URL)


def minute(text):
    return text and datetime.fromisoformat(text).replace(second=0)


def test_the_visible_posts_are_read_with_their_authors_and_minutes():
    first, second = (MyBB.read_page(page(name)) for name in ("thread_p1", "thread_p2"))
    posts = {post.id: post for post in [*first.posts, *second.posts]}
    assert [
        (p.id, p.author, p.time, p.edited and p.edited.replace(microsecond=0))
        for p in posts.values()
    ] == [
        (
            str(row["post_id"]),
            Account(str(row["author_id"]), row["author_name"]),
            minute(row["time_utc"]),
            minute(row["edited_utc"]),
        )
        for row in expected("mybb")["posts"]
        if row["state"] == "visible"
    ]
    assert [(p.position, p.previous, p.last) for p in (first, second)] == [(1, None, 2), (2, 1, 2)]
    assert posts["32"].body == "Good morning.\n<b>Vote: Bob the Builder</b>"
    assert posts["33"].body == "<quote><b>Vote: Bob the Builder</b></quote>\nWhy me?"
    code = "<code>[b]Vote: alice[/b]\n  indented &lt;tag&gt; &amp; more</code>"
    assert posts["37"].body == f"{code}\nafter code"
    assert posts["38"].body.startswith("Smile wink wolf 🐺 &lt;b&gt;not html")
    assert posts["43"].images == (f"{URL}attachment.php?aid=4",)


def test_a_page_past_the_end_is_known_for_the_first():
    assert pages.place(page("thread_out_of_range")) == (1, 2)


def test_the_viewer_is_a_member_or_a_guest():
    assert pages.viewer(page("locked_reply")) == Account("2", "modbot")
    assert pages.viewer(page("thread_logged_out")) is None


@pytest.mark.parametrize("name", ["post_body", "post_date", "pagination_current"])
def test_a_restyled_page_is_not_read_as_empty_and_the_error_names_what_it_lacks(name):
    with pytest.raises(PageNotUnderstood, match=name):
        MyBB.read_page(page("thread_p2", (f'class="{name}', 'class="other')))


def test_the_inbox_gives_its_messages_and_its_room():
    listings = [folders.listing(page(name)) for name in ("pm_list_p1", "pm_list_p2")]
    assert {(listing.pages, listing.room) for listing in listings} == {(2, 200 - 23)}
    rows = {row.id: row for listing in listings for row in listing.rows}
    held = {str(pm["pm_id"]): pm for pm in expected("mybb")["pms"]}
    assert {n: (row.subject, row.party) for n, row in rows.items()} == {
        n: (pm["subject"], str(pm["author_id"])) for n, pm in held.items()
    }
    message = mailbox.message(page("pm_view_cyrillic"), rows["22"])
    assert message.author == Account("5", "Дракон")
    assert message.time.replace(microsecond=0) == minute(held["22"]["time_utc"])
    assert message.body == "<b>Проверить: alice</b>\nвторая строка\n#3"


@pytest.mark.parametrize(
    ("name", "recipient", "verdict"),
    [
        ("flood_error", "", Rebuffed),
        ("session_expired_pm", "alice", Rebuffed),
        ("reply_duplicate", "", Refused),
        ("locked_reply", "", Refused),
        ("pm_flood_error", "alice", TooSoon),
        ("pm_recipient_off", "alice", Refused),
        ("pm_recipient_full", "alice", Refused),
    ],
)
def test_a_form_that_was_not_taken(name, recipient, verdict):
    assert not pages.onward(shown := page(name))
    assert type(writing.why_not(shown, "it", recipient)) is verdict


def test_only_a_post_that_is_shown_leads_to_itself():
    leads = {name: pages.onward(page(f"reply_{name}")) for name in ("ok", "merged", "queued")}
    assert all(leads.values())
    assert [name for name, address in leads.items() if "#pid" in address] == ["ok", "merged"]


def test_the_login_form_and_its_captcha_are_known():
    assert page("login").has(pages.DOOR.form)
    assert not page("login_failed").has(pages.DOOR.captcha)
    assert page("login_captcha").has(pages.DOOR.captcha)


@pytest.mark.parametrize(
    ("first", "voters"),
    [(f"{URL}showthread.php?tid=3&pid=44#pid44", 1), ("44.2", 1), ("44.3", 0)],
)
def test_a_count_begins_at_a_posts_link_or_at_one_of_its_parts(mod, tmp_path, first, voters):
    vote = '<span style="font-weight: bold;" class="mycode_b">Vote: Дракон</span>'
    saved = answer("thread_p2", (vote, f"Hm.<hr>{vote}<hr>Done."), engine="mybb")
    (file := tmp_path / "page.html").write_bytes(saved.content)
    players = ("--player", "alice", "--player", "Дракон")
    count = mod("tally", file, "--from", first, "--to", "44.3", *players, "--json")
    assert [wagon["target"] for wagon in count["wagons"]] == ["Дракон"] * voters
