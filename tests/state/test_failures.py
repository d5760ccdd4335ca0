"""A store that cannot be used says why, loses nothing, and lets nothing be sent unrecorded."""

import sqlite3
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import event

from state import store
from state.store import StoreError
from tests.restores import back_up, shown


@contextmanager
def under(home, pragma):
    def impose(connection, _record):
        connection.execute(f"PRAGMA {pragma}")

    home.close()
    event.listen(home.store.engine, "connect", impose)
    home.close()
    yield
    event.remove(home.store.engine, "connect", impose)
    home.close()


@pytest.mark.parametrize(
    ("pragma", "cause"),
    [("max_page_count = 1", "the disk is full"), ("query_only = ON", "cannot be written")],
)
async def test_a_round_sends_nothing_that_it_cannot_record_and_the_next_goes_on(
    town, pragma, cause
):
    town.post("Bob", "[b]Vote: Ann[/b] " + "for many reasons " * 500)
    before = shown(town)
    with under(town.home, pragma), pytest.raises(StoreError, match=cause):
        await town.sync()
    assert shown(town) == before
    await town.sync()
    assert (town.votes(), len(town.counts())) == ({"Bob": "Ann"}, 1)


def test_a_locked_store(town, mod, monkeypatch):
    monkeypatch.setattr(store, "_BUSY_SECONDS", 0.01)
    with closing(sqlite3.connect(town.home.path / "mod.sqlite")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "another program has kept the database locked" in mod("status", status=1)
    assert "hall" in mod("status")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda whole: whole[: len(whole) // 2],
        lambda whole: b"garbage" * 999,
        lambda whole: whole[:8192] + b"\xff" * (len(whole) - 8192),
        lambda whole: whole.replace(b'{"', b"{{"),
    ],
    ids=["truncated", "garbage", "bad pages", "garbled rows"],
)
def test_a_damaged_store_is_left_alone_and_overwrites_no_backup(town, mod, spoil):
    file, database = back_up(town), town.home.path / "mod.sqlite"
    town.home.close()
    database.write_bytes(spoil(database.read_bytes()))
    before = database.read_bytes(), file.read_bytes()
    for command in (["status"], ["backup", file]):
        assert "the database is damaged" in mod(*command, status=1)
    assert (database.read_bytes(), file.read_bytes()) == before
