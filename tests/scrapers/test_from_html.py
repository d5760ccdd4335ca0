import pytest
from bs4 import BeautifulSoup

from scrapers.from_html import Dialect, from_html


def read(html, **selectors):
    body = BeautifulSoup(f"<div>{html}</div>", "lxml").div
    return from_html(body, Dialect(**selectors), "http://board.test/forum/")


@pytest.mark.parametrize(
    ("html", "markup"),
    [
        ("\n\t a<br>\nb<br>\n<br>\nc \n", "a\nb\n\nc"),
        ("<p>a</p>\n<p>b<br />\nc</p>", "a\n\nb\nc"),
        ("a\nb  c&nbsp;d", "a b  c d"),
        ("&lt;b&gt; &amp;", "&lt;b&gt; &amp;"),
        ("<strong>a</strong> <em>b</em> <del>c</del>", "<b>a</b> <i>b</i> <s>c</s>"),
        ('a <div style="display:inline;font-weight:bold">b</div> c', "a <b>b</b> c"),
        ("a<div>b</div>c", "a\nb\nc"),
        ("a<ul>\n<li><p>b</p></li>\n<li>c</li></ul>d", "a\n<li>b</li>\n<li>c</li>\nd"),
        ("<h2>a</h2><hr>b", "<h>a</h>\n<hr>\nb"),
        ("<blockquote><div><cite>Ann:</cite>\na\n</div></blockquote>b", "<quote>a</quote>\nb"),
        ("<details><summary>Show</summary>a</details>", "<spoiler>a</spoiler>"),
        ("<pre><code>a\n  <b>b</b><br>c\n</code></pre>d", "<code>a\n  b\nc</code>\nd"),
        ("send <code>/in</code> now", "send <code>/in</code> now"),
        ('<span class="bbvote">VOTE: Bob</span>', "<vote>VOTE: Bob</vote>"),
        ('a <img class="smilies" alt=":)" src="s.gif">', "a :)"),
        ('<img src="m.png">', '<img src="http://board.test/forum/m.png">'),
        ('<a href="/u/1">Ann</a>', '<a href="http://board.test/u/1">Ann</a>'),
        ('<a href="http://[">a</a>', '<a href="http://[">a</a>'),
        ("a<script>b</script><button hidden>c</button><!-- d -->", "a"),
        ("[\u2060b] @\u200bbob", "[b] @bob"),
        ("a b\u0336 \u0336c\u0336 d", "a <s>b c</s> d"),
        ("<table><tr><td>a</td><td>b</td></tr><tr><td>c</td></tr></table>", "a b\nc"),
    ],
)
def test_reading(html, markup):
    assert read(html) == markup


def test_a_board_can_name_its_own_tags():
    html = '<span class="hush">a</span> <b>b</b><div class="signature">c</div>'
    assert read(html, spoiler=".hush", bold="", drop=".signature") == "<spoiler>a</spoiler> b"


def test_the_page_is_left_as_it_was():
    page = BeautifulSoup("<blockquote><cite>Ann</cite>a</blockquote>", "lxml")
    before = str(page)
    from_html(page, Dialect(), "")
    assert str(page) == before
