"""Work that a host's process does once, and that the tests would do again for each home."""

import shutil
from contextlib import closing
from unittest import mock

import pytest

from moderator.hosting.play import charts
from moderator.press import maps
from state import store


@pytest.fixture(scope="session", autouse=True)
def maps_drawn_once():
    """Hosted games draw the same few maps again and again."""
    drawn = {}

    def render(picture):
        if (key := repr(picture)) not in drawn:
            drawn[key] = maps.render(picture)
        return drawn[key]

    with mock.patch.object(charts, "maps", mock.Mock(wraps=maps, render=render)):
        yield


@pytest.fixture(scope="session")
def quick_store_parts(tmp_path_factory):
    with closing(store.Store(tmp_path_factory.mktemp("empty") / "mod.sqlite")) as empty:
        open_store, configure, compiled = store.Store.__init__, store._configure, {}

    def open_quickly(self, place, backups=None):
        if isinstance(place, str):
            open_store(self, place, backups)
            return
        if not place.exists():
            shutil.copy(empty.path, place)
        open_store(self, place, backups)
        # SQLAlchemy files each compiled statement under its engine's own dialect.
        self.engine.dialect = empty.engine.dialect
        self.engine.update_execution_options(compiled_cache=compiled)

    def never_wait_for_the_disk(connection, record):
        configure(connection, record)
        connection.execute("PRAGMA synchronous = OFF")

    return open_quickly, never_wait_for_the_disk


@pytest.fixture(autouse=True)
def quick_stores(quick_store_parts):
    """The tests in tests/state, and all processes that tests start, use the store as it is."""
    open_quickly, configure = quick_store_parts
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(store.Store, "__init__", open_quickly)
        patch.setattr(store, "_configure", configure)
        yield
