from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scrapers.errors import PageNotUnderstood, Unreachable
from scrapers.forum import Account, Post
from scrapers.web.threads import ThreadPage, ThreadReader

SIZE = 3


def post(number):
    """Two posts share each second."""
    time = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(seconds=number // 2)
    return Post(str(number), Account("1", "Ann"), time, "")


class Thread:
    """Past its end it shows its first page. Between requests, a post may come or go."""

    def __init__(self, numbers, toggles=()):
        self.numbers, self._toggles = set(numbers), iter(toggles)

    async def fetch(self, position):
        posts = [post(number) for number in sorted(self.numbers)]
        last = (len(posts) - 1) // SIZE
        at = position if position is not None and position <= last else 0
        self.numbers ^= {next(self._toggles, None)} - {None}
        return ThreadPage(posts[at * SIZE :][:SIZE], at, at - 1 if at else None, last)


@given(
    numbers=st.sets(st.integers(1, 24)),
    changed=st.integers(1, 26),
    after=st.integers(0, 8),
    since=st.integers(0, 25),
)
async def test_no_post_is_missed_when_another_comes_or_goes(numbers, changed, after, since):
    thread = Thread({0, *numbers}, [*[None] * after, changed])
    reader, start = ThreadReader(thread.fetch), post(since).time
    for _ in range(2):
        found = [int(p.id) for p in await reader.read(start) if p.id != str(changed)]
        assert found == [n for n in sorted({0, *numbers} - {changed}) if post(n).time >= start]


async def test_a_post_approved_late_is_found_behind_newer_ones():
    thread = Thread([0, 2, 4, 10])
    reader = ThreadReader(thread.fetch)
    assert await reader.read(post(6).time) == [post(10)]
    thread.numbers.add(8)
    assert await reader.read(post(6).time) == [post(8), post(10)]


async def test_a_thread_that_never_stands_still_fails_and_gives_no_part_of_itself():
    thread = Thread(range(100, 130), count(1))
    with pytest.raises(Unreachable, match="keep"):
        await ThreadReader(thread.fetch).read(None)


async def test_page_links_that_go_round_are_an_error():
    async def fetch(_):
        return ThreadPage([post(1)], position=1, previous=1, last=1)

    with pytest.raises(PageNotUnderstood, match="page links"):
        await ThreadReader(fetch).read(None)
