import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from scrapers.bbcode import from_bbcode, to_bbcode
from scrapers.from_html import Dialect, from_html
from scrapers.markdown import to_markdown
from scrapers.markup import Element, parse, plain_text, serialise
from scrapers.splitting import split
from scrapers.to_html import to_html
from tests.scrapers.markups import QUICK


def test_tags_become_a_tree_and_entities_become_text():
    assert parse('a &lt;b&gt; <a href="x?a&amp;b"><b>c</b></a><hr>') == [
        "a <b> ",
        Element("a", [Element("b", ["c"])], "x?a&b"),
        Element("hr"),
    ]


@pytest.mark.parametrize("text", ["<script>x</script>", "<!-- x -->", "<![x", "a < b", "&copy=1"])
def test_what_is_not_a_tag_stays_text(text):
    assert parse(text) == [text]


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("<b>a", "<b>a</b>"),
        ("a</b>", "a"),
        ("<b>a<quote>b</b>c</quote>", "<b>a<quote>b</quote></b><quote>c</quote>"),
        ("<quote><b>a</quote>b", "<quote><b>a</b></quote>b"),
    ],
)
def test_tags_out_of_order_are_mended(broken, mended):
    assert serialise(parse(broken)) == mended


def test_plain_text_leaves_a_break_for_what_it_omits():
    assert plain_text(parse("a<quote>b</quote><b>c</b>"), without={"quote"}) == "a\nc"


def test_no_depth_of_nesting_hides_a_quote():
    markup = "<b>" * 3000 + "<quote>" * 3000 + "theirs" + "</quote>" * 3000 + "mine"
    assert plain_text(parse(markup), without={"quote"}) == "\nmine"


@pytest.mark.parametrize("write", [to_bbcode, to_markdown, to_html])
def test_every_writer_takes_deep_nesting(write):
    assert "core" in write("<quote><li><b><i>" * 1500 + "core", {})


def test_every_reader_takes_deep_nesting():
    html = BeautifulSoup("<blockquote><b>" * 600 + "core", "html.parser")
    assert plain_text(parse(from_html(html, Dialect(), ""))) == "core"
    assert (
        plain_text(parse(from_bbcode("[quote][b]" * 1500 + "core" + "[/quote]" * 1500))) == "core"
    )
    assert all(len(part) <= 500 for part in split("<b><i>" * 1500 + "core " * 200, 500))


@QUICK
@given(st.lists(st.sampled_from(["<b>", "</b>", "<quote>", "</quote>", "<li>", "<hr>", *"<&a\n"])))
def test_mending_once_is_enough(pieces):
    once = serialise(parse("".join(pieces)))
    assert serialise(parse(once)) == once
