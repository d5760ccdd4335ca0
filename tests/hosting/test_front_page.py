"""The opening post, and the order in which the outbox sends."""

from moderator.hosting import hosts, outgoing
from moderator.hosting.alerting import concerns
from moderator.hosting.record import seals
from moderator.hosting.threads import front_page
from scrapers.errors import Refused, Unreachable
from scrapers.forum import Account
from tests.daemon.faults import Faulty
from tests.rehearsal import text_of


def page(game):
    return text_of(game.bot_posts()[0])


def is_newspaper(_thread, body, _images):
    return "seal-1" in body


async def test_it_follows_the_game_and_is_edited_only_for_a_change(town, monkeypatch):
    town.forum = forum = Faulty(town.board)
    links = "https://forum.example.org/post/{}".format
    monkeypatch.setattr(town.board, "post_url", lambda _thread, post: links(post))
    assert "Alive (8): Ann, Bob, Cyril" in page(town)
    assert "Day 1 ends on Sunday 3 March 2030, 21:00 UTC" in page(town)

    town.clock.advance(hours=5)
    await town.command("game say", text="Play nicely.")
    assert "edit" not in forum.calls
    with monkeypatch.context() as idle:
        idle.delattr(front_page, "is_behind")
        await town.sync()
        assert town.status()["trouble"] is None

    victim = town.player("Doctor")
    town.vote(victim, *town.others(victim)[:5])
    await town.sync()
    [newspaper] = town.newspapers()
    assert f'<a href="{links(newspaper.id)}">day 1</a>' in town.bot_posts()[0].body
    assert f"Dead (1):\n{victim}: Doctor, Town" in page(town)
    assert "Night 1 ends on" in page(town)
    assert "Goon" not in page(town)

    await town.command("night undo")
    await town.command("seat replace", player="Bob", newcomer="Zed")
    town.board.rename("Ann", "Annabel")
    town.post("Annabel", "A new name.")
    await town.sync()
    assert "Alive (8): Annabel, Zed (replacing Bob), Cyril" in page(town)
    assert links(newspaper.id) not in town.bot_posts()[0].body

    await town.command("game abort")
    assert "The game was called off." in page(town)
    assert seals.commitment("test key") in page(town)


async def test_a_stuck_newspaper_holds_back_the_page_but_no_message_to_a_host(town):
    town.forum = forum = Faulty(town.board)
    forum.fail("post", Refused("no posts today"), times=2, when=is_newspaper)
    town.vote("Ann", *town.others("Ann")[:5])
    await town.sync()
    with town.desk() as desk:
        desk.send(desk.seats["2"], outgoing.REMINDER, "a reminder", "Soon.")
        desk.send(desk.seats["2"], outgoing.NOTICE, "a notice", "Late.")
        hosts.tell(desk, Account("Hilda", "Hilda"), "stuck", "The newspaper is stuck.")
    await town.ask("sync")
    assert town.inbox("Hilda") == ["The newspaper is stuck."]
    assert "Alive (8)" in page(town)
    assert "Day 1 ends" in page(town)
    assert "Soon." not in town.inbox("Bob")

    await town.ask("sync")
    assert "Alive (7)" in page(town)
    assert town.inbox("Bob")[-2:] == ["Late.", "Soon."]


async def test_a_forum_that_will_not_edit_fails_no_command_and_gets_no_reposts(town):
    town.forum = forum = Faulty(town.board)
    forum.fail("edit", Unreachable("busy"))
    assert (await town.close()).status == "done"
    assert "Day 1 ends" in page(town)
    town.clock.advance(minutes=2)
    await town.sync()
    assert "Night 1 ends" in page(town)

    forum.fail("edit", Refused("too late to edit"), times=99)
    before = len(town.bot_posts())
    for _ in range(2):
        assert (await town.close()).status == "done"
        await town.sync()
    assert len(town.bot_posts()) == before + 2
    assert forum.calls.count("edit") == 4
    assert town.status()["unsent"] == 0
    with town.desk() as desk:
        assert sum("too late to edit" in one.text for one in concerns.current(desk)) == 1


async def test_the_delay_of_its_edit_counts_no_private_messages(town):
    """Each takes a flood interval, and only a seat with a team has team-mates to tell."""
    town.forum = forum = Faulty(town.board)
    await town.command("seat replace", player=town.player("Goon"), newcomer="Zed")
    assert "Zed (replacing" in page(town)
    writes = [call for call in forum.calls if call in ("edit", "send")]
    assert writes == ["edit", "send"]
