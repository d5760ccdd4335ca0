"""Takes one message to the forum, a part at a time, and each part once.

A part is marked unsure before its request leaves, and sent only when the forum has confirmed it.
So after a time-out or a crash it is still unsure, and is looked for before it is sent again.
"""

import logging
from datetime import timedelta

from sqlalchemy import ColumnElement, update

from moderator.daemon import riders
from moderator.daemon.budget import Postponed, Sleep
from moderator.daemon.precedence import Company
from moderator.daemon.writing import Writer
from moderator.hosting.outgoing import FRONT_PAGE, INCIDENTAL
from scrapers.errors import ForumError, LoginFailed, NoRoom, Queued, Refused, Unsure
from scrapers.forum import Forum
from scrapers.splitting import split
from state.store import Store
from state.tables import Game, Message

log = logging.getLogger(__name__)

_IN_FLIGHT_SECONDS = 5  # a request that timed out here may still be running there
_SEARCH_MARGIN = timedelta(minutes=5)
_MOST_FAILURES = 10  # of a private message, or of what is incidental
_TIME_OUTS_WITH_MAP = 3


class Courier:
    def __init__(
        self, store: Store, forum: Forum, sleep: Sleep, message: Message, company: Company
    ) -> None:
        self._store, self._forum, self._sleep, self._message = store, forum, sleep, message
        self._writer = Writer(store, forum, sleep, message, company)
        # Once begun, it keeps its cuts, though a new release or limit would make others.
        kept = message.parts if message.parts_sent or message.status != "waiting" else None
        self._parts: list[str] = kept or split(message.body, self._writer.room)
        self._post_id: str | None = None  # of the part in hand
        self.is_unchecked = False
        """Whether the part may have arrived, and the forum has failed to say."""

    async def deliver_part(self) -> bool:
        """Returns whether the next part is out. If it raises, the failure has been recorded.

        `Postponed` is no failure.
        """
        try:
            return await self._bring_out() and self._note_part()
        except Postponed:
            if self._message.status == "unsure":  # and now known not to be out
                self._update(status="waiting")
            raise
        except ForumError as error:
            self._note_failure(error)
            raise

    async def look(self) -> bool:
        """Returns whether an unsure part is out after all. It sends nothing."""
        return await self._shows() and self._note_part()

    async def settle(self) -> None:
        """Records an unsure part as out, or else as waiting. It sends nothing."""
        if await self._turns_up():
            self._note_part()
        else:
            self._update(Message.status == "unsure", status="waiting")

    def _note_part(self) -> bool:
        number, link = self._message.parts_sent + 1, {}
        if self._post_id and number == 1:
            url = self._forum.post_url(self._writer.thread, self._post_id)
            link = {"thread": self._writer.thread, "post_id": self._post_id, "url": url}
        status, parts = ("waiting", self._parts) if number < len(self._parts) else ("sent", None)
        return self._update(
            status=status, parts=parts, parts_sent=number, failures=0, error=None, **link
        )

    async def _bring_out(self) -> bool:
        message = self._message
        if message.label == FRONT_PAGE and len(self._parts) > 1:
            raise Refused("It has grown too long for one post.")
        if message.status == "queued":
            return await self._shows() and self._update(tried_at=await self._forum.clock())
        if message.status == "unsure" and await self._turns_up():
            return True
        body = self._parts[min(message.parts_sent, len(self._parts) - 1)]
        # An upload that keeps timing out leaves no chance to try again at once without it.
        if message.status == "unsure" and message.failures >= _TIME_OUTS_WITH_MAP:
            body = self._writer.without_image(body)
        await self._writer.prepare(is_whole=len(self._parts) == 1)
        if not await self._claim():
            return False
        try:
            self._post_id = await self._store.fenced(self._writer.write(body, self._reference))
        except Unsure:
            # At once, since later messages may push its copy out of the bot's sent folder.
            if not await self._turns_up():
                raise
        except ForumError as error:
            self._update(status="queued" if isinstance(error, Queued) else "waiting")
            raise
        return True

    async def _claim(self) -> bool:
        """Fails if a host's command has changed the message since it was read."""
        message = self._message
        return self._update(
            Message.status == message.status,
            Message.parts_sent == message.parts_sent,
            Message.recipient_id == message.recipient_id,
            status="unsure",
            tried_at=await self._forum.clock(),
            parts=self._parts,
            carried_by=None,
        )

    async def _turns_up(self) -> bool:
        if await self._shows():
            return True
        await self._sleep(_IN_FLIGHT_SECONDS)
        return await self._shows()

    async def _shows(self) -> bool:
        message = self._message
        if self._writer.recipient:
            self.is_unchecked = True
            reference = message.carried_by or self._reference
            found = await self._forum.has_sent(self._writer.recipient, reference)
            self.is_unchecked = False
            return found
        # An unsure edit is not found this way, and need not be: making it twice does no harm.
        since = min(message.created_at, message.tried_at or message.created_at) - _SEARCH_MARGIN
        bot = await self._forum.log_in()
        for post in await self._forum.read_thread(self._writer.thread, since):
            if post.author.id == bot.id and self._reference in post.body:
                self._post_id = post.id
                return True
        return False

    @property
    def _reference(self) -> str:
        """Of the part in hand."""
        message, total = self._message, len(self._parts)
        return message.reference + (f"-{message.parts_sent + 1}of{total}" if total > 1 else "")

    def _note_failure(self, error: ForumError) -> None:
        message = self._message
        if message.recipient_id is None:
            log.warning("message %d has not gone out: %s", message.id, error)
        else:  # who is written to at night can give a role away
            log.warning("a private message has not gone out; see: mod outbox list")
            log.debug("message %d: %s", message.id, error)
        failures = message.failures + (not isinstance(error, LoginFailed | NoRoom | Queued))
        verdict, is_hopeless = {}, failures >= _MOST_FAILURES
        if message.label in INCIDENTAL:
            if isinstance(error, Refused | Queued) or is_hopeless:
                verdict = {"status": "dropped"}
        elif message.status == "waiting" and message.recipient_id and is_hopeless:
            verdict = {"status": "failed"}
        self._update(failures=failures, error=str(error), not_before=None, **verdict)

    def _update(self, *conditions: ColumnElement[bool], **values: object) -> bool:
        """Returns False, and changes nothing, if the host has dropped the message meanwhile."""
        message = self._message
        statement = update(Message).where(
            Message.id == message.id, Message.status != "dropped", *conditions
        )
        with self._store.transaction() as session:
            changed = session.connection().execute(statement.values(values)).rowcount > 0
            if changed and self._writer.may_carry:
                riders.follow(session, message, values.get("status"))
            if _bears_on_front_page(message, values.get("status")):
                game = update(Game).filter_by(id=message.game_id)
                session.connection().execute(game.values(front_page=""))
        for name, value in values.items() if changed else ():
            setattr(message, name, value)
        return changed


def _bears_on_front_page(message: Message, status: object) -> bool:
    """Whether the thread has heard something new, or the page's own update has been given up."""
    if message.label == FRONT_PAGE:
        return status == "dropped"
    return status == "sent" and message.recipient_id is None and not message.revises
