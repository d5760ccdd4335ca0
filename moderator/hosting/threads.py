"""Fetches what the bot posted in a game's thread, to check an archive against it."""

import json
from pathlib import Path

from bs4 import BeautifulSoup

from moderator.hosting import stations
from moderator.hosting.errors import BadSetting
from moderator.hosting.home import Home
from moderator.hosting.verifying import Archive
from scrapers import engines
from scrapers.errors import ForumError


def read_saved(account_id: str, file: Path) -> list[str]:
    """The file is a forum's page, the demo's, or the JSON of `mod practice thread`."""
    content = file.read_bytes()
    return [text for author, text in _posts(content, file) if author == account_id]


async def read_live(home: Home, forum_name: str, archive: Archive) -> list[str]:
    forum = stations.connect(home, stations.station_name(forum_name, archive.game.name))
    try:
        posts = await forum.read_thread(archive.game.thread)
    finally:
        await forum.close()
    return [post.body for post in posts if post.author.id == archive.game.bot]


def _posts(content: bytes, file: Path) -> list[tuple[str, str]]:
    try:
        return [
            (post.get("author_id", post["author"]), post["text"]) for post in json.loads(content)
        ]
    except (ValueError, TypeError, KeyError, AttributeError):
        pass
    if articles := BeautifulSoup(content, "lxml").select("article[data-author-id]"):
        return [(str(article["data-author-id"]), article.get_text(" ")) for article in articles]
    for engine in engines.ENGINES:
        try:
            return [(post.author.id, post.body) for post in engines.read_page(engine, content)]
        except ForumError:
            continue
    raise BadSetting(f"{file} holds no posts that mod can read; save the thread's page as HTML")
