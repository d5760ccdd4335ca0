import pytest
from bs4 import BeautifulSoup

from scrapers.bbcode import Spelling, to_bbcode
from scrapers.from_html import Dialect
from scrapers.theme import STOCK, Theme

THEME = Theme(
    html={"vote": '[title="Vote, now"] > i', "unvote": ".uv", "strike": "q:not(.a, .b)"},
    bbcode={"голос": "vote", "off": "unvote", "fold": "spoiler", "x": "strike", "xx": "strike"},
)


@pytest.mark.parametrize(
    ("html", "markup"),
    [
        ('<span title="Vote, now"><i>Ann</i></span>', "<vote><i>Ann</i></vote>"),
        ('<span class="uv">Ann</span>', "<vote>Unvote Ann</vote>"),
        ('<span class="uv">UNVOTE: Ann</span>', "<vote>UNVOTE: Ann</vote>"),
        ('<q>Ann</q> <q class="b">Bob</q> <del>Cy</del>', "<s>Ann</s> Bob <s>Cy</s>"),
        ("[Голос]Ann[/голос] [xylophone]", "[vote]Ann[/vote] [xylophone]"),
        ("<code>[x]Ann[/x]</code>", "<code>[x]Ann[/x]</code>"),
    ],
)
def test_a_boards_tags_are_read_beside_the_usual_ones(html, markup):
    assert THEME.from_html(BeautifulSoup(html, "lxml").body, Dialect(), "").strip() == markup


@pytest.mark.parametrize(
    ("typed", "markup"),
    [
        ("[ГОЛОС]Ann[/голос][off]Bob[/off]", "<vote>Ann</vote><vote>Unvote Bob</vote>"),
        ("[fold=Why][xx]no[/xx][/fold]", "<spoiler><s>no</s></spoiler>"),
        ("[code][x]no[/x][/code][x]no[/x]", "<code>[x]no[/x]</code><s>no</s>"),
    ],
)
def test_they_are_read_as_typed(typed, markup):
    assert THEME.from_bbcode(typed) == markup


def test_the_bot_writes_with_the_first_of_each():
    markup = "<spoiler><s>no</s></spoiler>"
    assert to_bbcode(markup, {}, THEME.spelling(Spelling())) == "[fold][x]no[/x][/fold]"
    assert STOCK.spelling(Spelling()) == Spelling()
