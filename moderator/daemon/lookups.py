"""Asks the forum who bears a name, for commands that cannot wait inside their transactions."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

from moderator.daemon.waiting import still_wanted
from moderator.hosting.home import Home
from moderator.hosting.members import Sighting
from scrapers.errors import ForumError, LoginFailed, Refused
from scrapers.forum import Forum
from state.tables import Errand


async def sight(forum: Forum, names: Iterable[str]) -> dict[str, Sighting]:
    found = {}
    for name in names:
        try:
            member = await forum.look_up(name)
        except LoginFailed:
            raise
        except Refused as error:
            found[name] = Sighting(obstacle=str(error))
        except ForumError as error:
            found[name] = Sighting(failure=str(error))
        else:
            found[name] = Sighting(member.account, member.obstacle) if member else Sighting()
    return found


async def answer(home: Home, forum: Forum, errands: Sequence[Errand]) -> None:
    for errand in errands:
        if errand.kind == "look up" and errand.details:
            found = await sight(forum, errand.details["names"])
            with home.store.transaction() as session:
                for waiting in still_wanted(home, session, [errand]):
                    waiting.answer = {name: asdict(one) for name, one in found.items()}
                    waiting.status = "done"
