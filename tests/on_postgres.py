"""With `pytest -p tests.on_postgres`, each home keeps its games in a PostgreSQL database."""

import shutil
from functools import cached_property
from pathlib import Path

import pytest
from pydantic import SecretStr

from moderator.hosting.forums import credentials
from moderator.hosting.home import Home
from state.store import Store
from tests.postgres import name_in


@pytest.fixture(scope="session", autouse=True)
def homes_on_postgres(postgres_server):
    Store(migrated := postgres_server.new_database()).close()
    open_store, copy_folder = Home.store.func, shutil.copytree

    def give_database(home, original):
        postgres_server.disconnect(original)
        url = postgres_server.new_database(f"TEMPLATE {name_in(original)}")
        credentials.save(home, "", "database_url", SecretStr(url))

    def store(home):
        if not (home.database_url or (home.path / "mod.sqlite").exists()):
            give_database(home, migrated)
        return open_store(home)

    def copytree(source, target, *arguments, **options):
        copied = copy_folder(source, target, *arguments, **options)
        if url := (home := Home(Path(target))).database_url:
            give_database(home, url.get_secret_value())
        return copied

    replacement = cached_property(store)
    replacement.__set_name__(Home, "store")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Home, "store", replacement)
        patch.setattr(shutil, "copytree", copytree)
        yield
