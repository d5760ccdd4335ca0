from bs4 import BeautifulSoup
from hypothesis import given

from scrapers.from_html import Dialect, from_html
from scrapers.to_html import to_html
from tests.scrapers.markups import QUICK, letters, pages


def test_a_page():
    markup = "<h>a</h>\nb\n<b>c</b>\n\n\nd\n<li>e</li>\n<li>f</li>\n<hr>\n<quote>g</quote>"
    assert to_html(markup, {}).replace("\n", "") == (
        "<h3>a</h3><p>b<br><strong>c</strong></p><p>d</p>"
        "<ul><li>e</li><li>f</li></ul><hr><blockquote><p>g</p></blockquote>"
    )


def test_nothing_in_a_post_can_run():
    markup = '<script>a</script><a href="javascript:b">c</a><b onclick="d"><code><img x></code>'
    page = BeautifulSoup(to_html(markup, {}), "html.parser")
    assert [(tag.name, tag.attrs) for tag in page.find_all()] == [
        ("p", {}),
        ("pre", {}),
        ("code", {}),
    ]


def test_an_address_cannot_leave_its_attribute():
    html = to_html('<a href="http://x.org/&quot; onclick=&quot;a">b</a>', {})
    assert set(BeautifulSoup(html, "html.parser").a.attrs) == {"href", "rel"}


def test_only_our_own_pictures_are_fetched():
    html = to_html('<img src="map.png"><img src="http://x.org/p.png">', {"map.png": "maps/1.png"})
    page = BeautifulSoup(html, "html.parser")
    assert [picture["src"] for picture in page("img")] == ["maps/1.png"]
    assert page.a["href"] == page.a.text == "http://x.org/p.png"


@QUICK
@given(pages)
def test_no_letter_is_lost_or_gained(markup):
    shown = from_html(BeautifulSoup(to_html(markup, {}), "lxml"), Dialect(), "")
    assert letters(shown, ()) == letters(markup, ())
