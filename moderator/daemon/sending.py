"""Sends the outbox, each message once.

A message is marked unsure before its request leaves, and sent only when the forum has confirmed
it. So after a time-out or a crash it is still unsure, and is looked for before it is sent again.
"""

import logging
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

from sqlalchemy import select, update

from moderator.hosting.outgoing import FRONT_PAGE, INCIDENTAL, TO_HOSTS, is_in, unsettled
from scrapers.errors import (
    ForumError,
    LoginFailed,
    Queued,
    Refused,
    Unreachable,
    Unsure,
)
from scrapers.forum import Account, Forum, Image
from scrapers.splitting import split
from state.store import Store
from state.tables import Game, Message

log = logging.getLogger(__name__)

_IN_FLIGHT_SECONDS = 5  # a request that timed out here may still be running there
_SEARCH_MARGIN = timedelta(minutes=5)
_FOOTER_CHARACTERS = 50
_MOST_FAILURES = 10  # of a private message, or of what is incidental
_TIME_OUTS_WITH_MAP = 3
_UNANSWERED_WHEN_DOWN = 3  # fewer may be something about those messages


class Sender:
    def __init__(
        self, store: Store, forum: Forum, sleep: Callable[[float], Awaitable[object]]
    ) -> None:
        self._store, self._forum, self._sleep = store, forum, sleep

    async def flush(self, station_id: int, *, eager: bool, until: Callable[[], bool]) -> bool:
        """Send what can be sent; returns False if `until` cut it short.

        A message that fails waits ever longer between tries, unless `eager`. It holds up only what
        must follow it. A `ForumError` means that nothing can be sent for now.
        """
        with self._store.transaction() as session:
            messages = session.scalars(unsettled().filter_by(station_id=station_id)).all()
        stuck: list[Message] = []
        unanswered = 0
        for message in messages:
            if message.status == "failed" or any(_follows(message, other) for other in stuck):
                continue
            if eager or _has_waited(message, await self._forum.clock()):
                try:
                    await self._deliver(message)
                    unanswered = 0
                except ForumError as error:
                    self._note_failure(message, error)
                    unanswered += isinstance(error, Unreachable)
                    if isinstance(error, LoginFailed) or unanswered == _UNANSWERED_WHEN_DOWN:
                        raise
                if until() and message is not messages[-1]:
                    return False
            if message.status in ("waiting", "unsure"):
                stuck.append(message)
        return True

    async def _deliver(self, message: Message) -> None:
        parts = split(message.body, self._room - len(self._text_map(message)))
        if message.label == FRONT_PAGE and len(parts) > 1:
            raise Refused("It has grown too long for one post.")
        while message.parts_sent < len(parts):
            number = message.parts_sent + 1
            reference = message.reference + (f"-{number}of{len(parts)}" if len(parts) > 1 else "")
            if not await self._deliver_part(message, parts[number - 1], reference):
                return
            status = "sent" if number == len(parts) else "waiting"
            self._update(message, status=status, parts_sent=number, failures=0, error=None)

    async def _deliver_part(self, message: Message, body: str, reference: str) -> bool:
        if message.status == "queued":
            approved = await self._shows(message, reference)
            return approved and self._update(message, tried_at=await self._forum.clock())
        if message.status == "unsure" and await self._turns_up(message, reference):
            return True
        # An upload that keeps timing out leaves no chance to try again at once without it.
        if message.status == "unsure" and message.failures >= _TIME_OUTS_WITH_MAP:
            body = self._without_image(message, body)
        if not self._update(message, status="unsure", tried_at=await self._forum.clock()):
            return False
        try:
            await self._write(message, body, reference)
        except Unsure:
            # At once, since later messages may push its copy out of the bot's sent folder.
            if not await self._turns_up(message, reference):
                raise
        except ForumError as error:
            self._update(message, status="queued" if isinstance(error, Queued) else "waiting")
            raise
        return True

    async def _write(self, message: Message, body: str, reference: str) -> None:
        if recipient := _recipient(message):
            await self._forum.send(recipient, f"{message.subject} #{reference}", body)
            return
        thread, body = _thread(message), f"{body}\n<small>#{reference}</small>"
        if message.label == FRONT_PAGE and message.post_id:
            await self._forum.edit(thread, message.post_id, body)
            return
        if earlier := self._post_to_revise(message):
            try:
                await self._forum.edit(thread, earlier, body)
            except Refused as error:
                log.info("cannot edit the %s (%s); posting it anew", message.label, error)
            else:
                self._note_post(message, earlier)
                return
        self._note_post(message, await self._post(message, thread, body))

    async def _post(self, message: Message, thread: str, body: str) -> str:
        bare = self._without_image(message, body)
        if not (message.image and message.image_name) or bare == body:
            return await self._forum.post(thread, body, [])
        try:
            return await self._forum.post(thread, body, [Image(message.image_name, message.image)])
        except Refused as error:
            if not message.failures:
                raise
            post = await self._forum.post(thread, bare, [])
            log.warning("the %s has gone out without its picture: %s", message.label, error)
            return post

    @property
    def _room(self) -> int:
        return self._forum.limits.body_characters - _FOOTER_CHARACTERS

    def _text_map(self, message: Message) -> str:
        """Room is kept for it in each part, so it is left out where it would crowd the words."""
        text = message.image_text or ""
        return text if len(text) <= self._room // 2 else ""

    def _without_image(self, message: Message, body: str) -> str:
        return body.replace(f'<img src="{message.image_name}">', self._text_map(message))

    async def _turns_up(self, message: Message, reference: str) -> bool:
        if await self._shows(message, reference):
            return True
        await self._sleep(_IN_FLIGHT_SECONDS)
        return await self._shows(message, reference)

    async def _shows(self, message: Message, reference: str) -> bool:
        if recipient := _recipient(message):
            return await self._forum.has_sent(recipient, reference)
        # An unsure edit is not found this way, and need not be: making it twice does no harm.
        since = min(message.created_at, message.tried_at or message.created_at) - _SEARCH_MARGIN
        bot = await self._forum.log_in()
        for post in await self._forum.read_thread(_thread(message), since):
            if post.author.id == bot.id and reference in post.body:
                self._note_post(message, post.id)
                return True
        return False

    def _post_to_revise(self, message: Message) -> str | None:
        if not (message.revises and message.game):
            return None
        query = select(Message.post_id).filter_by(
            game_id=message.game_id, label=message.label, status="sent"
        )
        query = query.where(is_in(message.game)).order_by(Message.id.desc())
        with self._store.transaction() as session:
            return session.scalars(query).first()

    def _note_post(self, message: Message, post: str) -> None:
        thread = _thread(message)
        url = message.url if message.parts_sent else self._forum.post_url(thread, post)
        self._update(message, thread=thread, post_id=post, url=url)

    def _note_failure(self, message: Message, error: ForumError) -> None:
        log.warning("message %d has not gone out: %s", message.id, error)
        failures = message.failures + (not isinstance(error, LoginFailed | Queued))
        self._update(message, failures=failures, error=str(error))
        if message.label in INCIDENTAL:
            if isinstance(error, Refused | Queued) or failures >= _MOST_FAILURES:
                self._update(message, status="dropped")
        elif message.status == "waiting" and message.recipient_id and failures >= _MOST_FAILURES:
            self._update(message, status="failed")

    def _update(self, message: Message, **values: object) -> bool:
        """Returns False, and changes nothing, if the host has dropped the message meanwhile."""
        statement = update(Message).where(Message.id == message.id, Message.status != "dropped")
        with self._store.transaction() as session:
            changed = session.connection().execute(statement.values(values)).rowcount > 0
            if _bears_on_front_page(message, values.get("status")):
                game = update(Game).filter_by(id=message.game_id)
                session.connection().execute(game.values(front_page=""))
        for name, value in (values if changed else {"status": "dropped"}).items():
            setattr(message, name, value)
        return changed


def _recipient(message: Message) -> Account | None:
    if message.recipient_id is None:
        return None
    return Account(message.recipient_id, message.recipient_name or "")


def _thread(post: Message) -> str:
    assert post.game
    return post.thread or post.game.thread


def _bears_on_front_page(message: Message, status: object) -> bool:
    """Whether the thread has heard something new, or the page's own update has been given up."""
    if message.label == FRONT_PAGE:
        return status == "dropped"
    return status == "sent" and message.recipient_id is None and not message.revises


def _follows(message: Message, stuck: Message) -> bool:
    """A thread and each inbox get their messages in order, and reports follow their newspaper.

    No post holds up a message to a host, which may be the one that tells of it.
    """
    if stuck.recipient_id is not None:
        return message.recipient_id == stuck.recipient_id
    if message.game_id != stuck.game_id or message.label in TO_HOSTS or stuck.label in INCIDENTAL:
        return False
    if stuck.revises:
        return message.label == stuck.label
    return message.recipient_id is None or message.id > stuck.id


def _has_waited(message: Message, now: datetime) -> bool:
    if not message.failures or message.tried_at is None:
        return True
    return now - message.tried_at >= timedelta(minutes=min(2 ** (message.failures - 1), 60))
