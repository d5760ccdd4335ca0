"""Reading the end of a thread, whole, while players add and delete posts."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial

from scrapers.errors import PageNotUnderstood, Unreachable
from scrapers.forum import Post

TRIES = 4


@dataclass(frozen=True)
class ThreadPage:
    """A position is whatever the engine counts pages by: a number, or an offset."""

    posts: Sequence[Post]
    position: int
    previous: int | None  # None on the first page
    last: int

    @property
    def top(self) -> tuple[int, str]:
        """Changes when a post on any earlier page comes or goes."""
        return self.position, self.posts[0].key if self.posts else ""


class ThreadReader:
    """Reads backwards: a deletion then moves posts onto pages that are still to be read."""

    def __init__(self, fetch: Callable[[int | None], Awaitable[ThreadPage]]) -> None:
        """`fetch` gives the page at a position, or any other if there is none there."""
        self._fetch = fetch
        self._end: int | None = None
        # The top of the last page, and the time of the post before it.
        self._boundary: tuple[tuple[int, str], datetime] | None = None

    async def read(self, since: datetime | None) -> list[Post]:
        last = await self.last_page()
        for _ in range(TRIES):
            pages = await self._back_from(last, since)
            if len(pages) > 1:
                # An approved post pushes the others the other way, onto pages already read.
                again = await self._fetch(last.position)
                if again.top != last.top:
                    last = await self.last_page()
                    continue
                if pages[-2].posts:
                    self._boundary = last.top, pages[-2].posts[-1].time
            posts = {post.key: post for page in pages for post in page.posts}
            return [post for post in posts.values() if since is None or post.time >= since]
        raise Unreachable("The thread's pages keep shifting while they are read.")

    async def last_page(self) -> ThreadPage:
        for _ in range(TRIES):
            page = await self._fetch(self._end)
            self._end = page.last
            if page.position == page.last:
                return page
        raise Unreachable("The thread's last page keeps moving while it is read.")

    async def _back_from(self, page: ThreadPage, since: datetime | None) -> list[ThreadPage]:
        pages = [page]
        while page.previous is not None and not self._reaches(page, since):
            earlier = await self._fetch(page.previous)
            if earlier.position != page.previous or earlier.position >= page.position:
                raise PageNotUnderstood("The thread's page links do not lead to the page before.")
            pages.append(page := earlier)
        return pages[::-1]

    def _reaches(self, page: ThreadPage, since: datetime | None) -> bool:
        """Whether every post on the pages before this one is older than `since`."""
        if since is None or not page.posts:
            return False
        if self._boundary and self._boundary[0] == page.top:
            return self._boundary[1] < since
        return page.posts[0].time < since


def readers(
    fetch: Callable[[str, int | None], Awaitable[ThreadPage]],
) -> Callable[[str], ThreadReader]:
    """One for each thread, which remembers where that ends."""
    return cache(lambda thread: ThreadReader(partial(fetch, thread)))
