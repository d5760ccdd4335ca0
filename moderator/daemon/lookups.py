"""Asks the forum about members and threads, which no transaction may wait for."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

from moderator.daemon.waiting import still_wanted
from moderator.hosting.home import Home
from moderator.hosting.members import THREAD, Sighting
from scrapers.errors import ForumError, LoginFailed, Refused
from scrapers.forum import Forum
from state.tables import Errand

_OF_A_THREAD = ("thread", "read", "reply")  # of the checks that `mod doctor` makes


async def sight(forum: Forum, names: Iterable[str]) -> dict[str, Sighting]:
    found = {}
    for name in names:
        try:
            found[name] = await (_thread if name.startswith(THREAD) else _member)(forum, name)
        except LoginFailed:
            raise
        except Refused as error:
            found[name] = Sighting(obstacle=str(error))
        except ForumError as error:
            found[name] = Sighting(failure=str(error))
    return found


async def _member(forum: Forum, name: str) -> Sighting:
    member = await forum.look_up(name)
    return Sighting(member.account, member.obstacle) if member else Sighting()


async def _thread(forum: Forum, asked: str) -> Sighting:
    """The link is the forum's own: an address that a host has copied may hold their session."""
    thread = forum.thread_id(asked.removeprefix(THREAD))
    posts = await forum.read_thread(thread)
    for finding in await forum.examine(thread):
        if finding.verdict == "problem" and finding.check in _OF_A_THREAD:
            return Sighting(obstacle=f"{finding.detail} {finding.fix}".strip())
    return Sighting(thread=thread, url=forum.post_url(thread, posts[0].id) if posts else "")


async def answer(home: Home, forum: Forum, errands: Sequence[Errand]) -> None:
    for errand in errands:
        if errand.kind == "look up" and errand.details:
            found = await sight(forum, errand.details["names"])
            with home.store.transaction() as session:
                for waiting in still_wanted(home, session, [errand]):
                    waiting.answer = {name: asdict(one) for name, one in found.items()}
                    waiting.status = "done"
