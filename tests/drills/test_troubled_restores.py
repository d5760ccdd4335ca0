"""Restores after which the forum cannot tell everything, or the lost run had not finished."""

from datetime import timedelta

import pytest

from moderator.hosting.recovery import restoring
from scrapers.errors import Unreachable
from tests.rehearsal import text_of
from tests.restores import back_up, played, restore, shown, told_to_host


async def at_night(town):
    """Returns the Goon and a victim. The inbox is not empty, as it is when a game begins."""
    town.pm("Ann", "thanks")
    await town.reach_deadline()
    return town.player("Goon"), town.player("Townie")


async def empty_inbox(town):
    await town.board.make_room([message.id for message in town.board.inbox_of("mod")])


def last_post(town):
    return text_of(town.bot_posts()[-1])


async def test_deleted_orders_are_asked_of_everyone_and_the_night_waits(town):
    goon, victim = await at_night(town)
    file = back_up(town)
    town.pm(goon, f"kill {victim}")
    await town.sync()
    await empty_inbox(town)
    _, inboxes = shown(town)
    town.clock.now = town.deadline + timedelta(hours=1)
    restore(town, file)
    await town.sync()
    assert "if you have sent me an order for night 1, please send it again" in last_post(town)
    assert shown(town)[1] == inboxes
    assert town.turn == 2
    town.pm(goon, f"kill {victim}")
    await town.reach_deadline()
    assert town.dead() == [victim]


async def test_a_result_that_cannot_be_rebuilt_is_never_replaced_in_silence(town):
    goon, victim = await at_night(town)
    file = back_up(town)
    town.pm(goon, f"kill {victim}")
    await town.reach_deadline()
    town.vote(goon, town.player("Cop"))
    await town.sync()
    await empty_inbox(town)
    newspapers = town.newspapers()
    restore(town, file)
    await town.sync()
    assert "I cannot rebuild the result of night 1" in last_post(town)
    assert "I cannot rebuild the result of night 1" in told_to_host(town)
    town.clock.advance(days=9)
    town.pm(goon, f"kill {victim}")
    await town.sync()
    assert (town.turn, town.newspapers()) == (2, newspapers)
    await town.close()
    assert "This result replaces those" in text_of(town.newspapers()[-1])
    assert (town.dead(), town.votes()) == ([victim], {})


async def test_the_seal_shows_a_lost_order_that_left_no_public_trace(town):
    goon, _ = await at_night(town)
    file = back_up(town)
    town.pm(town.player("Cop"), f"investigate {goon}")
    await town.reach_deadline()
    await empty_inbox(town)
    restore(town, file)
    await town.sync()
    assert "Private orders of night 1 (turn 2) may be lost" in told_to_host(town)
    assert "The game is paused" in last_post(town)
    assert (town.turn, len(town.newspapers())) == (3, 2)


async def test_a_lost_command_pauses_the_game_and_is_named(town):
    file = back_up(town)
    await town.command("game say", text="Be kind.")
    town.clock.advance(days=9)
    restore(town, file)
    await town.sync()
    assert "1 of my posts came from commands that are lost" in told_to_host(town)
    assert (town.turn, town.newspapers()) == (1, [])


async def test_a_close_at_the_terminal_is_replayed(town):
    file = back_up(town)
    town.vote("Ann", "Bob")
    await town.close()
    before, (posts, inboxes) = played(town), shown(town)
    restore(town, file)
    await town.sync()
    assert played(town) == before
    assert shown(town) == ([*posts, town.bot_posts()[-1].id], inboxes)
    assert "their seals in the archive will differ" in last_post(town)


async def test_a_hosts_messages_are_carried_out_again_and_answered_once(town):
    await town.command("host add", member="Hal")
    file = back_up(town)
    for words in ("extend 3h", "close", "yes", "pause"):
        town.pm("Hal", words)
        await town.sync()
    assert town.turn == 2
    (stage, turns, _), newspapers, answers = played(town), town.newspapers(), town.inbox("Hal")
    restore(town, file)
    await town.sync()
    assert played(town)[:2] == (stage, turns)
    assert town.newspapers() == newspapers
    assert [one for one in town.inbox("Hal") if "restored" not in one] == answers
    assert "commands that are lost" not in told_to_host(town)


@pytest.mark.parametrize("is_backed_up_midway", [False, True])
async def test_reports_that_had_not_gone_out_go_out_once(town, is_backed_up_midway):
    await at_night(town)
    file, before = back_up(town), shown(town)[1]
    town.clock.now = town.deadline + timedelta(seconds=5)
    dying = town.round()
    await dying.read()
    file = back_up(town) if is_backed_up_midway else file
    await dying.send(until=lambda: sum(shown(town)[1][n] != before[n] for n in before) >= 3)
    restore(town, file)
    await town.sync()
    assert len(town.newspapers()) == 2
    assert [len(town.inbox(name)) - len(before[name]) for name in before] == [1] * 8


async def test_nothing_is_sent_until_the_thread_has_been_read(town, monkeypatch):
    await town.command("game say", text="Be kind.")
    town.clock.now = town.deadline + timedelta(seconds=5)
    sender = town.round()
    await sender.read()
    file = back_up(town)
    await sender.send()
    before = shown(town)
    restore(town, file)

    async def down(*_):
        raise Unreachable("down")

    with monkeypatch.context() as patch:
        patch.setattr(town.board, "read_thread", down)
        await town.sync()
    await town.sync()
    assert shown(town) == before


def test_a_damaged_store_is_kept_as_it_is(town, mod):
    file, database = back_up(town), town.home.path / "mod.sqlite"
    town.home.close()
    database.write_bytes(b"garbage" * 999)
    mod("restore", file, "--yes")
    [kept] = town.home.path.glob("backups/replaced-*/mod.sqlite")
    assert kept.read_bytes() == b"garbage" * 999
    assert mod("game", "status", "--json")["turn"] == 1
    assert "first run: mod sync" in mod("game", "pause", status=1)


async def test_games_move_to_postgresql_and_back(town, postgres_url, monkeypatch):
    town.post("Ann", "a NUL: \0")
    town.vote("Ann", "Bob")
    await town.sync()
    before = town.archive(), shown(town)
    file = back_up(town)
    with monkeypatch.context() as patch:
        patch.setenv("MOD_DATABASE_URL", postgres_url)
        restore(town, file)
        assert town.home.store.path is None
        assert restoring.restore(town.home, restoring.examine(file)).replaced
        await town.sync()
        assert (town.archive(), shown(town)) == before
        await town.reach_deadline()
        file, after = back_up(town), town.archive()
    (town.home.path / "database.txt").unlink()
    restore(town, file)
    assert (town.archive(), town.turn) == (after, 2)
