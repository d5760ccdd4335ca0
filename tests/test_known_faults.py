"""Faults that other game bots have shipped, each as the input that showed it.

Three more have their tests beside the code: a theme that is not understood
(scrapers/phpbb/test_pages.py), a vote cast while a count goes out, and one cast a second after
the deadline (both in hosting/test_votes.py).
"""

from dataclasses import replace

import httpx
import pytest
import respx
from bs4 import BeautifulSoup

from moderator.hosting.home import Home
from scrapers.errors import Refused
from tests.daemon.faults import Faulty
from tests.rehearsal import text_of
from tests.scrapers import saved_pages
from tests.town import Town, town_of


@pytest.fixture
async def night(town):
    await town.close()
    return town


async def test_a_vote_in_loose_syntax_counts(town):
    town.vote("Fay", "Ann", "Cyril", "Deedee")
    town.post("Ann", "[vote}Bob[/vote]")
    town.post("Cyril", "[unvote][/unvote] [vote]Cy[/vote]")
    town.post("Deedee", "[b]Vote for @Bob[/b]")
    await town.sync()
    assert town.votes() == {"Ann": "Bob", "Cyril": "Cyril", "Deedee": "Bob"}


async def test_a_doubtful_vote_is_not_counted_and_is_answered(town):
    town.post("Ann", "[vote]Marl[/vote]")
    town.post("Cyril", "[b]Vote: Bob[/b][/quote] Why?")
    town.post("Deedee", "Vote for @Bob")
    await town.sync()
    assert town.votes() == {}
    assert "Marla or Marlo" in town.told("Ann")
    assert "broken quote" in town.told("Cyril")
    assert "not in bold" in town.told("Deedee")


async def test_an_action_and_votes_follow_a_renamed_account(night):
    cop, goon = night.player("Cop"), night.player("Goon")
    night.pm(cop, f"investigate {goon}")
    await night.sync()

    def renamed(post):
        is_goon = post.author.name == goon
        return replace(post, author=replace(post.author, name="Rob")) if is_goon else post

    night.forum = Faulty(night.board)
    night.forum.after("read_thread", lambda posts: [renamed(post) for post in posts])
    night.post(goon, "I have a new name.")
    await night.close()
    assert "Rob" in night.told(cop)
    one, other = night.others("Rob")[:2]
    night.vote(goon, one)
    night.vote("Rob", other)
    await night.sync()
    assert f"Rob (2): {one}, {other}\n" in night.counts()[-1]


async def test_eight_alive_need_five_and_the_newest_post_ends_the_day_on_this_poll(town):
    town.vote("Cyril", "Ann", "Bob", "Deedee", "Evelyn")
    await town.sync()
    assert "With 8 alive, it takes 5 votes" in town.counts()[-1]
    assert town.turn == 1
    town.vote("Cyril", "Fay")
    await town.sync()
    assert town.dead() == ["Cyril"]


async def test_the_announced_majority_is_the_applied_one_though_a_player_cannot_vote(home):
    town = await town_of(home, ["Goon", "Voteless Townie", *["Townie"] * 4])
    goon = town.player("Goon")
    *three, fourth = town.others(goon, town.player("Voteless Townie"))
    town.vote(goon, *three)
    await town.sync()
    assert "With 6 alive, it takes 4 votes" in town.counts()[-1]
    assert town.dead() == []
    town.vote(goon, fourth)
    await town.sync()
    assert town.dead() == [goon]


async def test_a_voter_whose_target_is_shot_is_told_and_may_vote_again(town):
    shooter, victim, voter = map(town.player, ("Day Shooter", "Doctor", "Cop"))
    town.vote(shooter, voter, victim)
    town.vote(victim, voter)
    await town.sync()
    town.pm(shooter, f"shoot {victim}")
    await town.sync()
    assert f"{victim} is dead" in town.told(voter)
    assert town.votes() == {}
    assert "With 7 alive, it takes 4 votes" in town.counts()[-1]
    town.vote(shooter, voter)
    await town.sync()
    assert town.votes() == {voter: shooter}
    assert sum("has lapsed" in text for text in town.inbox(voter)) == 1


