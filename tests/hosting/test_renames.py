from dataclasses import replace

import pytest

from moderator.hosting.errors import Declined
from scrapers.forum import Account
from tests.daemon.faults import Faulty
from tests.rehearsal import text_of


def announcements(town):
    return [text for text in map(text_of, town.bot_posts()) if "is now called" in text]


async def test_a_new_name_is_followed_once_it_shows_in_public(town):
    town.board.rename("Bob", "Robert")
    town.pm("Robert", "role")
    await town.sync()
    assert announcements(town) == []

    town.vote("Ann", "Robert")
    town.vote("Cyril", "Bob")  # a stranger, who has taken the name
    town.vote("Bob", "Fay")
    await town.sync()
    await town.sync()
    (announcement,) = announcements(town)
    assert announcement.startswith("Bob is now called Robert.")
    assert town.votes() == {"Robert": "Ann", "Fay": "Robert"}
    assert all("not playing" in text for text in town.inbox("Bob"))
    with pytest.raises(Declined, match="Zed is another account"):
        await town.command("seat rename", player="Robert", name="Zed")


async def test_where_the_id_is_the_name_the_host_links_the_two(town):
    old_posts = {town.vote("Ann", "Bob"), town.vote("Ann", "Cyril")}
    await town.sync()

    def as_now_shown(post):
        is_old = post.id in old_posts and post.author.id == "Bob"
        return replace(post, author=Account("Robert", "Robert")) if is_old else post

    town.forum = Faulty(town.board)
    town.forum.after("read_thread", lambda posts: list(map(as_now_shown, posts)))
    town.vote("Fay", "Robert")
    await town.sync()
    assert town.votes() == {"Bob": "Ann", "Cyril": "Ann"}

    town.vote("Marla", "Bob")  # a stranger, not yet read
    await town.command("seat rename", player="Bob", name="Robert")
    town.vote("Bob", "Evelyn")
    await town.sync()
    assert town.votes() == {"Robert": "Fay", "Cyril": "Ann", "Evelyn": "Robert"}
    with town.desk() as desk:
        assert len(desk.readings()) == 4
    assert len(announcements(town)) == 1
    rows = {row["name"]: row for row in (await town.command("seat activity")).rows}
    assert rows["Robert"]["in_all"] == 2

    await town.command("seat replace", player="Robert", newcomer="Zed")
    assert town.inbox("Bob")[0] in town.told("Zed")
