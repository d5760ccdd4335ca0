"""Takes one message to the forum, a part at a time, and each part once.

A part is marked unsure before its request leaves, and sent only when the forum has confirmed it.
So after a time-out or a crash it is still unsure, and is looked for before it is sent again.
"""

import logging
from collections.abc import Awaitable, Callable
from datetime import timedelta

from sqlalchemy import ColumnElement, select, update

from moderator.hosting.outgoing import FRONT_PAGE, INCIDENTAL, is_in
from scrapers.errors import ForumError, LoginFailed, NoRoom, Queued, Refused, Unsure
from scrapers.forum import Account, Forum, Image
from scrapers.splitting import split
from state.store import Store
from state.tables import Entry, Game, Message

log = logging.getLogger(__name__)

Sleep = Callable[[float], Awaitable[object]]

_IN_FLIGHT_SECONDS = 5  # a request that timed out here may still be running there
_SEARCH_MARGIN = timedelta(minutes=5)
_FOOTER_CHARACTERS = 50
_MOST_FAILURES = 10  # of a private message, or of what is incidental
_TIME_OUTS_WITH_MAP = 3


class Courier:
    def __init__(self, store: Store, forum: Forum, sleep: Sleep, message: Message) -> None:
        self._store, self._forum, self._sleep, self._message = store, forum, sleep, message
        self._room = forum.limits.body_characters - _FOOTER_CHARACTERS
        # Room is kept for it in each part, so it is left out where it would crowd the words.
        text_map = message.image_text or ""
        self._text_map = text_map if len(text_map) <= self._room // 2 else ""
        # Once begun, it keeps its cuts, though a new release or limit would make others.
        kept = message.parts if message.parts_sent or message.status != "waiting" else None
        self._parts: list[str] = kept or split(message.body, self._room - len(self._text_map))
        self._post_id: str | None = None  # of the part in hand
        self.is_unchecked = False
        """Whether the part may have arrived, and the forum has failed to say."""

    async def deliver_part(self) -> bool:
        """Returns whether the next part is out. If it raises, the failure has been recorded."""
        try:
            return await self._bring_out() and self._note_part()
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
            url = self._forum.post_url(self._thread, self._post_id)
            link = {"thread": self._thread, "post_id": self._post_id, "url": url}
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
            body = self._without_image(body)
        if not await self._claim():
            return False
        try:
            await self._store.fenced(self._write(body))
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
        )

    async def _write(self, body: str) -> None:
        message = self._message
        if self._recipient:
            await self._send(self._recipient, f"{message.subject} #{self._reference}", body)
            return
        body = f"{body}\n<small>#{self._reference}</small>"
        if message.label == FRONT_PAGE and message.post_id:
            await self._forum.edit(self._thread, message.post_id, body)
            self._post_id = message.post_id
            return
        if earlier := self._post_to_revise():
            try:
                await self._forum.edit(self._thread, earlier, body)
            except Refused as error:
                log.info("cannot edit the %s (%s); posting it anew", message.label, error)
            else:
                self._post_id = earlier
                return
        self._post_id = await self._post(body)

    async def _send(self, to: Account, subject: str, body: str) -> None:
        try:
            await self._forum.send(to, subject, body)
        except NoRoom:
            query = select(Entry.key).filter_by(station_id=self._message.station_id, kind="message")
            with self._store.transaction() as session:
                journalled = set(session.scalars(query))
            await self._forum.make_room(journalled)
            await self._forum.send(to, subject, body)

    async def _post(self, body: str) -> str:
        message, bare = self._message, self._without_image(body)
        if not (message.image and message.image_name) or bare == body:
            return await self._forum.post(self._thread, body, [])
        try:
            image = Image(message.image_name, message.image)
            return await self._forum.post(self._thread, body, [image])
        except Refused as error:
            if not message.failures:
                raise
            post = await self._forum.post(self._thread, bare, [])
            log.warning("the %s has gone out without its picture: %s", message.label, error)
            return post

    def _post_to_revise(self) -> str | None:
        """A text in parts neither replaces a post nor is replaced: its parts would not match."""
        message = self._message
        if not (message.revises and message.game) or len(self._parts) > 1:
            return None
        query = select(Message.post_id, Message.parts_sent).filter_by(
            game_id=message.game_id, label=message.label, status="sent"
        )
        query = query.where(is_in(message.game)).order_by(Message.id.desc()).limit(1)
        with self._store.transaction() as session:
            latest = session.execute(query).first()
        return latest.post_id if latest and latest.parts_sent <= 1 else None

    async def _turns_up(self) -> bool:
        if await self._shows():
            return True
        await self._sleep(_IN_FLIGHT_SECONDS)
        return await self._shows()

    async def _shows(self) -> bool:
        message = self._message
        if self._recipient:
            self.is_unchecked = True
            found = await self._forum.has_sent(self._recipient, self._reference)
            self.is_unchecked = False
            return found
        # An unsure edit is not found this way, and need not be: making it twice does no harm.
        since = min(message.created_at, message.tried_at or message.created_at) - _SEARCH_MARGIN
        bot = await self._forum.log_in()
        for post in await self._forum.read_thread(self._thread, since):
            if post.author.id == bot.id and self._reference in post.body:
                self._post_id = post.id
                return True
        return False

    @property
    def _reference(self) -> str:
        """Of the part in hand."""
        message, total = self._message, len(self._parts)
        return message.reference + (f"-{message.parts_sent + 1}of{total}" if total > 1 else "")

    @property
    def _recipient(self) -> Account | None:
        message = self._message
        if message.recipient_id is None:
            return None
        return Account(message.recipient_id, message.recipient_name or "")

    @property
    def _thread(self) -> str:
        assert self._message.game
        return self._message.thread or self._message.game.thread

    def _without_image(self, body: str) -> str:
        return body.replace(f'<img src="{self._message.image_name}">', self._text_map)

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
        self._update(failures=failures, error=str(error), **verdict)

    def _update(self, *conditions: ColumnElement[bool], **values: object) -> bool:
        """Returns False, and changes nothing, if the host has dropped the message meanwhile."""
        message = self._message
        statement = update(Message).where(
            Message.id == message.id, Message.status != "dropped", *conditions
        )
        with self._store.transaction() as session:
            changed = session.connection().execute(statement.values(values)).rowcount > 0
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
