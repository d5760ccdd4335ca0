import re
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scrapers.errors import Refused
from scrapers.flaskbb.text import post_text

FORUM = "https://example.org/"


def doublings(text):
    """The most backslashes that FlaskBB's pattern passes from any one "["."""
    tails = [text[bracket.end() :] for bracket in re.finditer(r"\[", text)]
    return max((re.match(r"(?:\\\]|[^\]])*", tail)[0].count("\\") for tail in tails), default=0)


@given(st.text("[]\\*_()a \n", max_size=60), st.sampled_from(["{}", "<b>{}</b>", "<li>{}</li>"]))
def test_no_words_of_a_players_stall_the_forum(words, frame):
    assert doublings(post_text(frame.format(escape(words)), {}, FORUM)) < 8


def test_harmless_text_is_left_alone():
    assert post_text("Night 1 [ab12]", {}, FORUM) == r"Night 1 \[ab12\]"


def test_a_link_whose_own_text_would_stall_the_forum_becomes_text():
    text = post_text(f'<a href="https://example.org/post/1">{"a_" * 30}</a>', {}, FORUM)
    assert text == r"a\_" * 30


def test_code_that_would_stall_the_forum_is_refused():
    with pytest.raises(Refused, match="stall"):
        post_text("<code>[" + "\\a" * 30 + "</code>", {}, FORUM)
