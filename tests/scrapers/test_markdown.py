from html import escape

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from markdown_it import MarkdownIt

from scrapers.from_html import Dialect, from_html
from scrapers.markdown import to_markdown
from tests.scrapers.markups import AWKWARD, QUICK, letters, pages, styled

RENDERER = MarkdownIt("commonmark", {"breaks": True}).enable(["strikethrough", "table"])


def shown(markup):
    html = RENDERER.render(to_markdown(markup, {}))
    return from_html(BeautifulSoup(html, "lxml"), Dialect(), "")


@pytest.mark.parametrize("text", AWKWARD)
def test_text_stays_literal(text):
    text = escape(text, quote=False)
    markup = f"{text}\n{text}\n\n<b>{text}</b>\n<li>{text}</li>"
    assert shown(markup) == markup.replace("\n<li>", "\n\n<li>")


def test_indented_text_is_not_code():
    assert shown("      a\n\n\tb") == "a\n\nb"


def test_nobody_is_mentioned_even_from_code():
    assert to_markdown("@bob\n<code>@bob</code>", {}) == "@\u200bbob\n\n```\n@\u200bbob\n```"


def test_ordinary_prose_gains_nothing():
    markup = "Send <b>Vote: Bob / Hit</b>, or (if you like) <b>Unvote.</b> It's a well-known rule."
    assert to_markdown(markup, {}) == markup.replace("<b>", "**").replace("</b>", "**")


@pytest.mark.parametrize(
    "markup",
    [
        "a<b>(b)</b>c",
        "<b>a:</b>b",
        "a<b> b </b>c",
        "<b>a</b><i>b</i>",
        "a<s><b>.</b></s>b",
        "<b>a\nb</b>",
    ],
)
def test_bold_holds_beside_punctuation_and_spaces(markup):
    assert letters(shown(markup)) == letters(markup)


def test_a_crowded_marker_has_a_joiner_on_both_sides_as_flaskbb_needs():
    assert to_markdown("a<b>(b</b>", {}) == "a\u2060**\u2060(b**"


def test_a_page():
    markup = (
        "<h>Night 1</h>\nOne\ntwo\n\n\n\nthree\n<hr>\n<li>a\nb</li>\n\n<li>c</li>\nafter\n"
        '<quote>q\n\nr</quote>\nmine\n<code>```</code>\n<a href="http://x.org/(1)">x</a>\n'
        '<img src="map.png"><img src="lost.png">'
    )
    assert to_markdown(markup, {"map.png": "/files/1"}).split("\n\n") == [
        "### Night 1",
        "One\ntwo",
        "three",
        "---",
        "- a\n  b\n- c",
        "after",
        "> q\n>\n> r",
        "mine",
        "````\n```\n````",
        "[x](http://x.org/%281%29)\n![](/files/1)",
    ]


@QUICK
@given(styled)
def test_every_letter_keeps_its_style(markup):
    assert letters(shown(markup)) == letters(markup)


@QUICK
@given(pages)
def test_no_letter_is_lost_or_gained(markup):
    assert letters(shown(markup), ()) == letters(markup, ())
