"""The ways in which a forum fails. The kind tells the caller whether to try again."""


class ForumError(Exception):
    """The text names the cause, for the host. It never holds a password or a cookie."""


class Unreachable(ForumError):
    """The forum did not answer, or asked for a pause. Nothing was written: try again later."""


class Challenged(Unreachable):
    """A firewall before the forum wants proof that the bot is a browser."""


class TooSoon(Unreachable):
    """An allowance for this kind of write is spent. Nothing was written, and nothing is amiss."""

    def __init__(self, reason: str, seconds: float, *, is_for_newcomers: bool = False) -> None:
        super().__init__(reason)
        self.seconds = seconds  # until it is worth trying again
        self.is_for_newcomers = is_for_newcomers  # only new conversations need wait


class PageNotUnderstood(ForumError):
    """A page lacks what the adapter needs. Nothing was written."""


class ForeignPage(PageNotUnderstood):
    """A page is not the engine's at all: a notice of maintenance, say."""


class LoginFailed(ForumError):
    """The forum rejects the account. Trying again may lock it."""


class Refused(ForumError):
    """The forum turned this one request down. Nothing was written; others may still succeed."""


class Unsure(ForumError):
    """A write may or may not have taken effect. Look for it before trying again."""


class Queued(ForumError):
    """A post waits for a moderator's approval. Sending it again would make two."""


class NoRoom(Refused):
    """Received messages fill the quota, and the forum sends nothing until room is made."""
