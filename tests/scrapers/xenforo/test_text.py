import pytest

from scrapers.engines import read_page
from scrapers.errors import PageNotUnderstood
from scrapers.markup import WORD_JOINER
from scrapers.theme import STOCK, Theme
from scrapers.xenforo.text import Text
from tests.scrapers.xenforo.fake import URL, article, web_page

TEXT = Text(URL, STOCK)


@pytest.mark.parametrize(
    ("message", "markup"),
    [
        ("[B]Vote: [USER=5]@Ann[/USER][/B]", "<b>Vote: @Ann</b>"),
        (
            '[QUOTE="[TAG] Ann, post: 5, member: 2"][B]Vote: Bob[/B][/QUOTE]No.',
            "<quote><b>Vote: Bob</b></quote>No.",
        ),
        ("[QUOTE=Ann][B]Vote: Bob[/B]", "<quote><b>Vote: Bob</b></quote>"),
        ("[S][B]Vote: Bob[/B]", "<s><b>Vote: Bob</b></s>"),
        ("[PLAIN][B]Vote: Bob[/B] [/QUOTE][/PLAIN]!", "[B]Vote: Bob[/B] [/QUOTE]!"),
        ("[PLAIN][B]Vote: Bob[/B]", "[B]Vote: Bob[/B]"),
        ("[ICODE][/CODE][B]x[/B][/ICODE]", "<code>[/CODE][B]x[/B]</code>"),
        ("[CODE=python][PLAIN][/CODE]", "<code>[PLAIN]</code>"),
        (
            '[SPOILER="A [b]"]x[/SPOILER][ISPOILER]y[/ISPOILER]',
            "<spoiler>x</spoiler><spoiler>y</spoiler>",
        ),
        ("[HEADING=2]Vote: Bob[/HEADING]", "<b>Vote: Bob</b>"),
        ("[INDENT=2][RIGHT][COLOR=rgb(1, 2, 3)]x[/COLOR][/RIGHT][/INDENT][HR][/HR]", "x<hr>"),
        ("[TABLE][TR][TD]a[/TD][TD]b[/TD][/TR][TR][TD]c[/TD][/TR][/TABLE]", "a b \nc"),
        (
            '[URL unfurl="true"]http://a.example[/URL]',
            '<a href="http://a.example">http://a.example</a>',
        ),
        ("[URL='http://a.example']it[/URL]", '<a href="http://a.example">it</a>'),
        ('[ATTACH type="full" alt="a.png"]9[/ATTACH]', f'<img src="{URL}attachments/9/">'),
        ("[sic] <b> [/QUOTE]", "[sic] &lt;b&gt; [/QUOTE]"),
    ],
)
def test_a_message_is_read_as_it_is_shown(message, markup):
    assert TEXT.read(message) == markup


def test_only_what_could_be_taken_for_markup_is_guarded():
    written = TEXT.write("<b>Ann, Bob.</b>\n*a*\n(y) [/plain]", {})
    assert written == f"[b]Ann, Bob.[/b]\n[plain]*a*\n(y) [{WORD_JOINER}/plain][/plain]"


def test_a_boards_own_tags_are_read_but_not_where_they_are_plain():
    text = Text(URL, Theme(bbcode={"lynch": "vote"}))
    assert text.read("[LYNCH]Bob[/LYNCH] [PLAIN][lynch]Cy[/lynch][/PLAIN]") == (
        "<vote>Bob</vote> [lynch]Cy[/lynch]"
    )


def test_a_saved_page_is_read_without_what_the_theme_adds():
    body = (
        '<blockquote class="bbCodeBlock--quote"><div class="bbCodeBlock-title">Bob said:</div>'
        '<b>Vote: Ann</b><div class="bbCodeBlock-expandLink">Click to expand...</div></blockquote>'
        'No <img class="smilie" alt=":)" src="a.png">'
    )
    queued = article(6, '<div class="messageNotice--moderated"></div>')
    [post] = read_page("xenforo", web_page(article(5, body) + queued).encode())
    assert (post.id, post.author.id, post.author.name) == ("5", "8", "Ann")
    assert post.time.isoformat() == "2030-03-01T20:05:00+01:00"
    assert post.body == "<quote><b>Vote: Ann</b></quote>\nNo :)"


@pytest.mark.parametrize(
    ("html", "told"),
    [
        (web_page(""), "selectors.post"),
        (web_page(article(5, "x")).removesuffix("</html>"), "end"),
        (web_page(article(5, "x") + '<link rel="next" href="page-2">'), "selectors.pager"),
    ],
)
def test_a_page_that_lacks_something_names_it(html, told):
    with pytest.raises(PageNotUnderstood, match=told):
        read_page("xenforo", html.encode())
