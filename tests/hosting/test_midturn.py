"""Days that end early, and shots that act at once."""

from datetime import timedelta
from unittest.mock import Mock

import pytest

from moderator.hosting.record import verifying
from moderator.hosting.threads import side_threads
from scrapers.errors import Unreachable
from tests.rehearsal import text_of
from tests.town import ROLES, town_of


def closers(town):
    with town.desk() as desk:
        return [turn.closed_by for turn in desk.closed_turns[1:]]


async def test_an_unvote_that_follows_the_deciding_vote_saves_nobody(town):
    victim = town.player("Cop")
    voters = town.others(victim)[:5]
    town.vote(victim, *voters)
    decided = town.clock()
    town.post(voters[0], "[b]Unvote[/b]")
    await town.sync()
    assert (town.dead(), closers(town)) == ([victim], ["players"])
    assert town.archive()["turns"][1]["deadline"] == decided.isoformat()
    assert "not counted" in town.told(voters[0])


async def test_a_vote_that_its_own_post_takes_back_decides_nothing(town):
    town.vote("Cyril", "Ann", "Bob", "Deedee", "Evelyn")
    town.post("Fay", "[b]Vote: Cyril[/b]\nNo, wait.\n[b]Vote: Bob[/b]")
    await town.sync()
    assert (town.turn, town.votes()["Fay"]) == (1, "Bob")


@pytest.mark.parametrize("edit", ["[b]Vote: Cyril[/b]", "Never mind."])
async def test_an_edit_makes_no_majority_of_votes_that_have_since_moved(town, edit):
    town.vote("Cyril", "Ann")
    post = town.vote("Bob", "Ann")
    town.vote("Cyril", "Bob", "Deedee", "Evelyn", "Fay")
    await town.sync()
    town.vote("Ann", "Bob")
    town.edit("Ann", post, edit)
    await town.sync()
    assert (town.turn, town.votes()["Ann"], town.votes()["Bob"]) == (1, "Cyril", "Ann")


async def test_no_vote_is_late_for_a_majority_that_an_unread_edit_has_undone(town):
    post = town.vote("Cyril", "Ann")
    town.clock.advance(minutes=3)  # so that only a complete read goes back to it
    town.vote("Cyril", "Bob", "Deedee", "Evelyn")
    await town.sync()
    town.edit("Ann", post, "[b]Vote: Bob[/b]")
    town.vote("Cyril", "Fay")
    town.vote("Bob", "Marla")
    await town.sync()
    assert (town.turn, town.votes()["Marla"]) == (1, "Bob")


@pytest.mark.parametrize("thread_is_down", [False, True])
async def test_of_a_posted_shot_and_a_later_private_one_only_the_first_lands(town, thread_is_down):
    shooter, first, second = map(town.player, ("Day Shooter", "Cop", "Doctor"))
    town.post(shooter, f"[b]Shoot {first}[/b]")
    town.pm(shooter, f"shoot {second}")
    if thread_is_down:
        town.board.read_thread = Mock(side_effect=Unreachable("down"))
        await town.sync()
        del town.board.read_thread
    await town.reach_deadline()
    assert town.dead() == [first]
    assert ("impossible" if thread_is_down else "Not accepted") in town.told(shooter)


async def test_a_night_has_its_own_length(home):
    town = await town_of(home, ROLES, night_length=timedelta(hours=12))
    assert "Each night lasts 12 hours" in text_of(town.bot_posts()[-1])
    await town.reach_deadline()
    assert town.deadline - town.clock() == timedelta(hours=12, seconds=-2)
    await town.reach_deadline()
    assert town.deadline - town.clock() == timedelta(hours=48, seconds=-2)


async def test_a_shot_is_announced_once_and_lowers_the_majority(town):
    shooter, shot, victim = map(town.player, ("Day Shooter", "Doctor", "Cop"))
    post = town.post(shooter, f"[b]Shoot {shot}[/b]")
    await town.sync()
    posts = len(town.bot_posts())
    assert (town.dead(), town.turn) == ([shot], 1)
    town.edit(shooter, post, "I never did.")
    await town.sync()
    assert (town.dead(), len(town.bot_posts())) == ([shot], posts)
    town.vote(victim, *town.others(victim)[:4])  # of the seven who are left
    await town.sync()
    assert sorted(town.dead()) == sorted([shot, victim])


async def test_a_shot_sent_after_the_deciding_vote_is_late_although_it_is_read_first(town):
    shooter, victim = town.player("Day Shooter"), town.player("Cop")
    town.vote(victim, *town.others(victim)[:5])
    town.pm(shooter, f"shoot {town.player('Doctor')}")
    await town.sync()
    assert town.dead() == [victim]
    assert "had ended" in town.told(shooter)


async def test_a_shot_sent_while_the_thread_is_being_read_still_comes_before_the_vote(town):
    shooter, victim = town.player("Day Shooter"), town.player("Cop")
    read_thread = town.board.read_thread

    async def overtaken(*arguments):
        town.board.read_thread = read_thread
        town.pm(shooter, f"shoot {victim}")
        town.vote(victim, *town.others(victim)[:5])
        return await read_thread(*arguments)

    town.board.read_thread = overtaken
    await town.sync()
    assert (town.dead(), town.turn) == ([victim], 1)


async def test_a_bluffed_shot_and_a_threatened_one_are_answered_only_in_private(town):
    bluffer, posts = town.player("Doctor"), len(town.bot_posts())
    town.post(bluffer, f"[b]Shoot {town.player('Cop')}[/b]")
    town.post(town.player("Day Shooter"), f"Don't make me [b]shoot {bluffer}[/b]")
    await town.sync()
    assert (town.dead(), len(town.bot_posts())) == ([], posts)
    assert "Not accepted" in town.told(bluffer)
    assert "taken as talk" in town.told(town.player("Day Shooter"))


async def test_a_shot_can_end_the_game_and_the_archive_replays_it(town, tmp_path, mod):
    town.post("Ann", "Is this the right thread?", town.add_thread("votes"))
    town.pm(town.player("Day Shooter"), f"shoot {town.player('Goon')}")
    await town.sync()
    assert town.status()["winner"] == "town"
    with town.desk() as desk:
        side_threads.drop(desk, "votes")  # which must not change what was sealed
    mod("game", "export", "--out", tmp_path)
    archive = verifying.parse((tmp_path / "archive.json").read_bytes(), "")
    assert list(verifying.replay(archive)) == []
