from datetime import timedelta
from pathlib import Path

import pytest
from pydantic import SecretStr

from moderator.engine.ruleset import BadSetting
from moderator.hosting import options
from moderator.hosting.forums import credentials, settings, stations

GOOD = '[forums.my-board]\nengine = "phpbb"\nurl = "http://127.0.0.1:1/"\nusername = "Дракон"\n'


def write(home, text, encoding="utf-8"):
    (home.folder() / "settings.toml").write_text(text, encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_file_is_read_as_editors_save_it(home, encoding):
    write(home, GOOD.replace("\n", "\r\n"), encoding)
    assert settings.forum(home, "my-board").username == "Дракон"


def test_the_shipped_example_is_valid(home):
    write(home, (Path(__file__).parents[2] / "systemd/settings.toml").read_text())
    assert settings.forum(home, "myboard").engine == "phpbb"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (GOOD.replace("username", "usrname"), "my-board.usrname: unknown key; did you mean 'user"),
        (GOOD.replace('"phpbb"', '"phpb"'), "my-board.engine: there is no engine 'phpb'; did you"),
        (GOOD.replace("http://", ""), "my-board.url: give the board's address"),
        (GOOD.replace("http://", "http://bot:hunter2@"), "my-board.url: give the address"),
        (GOOD.replace('engine = "phpbb"\n', ""), "my-board.engine: this key is required"),
        (GOOD + 'password = "hunter2"', "set MOD_MY_BOARD_PASSWORD"),
        (GOOD + "password = hunter2", "line 5"),
        (GOOD + 'poll_seconds = "often"', "my-board.poll_seconds: "),
        (GOOD + 'alerts = ["tgram://hunter2"]', "set MOD_MY_BOARD_ALERTS"),
        (GOOD + 'zone = "Berlin"', "my-board.zone: there is no time zone 'Berlin'; write it like"),
        (GOOD + 'timezone = "UTC"', "my-board.timezone: unknown key; did you mean 'zone'"),
        (GOOD + 'host = {Ann = "5"}', "did you mean 'hosts'"),
        (GOOD + 'hosts = ["Ann"]', "mod init --host"),
        (GOOD + 'hosts = {Ann = "Ann"}', "id of Ann must be a number"),
        (GOOD + 'hosts = {Ann = ""}', "my-board.hosts.Ann: "),
        (GOOD.replace("phpbb", "flaskbb") + "hosts = {Ann = 5}", "must be the name itself"),
        (GOOD + "[forums.my-board.hosts]\npoll_seconds = 30", "poll_seconds is a setting"),
        (GOOD + '[forums.my-board.hosts]\npassword = "hunter2"', "id of password must be"),
        (GOOD + GOOD.replace("my-board", "twin"), "the same account"),
        (GOOD.replace("forums.", "forum."), "forum: settings go in a table"),
        (GOOD.replace("my-board", "my-bored"), "did you mean 'my-bored'"),
    ],
)
def test_a_mistake_is_named_with_its_fix_and_no_secret(home, text, told):
    write(home, text)
    with pytest.raises(BadSetting) as caught:
        settings.forum(home, "my-board")
    assert str(home.settings_file) in str(caught.value)
    assert told in str(caught.value)
    assert "hunter2" not in str(caught.value)


def test_a_password_comes_from_the_environment_or_a_credential(home, tmp_path, monkeypatch):
    write(home, GOOD)
    forum = settings.forum(home, "my-board")
    with pytest.raises(BadSetting, match="set MOD_MY_BOARD_PASSWORD"):
        settings.login(home, "my-board", forum)
    credentials.save(home, "my-board", "password", SecretStr("saved"))
    assert settings.login(home, "my-board", forum).password.get_secret_value() == "saved"
    (tmp_path / "MOD_MY_BOARD_PASSWORD").write_text(" from a file \n")
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(tmp_path))
    assert settings.login(home, "my-board", forum).password.get_secret_value() == " from a file "
    monkeypatch.setenv("MOD_MY_BOARD_PASSWORD", "from the shell")
    assert settings.login(home, "my-board", forum).password.get_secret_value() == "from the shell"


def test_a_forums_own_alerts_take_the_place_of_the_general_ones(home, monkeypatch):
    assert settings.alert_urls(home, "my-board") == []
    credentials.save(home, "", "alerts", SecretStr("json://a\njson://b"))
    monkeypatch.setenv("MOD_MY_BOARD_ALERTS", " json://c  json://d ")
    assert settings.alert_urls(home, "my-board") == ["json://c", "json://d"]
    assert settings.alert_urls(home, "practice/trial") == ["json://a", "json://b"]


def test_numbers_need_no_quotes_and_a_named_thread_wins(home):
    write(home, GOOD + "thread = 7\nhosts = {Ann = 59}")
    assert settings.forum(home, "my-board").hosts == {"Ann": "59"}
    assert stations.thread_id(home, "my-board", None) == "7"
    assert stations.thread_id(home, "my-board", "http://127.0.0.1:1/viewtopic.php?t=8") == "8"


@pytest.mark.parametrize(
    ("text", "hours"), [("48h", 48), ("1d12h", 36), ("2 days", 48), ("90 Minutes", 1.5)]
)
def test_lengths_of_time(text, hours):
    assert options.duration(text) == timedelta(hours=hours)


@pytest.mark.parametrize("text", ["48", "", "0h", "-1h", "1.5", "1 month", "999999999d"])
def test_what_is_no_length_of_time(text):
    with pytest.raises(ValueError, match=repr(text)):
        options.duration(text)


def test_zones():
    assert options.zone("europe/moscow") == "Europe/Moscow"
    with pytest.raises(ValueError, match="like Europe/Berlin"):
        options.zone("Berlin")
