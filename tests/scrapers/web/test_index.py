import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from scrapers.sorting import Sorter
from scrapers.web.index import Index

HTML = """
<div id="p1" class="post a"><p class="a b" title="x, y > z"><a href="u" rel="prev up">1</a></p>
  <div class="b"><span class="A a:b">2</span><p><a name="f[1]">3</a><i class="голос"></i></p></div>
</div>
<div id="p2" class="post"><svg viewBox="1"><a class="a">4</a></svg>
  <p id="p1" class="a a">5</p></div>
<p class="b">6</p><span></span>
"""
SOUP = BeautifulSoup(HTML, "lxml")
INDEX = Index(SOUP)
NAMES = ["", "*", "div", "P", "a", "span", "table"]
MORE = [
    *("", "", ".a", ".b", ".A", ".a.b", ".post", ".none", "#p1", "[href]", "[ID^=p]", ".голос"),
    *('[title="x, y > z"]', "[name='f[1]']", "[rel~=prev]", "[href!=u]", "[viewBox]", r".a\:b"),
    *(":not(.a, div)", ":is(.a, :not(p))", ":has(> a)", ":first-child", ":nth-child(2n + 1)"),
    *(":scope", ':-soup-contains("3)")', "[ class = b i ]", "[class^=p]", '[class*="a b"]'),
]
COMPOUNDS = st.tuples(st.sampled_from(NAMES), st.sampled_from(MORE)).map("".join).filter(bool)
STEPS = st.tuples(st.sampled_from([" ", " ", " > ", "+", " ~ ", ", "]), COMPOUNDS).map("".join)


def places(tags):
    return [id(tag) for tag in tags]


@given(COMPOUNDS, st.lists(STEPS, max_size=3))
def test_it_finds_what_soup_sieve_finds(first, steps):
    selector = first + "".join(steps)
    for within in (SOUP, SOUP.div, SOUP.div.div, SOUP.span):
        assert places(INDEX.select(selector, within)) == places(within.select(selector))


@given(COMPOUNDS, st.lists(STEPS, max_size=3))
def test_so_does_the_sorter_of_a_posts_tags(first, steps):
    selector = (first + "".join(steps)).replace(":scope", ":only-child")
    sorter = Sorter([("found", selector)])
    assert places(filter(sorter.labels, SOUP.find_all())) == places(SOUP.select(selector))


@pytest.mark.parametrize("selector", ["a", "div a", "[href]"])
def test_a_tag_that_was_taken_out_is_not_found(selector):
    soup = BeautifulSoup(HTML, "lxml")
    index = Index(soup)
    taken = soup.p.extract()
    assert places(index.select(selector)) == places(soup.select(selector))
    assert places(index.select(selector, taken)) == places(taken.select(selector))
