import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

GAMES = {
    "mythrill": "--language ru --set last_turn=4",
    "mafia": "--set setup=high_noon",
    "siege": "--set waves=1",
    "arena": "--set last_round=2",
}


@pytest.fixture(scope="module")
def demos(tmp_path_factory):
    """Runs each demo, installed from a wheel and outside the checkout, into its own folder."""
    folder = tmp_path_factory.mktemp("elsewhere")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", folder]
    subprocess.run(build, cwd=Path(__file__).parents[1], check=True, capture_output=True)
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder / "site")
    # With -S the checkout's own path file is not read, so only the wheel can supply the code.
    libraries = [path for path in sys.path if path.endswith("-packages")]
    commands = [["demo", "--rules", game, "--out", game, *GAMES[game].split()] for game in GAMES]
    program = (
        f"import sys; sys.path += {[str(folder / 'site'), *libraries]!r}\n"
        "from moderator.cli import main\n"
        f"for command in {commands!r}: assert not main(command, standalone_mode=False); print('.')"
    )
    done = subprocess.run(
        [sys.executable, "-IS", "-c", program],
        cwd=folder,
        env={"MOD_HOME": str(folder / "home")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert all(f"{folder / game / 'thread.html'}\n.\n" in done.stdout for game in GAMES)
    assert not (folder / "home").exists()
    return folder


@pytest.fixture
def out(demos):
    return demos / "mythrill"


def page(file):
    return BeautifulSoup(file.read_text("utf-8"), "lxml")


def test_the_thread_has_a_map_for_each_turn_and_ends_with_the_key(out):
    archive, thread = json.loads((out / "archive.json").read_bytes()), page(out / "thread.html")
    assert len(thread.select('img[src^="data:image/png"]')) == len(archive["turns"])
    assert archive["dice_key"] in thread.select("article")[-1].text


def test_the_players_are_understood(out):
    inbox = page(out / "inbox.html").text
    assert "приказы приняты" in inbox
    assert not re.search("НЕ приняты|не засчитано", inbox)


def test_the_account_has_every_role_and_roll(out):
    archive, account = json.loads((out / "archive.json").read_bytes()), page(out / "account.html")
    assert len(account.select("#turn-0 tr.alive")) == 19
    rows = account.select("#turn-1 details table tr")
    assert len(rows) == 1 + len(archive["turns"][1]["rolls"])


def test_the_archive_verifies_until_it_is_altered(mod, out, tmp_path):
    verdict = mod("verify", out / "archive.json", "--thread", out / "thread.html")
    assert verdict.endswith("every seal are those that the thread shows.\n")
    altered = json.loads((out / "archive.json").read_bytes()) | {"dice_key": "0" * 64}
    (tmp_path / "archive.json").write_text(json.dumps(altered))
    assert "does not check out" in mod("verify", tmp_path / "archive.json", status=1)


@pytest.mark.parametrize("game", ["mafia", "siege", "arena"])
def test_the_other_games_are_played_to_an_end_that_verifies(demos, mod, game):
    out = demos / game
    assert "every seal" in mod("verify", out / "archive.json", "--thread", out / "thread.html")
    assert (
        "not accepted"
        not in (page(out / "thread.html").text + page(out / "inbox.html").text).lower()
    )
