"""Who gives a command, why, and what they have agreed to."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from moderator.hosting.errors import Unconfirmed
from scrapers.forum import Account


@dataclass(frozen=True)
class Authority:
    account: Account
    why: str = ""
    at: datetime | None = None  # of the private message that gave it
    agreed: Collection[str] = ()  # questions
    sure: bool = False  # yes to any question

    def confirm(self, question: str) -> None:
        """The question names what is at stake, so that if that changes, it is asked anew."""
        if not (self.sure or question in self.agreed):
            raise Unconfirmed(question)


TERMINAL = Authority(Account("", "host"))
BOT = Authority(Account("", "mod"), sure=True)
