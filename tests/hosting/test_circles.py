"""A team's private talk, relayed or in a topic."""

import asyncio
import json

import pytest

from moderator.hosting.home import Home
from tests.town import Town, town_of

ROLES = ["Goon", "Godfather", "Cop", *["Townie"] * 4]


@pytest.fixture(scope="module")
def dusk(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("dusk"))
    town = asyncio.run(town_of(home, ROLES, settings={"start": "night", "day_talk": False}))
    home.close()
    return town


@pytest.fixture
def town(home, dusk):
    return Town(home, copy_of=dusk)


def who_was_told(town, words):
    return {name for name in town.others() if any(words in text for text in town.inbox(name))}


def mafia(town):
    return town.player("Goon"), town.player("Godfather")


async def test_talk_reaches_the_team_alone_and_stays_text(town):
    goon, godfather = mafia(town)
    assert who_was_told(town, "To talk to your team") == {goon, godfather}
    town.pm(goon, "Team: trust <b>nobody</b>")
    town.pm(town.player("Cop"), "mafia: hello, fellow villains")
    await town.sync()
    assert who_was_told(town, "trust <b>nobody</b>") == {goon, godfather}
    assert town.told(goon).startswith(f"Passed on to {godfather}.")
    assert who_was_told(town, "fellow villains") == set()
    assert "went to nobody" in town.told(town.player("Cop"))


async def test_talk_that_reads_as_an_order_is_no_order_and_its_sender_is_warned(town):
    goon, _ = mafia(town)
    town.pm(goon, f"team: kill {town.player('Cop')}")
    await town.sync()
    assert town.standing(votes=False) == {}
    assert "not as an order" in town.told(goon)


async def test_a_team_that_may_talk_only_at_night_is_not_relayed_by_day(town):
    goon, _ = mafia(town)
    await town.reach_deadline()
    town.pm(goon, "team: psst")
    await town.sync()
    assert who_was_told(town, "psst") == set()
    assert "only at night" in town.told(goon)


async def test_the_team_hears_of_its_kill(town):
    goon, godfather = mafia(town)
    town.pm(goon, f"kill {town.player('Cop')}")
    await town.sync()
    assert who_was_told(town, "an order for your team") == {godfather}


async def test_a_topic_takes_bold_orders_from_its_team_and_stays_out_of_the_archive(town):
    goon, _ = mafia(town)
    cop, townie = town.player("Cop"), town.player("Townie")
    topic = town.add_thread("mafia")
    town.post(goon, f"I fear [b]{townie}[/b], who is [b]far too quiet[/b].", topic)
    town.post(cop, f"[b]investigate {goon}[/b]", topic)
    await town.sync()
    assert town.standing(votes=False) == {}
    assert who_was_told(town, "Not accepted") == set()
    town.post(goon, f"Enough talk.\n[b]Kill {cop}[/b]", topic)
    await town.reach_deadline()
    assert town.dead() == [cop]
    assert "far too quiet" not in json.dumps(town.archive())


async def test_a_thread_is_given_only_for_a_purpose_that_the_game_has(town, mod):
    assert "did you mean 'mafia'" in mod("game", "thread", "--for", "mafai", status=1)
    assert "has no 'votes' thread" in mod("game", "thread", "--for", "votes", "--drop", status=1)
    assert "no 'mafia' thread" in mod("practice", "thread", "--in", "mafia", status=1)
