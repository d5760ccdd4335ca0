import sqlite3
import stat
from contextlib import closing
from datetime import UTC, datetime, timedelta, timezone

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from sqlalchemy import create_engine, select
from sqlalchemy.exc import IntegrityError, StatementError

from state.store import MIGRATIONS, Store, StoreError
from state.tables import Entry, Player, Reading, Row, Station


def entry(session, time):
    session.add(Station(id=1, name="board"))
    session.flush()
    texts = dict.fromkeys(["key", "author_id", "author_name", "body"], "")
    return Entry(station_id=1, kind="post", time=time, seen_at=time, **texts)


def test_the_migrations_build_the_tables(home, either_database):
    with home.store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Row.metadata) == []


def test_a_store_of_the_first_schema_opens_whole(tmp_path):
    path, moment = tmp_path / "mod.sqlite", "2030-01-01 00:00:00.000000"
    engine = create_engine(f"sqlite:///{path}")
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, "0001")
    engine.dispose()
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(f"""
            INSERT INTO stations (id, name) VALUES (1, 'board');
            INSERT INTO games (id, name, station_id, thread, rules, rules_settings, options,
                dice_key, stage, created_at)
                VALUES (1, 'hall', 1, '7', 'mythrill', '{{}}', '{{}}', 'k', 'playing', '{moment}');
            INSERT INTO turns (id, game_id, scene, number, opened_at, deadline)
                VALUES (1, 1, 'main', 1, '{moment}', '{moment}');
            INSERT INTO journal VALUES
                (1, 1, 1, 'post', '9@1.0', '5', 'Ann', '{moment}', NULL, '{moment}', '', '', 'hi');
            INSERT INTO readings VALUES (1, 1, 1, '1', 'vote', '{{"target": "2"}}', 0);
        """)
    with closing(Store(path)) as store, store.transaction() as session:
        vote = session.scalars(select(Reading)).one()
        assert (vote.data, vote.guess, vote.announced) == ({"target": "2"}, False, False)
        assert (vote.entry.body, vote.entry.thread) == ("hi", None)


def test_files_are_private_to_their_owner(home):
    assert stat.S_IMODE(home.store.path.stat().st_mode) == 0o600
    assert stat.S_IMODE(home.path.stat().st_mode) == 0o700


def test_a_time_keeps_its_moment_whatever_its_zone(home, either_database):
    moscow = datetime(2030, 1, 1, 21, 0, tzinfo=timezone(timedelta(hours=3)))
    with home.store.transaction() as session:
        session.add(entry(session, moscow))
    with home.store.transaction() as session:
        found = session.scalars(select(Entry)).one().time
    assert (found.hour, found.tzinfo) == (18, UTC)


def test_a_time_without_a_zone_is_refused(home, either_database):
    naive = datetime(2030, 1, 1, tzinfo=UTC).replace(tzinfo=None)
    with pytest.raises(StatementError, match="no time zone"), home.store.transaction() as session:
        session.add(entry(session, naive))


def test_foreign_keys_hold_after_a_migration_and_errors_hide_values(home, either_database):
    with pytest.raises(IntegrityError) as caught, home.store.transaction() as session:
        session.add(
            Player(
                game_id=7,
                account_id="1",
                name="top secret",
                signup="",
                signed_up_at=datetime.now(UTC),
            )
        )
    assert "top secret" not in str(caught.value)


def test_a_store_from_a_newer_release_is_refused_untouched(home):
    with closing(sqlite3.connect(home.store.path)) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    home.close()
    before = home.store.path.read_bytes()
    with pytest.raises(StoreError, match="newer release"):
        Store(home.store.path)
    assert home.store.path.read_bytes() == before


def test_a_file_that_is_no_database_is_named(tmp_path):
    file = tmp_path / "mod.sqlite"
    file.write_text("my shopping list " * 100)
    with pytest.raises(StoreError, match=r"mod\.sqlite: .*file is not a database"):
        Store(file)
