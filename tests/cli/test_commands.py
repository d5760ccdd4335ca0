"""A host's rehearsal, through the command line alone."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from tests.rehearsal import NAMES

FORUM = '[forums.board]\nengine = "flaskbb"\nurl = "{}"\nusername = "bot"\n'


@pytest.fixture
def roles(mod, home, tmp_path_factory):
    """Starts a game of ten, and gives each role's player. Later tests get a copy of the first's."""
    if (first := tmp_path_factory.getbasetemp() / "game of ten").exists():
        shutil.copytree(first, home.path)
    else:
        mod("game", "new", "hall", "--rules", "mythrill", "--forum", "practice")
        for name in NAMES[:10]:
            mod("practice", "post", "hall", "--as", name, "/in")
        mod("game", "start", "hall")
        shutil.copytree(home.path, first)
    players = mod("game", "status", "hall", "--secrets", "--json")["players"]
    return {player["role"]: player["name"] for player in players}


def newspapers(mod):
    return [post for post in mod("practice", "thread", "--json") if post["images"]][1:]


def test_a_night_from_order_to_newspaper(mod, roles):
    mod("practice", "pm", "--as", roles["Wulfgar"], f"Throw hammer {roles['Chief']}")
    assert "Night 1 is closed" in mod("night", "close")
    status = mod("game", "status", "--secrets", "--json")
    assert status["turn"] == 2
    assert next(p["hp"] for p in status["players"] if p["role"] == "Chief") == 9 - 4
    (newspaper,) = newspapers(mod)
    assert Image.open(newspaper["images"][0]).format == "PNG"
    inbox = mod("practice", "inbox", "--as", roles["Wulfgar"], "--json")
    assert [message["author"] for message in inbox] == ["mod"] * 3  # role, receipt, report


def test_status_keeps_secrets_unless_asked(mod, roles):
    assert "Wulfgar" not in mod("game", "status")
    assert "Wulfgar" not in json.dumps(mod("game", "status", "--json"))
    assert "Wulfgar" in mod("game", "status", "--secrets")


def test_closing_a_numbered_night_twice_closes_it_once(mod, roles):
    mod("night", "close", "hall", "--turn", 1)
    assert "closed already" in mod("night", "close", "hall", "--turn", 1)
    assert "night 2 is open" in mod("night", "close", "hall", "--turn", 5, status=1)
    assert len(newspapers(mod)) == 1


def test_preview_and_editorial(mod, roles):
    mod("night", "editorial", "-", stdin="Mind the [i]goblin[/i].")
    assert "not UTF-8" in mod("night", "editorial", "-", stdin="Ой".encode("cp1251"), status=2)
    assert "Mind the goblin." in mod("night", "preview")
    assert (mod("game", "status", "--json")["turn"], newspapers(mod)) == (1, [])


def test_letters(mod, roles):
    mod("practice", "pm", "--as", "Ann", "letter to Chief: \x1b[2Jgreetings")
    mod("practice", "pm", "--as", "Bob", "letter to Dragon: farewell")
    mod("sync")
    first, second = mod("letters", "list", "hall", "--json")
    assert second == {"id": 2, "to": "Dragon", "text": "farewell"}
    assert "\x1b" not in mod("letters", "list")
    mod("letters", "refuse", first["id"])
    mod("letters", "approve", "hall", second["id"])
    assert "no letter 9" in mod("letters", "approve", "hall", 9, status=1)
    assert "integer" in mod("letters", "approve", "hall", "x", status=2)
    mod("night", "close")
    assert "farewell" in mod("practice", "inbox", "--as", roles["Dragon"])
    assert mod("letters", "list", "--json") == mod("outbox", "list", "--json") == []


def test_a_running_game_is_exported_only_on_purpose(mod, roles, tmp_path):
    assert "--secrets" in mod("game", "export", "--out", tmp_path, status=1)
    mod("game", "export", "--out", tmp_path, "--secrets")
    assert (tmp_path / "archive.json").stat().st_mode & 0o077 == 0
    told = mod("verify", tmp_path / "archive.json", "--forum", "practice", status=1)
    assert told.splitlines()[1:] == ["the archive ends before anyone has won"]


@pytest.mark.parametrize(
    ("command", "status", "told"),
    [
        ("game status hal", 1, "did you mean 'hall'"),
        ("game new HALL", 1, "already"),
        ("game new ../up", 2, "cannot name a game"),
        ("game new two --rules chess", 2, "mythrill"),
        ("game new two --forum nowhere", 2, "mod init --forum nowhere"),
        ("game new two --turn-length soon", 2, "like 48h"),
        ("game new two --zone Moscow", 2, "Europe/Moscow"),
        ("game new two --set incidnets=false", 2, "incidents"),
        ("game new two --settings missing.toml", 2, "missing.toml"),
        ("game start", 1, "at least 10 players"),
        ("night close", 1, "has not started"),
        ("night preview", 1, "has not started"),
        ("game export", 1, "has not started"),
        ("practice post --as mod /in", 2, "not the bot's"),
        ("game status caf\udce9", 2, "not valid text"),
        ("night editorial hall", 2, "give the editorial's text"),
        ("outbox drop 99", 1, "no message 99"),
        (f"verify {__file__}", 2, "not JSON"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(mod, command, status, told):
    mod("game", "new", "hall")
    before = mod("game", "status", "--json")
    assert told in mod(
        *command.split(" ", 1) if "verify" in command else command.split(), status=status
    )
    assert mod("game", "status", "--json") == before


def test_with_two_games_one_must_be_named(mod):
    assert "no games yet" in mod("game", "status", status=1)
    mod("game", "new", "one")
    mod("game", "new", "two")
    assert "say which game: one, two" in mod("game", "status", status=1)


def test_a_game_whose_forum_cannot_be_read_is_not_opened(mod, home, monkeypatch, respx_mock):
    (home.folder() / "settings.toml").write_text(FORUM.format("http://127.0.0.1:8131/"))
    opening = ("game", "new", "hall", "--forum", "board", "--thread", "3")
    assert "set MOD_BOARD_PASSWORD" in mod(*opening, status=2)
    monkeypatch.setenv("MOD_BOARD_PASSWORD", "hunter2")
    respx_mock.route().respond(200, html="<h1>Closed for maintenance</h1>")
    told = mod(*opening, status=1)
    assert "hall was not opened" in told
    assert "hunter2" not in told
    assert "no games yet" in mod("game", "status", status=1)


def test_a_home_that_cannot_be_made_is_named(mod, monkeypatch):
    monkeypatch.setenv("MOD_HOME", str(Path(__file__) / "home"))
    assert "set MOD_HOME" in mod("sync", status=2)


def test_doctor_finds_a_broken_template(mod, home):
    assert "practice" in mod("doctor")
    (home.templates / "en").mkdir(parents=True)
    (home.templates / "en/receipt.j2").write_text("fine\n{% if %}")
    assert "receipt.j2, line 2" in mod("doctor", status=1)


def test_a_cancelled_game_frees_its_name_and_thread_and_passes_on_its_sign_ups(mod):
    mod("game", "new", "hall")
    mod("practice", "post", "--as", "Ann", "/in")
    mod("game", "cancel", "hall", "--yes")
    mod("game", "new", "hall", "--language", "ru")
    assert mod("game", "status", "--json")["players"] == [{"name": "Ann", "alive": True}]
    assert "has cancelled hall." in mod("practice", "thread")


def test_a_started_game_cannot_be_cancelled(mod, roles):
    assert "has started" in mod("game", "cancel", "hall", "--yes", status=1)
