"""A host's template that runs away."""

import shutil
from pathlib import Path

import pytest

import templates
from moderator.engine.limits import FILE_BYTES
from tests.press.games import Printer, played

ROW = "{% set row = range(1000) | list %}"
BOX = "{% set box = namespace(x='ab', n=9) %}{% for _ in range(99) %}"


@pytest.fixture(scope="module")
def night():
    return played(0)[1]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (ROW + "{% for a in row %}" * 5 + "{% endfor %}" * 5, "may never end"),
        (
            "{% macro f(x) %}{% if x | length < 60 %}{{ f(x ~ 'a' * 5000 | int)[:0] }}{% endif %}"
            "{% endmacro %}" + ROW + "{% for a in row %}{% for b in row %}{{ f('') }}"
            "{% endfor %}{% endfor %}",
            "may never end",
        ),
        ("{% for a in range(9999) %}" + "word " * 99 + "{% endfor %}", "larger than"),
        (BOX + "{% set box.x = box.x ~ box.x %}{% endfor %}", "larger than"),
        (BOX + "{% set box.x = box.x + box.x %}{% endfor %}", "larger than"),
        (BOX + "{% set box.x %}{{ box.x }}{{ box.x }}{% endset %}{% endfor %}", "larger than"),
        (BOX + "{% set box.x = box.x | replace('a', 'aa') %}{% endfor %}", "larger than"),
        (BOX + "{% set box.n = box.n * box.n %}{% endfor %}", "larger than"),
        ("{{ '-' * 10000000000 }}", "larger than"),
        ("{{ 9 ** (9 ** 9) }}", "larger than"),
        ("{{ '-' | center(10000000000) }}", "larger than"),
        ("{{ '-'.ljust(10000000000) }}", "larger than"),
        pytest.param("x" * (FILE_BYTES + 1), "1,000,000 bytes", id="a huge file"),
        pytest.param("{{ " + "(" * 999 + "1" + ")" * 999 + " }}", "too deeply", id="a deep one"),
    ],
)
def test_it_is_stopped_and_the_shipped_one_is_printed(tmp_path, night, caplog, source, cause):
    path = tmp_path / "en/mythrill/newspaper.j2"
    path.parent.mkdir(parents=True)
    path.write_text(source)

    assert Printer("en", overrides=tmp_path).post(night) == Printer("en").post(night)
    [warning] = caplog.messages
    assert str(path) in warning
    assert cause in warning


def test_a_copy_of_the_shipped_templates_prints_the_same(tmp_path, night, caplog):
    layouts = Path(templates.__file__).parent / "layouts"
    shutil.copytree(layouts / "mythrill", tmp_path / "en/mythrill")

    assert Printer("en", overrides=tmp_path).post(night) == Printer("en").post(night)
    assert caplog.messages == []


def test_the_log_does_not_say_which_branch_failed_or_on_what(tmp_path, night, caplog):
    path = tmp_path / "en/mythrill/newspaper.j2"
    path.parent.mkdir(parents=True)
    path.write_text("\n\n{{ view['the ' ~ 'secret'].more }}")

    Printer("en", overrides=tmp_path).post(night)

    assert caplog.messages == [
        f"{path}: has failed (--verbose shows where); using what is shipped instead"
    ]
