"""Fetches a game's thread, to check an archive against it."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bs4 import BeautifulSoup

from moderator.engine.ruleset import BadSetting
from moderator.hosting.forums import settings, stations
from moderator.hosting.home import Home
from moderator.hosting.record.verifying import Archive, Shown
from scrapers import engines
from scrapers.errors import ForumError, Refused
from scrapers.forum import Post
from scrapers.theme import STOCK, Theme


def read_saved(home: Home, file: Path) -> list[Shown]:
    """The file is a forum's page, the demo's, or the JSON of `mod practice thread`."""
    content = file.read_bytes()
    with suppress(ValueError, TypeError, KeyError):
        return [Shown(post["key"], post["author"], post["text"]) for post in json.loads(content)]
    if articles := BeautifulSoup(content, "lxml").select("article[data-key][data-author-id]"):
        return [
            Shown(str(a["data-key"]), str(a["data-author-id"]), a.get_text(" ")) for a in articles
        ]
    for engine, theme in _styles(home):
        with suppress(ForumError):
            return _shown(engines.read_page(engine, content, theme))
    raise BadSetting(f"{file} holds no posts that mod can read; save the thread's page as HTML")


async def read_live(home: Home, forum_name: str, archive: Archive) -> list[Shown]:
    """A thread that the game has left may be gone, and then its seals show as missing."""
    forum = stations.connect(home, stations.station_name(forum_name, archive.game.name))
    posts: list[Post] = []
    try:
        for thread in dict.fromkeys(archive.threads):
            try:
                posts += await forum.read_thread(thread)
            except Refused:
                if thread == archive.threads[-1]:
                    raise
        return _shown(posts)
    finally:
        await forum.close()


def _styles(home: Home) -> Iterator[tuple[str, Theme]]:
    """The settings are read only if no stock theme fits: a player who checks may have none."""
    yield from ((engine, STOCK) for engine in engines.ENGINES)
    yield from ((forum.engine, forum.theme) for forum in settings.forums(home).values())


def _shown(posts: list[Post]) -> list[Shown]:
    return [Shown(post.key, post.author.id, post.body) for post in posts]
