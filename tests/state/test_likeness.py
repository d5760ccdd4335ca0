"""What mod takes for granted of a database, and so must hold in both."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime

import pytest
from filelock import Timeout
from sqlalchemy import func, select, text
from sqlalchemy.exc import IntegrityError

from moderator.daemon import locks
from moderator.daemon.waiting import still_wanted, waiting_for
from moderator.hosting.home import Home
from state.store import StoreError
from state.tables import Errand, Game, Station

pytestmark = pytest.mark.usefixtures("either_database")


def game(name, **options):
    texts = dict.fromkeys(["thread", "rules", "dice_key"], "")
    return Game(
        name=name,
        station=Station(name=name),
        options=options,
        rules_settings={},
        created_at=datetime.now(UTC),
        **texts,
    )


@pytest.fixture
def other(home):
    """The same data, as another process has it."""
    with closing(Home(home.path)) as other:
        yield other


def test_reading_and_then_writing_is_atomic(home, other):
    def count_up(store):
        for _ in range(20):
            with store.transaction() as session:
                session.add(Station(name=str(session.scalar(select(func.count(Station.id))))))

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(count_up, [home.store, other.store]))
    with home.store.transaction() as session:
        names = session.scalars(select(Station.name).order_by(Station.id)).all()
    assert names == [str(number) for number in range(40)]


def test_text_and_json_come_back_as_written_and_names_sort_by_code_point(home):
    odd = "a\0b \uffff0000 Пётр 🎲 100% \\u0000"
    with home.store.transaction() as session:
        session.add_all([game(odd, zebra=odd, a=1.0), game("Zoo"), game("a-c"), game("_")])
    with home.store.transaction() as session:
        found = session.scalars(select(Game).filter_by(name=odd)).one()
        names = session.scalars(select(Game.name).order_by(Game.name)).all()
    assert repr(found.options) == repr({"zebra": odd, "a": 1.0})
    assert (found.name, names[:2]) == (odd, ["Zoo", "_"])


def test_a_transaction_outlasts_a_failed_savepoint_and_an_enormous_id(home):
    with home.store.transaction() as session:
        session.add(Station(name="board"))
        with pytest.raises(IntegrityError), session.begin_nested():
            session.add(Station(name="board"))
        assert session.get(Station, 10**30) is None
        assert session.scalar(select(Station).filter_by(id=-(10**30))) is None
    with home.store.transaction() as session:
        assert session.scalars(select(Station.name)).all() == ["board"]


def test_a_newer_schema_is_refused(home, other):
    with home.store.transaction() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StoreError, match="newer release"):
        other.store.close()


def test_locks_show_to_other_processes_for_as_long_as_they_are_held(home, other):
    with locks.forum_lock(home), pytest.raises(Timeout), locks.forum_lock(other):
        pass
    with locks.forum_lock(other), locks.daemon_lock(other):
        assert locks.is_daemon_running(home)
    assert not locks.is_daemon_running(home)

    with home.store.transaction() as session:
        session.add(Station(id=1, name="board"))
        session.flush()
        session.add(abandoned := Errand(station_id=1, kind="sync"))
    awaited = Errand(station_id=1, kind="sync")
    with waiting_for(home, awaited), other.store.transaction() as session:
        assert [one.id for one in still_wanted(other, session, [abandoned, awaited])] == [2]
        assert session.scalars(select(Errand.id)).all() == [2]
