"""A store of every schema opens and plays on. `stores/make.py` writes that of a new one."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from moderator.hosting.home import Home
from state import snapshots
from state.store import StoreError, revisions

STORES = Path(__file__).parent / "stores"


def lay_out(home, schema):
    database = home.folder() / "mod.sqlite"
    for file, name in (
        (database, schema),
        (home.folder("practice") / "hall.sqlite", f"{schema}-board"),
    ):
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript((STORES / f"{name}.sql").read_text("utf-8"))
    return database


def contents(database):
    with closing(sqlite3.connect(database)) as connection:
        return list(connection.iterdump())


@pytest.mark.parametrize("schema", revisions())
def test_it_is_backed_up_upgraded_and_played_on(home, mod, schema):
    lay_out(home, schema)
    status = mod("game", "status", "hall", "--json")
    assert (status["turn"], len(status["players"])) == (2, 19)
    saved = [snapshots.check(file).schema for file in home.path.glob("backups/*")]
    assert saved == [schema] * (schema != revisions()[-1])
    mod("night", "close", "hall", "--turn", 2)
    assert mod("game", "status", "hall", "--json")["turn"] == 3
    thread = " ".join(post["text"] for post in mod("practice", "thread", "hall", "--json"))
    assert [thread.count(f"seal-{turn}-") for turn in range(4)] == [1, 1, 1, 0]


def test_a_failed_migration_changes_nothing_and_its_backup_can_be_restored(home, mod):
    database = lay_out(home, "0001")
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("CREATE VIEW concerns AS SELECT 1")  # in the way of a late step
    before = contents(database)
    with pytest.raises(StoreError, match="concerns"):
        Home(home.path).store.close()
    assert contents(database) == before
    [saved] = home.path.glob("backups/before-upgrade-*")
    mod("restore", saved, "--yes")
    assert mod("game", "status", "hall", "--json")["turn"] == 2


def test_without_a_backup_there_is_no_migration(home, mod):
    database = lay_out(home, "0001")
    (home.path / "backups").write_text("not a folder")
    before = database.read_bytes()
    assert "cannot first be backed up" in mod("status", status=1)
    assert database.read_bytes() == before
