"""A command that is killed, and given again. tests/drills/crashes does this with SIGKILL."""

from unittest import mock

import pytest

from moderator.cli import common
from moderator.hosting.forums.stations import practice_board
from moderator.hosting.play import closing
from tests.daemon.faults import Killed
from tests.rehearsal import NAMES

NEW = ("game", "new", "hall", "--rules", "mafia", "--set", 'roles=["Goon", "Cop", "Townie"]')


def kill(mod, at, *arguments, **effect):
    with mock.patch.object(*at, **effect or {"side_effect": Killed}), pytest.raises(Killed):
        mod(*arguments)


def test_each_finishes_what_the_dead_one_began_and_does_nothing_twice(home, mod):
    board = practice_board(home, "practice/hall")
    kill(mod, (common, "ask"), *NEW)
    assert "already" in mod(*NEW, "--language", "ru", status=1)
    assert "are open" in mod(*NEW)
    assert len(board.posts("1")) == 1

    for name in NAMES[:3]:
        board.post_as(name, "1", "/in")
    kill(mod, (type(board), "send"), "game", "start")
    assert "has started with 3 players" in mod("game", "start")
    assert [len(board.inbox_of(name)) for name in NAMES[:3]] == [1, 1, 1]
    assert "has started already" in mod("game", "start", status=1)

    def note_command(desk, number, *, answered, note=closing.note_command):
        if answered:
            raise Killed
        note(desk, number, answered=answered)

    kill(mod, (closing, "note_command"), "night", "close", new=note_command)
    assert "1 was closed already" in mod("night", "close")
    assert mod("game", "status", "--json")["turn"] == 2
    assert "is closed" in mod("night", "close")
