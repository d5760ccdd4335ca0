from datetime import timedelta

import pytest
from sqlalchemy import select

from moderator.hosting.commands import catalogue
from scrapers.errors import Unreachable
from state.tables import Entry
from tests.daemon.faults import Faulty


@pytest.fixture
async def hosted(town):
    await town.command("host add", member="Hilda")
    return town


async def reply_to(town, text, host="Hilda"):
    town.pm(host, text)
    await town.sync()
    return town.told(host)


def commands(town):
    with town.desk() as desk:
        entries = desk.session.scalars(select(Entry).filter_by(kind="command").order_by(Entry.id))
        return [(entry.author_name, entry.body, entry.subject) for entry in entries][2:]


async def test_a_command_is_journalled_with_its_host_and_reason(hosted):
    joke = hosted.vote("Fay", "Ann")
    assert "no vote" in await reply_to(hosted, f"Strike {joke} because it was a joke")
    assert hosted.votes() == {}
    await reply_to(hosted, "nickname Cyril: Cy\nnickname Deedee Dee\nwhy: they asked")
    assert commands(hosted) == [
        ("Hilda", f"votes strike {joke}", "it was a joke"),
        ("Hilda", "votes nickname Cyril: Cy", "they asked"),
        ("Hilda", "votes nickname Deedee: Dee", "they asked"),
    ]


async def test_a_message_with_one_mistake_changes_nothing(hosted):
    answer = await reply_to(hosted, "nickname Cyril: Cy\nnickname Dedee: Dee")
    assert "Nothing has changed" in answer
    assert "did you mean 'Deedee'" in answer
    assert "did you mean 'status'" in await reply_to(hosted, "stauts")
    assert commands(hosted) == []


async def test_authority_is_the_account_and_never_a_name_or_a_quote(hosted):
    hosted.board.rename("Hilda", "Hildegard")
    hosted.pm("Hilda", "host add Ann")  # a stranger who has taken the name
    hosted.pm("Bob", '[quote="Hildegard"]nickname Cyril: Cy[/quote]\nnickname Cyril: Cy')
    hosted.post("Hildegard", "nickname Cyril: Cy")
    quoted = "[quote]nickname Cyril: Cy[/quote]\n> count\n[s]count[/s]"
    assert "no command" in await reply_to(hosted, quoted, "Hildegard")
    assert commands(hosted) == []
    await reply_to(hosted, "count\n\nSent from my phone", "Hildegard")
    assert commands(hosted) == [("Hildegard", "votes count", "")]


async def test_a_destructive_command_waits_for_its_own_hosts_yes(hosted):
    await reply_to(hosted, "host add Igor")
    assert "Take away Igor's authority" in await reply_to(hosted, "host remove igor")
    assert "no question" in await reply_to(hosted, "yes", "Igor")
    assert "Nothing has changed" in await reply_to(hosted, "No.")
    assert "no question" in await reply_to(hosted, "yes")
    await reply_to(hosted, "host remove Igor because he resigned")
    hosted.clock.advance(hours=13)
    assert "no question" in await reply_to(hosted, "yes")
    await reply_to(hosted, "host remove Igor because he resigned")
    assert "no longer a host" in await reply_to(hosted, "[quote]Take away?[/quote]Yes")
    assert commands(hosted)[-1] == ("Hilda", "host remove Igor", "he resigned")
    assert "not playing" in await reply_to(hosted, "status secrets", "Igor")
    assert "only host" in await reply_to(hosted, "host remove Hilda —yes")
    assert "sees every role" in await reply_to(hosted, "host add Ann")


async def test_status_shows_secrets_only_on_request_and_help_lists_every_command(hosted):
    hosted.vote("Fay", "Ann")
    plain = await reply_to(hosted, "status")
    assert "Acted, 1 of 8: Ann" in plain
    assert "Goon" not in plain
    assert "Goon" in await reply_to(hosted, "Status secrets")
    listed = await reply_to(hosted, "help")
    assert all(one.short in listed for one in catalogue().values())
    assert "letters approve LETTER" in await reply_to(hosted, "help letters")
    assert "Example: replace Bob Zed" in await reply_to(hosted, "help replace")
    assert "--reason" in await reply_to(hosted, "help letters refuse")


async def test_a_reply_spells_commands_for_a_phone(hosted):
    await reply_to(hosted, "pause")
    assert "to go on: resume" in await reply_to(hosted, "pause")
    assert "“mod game pause”" in await reply_to(hosted, "status\nmod game pause")


async def test_what_follows_a_close_in_one_message_is_for_the_next_turn(hosted):
    await reply_to(hosted, "set approval 2h")
    await hosted.reach_deadline()
    goon, cop = map(hosted.player, ("Goon", "Cop"))
    await reply_to(hosted, "editorial [b]Be kind[/b]")
    answer = await reply_to(hosted, f"approve day 1\nextend 1h\norder {goon}: kill {cop}")
    assert "Day 1 is approved" in answer
    assert "<b>Be kind</b>" in hosted.newspapers()[-1].body
    assert list(hosted.standing(votes=False)) == [goon]
    assert "has had no night 2" in await reply_to(hosted, "close night 2")
    assert "day 1 is not open" in await reply_to(hosted, "preview day 1")

    plain = await reply_to(hosted, "status")
    assert "Acted: 1;" in plain
    assert goon not in plain
    assert f"Acted, 1 of 8: {goon}" in await reply_to(hosted, "status secrets")

    await reply_to(hosted, "undo day 1")
    assert "were not carried out" in await reply_to(hosted, "yes\nclose")
    assert "to publish it again: close" in await reply_to(hosted, "approve")
    await reply_to(hosted, "resume")
    assert "has ended, and waits for approval" in hosted.inbox("Hilda")[-2]


async def test_a_turn_past_its_deadline_is_not_closed_while_its_thread_is_unread(hosted):
    hosted.vote("Fay", "Ann")
    hosted.clock.now = hosted.deadline
    hosted.forum = Faulty(hosted.board)
    hosted.forum.fail("read_thread", Unreachable("down"))
    assert "the thread cannot be read" in await reply_to(hosted, "close")
    assert hosted.turn == 1


@pytest.mark.parametrize("lines", ["strike {}\nresume", "resume\nstrike {}"])
async def test_a_day_whose_majority_is_struck_in_a_pause_keeps_the_time_it_had_left(hosted, lines):
    await reply_to(hosted, "set approval 2h")
    deadline, last = hosted.deadline, hosted.vote("Fay", *hosted.others("Fay")[:5])
    await hosted.sync()
    await reply_to(hosted, "pause")
    hosted.clock.advance(days=3)
    await reply_to(hosted, lines.format(last))
    assert (hosted.turn, hosted.status()["held_until"]) == (1, None)
    assert timedelta() <= hosted.deadline - deadline - timedelta(days=3) <= timedelta(minutes=1)
