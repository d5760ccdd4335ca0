import asyncio
import gc
import json
import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from click.testing import CliRunner

from moderator.cli import main
from moderator.hosting.home import Home
from tests.postgres import postgres_server, postgres_url  # noqa: F401
from tests.rehearsal import Rehearsal
from tests.shortcuts import maps_drawn_once, quick_store_parts, quick_stores  # noqa: F401
from tests.tale import set_out, tale  # noqa: F401
from tests.town import founded, town  # noqa: F401

LONGEST = ("real_forum/test_mythrill.py", "tests/test_demo.py")


def pytest_configure():
    """At its usual pace, the garbage collector takes a sixth of the time."""
    gc.set_threshold(100_000, 5, 10)
    for name in list(os.environ):
        if name.startswith("MOD_") and name.endswith("_ALERTS"):
            del os.environ[name]  # or the tests' outages would reach a developer's phone
    os.environ.pop("MOD_DATABASE_URL", None)  # or they would play in a developer's database


def pytest_collection_modifyitems(items):
    """The longest tests start first, so that neither core is left alone with one at the end."""
    items.sort(key=lambda item: not item.path.as_posix().endswith(LONGEST))
    gc.freeze()


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("MOD_HOME", str(tmp_path / "home"))
    home = Home.from_environment()
    yield home
    home.close()


@pytest.fixture(scope="session")
def started(tmp_path_factory):
    rehearsal = Rehearsal(Home(tmp_path_factory.mktemp("started")))
    asyncio.run(rehearsal.start())
    rehearsal.home.close()
    return rehearsal


@pytest.fixture
def game(home, started):
    """19 players, on night 1."""
    return Rehearsal(home, copy_of=started)


def off_the_loop(command):
    """A command may run a loop of its own, or handle signals, which only the main thread can."""
    if asyncio._get_running_loop() is None:
        return command()
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(command).result()


@pytest.fixture
def mod(home):
    """Runs a command, checks its exit status and returns its output, parsed if it is JSON."""

    def run(*arguments, status=0, stdin=None):
        words = list(map(str, arguments))
        result = off_the_loop(
            partial(CliRunner().invoke, main, words, stdin, catch_exceptions=False)
        )
        assert result.exit_code == status, result.output
        return json.loads(result.stdout) if "--json" in arguments else result.output

    return run


@pytest.fixture
def need():
    """Skips a test for want of a tool, except in CI, where it must run."""

    def check(present, what):
        if not present:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")

    return check
