import pytest
from hypothesis import given
from hypothesis import strategies as st

from scrapers.bbcode import from_bbcode, to_bbcode
from scrapers.markup import STROKE, TAGS, parse, serialise
from scrapers.splitting import split
from tests.scrapers.markups import QUICK, letters, pages, styled
from tests.scrapers.test_markdown import shown


@pytest.mark.parametrize(
    ("markup", "limit", "parts"),
    [
        ("short", 5, ["short"]),
        ("one two three\n\nfour\nfive six", 24, ["one two three", "four\nfive six"]),
        ("one two three\nfour five six", 24, ["one two three", "four five six"]),
        ("one two three", 8, ["one two", "three"]),
        ("<b>one two</b>", 12, ["<b>one</b>", "<b>two</b>"]),
        ("a&amp;&amp;b", 6, ["a&amp;", "&amp;b"]),
        ("<li>a b</li>\n<li>c d e</li>", 24, ["<li>a b</li>", "<li>c d e</li>"]),
        (
            "one two three four\n<h>a</h>\n\nfive six",
            30,
            ["one two three four", "<h>a</h>\n\nfive six"],
        ),
        ("<code>  A B\n  C D</code>", 20, ["<code>  A B</code>", "<code>  C D</code>"]),
        (f'<a href="http://x.org/{"a" * 50}">link</a>', 20, ["link"]),
    ],
)
def test_where_the_cuts_fall(markup, limit, parts):
    assert split(markup, limit) == parts


def test_a_picture_is_in_one_part():
    parts = split("word " * 40 + '<img src="map.png">' + " word" * 40, 100)
    assert sum(part.count('<img src="map.png">') for part in parts) == 1


def test_a_limit_that_nothing_fits_is_an_error():
    with pytest.raises(ValueError, match="does not fit in 10"):
        split('<img src="a-long-name.png">', 10)


@QUICK
@given(st.lists(pages, min_size=3, max_size=5).map("".join), st.integers(120, 160))
def test_parts_fit_stand_alone_and_lose_nothing(markup, limit):
    markup = serialise(parse(markup))
    parts = split(markup, limit)
    assert all(len(part) <= limit and serialise(parse(part)) == part for part in parts)
    assert [letter for part in parts for letter in letters(part, TAGS)] == letters(markup, TAGS)


@pytest.mark.parametrize(
    ("on_forum", "styles"),
    [(lambda part: from_bbcode(to_bbcode(part, {})), ("b", "i")), (shown, ("b", "i", "s"))],
    ids=["BBCode", "Markdown"],
)
@QUICK
@given(st.lists(styled, min_size=2, max_size=4), st.sampled_from(["quote", "li"]), st.data())
def test_each_letter_keeps_its_look_on_the_forum(on_forum, styles, lines, block, data):
    """BBCode has no tag that strikes out, and gives such letters a mark of their own."""
    markup = "\n".join(f"<{block}>{line}</{block}>" for line in lines)
    parts = split(markup, data.draw(st.integers(60, max(60, len(markup) - 1))))
    looks = [look for part in parts for look in letters(on_forum(part), (*styles, block))]
    assert [look for look in looks if look[0] != STROKE] == letters(markup, (*styles, block))
