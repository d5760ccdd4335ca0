import asyncio
import json
import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from unittest import mock

import pytest
from click.testing import CliRunner

from moderator.cli import main
from moderator.hosting import publishing
from moderator.hosting.home import Home
from moderator.press import maps
from tests.rehearsal import Rehearsal
from tests.town import founded, town  # noqa: F401


def pytest_collection_modifyitems(items):
    """The longest tests start first, so that neither core is left alone with one at the end."""
    items.sort(key=lambda item: item.path.parent.name != "real_forum")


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


@pytest.fixture(scope="session", autouse=True)
def maps_drawn_once():
    """Hosted games draw the same few maps again and again."""
    drawn = {}

    def render(picture):
        if (key := repr(picture)) not in drawn:
            drawn[key] = maps.render(picture)
        return drawn[key]

    with mock.patch.object(publishing, "maps", mock.Mock(wraps=maps, render=render)):
        yield


@pytest.fixture
def mod(home):
    """Runs a command, checks its exit status and returns its output, parsed if it is JSON."""

    def run(*arguments, status=0, stdin=None):
        invoke = partial(CliRunner().invoke, catch_exceptions=False)
        with ThreadPoolExecutor(1) as beside_the_loop:  # a command may run one of its own
            result = beside_the_loop.submit(invoke, main, list(map(str, arguments)), stdin).result()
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
