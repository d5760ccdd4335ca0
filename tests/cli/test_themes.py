import re
import shlex
from pathlib import Path

import httpx
import pytest

from moderator.hosting.forums import settings
from scrapers import engines
from scrapers.phpbb.adapter import PhpBB
from tests.scrapers.phpbb_fake import PASSWORD, FakePhpBB
from tests.scrapers.saved_pages import URL

MANUAL = (Path(__file__).parents[2] / "docs/themes.md").read_text("utf-8")
FORUM = f'[forums.b]\nengine = "phpbb"\nurl = "{URL}"\nusername = "modbot"\n'
RESTYLED = """
selectors = { layout = "body#skin", text = ".words" }
tags.vote = { html = "span.ballot", bbcode = "vt" }
"""


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


def replay(mod, console):
    for typed, shown in re.findall(r"^\$ mod (.*)\n((?:[^$].*\n)*)", console, re.MULTILINE):
        told = mod(*shlex.split(typed), status=2 if shown.startswith("Error") else 0)
        told = told if isinstance(told, str) else repr(told).replace("'", '"')
        pieces = (re.escape(" ".join(piece.split())) for piece in shown.split("...\n"))
        assert re.fullmatch(".*".join(pieces), " ".join(told.split())), told


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (page := tmp_path / "day1.html").write_text(*blocks("html"), "utf-8")
    return page


def test_the_manuals_example(mod, home, saved):
    before, after = blocks("console")
    replay(mod, before)
    home.write(home.settings_file, *blocks("toml"))
    replay(mod, after)


@pytest.fixture
def board(monkeypatch, respx_mock):
    """A phpBB in a theme of its own, with a tag for votes."""
    fake = FakePhpBB()

    def restyled(request):
        answer = fake.handle(request)
        html = answer.text.replace('id="phpbb"', 'id="skin"').replace('"content"', '"words"')
        html = re.sub(r"\[vt\](\w+)\[/vt\]", r'<span class="ballot">\1</span>', html)
        headers = [pair for pair in answer.headers.multi_items() if pair[0] != "content-length"]
        return httpx.Response(answer.status_code, headers=headers, text=html)

    def connect(_, url, login, session_file=None, theme=None):
        clock = {"sleep": fake.time.sleep, "now": fake.time.now}
        return PhpBB(url, login, theme=theme, **clock) if theme else PhpBB(url, login, **clock)

    respx_mock.route(url__startswith=URL).mock(side_effect=restyled)
    monkeypatch.setattr(engines, "connect", connect)
    monkeypatch.setenv("MOD_B_PASSWORD", PASSWORD)
    return fake


def test_every_command_goes_by_the_theme(mod, home, board):
    init = ["init", "--thread", f"{URL}viewtopic.php?t=5", "--host", "warden"]
    assert "mod read page" in mod(*init, status=1)
    home.write(home.settings_file, FORUM)
    assert "`selectors.layout`" in mod("doctor", "b", status=1)

    home.write(home.settings_file, FORUM + RESTYLED)
    mod(*init)
    assert RESTYLED in home.settings_file.read_text()
    assert "Thread 5 can be read" in mod("doctor", "b")

    board.add_post("Дракон", "[vt]warden[/vt]")
    lineup = ["--player", "Дракон", "--player", "warden", "--from", "start", "--json"]
    [vote] = mod("tally", "5", "--forum", "b", *lineup)["history"]
    assert (vote["voter"], vote["target"]) == ("Дракон", "warden")

    mod("game", "new", "g", "--rules", "mafia", "--forum", "b")
    mod("sync")
    board.add_post("Дракон", "/in")
    board.time.seconds += 60
    mod("sync")
    assert "Дракон" in mod("game", "status", "g")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ('selectors.auther = ".a"', "selectors.auther: unknown key; did you mean 'author'?"),
        ('selectors.text = "div..a"', "selectors.text: 'div..a' is not a CSS selector: "),
        ('selectors.text = "p::before"', "selectors.text: 'p::before' is not a CSS selector"),
        ('selectors.text = "[a=“b”]"', "selectors.text: '[a=“b”]' holds '“'"),
        ('selectors.text = ""', "selectors.text: give a CSS selector"),
        ("selectors.text = 5", "selectors.text: give a CSS selector"),
        ('selectors.vote = ".v"', "selectors.vote: unknown key; in the table of tags, write"),
        ('selectors = ".v"', "selectors: write a table"),
        ('selector.text = ".v"', "selector: unknown key; did you mean 'selectors'?"),
        ('tags.spoyler.html = ".s"', "tags.spoyler: unknown key; did you mean 'spoiler'?"),
        ('tags.vote.bbcod = "v"', "tags.vote.bbcod: unknown key; did you mean 'bbcode'?"),
        ('tags.vote = "vt"', 'tags.vote: write { html = "SELECTOR", bbcode = "NAME" }'),
        ('tags.vote.html = "<span>"', "tags.vote.html: '<span>' is not a CSS selector"),
        ('tags.vote.bbcode = "[v][/v]"', "tags.vote.bbcode[1]: '[v][/v]' is not the name of a tag"),
        ('tags = {vote.bbcode = "x", strike.bbcode = "[X]"}', "tags: [x] is given for both"),
    ],
)
def test_a_mistake_is_named_by_file_and_key(mod, home, line, told):
    home.write(home.settings_file, FORUM + line)
    said = mod("read", "page", "--forum", "b", "--selectors", status=2)
    assert f"{home.settings_file}: forums.b.{told}" in said
    assert "# text =" in mod("read", "page", "--forum", "phpbb", "--selectors")


@pytest.mark.parametrize("engine", engines.ENGINES)
def test_the_listing_can_be_pasted_into_the_settings(mod, home, engine):
    forum = FORUM.replace("phpbb", engine)
    home.write(home.settings_file, forum)
    listing = mod("read", "page", "--forum", "b", "--selectors")
    home.write(home.settings_file, forum + re.sub(r"(?m)^# ", "", listing))
    theme = settings.forum(home, "b").theme
    assert list(theme.selectors.values()) == list(engines.ENGINES[engine].selectors)
    assert theme.html["strike"] == engines.ENGINES[engine].dialect.strike


def test_an_unknown_engine_is_told_what_was_sought(mod, saved):
    saved.write_text("<html><body>Hello</body></html>")
    for command in (["read", "page"], ["tally"]):
        told = mod(*command, saved, status=2)
        assert "body#phpbb (phpBB)" in told
        assert "`mod read page --forum ENGINE" in told
    assert "did you mean 'phpbb'?" in mod("read", "page", "--forum", "phpb", saved, status=2)
