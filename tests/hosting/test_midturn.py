"""Days that end early, and shots that act at once."""

from datetime import timedelta

from moderator.hosting import verifying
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


async def test_a_night_has_its_own_length(home):
    town = await town_of(home, ROLES, night_length=timedelta(hours=12))
    assert "each night 12 hours" in text_of(town.bot_posts()[-1])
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


async def test_a_posted_shot_from_one_who_has_no_gun_is_answered_only_in_private(town):
    bluffer, posts = town.player("Doctor"), len(town.bot_posts())
    town.post(bluffer, f"[b]Shoot {town.player('Cop')}[/b]")
    await town.sync()
    assert (town.dead(), len(town.bot_posts())) == ([], posts)
    assert "Not accepted" in town.told(bluffer)


async def test_a_shot_can_end_the_game_and_the_archive_replays_it(town, tmp_path, mod):
    town.pm(town.player("Day Shooter"), f"shoot {town.player('Goon')}")
    await town.sync()
    assert town.status()["winner"] == "town"
    mod("game", "export", "--out", tmp_path)
    archive = verifying.parse((tmp_path / "archive.json").read_bytes(), "")
    assert list(verifying.replay(archive)) == []
