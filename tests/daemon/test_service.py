"""The daemon, as a real process on the real clock."""

import re
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from moderator.hosting.desk import desk_for
from moderator.hosting.forums.stations import practice_board, utc_now
from tests.processes import PATIENCE, begin, daemon, eventually, finish, run
from tests.rehearsal import NAMES

UNIT = Path(__file__).parents[2] / "systemd/mod.service"


@pytest.fixture
def board(home, mod):
    mod("game", "new", "hall")
    board = practice_board(home, "practice/hall")
    for name in NAMES[:10]:
        board.post_as(name, "1", "/in")
    mod("game", "start")
    return board


def reach_deadline(home):
    with desk_for(home, "hall", utc_now()) as desk:
        desk.turn.deadline = desk.now


def nights(board):
    return [n for post in board.posts("1") for n in re.findall(r"seal-([1-9]\d*)-", post.body)]


async def test_a_deadline_missed_while_down_is_handled_on_start(home, board):
    reach_deadline(home)
    with daemon():
        await eventually(lambda: len(board.inbox_of("Ann")) == 2)
    assert nights(board) == ["1"]


async def test_commands_typed_as_the_deadline_passes_close_one_night(home, board, mod):
    reach_deadline(home)
    with daemon():
        other = begin("night", "close", "--turn", 1)
        mod("night", "close", "--turn", 1)
        finish(other)
    assert nights(board) == ["1"]
    assert {len(board.inbox_of(name)) for name in NAMES[:10]} == {2}


def test_without_a_daemon_commands_take_turns(board):
    for command in [begin("night", "close", "--turn", 1), begin("sync")]:
        finish(command)
    assert nights(board) == ["1"]
    assert {len(board.inbox_of(name)) for name in NAMES[:10]} == {2}


async def test_it_reports_to_systemd_takes_up_new_games_and_runs_alone(home, mod):
    # A socket's path must be short.
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
    ):
        systemd.bind(f"{folder}/notify")
        systemd.settimeout(PATIENCE)
        with daemon(NOTIFY_SOCKET=f"{folder}/notify"):
            assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", *[b"WATCHDOG=1"] * 2]
            assert "another daemon" in run("run", status=1)
            mod("game", "new", "hall")
            board = practice_board(home, "practice/hall")
            board.post_as("Ann", "1", "/in")
            await eventually(lambda: "1 of 19" in board.posts("1")[-1].body)


def test_a_wrong_setting_stops_it_with_the_status_that_the_unit_does_not_restart(home):
    (home.folder() / "settings.toml").write_text("[forums.board]\nengin = 1")
    assert "forums.board.engin" in run("run", status=2)
    assert "RestartPreventExitStatus=2" in UNIT.read_text()


def test_the_unit_is_valid_and_hardened(need):
    need(shutil.which("systemd-analyze"), "systemd-analyze")

    def analyze(*arguments):
        done = subprocess.run(["systemd-analyze", *arguments, UNIT], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    assert UNIT.name not in analyze("verify")
    assert (
        float(re.search(r"level for \S+ ([\d.]+)", analyze("security", "--offline=yes"))[1]) <= 2.5
    )
