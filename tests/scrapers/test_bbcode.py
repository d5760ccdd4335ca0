import re
from html import escape

import pytest
from hypothesis import given

from scrapers.bbcode import from_bbcode, to_bbcode
from tests.scrapers.markups import AWKWARD, QUICK, letters, pages

JOINER = "\u2060"
# What a stock phpBB acts on: tags, smilies, and addresses that it links.
ACTIVE = re.compile(r"\[[/*a-z]|[:;]-?[()a-z?|!]|8-\)|://|www\.|\w@\w", re.IGNORECASE)


@pytest.mark.parametrize("text", [*AWKWARD, ";)", ":D", ":-P", ":?:", "WWW.X.ORG"])
def test_text_stays_literal(text):
    written = to_bbcode(escape(text), {})
    assert written.replace(JOINER, "") == text
    assert not ACTIVE.search(written)
    assert from_bbcode(written) == escape(text, quote=False)


@pytest.mark.parametrize(
    "text",
    [
        "Vote: Bob / Hit",
        "letter to Spy: hello!",
        "Due at 20:00 (turn 8); 3 hp [2 left].",
        "Ход: 18",
    ],
)
def test_ordinary_prose_gains_nothing(text):
    assert to_bbcode(text, {}) == text


def test_a_page():
    markup = (
        "<h>Night 1</h>\n\nOne\n<b>two</b>\n\n\n\n<small>three</small>\n"
        "<li>a</li>\n\n<li><i>b</i></li>\n<quote>q</quote>\n<hr>\nend"
    )
    assert to_bbcode(markup, {}).split("\n") == [
        "[size=130][b]Night 1[/b][/size]",
        "One",
        "[b]two[/b]",
        "",
        "[size=85]three[/size]",
        "[list]",
        "[*]a",
        "[*][i]b[/i]",
        "[/list]",
        "[quote]q[/quote]",
        f"[color=#808080]{'─' * 24}[/color]",
        "",
        "end",
    ]


def test_struck_text_needs_no_tag():
    assert to_bbcode("<s>ab</s>", {}) == "[color=#808080]a\u0336b\u0336[/color]"


def test_code_cannot_be_broken_out_of():
    assert to_bbcode("<code>[b] :) [/CODE]</code>", {}) == f"[code][b] :) [{JOINER}/CODE][/code]"


def test_links_and_pictures():
    markup = (
        '<a href="http://x.org/a]b">x</a> <a href="javascript:alert(1)">y</a> '
        '<img src="map.png"><img src="lost.png"><img src="https://x.org/p.png">'
    )
    assert to_bbcode(markup, {"map.png": "[attachment=0]map.png[/attachment]"}) == (
        "[url=http://x.org/a%5Db]x[/url] y "
        "[attachment=0]map.png[/attachment][img]https://x.org/p.png[/img]"
    )


@pytest.mark.parametrize(
    ("bbcode", "markup"),
    [
        ("[B]a[/b] <b>", "<b>a</b> &lt;b&gt;"),
        ("[b]to the end", "<b>to the end</b>"),
        ("[color=red][size=200]a[/size][/color]", "a"),
        ('[quote="Ann" post_id=3][quote]a[/quote]b[/quote]c', "<quote><quote>a</quote>b</quote>c"),
        ("[quote]never closed", "[quote]never closed"),
        ("never opened[/quote]", "never opened[/quote]"),
        ("[blink]a[/blink]", "[blink]a[/blink]"),
        ("[code][b]a[/code][/b]", "<code>[b]a</code>[/b]"),
        ("[code][b]a[/b]", "[code]<b>a</b>"),
        ("[v]Bob[/vote][uv][/uv]", "<vote>Bob</vote><vote>Unvote </vote>"),
        ("[spoiler=x][strike]a[/s][/spoiler]", "<spoiler><s>a</s></spoiler>"),
        ("x\r\n[list]\n[*]a\n[*]b\n[/list]\n[*]", "x\n<li>a</li>\n<li>b</li>\n[*]"),
        ("[url]http://x.org[/url]", '<a href="http://x.org">http://x.org</a>'),
        ("[url=http://x.org]x[/url][hr]", '<a href="http://x.org">x</a><hr>'),
        ("[img]http://x.org/p.png[/img]", '<img src="http://x.org/p.png">'),
    ],
)
def test_reading(bbcode, markup):
    assert from_bbcode(bbcode) == markup


@QUICK
@given(pages)
def test_whatever_is_written_reads_back(markup):
    kept = ("quote", "code") if "<code>" not in markup else ()
    assert letters(from_bbcode(to_bbcode(markup, {})), kept) == letters(markup, kept)
