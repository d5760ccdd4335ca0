"""What the forum has said of the names and threads that a command mentions."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from moderator.engine.events import Json
from moderator.hosting.errors import Declined, Unchecked
from scrapers.forum import Account

THREAD = "thread\n"
"""Before an address, it asks about a thread. No member's name can begin so."""


@dataclass(frozen=True)
class Sighting:
    account: Account | None = None
    obstacle: str = ""  # to a private message
    failure: str = ""  # why the forum could not say
    thread: str = ""
    url: str = ""  # of the thread's first post

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        account = stored["account"] and Account(**stored["account"])
        return replace(cls(**stored), account=account)


class Directory(dict[str, Sighting]):
    """By the name as it was given. It lasts for one command or one poll, so it is never stale."""

    def look_up(self, names: Iterable[str]) -> dict[str, Sighting]:
        """Whoever runs the command catches `Unchecked`, asks the forum, and runs it again."""
        names = list(dict.fromkeys(names))
        if missing := [name for name in names if name not in self]:
            raise Unchecked(missing)
        return {name: self[name] for name in names}

    def account(self, name: str) -> Account:
        """One that the bot can write to."""
        found = self.look_up([name])[name]
        if found.failure:
            raise Declined(f"cannot look up {name!r} on the forum: {found.failure}")
        if found.obstacle:
            raise Declined(f"the bot cannot write to {name}: {found.obstacle}")
        if found.account is None:
            raise Declined(f"the forum has no member called {name!r}")
        return found.account

    def thread(self, address: str) -> tuple[str, str]:
        """The id and the link of one that the bot can read and post in."""
        [found] = self.look_up([THREAD + address]).values()
        if found.failure or found.obstacle:
            raise Declined(f"the bot cannot use that thread: {found.failure or found.obstacle}")
        return found.thread, found.url
