"""What the practice board has beyond the contract that every forum keeps."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from scrapers.errors import Refused, Unreachable
from scrapers.forum import Account, Image
from scrapers.practice import PracticeBoard

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "boards" / "practice.sqlite"


@pytest.fixture
def board(path):
    return PracticeBoard(path)


async def test_a_seat_posts_edits_and_deletes_in_bbcode(board):
    first = board.post_as("Ann", "t", "[b]one[/b]")
    second = board.post_as("Bob", "t", "two")
    board.post_as("Bob", "elsewhere", "three")
    board.edit_as("Ann", "t", first, "[i]won[/i]")
    board.delete_as("Bob", "t", second)
    [post] = await board.read_thread("t")
    assert (post.id, post.author, post.body) == (first, Account("Ann", "Ann"), "<i>won</i>")
    assert post.edited > post.time


def test_an_id_is_never_used_again(board):
    first = board.post_as("Ann", "t", "one")
    board.delete_as("Ann", "t", first)
    assert board.post_as("Ann", "t", "two") != first


async def test_nobody_changes_another_s_post(board):
    post = board.post_as("Ann", "t", "mine")
    with pytest.raises(Refused, match="mod has no post"):
        await board.edit("t", post, "ours")
    with pytest.raises(Refused, match="Bob has no post"):
        board.delete_as("Bob", "t", post)
    assert board.posts("t")[0].body == "mine"


async def test_a_locked_thread_takes_no_seat_s_post(board):
    await board.lock("t")
    with pytest.raises(Refused, match="locked"):
        board.post_as("Ann", "t", "late")
    assert "problem" in [finding.verdict for finding in await board.examine("t")]
    await board.lock("t", locked=False)
    assert board.post_as("Ann", "t", "now")


async def test_time_moves_on_though_the_clock_stands_or_goes_back(path):
    readings = iter([NOON, NOON, NOON - timedelta(hours=1), NOON])
    board = PracticeBoard(path, now=lambda: next(readings))
    board.post_as("Ann", "t", "one")
    deadline = await board.clock()
    board.pm_as("Ann", "two")
    board.post_as("Ann", "t", "three")
    first, last = board.posts("t")
    assert NOON == first.time < deadline < board.inbox_of("mod")[0].time < last.time
    assert await board.read_thread("t", since=last.time) == [last]


async def test_a_second_board_on_the_file_is_another_member(board, path):
    ann = PracticeBoard(path, "Ann")
    await board.send(await ann.log_in(), "Role [r1]", "secret")
    [message] = (await ann.read_inbox()).new
    assert (message.author.name, message.body) == ("mod", "secret")
    await board.make_room([message.id])
    assert ann.inbox_of("Ann") == [message]
    await ann.make_room([message.id])
    assert ann.inbox_of("Ann") == []
    assert await board.has_sent(Account("Ann", "Ann"), "r1")
    assert not await board.has_sent(Account("Bob", "Bob"), "r1")


async def test_a_quota_holds_messages_back_until_there_is_room(path):
    board = PracticeBoard(path, quota=2)
    sent = [board.pm_as("Ann", text) for text in "abc"]
    inbox = await board.read_inbox()
    assert ([message.body for message in inbox.new], inbox.room, inbox.held) == (
        ["a", "b"],
        0,
        True,
    )
    await board.make_room(sent[:2])
    inbox = await board.read_inbox()
    assert ([message.body for message in inbox.new], inbox.room, inbox.held) == (["c"], 1, False)
    assert (await PracticeBoard(path).read_inbox()).room is None


async def test_pictures_are_private_files_inside_the_board_s_folder(board, path):
    await board.post("t", "maps", [Image("map.png", b"one"), Image("../../a map.png", b"two")])
    files = [Path(name) for name in board.posts("t")[0].images]
    assert [file.read_bytes() for file in files] == [b"one", b"two"]
    assert all(file.resolve().is_relative_to(path.parent.resolve()) for file in files)
    assert not any(each.stat().st_mode & 0o077 for each in [path.parent, *path.parent.rglob("*")])


def test_many_connections_write_at_once(path):
    def play(name):
        board = PracticeBoard(path, now=lambda: NOON)
        for turn in range(10):
            board.post_as(name, "t", str(turn))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(play, "ABCD"))
    assert len({post.time for post in PracticeBoard(path).posts("t")}) == 40


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("Ann", " ", "empty"),
        (" ", "a", "name"),
        ("Ann", "a" * 60_001, "over"),
        ("Ann", "\udc80", "Unicode"),
    ],
    ids=["empty", "nameless", "long", "undecodable"],
)
def test_a_bad_post_is_refused(board, name, text, cause):
    with pytest.raises(Refused, match=cause):
        board.post_as(name, "t", text)


def test_a_file_that_is_no_board_is_named(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("not a database, " * 20)
    with pytest.raises(Unreachable, match=r"notes\.txt"):
        PracticeBoard(path).posts("t")


async def test_a_renamed_account_keeps_its_id_and_its_old_name_is_another_s(board):
    post = board.post_as("Ann", "t", "one")
    await board.send(Account("Ann", "Ann"), "Role", "secret")
    board.rename("Ann", "Annabel")
    board.edit_as("Annabel", "t", post, "won")
    board.pm_as("Annabel", "it is I")
    board.pm_as("Ann", "no, I")
    renamed, newcomer = [message.author for message in board.inbox_of("mod")]
    assert board.posts("t")[0].author == renamed == Account("Ann", "Annabel")
    assert newcomer.name == "Ann"
    assert newcomer.id != renamed.id
    assert (await board.look_up("Annabel")).account == renamed
    assert (await board.look_up("Ann")).account == newcomer
    assert (len(board.inbox_of("Annabel")), board.inbox_of("Ann")) == (1, [])
    for taken in ("Ann", "mod"):
        with pytest.raises(Refused, match=taken):
            board.rename("Annabel", taken)


async def test_an_account_may_take_its_old_name_back(board):
    board.rename("Ann", "Annabel")
    board.rename("Annabel", "Ann")
    assert (await board.look_up("Ann")).account == Account("Ann", "Ann")
    assert (await board.look_up("Annabel")).account.id != "Ann"


async def test_a_closed_inbox_is_reported_and_takes_nothing(board):
    board.close_inbox("Ann")
    ann = await board.look_up("Ann")
    assert "switched private messages off" in ann.obstacle
    with pytest.raises(Refused, match="switched private messages off"):
        await board.send(ann.account, "Role", "secret")
    board.close_inbox("Ann", closed=False)
    assert not (await board.look_up("Ann")).obstacle
    assert board.inbox_of("Ann") == []
