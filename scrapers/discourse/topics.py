"""Reading topics. Each answer lists the ids of all the posts, so no page can shift unseen."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import islice

from scrapers.discourse import text
from scrapers.discourse.shapes import Batch, Entry, Topic
from scrapers.forum import Post
from scrapers.rest.api import Api
from scrapers.theme import Theme
from scrapers.web.page import Page, attribute
from scrapers.web.threads import ThreadPage

CHUNK = 20  # posts in one answer


class Topics:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._times: dict[int, datetime] = {}  # by post, to spare a request

    async def start(self, topic: str | int) -> Topic:
        return await self._api.get(f"t/{topic}.json", Topic, f"to show topic {topic}")

    async def end(self, topic: str | int) -> Topic:
        return await self._api.get(f"t/{topic}/last.json", Topic, f"to show topic {topic}")

    async def entries(self, topic: int, ids: Sequence[int]) -> list[Entry]:
        """Any that has been deleted meanwhile is left out."""
        found = []
        for at in range(0, len(ids), CHUNK):
            query = {"post_ids[]": list(ids[at : at + CHUNK])}
            what = f"to show topic {topic}"
            batch = await self._api.get(f"t/{topic}/posts.json", Batch, what, query)
            found += batch.post_stream.posts
        return found

    async def since(self, thread: str, since: datetime | None) -> list[Entry]:
        topic = await self.end(thread)
        stream = topic.post_stream.stream
        found = {entry.id: entry for entry in topic.post_stream.posts}
        earlier = [post for post in stream if post not in found]
        while earlier and not self._reaches(found.values(), earlier[-1], since):
            earlier, chunk = earlier[:-CHUNK], earlier[-CHUNK:]
            entries = await self.entries(topic.id, chunk)
            found = {entry.id: entry for entry in entries} | found
            self._times |= {entry.id: entry.created_at for entry in entries}
        in_order = (found[post] for post in stream if post in found)
        return [entry for entry in in_order if since is None or entry.created_at >= since]

    def _reaches(self, found: Iterable[Entry], before: int, since: datetime | None) -> bool:
        """Whether the posts up to the one `before` those found are all older than `since`."""
        if since is None:
            return False
        if before in self._times:
            return self._times[before] < since
        return any(first.created_at < since for first in islice(found, 1))


def shown(entries: Iterable[Entry], url: str, theme: Theme) -> list[Post]:
    return [text.read(e, url, theme) for e in entries if e.is_speech and not e.is_withdrawn]


def saved_page(page: Page) -> ThreadPage:
    """A browser builds the page from JSON that comes with it."""
    what = "posts among its data; save the page's source as a browser gets it"
    tag = page.need("#data-preloaded", what)
    try:
        data = json.loads(attribute(tag, "data-preloaded") or tag.get_text())
        key = next(key for key in data if key.removeprefix("topic_").isdecimal())
        posts = Topic.model_validate_json(data[key]).post_stream
        at = posts.stream.index(posts.posts[0].id)
    except (ValueError, TypeError, LookupError, StopIteration, AttributeError):
        raise page.lacks(what) from None
    last = at if posts.posts[-1].id == posts.stream[-1] else len(posts.stream)
    return ThreadPage(
        shown(posts.posts, page.canonical, page.theme), at, max(at - CHUNK, 0) if at else None, last
    )
