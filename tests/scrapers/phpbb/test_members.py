import pytest

from scrapers.errors import Refused
from scrapers.forum import Account, Member
from tests.scrapers.phpbb_fake import FakePhpBB


@pytest.fixture
def board():
    return FakePhpBB()


async def test_any_name_is_found_in_any_case(board):
    bot = board.connect()
    for name in ["Mary Jane", "Ёжик", "st*r 100%", "a/b?c#d", 'R&D "x"+']:
        number = str(board.add_user(name).id)
        assert await bot.look_up(f" {name.upper()}\n") == Member(Account(number, name))
    assert await bot.look_up("Nobody") is None
    assert [request.method for request in board.requests].count("POST") == 1  # the login


async def test_what_keeps_a_message_from_a_member_is_told(board):
    bot = board.connect()
    ann, bob = board.add_user("Ann", "no messages"), board.add_user("Bob", "unactivated")
    for user, told in [(ann, "It says: Barred."), (bob, "not activated")]:
        found = await bot.look_up(user.name)
        assert found.account == Account(str(user.id), user.name)
        assert told in found.obstacle
    board.add_user("Cy", "deactivated")
    with pytest.raises(Refused, match=r"profile of Cy.*Barred"):
        await bot.look_up("Cy")
    board.new_member = True
    assert "The bot's own account" in (await bot.look_up("warden")).obstacle


async def test_a_board_may_hide_its_profiles(board):
    board.hides_profiles = True
    bot, warden = board.connect(), Account("60", "warden")
    assert await bot.log_in() == Account("58", "modbot")
    assert await bot.look_up("Warden") == Member(warden)
    assert await bot.look_up("Nobody") is None
    board.add_message("modbot", "You are the doctor.", "Role #r1", to="warden")
    assert await bot.has_sent(warden, "#r1")
    assert not await bot.has_sent(Account("59", "Дракон"), "#r1")
