import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from moderator.cli import common, main


def leaves(command=main, path=()):
    if not isinstance(command, click.Group):
        yield path, command
        return
    context = click.Context(command)
    for name in command.list_commands(context):
        yield from leaves(command.get_command(context, name), (*path, name))


def offered(line):
    words = line.split(" ")
    asking = {"_MOD_COMPLETE": "bash_complete", "COMP_CWORD": str(len(words) - 1)}
    result = CliRunner().invoke(main, prog_name="mod", env=asking | {"COMP_WORDS": line})
    return [offer.partition(",")[2] for offer in result.stdout.split("\n") if offer]


@pytest.fixture
def one_clock(town, monkeypatch):
    monkeypatch.setattr(common, "utc_now", town.clock)


def test_every_command_has_an_example_that_uses_only_its_own_options():
    for path, command in leaves():
        assert f"mod {' '.join(path)}" in (command.epilog or ""), path
        flags = {flag for one in command.params for flag in (*one.opts, *one.secondary_opts)}
        used = {word for word in command.epilog.split() if word.startswith("--")}
        assert used <= flags, path


def test_every_listing_has_json():
    listings = [command for path, command in leaves() if path[-1] in ("list", "status", "log")]
    assert len(listings) > 8
    assert all(any("--json" in one.opts for one in command.params) for command in listings)


def test_help_imports_nothing_of_the_daemon():
    script = "from moderator.cli import main; import sys; main(['--help'], standalone_mode=False)"
    script += (
        "; print(sorted(m for m in sys.modules if m.startswith(('moderator', 'sqla', 'rich'))))"
    )
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert output.endswith("['moderator', 'moderator.cli']\n")


def test_tab_offers_commands_games_and_players(town, mod):
    assert "_mod_completion" in mod("completion", "zsh")
    assert offered("mod st") == ["status"]
    assert offered("mod game status ") == ["hall"]
    assert offered("mod votes nickname hall mar") == ["Marla", "Marlo"]


def test_tab_creates_no_home(home):
    assert offered("mod game status ") == []
    assert not home.path.exists()


async def test_status_shows_who_has_acted_and_secrets_only_on_request(town, one_clock, mod):
    town.vote("Fay", "Ann", "Bob")
    await town.sync()
    shown = mod("status")
    assert "Acted, 2 of 8: Ann, Bob" in shown
    assert "daemon is not running" in shown
    [report] = mod("status", "--json")["games"]
    assert report["yet_to_act"] == ["Cyril", "Deedee", "Evelyn", "Fay", "Marla", "Marlo"]
    assert "goon" not in f"{shown}{report}".lower()
    assert "Goon" in mod("status", "hall", "--secrets")


async def test_mistyped_words_get_the_nearest_match(town, one_clock, mod):
    assert "'status'" in mod("stauts", status=2)
    assert "did you mean 'hall'" in mod("status", "hal", status=1)
    assert "did you mean 'hall'" in mod("votes", "nickname", "hal", "Ann", "A", status=1)
    assert "did you mean 'hall'" in mod("seat", "add", "hal", "Zed", status=2)
    assert mod("votes", "nicknames", "--json") == []


async def test_a_destructive_command_asks_first(town, one_clock, mod, monkeypatch):
    monkeypatch.setenv("MOD_HOST", "Igor")
    mod("host", "add", "Hilda")
    assert "Take away Hilda's" in mod("host", "remove", "Hilda", stdin="n\n", status=1)
    assert mod("host", "list", "--json") == [{"name": "Hilda", "account": "Hilda"}]
    mod("host", "remove", "Hilda", "--why", "on holiday", stdin="y\n")
    assert mod("host", "list", "--json") == []
    last = mod("game", "log", "--json")[-1]
    assert {"Igor", "on holiday"} <= set(map(str, last.values()))


def test_the_name_of_a_game_is_not_taken_for_a_missing_argument(town, mod):
    assert "hall is the game; expected [GAME] TEXT" in mod("game", "say", "hall", status=2)
