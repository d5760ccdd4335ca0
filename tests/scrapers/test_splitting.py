import pytest
from hypothesis import given
from hypothesis import strategies as st

from scrapers.markup import TAGS, parse, serialise
from scrapers.splitting import split
from tests.scrapers.markups import QUICK, letters, pages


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