async def test_a_gap_in_the_posts_breaks_no_count(town):
    town.post("Ann", "One.")
    town.delete("Bob", town.post("Bob", "Two."))
    town.vote("Fay", "Cyril")
    await town.sync()
    assert town.votes() == {"Cyril": "Fay"}


def test_a_thread_of_one_page_has_no_pager_and_is_read_whole(mod):
    page = BeautifulSoup(saved_pages.saved("thread_logged_out.html"), "lxml")
    for unwanted in [*page.select(".pagination ul"), *page.select("div.post")[3:]]:
        unwanted.decompose()
    with respx.mock(base_url=saved_pages.URL) as board:
        board.get("viewtopic.php").mock(httpx.Response(200, html=str(page)))
        counted = mod("tally", f"{saved_pages.URL}viewtopic.php?t=5", "--json")
    assert (counted["first_post"]["post"], counted["last_post"]["post"]) == ("38", "40")


async def test_the_second_of_two_quick_posts_is_refused_and_appears_once(town):
    town.forum = Faulty(town.board)
    too_soon = Refused("You cannot make another post so soon after your last.")
    town.forum.fail("post", too_soon, when=lambda thread, body, *_: "Vote count" not in body)
    town.vote("Cyril", "Ann", "Bob", "Deedee", "Evelyn", "Fay")
    await town.sync()
    assert (len(town.counts()), len(town.newspapers())) == (1, 0)
    for _ in range(2):
        town.clock.advance(minutes=10)
        await town.sync()
    assert (len(town.counts()), len(town.newspapers())) == (1, 1)


async def test_a_superseded_order_is_gone(night):
    doctor, first, second = map(night.player, ("Doctor", "Cop", "Townie"))
    night.pm(doctor, f"protect {first}")
    night.pm(doctor, f"protect {second}")
    night.pm(night.player("Goon"), f"kill {first}")
    await night.sync()
    assert first not in night.standing(votes=False)[doctor]
    await night.close()
    assert night.dead() == [first]


async def test_the_night_waits_for_a_player_who_is_blocked(home):
    roles = ["Goon", "Roleblocker", "Cop", "Townie", "Townie"]
    town = await town_of(home, roles, settings={"start": "night"})
    goon, blocker, cop = map(town.player, roles[:3])
    for townie in town.others(goon, blocker, cop):
        town.pm(townie, "pass")
    town.pm(blocker, f"block {cop}")
    town.pm(goon, f"kill {blocker}")
    await town.sync()
    assert town.turn == 1
    town.pm(cop, f"investigate {goon}")
    await town.sync()
    assert town.turn == 2


async def test_the_last_mafioso_dies_at_night_and_the_win_is_posted_once(home):
    roles = ["Goon", "Vigilante", "Townie", "Townie"]
    town = await town_of(home, roles, settings={"start": "night"})
    town.pm(town.player("Vigilante"), f"kill {town.player('Goon')}")
    await town.reach_deadline()
    await town.sync()
    assert town.status()["stage"] == "over"
    (finale,) = [text for text in map(text_of, town.bot_posts()) if "test key" in text]
    assert "Town" in finale.splitlines()[0]


async def test_the_same_messages_in_reverse_give_the_same_night(night, tmp_path):
    goon, doctor, blocker, cop = map(night.player, ("Goon", "Doctor", "Roleblocker", "Cop"))
    messages = [(goon, f"kill {cop}"), (doctor, f"protect {cop}"), (blocker, f"block {doctor}")]
    night.home.close()
    events = []
    for number, order in enumerate([messages, messages[::-1]]):
        copy = Town(Home(tmp_path / str(number)), copy_of=night)
        for name, text in order:
            copy.pm(name, text)
        await copy.close()
        assert copy.dead() == [cop]
        events.append(copy.archive()["turns"][2]["events"])
        copy.home.close()
    assert events[0] == events[1]
