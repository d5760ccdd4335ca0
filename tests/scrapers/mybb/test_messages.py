from datetime import UTC, datetime, timedelta

import pytest

from scrapers.errors import NoRoom, Refused, TooSoon, Unreachable
from scrapers.forum import Account, Member
from tests.scrapers.mybb.fake import SENT, THREAD

PLAYER = Account("3", "Дракон")


def start(board):
    return datetime.fromtimestamp(int(board.time.start), UTC)


async def test_a_message_falls_on_the_right_side_of_a_deadline_on_the_minute(board, bot):
    await board.time.sleep(59)
    board.add_message("Дракон", "In time.")
    await board.time.sleep(1)
    board.add_message("Дракон", "Late.")
    await board.time.sleep(600)
    first, second = (await bot.read_inbox()).new
    assert start(board) < first.time < start(board) + timedelta(minutes=1) < second.time


async def test_a_message_is_not_dated_before_a_look_that_lacked_it(board, bot, tmp_path):
    await board.time.sleep(20)
    await bot.read_inbox()
    await board.time.sleep(10)
    board.add_message("Дракон", "After the close.")
    await board.time.sleep(10)
    restarted = board.connect(session_file=tmp_path / "session")
    [message] = (await restarted.read_inbox()).new
    assert message.time == start(board) + timedelta(seconds=20)
    assert (await restarted.read_inbox()).new == [message]


async def test_a_zone_that_someone_sets_in_a_browser_moves_no_message(board, bot):
    board.add_message("Дракон", "Protect: Ann")
    before = await bot.read_inbox()
    board.users["modbot"].options["timezoneoffset"] = "-5"
    assert await bot.read_inbox() == before


async def test_every_page_is_read_and_a_quiet_inbox_costs_one_request(board, bot):
    ids = [str(board.add_message("Дракон", f"Order {n}").id) for n in range(23)]
    inbox = await bot.read_inbox(ids[2:-1])
    assert ([m.body for m in inbox.new], inbox.room) == (["Order 0", "Order 1", "Order 22"], 177)
    board.requests.clear()
    assert not (await bot.read_inbox(ids)).new
    assert len(board.requests) == 1


async def test_a_message_withdrawn_between_two_pages_hides_no_other(board, bot):
    ids = [str(board.add_message("Дракон", f"Order {n}").id) for n in range(23)]
    handle = board.handle

    def withdraw(request):
        if request.url.params.get("page") == "2" and len(board.messages) == 23:
            board.messages.pop()
        return handle(request)

    board.handle = withdraw
    assert [m.body for m in (await bot.read_inbox(ids[:2] + ids[3:])).new] == ["Order 2"]


async def test_a_message_withdrawn_as_it_is_opened_fails_only_that_read(board, bot):
    board.add_message("Дракон", "Never mind.")
    handle = board.handle

    def withdraw(request):
        if "pmid" in request.url.params:
            board.messages.clear()
        return handle(request)

    board.handle = withdraw
    with pytest.raises(Unreachable):
        await bot.read_inbox()
    assert not (await bot.read_inbox()).new


async def test_messages_are_a_minute_apart_and_hold_up_no_post(board, bot):
    await bot.send(PLAYER, "Role", "You are the doctor.")
    await bot.post(THREAD, "Day 1.")
    assert board.time.elapsed == 0
    await bot.send(PLAYER, "Report", "A quiet night.")
    assert board.time.elapsed == 61


async def test_a_flood_that_another_client_began_is_reported_with_its_length(board, bot):
    board.users["modbot"].last_message = int(board.time.start) - 20
    with pytest.raises(TooSoon) as refusal:
        await bot.send(PLAYER, "Role", "You are the doctor.")
    assert (refusal.value.seconds, board.time.elapsed) == (41, 0)


async def test_a_member_who_takes_no_messages_is_not_mistaken_for_a_flood(board, bot):
    board.add_user("Kit 9")
    del board.users["Kit 9"].options["receivepms"]
    member = await bot.look_up("kit 9")
    assert "turned private messages off" in member.obstacle
    with pytest.raises(Refused, match="Kit 9 takes no messages"):
        await bot.send(member.account, "Role", "You are the doctor.")
    assert await bot.look_up("дракон") == Member(PLAYER)
    assert await bot.look_up("Драк") is None


async def test_a_message_goes_to_the_account_and_not_to_its_old_name(board, bot):
    await bot.send(Account(PLAYER.id, "warden"), "Role", "You are the doctor.")
    assert board.messages[0].to.name == "Дракон"
    with pytest.raises(Refused, match="no longer has an account"):
        await bot.send(Account("99", "warden"), "Role", "You are the doctor.")


async def test_a_full_box_sends_nothing_unproven_and_old_copies_make_room(board, bot):
    board.quota = 26
    order = board.add_message("Дракон", "Not yet journalled.")
    for n in range(25):
        copy = board.add_message("modbot", "A report.", f"Report #{n}.", to="Дракон")
        copy.owner, copy.folder = copy.author, SENT
    with pytest.raises(NoRoom):
        await bot.send(PLAYER, "Role", "You are the doctor.")
    await bot.make_room([])
    inbox = await bot.read_inbox()
    assert ([message.id for message in inbox.new], inbox.room) == ([str(order.id)], 5)
    assert await bot.has_sent(PLAYER, "#24.")


async def test_an_account_that_takes_only_its_buddies_messages_is_a_problem(board, bot):
    board.users["modbot"].options["receivefrombuddy"] = "1"
    problems = [finding.check for finding in await bot.examine() if finding.verdict == "problem"]
    assert problems == ["receive PMs"]
