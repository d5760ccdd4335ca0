"""The backup file, and putting it in the database's place."""

import json
import stat
from zipfile import ZipFile

import pytest

from moderator.daemon.locks import daemon_lock
from moderator.hosting.recovery import backups
from moderator.hosting.recovery.traces import Traces, words
from scrapers.forum import Account, PrivateMessage
from tests.rehearsal import START
from tests.restores import back_up, played, restore, shown, told_to_host


def test_a_backup_is_private_holds_no_password_and_waits_for_no_writer(town, tmp_path):
    home, file = town.home, tmp_path / "saved.zip"
    home.settings_file.write_text("# mine\n")
    (home.folder("credentials") / "BOARD_PASSWORD").write_text("hunter2")
    (home.folder("sessions") / "board.json").write_text("a cookie")
    with town.desk() as desk:
        desk.game.name = "uncommitted"
        desk.session.flush()
        backups.back_up(home, file)
        desk.game.name = "hall"
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    with ZipFile(file) as saved:
        assert json.loads(saved.read("games.jsonl"))["name"] == "hall"
        files = [name for name in saved.namelist() if name.startswith("files/")]
    assert files == ["files/settings.toml", "files/practice/hall.sqlite"]


def test_a_backup_overwrites_no_other_file(town, mod, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    assert "is no backup" in mod("backup", notes, status=1)
    assert notes.read_text() == "mine"
    assert f"Saved 1 game in {tmp_path}/mod-" in mod("backup", tmp_path)
    assert "there is no folder" in mod("backup", tmp_path / "absent" / "a.zip", status=1)


def test_a_restore_is_refused_unasked_or_beside_a_daemon(town, mod):
    file = back_up(town)
    assert "add --yes" in mod("restore", file, status=1)
    with daemon_lock(town.home):
        assert "stop it" in mod("restore", file, "--yes", status=1)


@pytest.mark.parametrize(
    "spoil", [lambda b: b[:-99], lambda b: b[:999] + b"xx" + b[1001:], lambda b: b""]
)
def test_a_damaged_backup_is_refused(town, mod, spoil):
    file = back_up(town)
    file.write_bytes(spoil(file.read_bytes()))
    assert "is damaged" in mod("restore", file, "--yes", status=2)


async def test_a_day_that_was_lost_is_replayed_and_nothing_is_sent_again(town):
    file, victim = back_up(town), town.player("Townie")
    town.vote(victim, *town.others(victim)[:5])
    await town.sync()
    town.pm(town.player("Cop"), f"investigate {town.player('Goon')}")
    await town.sync()
    before = played(town), shown(town)
    restore(town, file)
    await town.sync()
    assert (played(town), shown(town)) == before
    assert (town.turn, town.dead(), told_to_host(town)) == (2, [victim], "")


def test_posts_are_compared_without_what_depends_on_the_minute():
    post = "<b>Ann is dead.</b> Until 2 March 2030, {} UTC ({} left)\n<small>#{}</small>"
    ours = words(post.format("21:00", "1 day", "bcdfghjk"))
    assert ours == words(post.format("21:01", "23 hours", "k7tq2mfx"))
    assert ours != words(post.replace("Ann", "Bob").format("21:00", "1 day", "bcdfghjk"))


@pytest.mark.parametrize(
    ("inbox", "known", "limited", "gap"),
    [
        (["1", "2"], ["1"], True, None),
        (["2"], ["1"], True, START),
        (["2"], [], True, START),
        (["2"], [], False, None),
        ([], ["1"], True, START.replace(year=2031)),
    ],
)
def test_messages_may_be_lost_unless_the_inbox_shows_otherwise(inbox, known, limited, gap):
    messages = [PrivateMessage(id_, Account("1", "Ann"), START, "", "") for id_ in inbox]
    assert Traces(messages, limited).gap_until(known, START.replace(year=2031)) == gap
