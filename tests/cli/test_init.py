import httpx
import pytest

from moderator.hosting.forums import settings, stations
from scrapers import engines
from tests.scrapers.phpbb_fake import PASSWORD, FakePhpBB
from tests.scrapers.saved_pages import URL

THREAD = f"{URL}viewtopic.php?t=5"
FLAGS = ["init", "--thread", THREAD, "--username", "modbot", "--host", "warden"]
OTHER = """# My forums
[forums.old]  # since spring
engine = "flaskbb"
url = "https://example.org/"
username = "bot"
"""


@pytest.fixture
def board(monkeypatch, respx_mock):
    fake = FakePhpBB()
    respx_mock.get(url__startswith=URL).mock(httpx.Response(200, html='<body id="phpbb">'))
    monkeypatch.setattr(engines, "connect", lambda _, __, login, *file: fake.connect("", login))
    return fake


def test_a_newcomer_is_asked_corrected_and_left_ready_for_a_game(mod, home, board):
    answers = [
        *("my game", f"{URL}viewtopic.php?p=1#p1", "modbot", "practice", ""),
        *("wrong", PASSWORD, "modbot", "дракон", "nobody", "warden", ""),
        *("Moscow", "europe/moscow", "y"),
    ]
    told = mod("init", stdin="\n".join(answers) + "\n")
    for correction in ["whole address", "will not do", "did not let", "is the bot", "no member"]:
        assert correction in told
    assert "mod game new NAME --rules mafia --forum myboard" in told
    assert PASSWORD not in told + home.settings_file.read_text()

    forum = settings.forum(home, "myboard")
    assert (forum.engine, forum.url, forum.zone) == ("phpbb", URL, "Europe/Moscow")
    assert forum.hosts == {"Дракон": "59", "warden": "60"}
    assert stations.thread_id(home, "myboard", None) == "5"
    assert settings.login(home, "myboard", forum).password.get_secret_value() == PASSWORD
    assert not any(file.stat().st_mode & 0o077 for file in home.path.rglob("*"))
    assert (len(board.posts), board.messages) == (1, [])


def test_flags_add_a_forum_and_change_it_and_every_comment_stays(mod, home, board, monkeypatch):
    home.write(home.settings_file, OTHER)
    told = mod(*FLAGS, "--forum", "new", "--password-stdin", stdin=f"{PASSWORD}\r\n")
    assert "set MOD_NEW_PASSWORD" in told
    assert not home.credentials.exists()
    first = home.settings_file.read_text()
    assert first.startswith(OTHER)

    monkeypatch.setenv("MOD_NEW_PASSWORD", PASSWORD)
    assert "any more: warden" in mod("init", "--forum", "new", "--host", "Дракон")
    assert home.settings_file.read_text() == first.replace('warden = "60"', '"Дракон" = "59"')


def test_a_hosts_old_name_gives_its_new_owner_nothing(mod, home, board, monkeypatch):
    monkeypatch.setenv("MOD_B_PASSWORD", PASSWORD)
    table = f'[forums.b]\nengine = "phpbb"\nurl = "{URL}index.php"\nusername = "modbot"\n'
    home.write(home.settings_file, f"{table}[forums.b.hosts]\nwarden = 7  # me\n{OTHER}")
    assert "That name is account 60's" in mod("doctor", "b")
    assert "now belongs to account 60" in mod(*FLAGS, status=1)
    mod("init", "--thread", THREAD)
    forum = settings.forum(home, "b")
    assert (forum.thread, forum.hosts) == ("5", {"warden": "7"})
    assert "warden = 7  # me" in home.settings_file.read_text()


@pytest.mark.parametrize(
    ("more", "password", "status", "told"),
    [
        ([], "wrong", 1, "did not let modbot in"),
        ([], "", 2, "holds no password"),
        (["--host", "Ann"], PASSWORD, 1, "must be able to write to Ann"),
        (["--thread", f"{URL}viewtopic.php?t=6"], PASSWORD, 1, "cannot read thread 6"),
        (["--thread", f"{URL}viewtopic.php?p=9"], PASSWORD, 1, "leads to no thread"),
        (["--forum", "OLD"], PASSWORD, 2, "old is bot on https://example.org/"),
        (["--zone", "Berlin"], PASSWORD, 2, "Europe/Berlin"),
        (["--username", " "], PASSWORD, 2, "give --username"),
    ],
)
def test_a_failure_writes_nothing(mod, home, board, more, password, status, told):
    home.write(home.settings_file, OTHER)
    board.add_user("Ann", "no messages")
    flags = [*FLAGS, *more, "--password-stdin", "--save-password"]
    assert told in mod(*flags, stdin=password, status=status)
    assert {file: file.read_text() for file in home.path.iterdir()} == {home.settings_file: OTHER}


def test_a_file_that_cannot_take_another_table_is_left_alone(mod, home, board):
    home.write(home.settings_file, "forums = {}")
    assert "cannot be added to" in mod(*FLAGS, "--password-stdin", stdin=PASSWORD, status=2)
    assert home.settings_file.read_text() == "forums = {}"


def test_a_script_is_told_what_it_left_out(mod, board):
    assert "give --thread" in mod("init", status=2)
    assert "set MOD_MYBOARD_PASSWORD" in mod(*FLAGS, status=2)
