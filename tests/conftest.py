import json
import os

import pytest
from click.testing import CliRunner

from moderator.cli import main
from moderator.hosting.home import Home
from tests.rehearsal import Rehearsal


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("MOD_HOME", str(tmp_path / "home"))
    home = Home.from_environment()
    yield home
    home.close()


@pytest.fixture
async def game(home):
    """19 players, on night 1."""
    return await Rehearsal(home).start()


@pytest.fixture
def mod(home):
    """Runs a command, checks its exit status and returns its output, parsed if it is JSON."""

    def run(*arguments, status=0, stdin=None):
        result = CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)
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
