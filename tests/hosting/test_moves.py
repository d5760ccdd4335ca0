import pytest

from moderator.hosting.errors import Declined
from moderator.hosting.record import seals, verifying
from moderator.hosting.record.threads import read_live
from scrapers.errors import Refused
from tests.daemon.faults import Faulty
from tests.rehearsal import THREAD, Rehearsal, text_of


def texts(game, thread):
    return [text_of(post) for post in game.board.posts(thread)]


async def test_votes_stand_and_the_record_holds_across_a_move(town):
    goon = town.player("Goon")
    first, second, *rest = town.others(goon)
    town.vote(goon, first)
    await town.command("game set", key="deleted-votes", value="withdrawn")
    await town.command("host add", member="Hilda")
    town.post(second, f"[b]Vote: {goon}[/b]", thread="new")
    town.pm("Hilda", "move new because it is too long")
    town.vote(goon, rest[0])  # in the old thread, after the command and before it is read
    await town.sync()
    assert "has moved to thread new" in texts(town, THREAD)[-1]
    assert "goes on in thread new" in town.told(goon)
    old, town.thread = texts(town, THREAD), "new"

    await town.sync()
    assert town.votes().keys() == {first, second, rest[0]}
    page, rules, count = map(text_of, town.bot_posts())
    assert "Alive (8)" in page
    assert seals.commitment("test key") in page
    assert "The rules" in rules
    assert f"{goon} (3)" in count

    taken_back = town.vote(goon, rest[1])
    await town.sync()
    town.delete(rest[1], taken_back)
    await town.ask("sync")
    assert rest[1] not in town.votes()

    town.vote(goon, *rest[1:3])
    await town.sync()
    assert "The game is over. Winner: Town." in text_of(town.bot_posts()[0])
    assert texts(town, THREAD) == old
    archive = verifying.Archive.model_validate(town.archive())
    assert list(verifying.replay(archive)) == []
    posts = await read_live(town.home, "practice", archive)
    assert list(verifying.against_thread(archive, posts)) == []


async def test_a_host_leaves_a_deleted_thread_by_private_message(town):
    await town.command("host add", member="Hilda")
    town.vote("Ann", "Bob")
    await town.sync()
    town.forum = forum = Faulty(town.board)
    for call in ("read_thread", "post", "edit"):
        forum.fail(call, Refused("no such topic"), times=99, when=lambda t, *_: t != "new")
    town.clock.now = lapsed = town.deadline
    town.pm("Hilda", "move elsewhere")
    await town.sync()
    refusal = "Nothing has changed: the bot cannot use that thread: no such topic"
    assert refusal in town.inbox("Hilda")

    town.pm("Hilda", "move new")
    await town.sync()
    town.thread = "new"
    await town.sync()
    assert (town.turn, town.votes().keys()) == (1, {"Bob"})
    assert (town.deadline - lapsed).total_seconds() == 61 * 60
    assert "Day 1 ends on Sunday 3 March 2030, 22:01 UTC" in text_of(town.bot_posts()[0])
    assert (town.status()["unsent"], town.status()["trouble"]) == (0, None)


async def test_a_newspaper_that_a_locked_thread_refused_follows_the_new_opening_post(town):
    town.vote("Ann", *town.others("Ann")[:5])
    await town.board.lock(THREAD)
    await town.board.lock("shut")
    await town.sync()
    for thread, cause in [("shut", "is locked"), (THREAD, "is locked"), ("a b", "not a thread")]:
        with pytest.raises(Declined, match=cause):
            await town.command("game move", thread=thread)

    town.forum, town.thread = Faulty(town.board), "new"
    town.forum.fail("post", Refused("wait"), when=lambda _thread, body, _images: "seal-1" in body)
    await town.command("game move", thread="new")
    assert "has moved here" in texts(town, "new")[0]
    assert "Alive" not in texts(town, "new")[0]
    await town.ask("sync")
    assert "Alive (7)" in texts(town, "new")[0]
    assert sum("Day 1 is over" in text for text in texts(town, "new")) == 1
    assert town.status()["unsent"] == 0


async def test_sign_ups_move_too_but_not_into_a_thread_in_use(home):
    town = Rehearsal(home, rules="mafia")
    Rehearsal(home, "other", rules="mafia", beside=town)
    await town.sync()
    town.post("Ann", "/in")
    await town.sync()
    with pytest.raises(Declined, match="other uses that thread already"):
        await town.command("game move", thread="other")
    await town.command("game move", thread="new")
    town.post("Bob", "/in", thread="new")
    town.post("Cyril", "/in")
    await town.sync()
    page, entrants, _ = texts(town, "new")
    assert "Sign-ups are open" in page
    assert "Ann, Bob\n" in entrants
