"""Reads a thread that the bot does not host, from the forum or from saved pages. It never posts."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from moderator.engine.ruleset import BadSetting
from moderator.hosting.forums import settings
from moderator.hosting.home import Home
from scrapers import engines
from scrapers.errors import ForumError, Refused
from scrapers.forum import Post
from scrapers.login import GUEST
from scrapers.theme import STOCK, Theme
from scrapers.web.page import Page
from scrapers.web.remote import RemoteForum
from scrapers.web.threads import ThreadPage


@dataclass(frozen=True)
class Watched:
    posts: Sequence[Post]
    link: Callable[[Post], str]
    has_start: bool = True
    has_end: bool = True


async def read_live(home: Home, address: str, account: str | None) -> Watched:
    """As a guest, unless a forum in the settings is named, or is this one and turns guests away."""
    if account:
        return await _read(_as_member(home, account), address)
    try:
        engine, front_page = engines.locate(address)
    except Refused as error:
        raise BadSetting(f"{address}: {error}") from None
    theme = settings.theme_of(home, front_page)
    try:
        return await _read(engines.connect(engine, front_page, GUEST, theme=theme), address)
    except Refused as refusal:
        for name, forum in settings.forums(home).items():
            if forum.is_on(front_page):
                return await _read(_as_member(home, name), address)
        raise Refused(
            f"{refusal} If it is closed to guests, add an account to {home.settings_file}, "
            "or save its pages and give the files."
        ) from None


def read_saved(home: Home, files: Sequence[Path], account: str | None) -> Watched:
    """The pages may come in any order, and more than once, but none between may be missing."""
    saved = [_saved(home, file, account) for file in files]
    saved.sort(key=lambda one: (one.part.position, len(one.part.posts)))
    if len({one.thread for one in saved}) > 1:
        raise BadSetting("those pages are not all of one thread")
    for earlier, later in pairwise(saved):
        if earlier.part.position not in (later.part.position, later.part.previous):
            raise BadSetting(
                f"a page of the thread is missing between {earlier.file} and {later.file}"
            )
    posts = {post.key: post for one in saved for post in one.part.posts}
    first, last = saved[0], saved[-1]
    return Watched(
        list(posts.values()),
        lambda post: last.forum.post_url(last.thread, post.id) if last.forum else "",
        has_start=first.part.previous is None,
        has_end=last.part.position == last.part.last,
    )


@dataclass(frozen=True)
class _Saved:
    file: Path
    part: ThreadPage
    forum: RemoteForum | None = None  # where the page gives its own address
    thread: str = ""


def _saved(home: Home, file: Path, account: str | None) -> _Saved:
    try:
        page = Page.parse(file.read_bytes())
        engine, theme = _style(home, page, account)
        part = engines.ENGINES[engine].read_page(replace(page, theme=theme))
    except OSError as error:
        raise BadSetting(f"{file}: {error.strerror}; give a thread's URL, or saved pages") from None
    except ForumError as error:
        raise BadSetting(f"{file}: {error}") from None
    with suppress(Refused):
        forum = engines.connect(*engines.locate(page.canonical), GUEST)
        return _Saved(file, part, forum, forum.thread_id(page.canonical))
    return _Saved(file, part)


def _style(home: Home, page: Page, account: str | None) -> tuple[str, Theme]:
    """A page's engine and theme: those of the forum that is named, or whose address it bears."""
    if account:
        forum = settings.forum(home, account)
        return forum.engine, forum.theme
    with suppress(Refused):
        engine, front_page = engines.locate(page.canonical)
        if (theme := settings.theme_of(home, front_page)) != STOCK:
            return engine, theme
    return engines.recognise(page), STOCK


def _as_member(home: Home, name: str) -> RemoteForum:
    forum = settings.forum(home, name)
    # With no session file, the daemon's own session is left alone.
    login = settings.login(home, name, forum)
    return engines.connect(forum.engine, forum.url, login, theme=forum.theme)


async def _read(forum: RemoteForum, address: str) -> Watched:
    try:
        thread = await forum.find_thread(address)
        return Watched(await forum.read_thread(thread), lambda p: forum.post_url(thread, p.id))
    finally:
        await forum.close()
