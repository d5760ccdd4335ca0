"""A host's overrides."""

import logging
import re
from datetime import timedelta
from pathlib import Path

import pytest
from jinja2 import Environment, UndefinedError

from moderator import games
from moderator.hosting.options import Options
from moderator.press.press import Press, languages
from tests.press.games import DEADLINE, RULES, Printer, played

NEWSPAPER = "en/mythrill/newspaper.j2"


@pytest.fixture
def override(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def printer(tmp_path):
    return Printer("en", overrides=tmp_path)


@pytest.fixture
def night():
    return played(0)[1]


def test_the_languages_are_the_folders_with_words():
    assert languages() == ["en", "ru"]


def test_an_override_replaces_a_template_at_once(override, printer, night):
    override(NEWSPAPER, "Night {{ turn }}")
    assert printer.post(night) == "Night 1"

    override(NEWSPAPER, "Ночь {{ turn }}")
    assert printer.post(night) == "Ночь 1"
    assert printer.press.check() == []


def test_the_manuals_example_replaces_its_wordings_and_keeps_the_rest(override, printer, night):
    manual = (Path(__file__).parents[2] / "docs/templates.md").read_text("utf-8")
    override("en/mythrill/news.toml", re.search(r"```toml\n(.*?)```", manual, re.S)[1])

    paper = printer.post(night)

    assert paper.startswith("<h>THE DAILY PICKAXE</h>\n<small>No. 1")
    assert printer.press.check() == []


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        (NEWSPAPER, "Hello\n{% if %}", 2),
        (NEWSPAPER, "Hello\n\n{{ nonsense }}", 3),
        (NEWSPAPER, "Hello\n{{ turn | nonsense }}", 2),
        (NEWSPAPER, "{{ 1 // 0 }}", 1),
        (NEWSPAPER, "\n{{ say('no.such.key') }}", 2),
        (NEWSPAPER, "{% include 'absent.j2' %}", 1),
        (NEWSPAPER, "\n{{ events.clear() }}", 2),
        (NEWSPAPER, "{% macro again() %}{{ again() }}{% endmacro %}{{ again() }}", 1),
        (NEWSPAPER, "\n\n", 1),
        (NEWSPAPER, "\nНочь".encode("cp1251"), 2),
        ("en/mythrill/parts/story.j2", "{% macro story(events) %}\n{{ oops }}{% endmacro %}", 2),
        ("en/mythrill/parts/story.j2", "no macro here", 1),
        ("en/mythrill/news.toml", "[masthead]\nname = THE PICK", 2),
        ("en/mythrill/news.toml", '[masthead]\n\nname = "{nonsense}"', 3),
    ],
)
def test_a_broken_override_gives_way_to_what_is_shipped(
    override, printer, night, caplog, name, content, line
):
    path = override(name, content)
    caplog.set_level(logging.DEBUG, "moderator")

    assert printer.post(night) == Printer("en").post(night)
    warning, detail = caplog.records
    assert warning.levelno == logging.WARNING
    assert str(path) in warning.getMessage()
    assert f"{path}, line {line}: " in detail.getMessage()


def test_one_broken_override_leaves_the_others_in_force(override, printer, night):
    override(NEWSPAPER, "{{ nonsense }}")
    override("en/mythrill/news.toml", 'masthead.name = "THE PICK"')

    assert printer.post(night).startswith("<h>THE PICK</h>")


def test_a_fault_that_is_not_the_hosts_is_raised(override, printer):
    override("en/mythrill/intro.j2", "Welcome")

    with pytest.raises(UndefinedError):
        printer.render("newspaper")


def test_check_names_each_fault_by_file_and_line(override, printer, tmp_path):
    override(NEWSPAPER, "Hello\n{% endif %}")
    override("en/mythrill/newpaper.j2", "Hello")
    override("en/mythrill/news.toml", '[masthead]\nname = "A"\nmoto = "B"')
    override("en/mythrill/night.toml", "\n\n[story")
    override("en/mythrill/.report.j2.swp", "an editor's")
    override("receipt.j2", "Hello")

    faults = [fault.removeprefix(f"{tmp_path}/") for fault in printer.press.check()]

    assert [fault.split(": ")[0] for fault in faults] == [
        "receipt.j2, line 1",
        "en/mythrill/newpaper.j2, line 1",
        "en/mythrill/news.toml, line 3",
        "en/mythrill/newspaper.j2, line 2",
        "en/mythrill/night.toml, line 3",
    ]
    assert "overrides belong in en/ or ru/" in faults[0]
    assert "did you mean mythrill/newspaper.j2?" in faults[1]
    assert "did you mean masthead.motto?" in faults[2]


def test_check_finds_a_misspelt_blank(override, printer):
    override("en/mythrill/news.toml", '[headline]\ndeath = ["{Role} falls", "So long, {roel}"]')
    override("en/mythrill/night.toml", 'action.attack = "{action}: {first}, {second}"')

    [fault] = printer.press.check()

    assert fault.endswith("line 2: headline.death: nothing fills {roel}; did you mean role?")


def test_a_folder_of_overrides_need_not_exist(tmp_path):
    assert Press(RULES, "en", overrides=tmp_path / "absent").check() == []


def test_a_new_press_compiles_nothing_again(night, monkeypatch):
    first = Printer("en").post(night)
    monkeypatch.delattr(Environment, "compile")

    assert Printer("en").post(night) == first


def test_shared_code_holds_nothing_of_one_press(override, tmp_path):
    override("en/footer.j2", '{{ "chief" | titled }} {{ deadline | when }}')
    renamed = games.load("mythrill", {"house_rules": {"role": {"chief": {"name": "Boss"}}}})

    printed = [
        Press(rules, "en", zone, tmp_path).render("footer", deadline=DEADLINE)
        for rules, zone in ((RULES, "UTC"), (renamed, "Europe/Moscow"))
    ]

    assert printed == [
        "Chief Friday 7 March 2031, 20:00 UTC",
        "Boss Friday 7 March 2031, 23:00 MSK",
    ]


@pytest.mark.parametrize(
    ("language", "minutes", "letters", "said"),
    [
        ("en", 36 * 60, "approve", "1 day 12 hours. Anonymous letters wait"),
        ("en", 90, "auto", "1 hour 30 minutes. Anonymous letters need no approval"),
        ("ru", 48 * 60, "approve", "2 дня. Анонимные письма доставляются после одобрения"),
        ("ru", 5 * 60 + 21, "auto", "5 часов 21 минута. Анонимные письма не требуют"),
    ],
)
def test_only_the_opening_post_gives_the_hosting_settings(language, minutes, letters, said):
    options = Options(turn_length=timedelta(minutes=minutes), letters=letters)

    opening, later = (
        Press(RULES, language).render("footer", turn=turn, seal="", options=options)
        for turn in (0, 1)
    )

    assert said in opening
    assert said not in later


def test_the_opening_post_says_who_may_talk_in_private():
    assert "Grey Dwarves may discuss the game in private" in Printer("en").post(played(1)[0])
