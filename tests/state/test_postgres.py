import asyncio
import sys

import pytest
from sqlalchemy import select

from moderator.daemon.locks import forum_lock
from state.errors import LockLost, StoreError
from state.store import Store
from state.tables import Station
from tests.postgres import PASSWORD


@pytest.fixture
def url(postgres_url, monkeypatch):
    monkeypatch.setenv("MOD_DATABASE_URL", postgres_url)
    return postgres_url


@pytest.mark.parametrize(
    ("address", "complaint"),
    [
        ("hush", "must have the form"),
        ("mysql://ann:hush@/games", "must have the form"),
        ("postgresql://ann:hush/games", "must have the form"),
        ("postgresql://ann:hush@", "must have the form"),
        ("postgresql://ann:sh@hush@/games", "as %40"),
        ("postgresql://ann:hush@/games?takeover_seconds=hush", "a whole number from 2"),
    ],
)
def test_a_mistyped_url_is_refused_and_not_quoted(mod, monkeypatch, address, complaint):
    monkeypatch.setenv("MOD_DATABASE_URL", address)
    said = mod("status", status=1)
    assert complaint in said
    assert "hush" not in said


def test_a_missing_driver_is_named(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(StoreError, match=r"pip install .*\[postgres\]"):
        Store(f"postgresql:///games?host={tmp_path}")


def test_a_wrong_password_is_named_and_not_quoted(mod, url, monkeypatch):
    monkeypatch.setenv("MOD_DATABASE_URL", url.replace(PASSWORD, "open-sesame"))
    said = mod("status", status=1)
    assert "password authentication failed" in said
    assert "sesame" not in said


def test_a_database_that_cannot_hold_all_text_is_refused(postgres_server):
    narrow = "TEMPLATE template0 LOCALE_PROVIDER libc ENCODING LATIN1"
    with pytest.raises(StoreError, match="--encoding UTF8"):
        Store(postgres_server.new_database(narrow))


def test_a_shell_without_the_url_starts_no_database_of_its_own(mod, home, url, monkeypatch):
    mod("status")
    monkeypatch.delenv("MOD_DATABASE_URL")
    assert "are in PostgreSQL: set MOD_DATABASE_URL" in mod("status", status=2)
    assert [file.name for file in home.path.iterdir()] == ["database.txt"]
    assert PASSWORD not in (home.path / "database.txt").read_text()


def test_a_practice_game_is_not_played_in_a_home_without_its_board(mod, url, tmp_path, monkeypatch):
    mod("game", "new", "hall")
    mod("practice", "post", "hall", "--as", "Ann", "/in")
    mod("sync")
    monkeypatch.setenv("MOD_HOME", str(tmp_path / "elsewhere"))
    assert "is in another home" in mod("sync", status=2)
    assert [one["name"] for one in mod("game", "status", "--json")["players"]] == ["Ann"]


def test_a_lost_connection_is_explained_and_made_anew(home, url, postgres_server):
    with home.store.transaction() as session:
        session.add(Station(name="board", trouble="half of a pair: \ud83d"))
    postgres_server.disconnect(url)
    with (
        pytest.raises(StoreError, match="connection was lost"),
        home.store.transaction() as session,
    ):
        session.add(Station(name="lost"))
    with home.store.transaction() as session:
        assert session.scalars(select(Station.trouble)).all() == ["half of a pair: \ud83d"]


async def test_with_its_lock_lost_a_process_neither_writes_nor_commits(home, url, postgres_server):
    steps = []

    async def write(meanwhile):
        try:
            await asyncio.to_thread(meanwhile)
            steps.append("posted")
        finally:
            await asyncio.sleep(0)
            steps.append("closed")

    with forum_lock(home):
        await home.store.fenced(write(lambda: None))
        with pytest.raises(LockLost):
            await home.store.fenced(write(lambda: postgres_server.disconnect(url)))
        with pytest.raises(LockLost):
            await home.store.fenced(write(lambda: steps.append("begun")))
        home.store.engine.dispose()  # so that nothing but the lock is amiss
        with pytest.raises(LockLost), home.store.transaction():
            steps.append("changed")
    assert steps == ["posted", "closed", "closed"]
