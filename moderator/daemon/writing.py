"""Makes one write to the forum, in a form that it takes and within its allowances."""

import logging

from sqlalchemy import select

from moderator.daemon import revisions, riders
from moderator.daemon.budget import Budget, Postponed, Sleep
from moderator.daemon.precedence import Company
from moderator.daemon.riders import Load
from moderator.hosting.forums.allowances import Write
from moderator.hosting.outgoing import FRONT_PAGE
from scrapers.errors import NoRoom, Refused
from scrapers.forum import Account, Forum, Image
from scrapers.markup import parse, plain_text
from state.store import Store
from state.tables import Entry, Message

log = logging.getLogger(__name__)

_FOOTER_CHARACTERS = 50


class Writer:
    def __init__(
        self, store: Store, forum: Forum, sleep: Sleep, message: Message, company: Company
    ) -> None:
        self._store, self._forum, self._message, self._company = store, forum, message, company
        self._budget = Budget(store, forum, sleep, message.station_id)
        self._cost: list[Write] = []  # of a private message
        self._edited: str | None = None  # the post that it is to be written over
        self._is_whole = True
        room = forum.limits.body_characters - _FOOTER_CHARACTERS
        # Room is kept for it in each part, so it is left out where it would crowd the words.
        text_map = message.image_text or ""
        self._text_map = text_map if len(text_map) <= room // 2 else ""
        self.room = room - len(self._text_map)
        self.may_carry = bool(company.mail) or message.status == "unsure"

    async def prepare(self, *, is_whole: bool) -> None:
        """Settles what kind of write it is to be, and raises `Postponed` if that must wait."""
        message, budget, self._is_whole = self._message, self._budget, is_whole
        if message.recipient_id:
            if message.label in ("role", "report"):
                await budget.rest_if_spent()
            self._cost = budget.cost_of_writing_to(message.recipient_id)
            return await budget.wait_for(self._cost)
        if is_whole:
            self._edited = await revisions.target(self._store, self._forum, message)
        try:
            return await budget.wait_for(["edit" if self._edited else "post"])
        except Postponed:
            if not (self._edited and self._company.has_headline) or message.label == FRONT_PAGE:
                raise
        self._edited = None  # a turn's last count is wanted now, and above its newspaper
        return await budget.wait_for(["post"])

    async def write(self, body: str, reference: str) -> str | None:
        """Returns the id of the post, if it is one."""
        message = self._message
        if self.recipient:
            load = self._with_riders(Load(message.subject, body))
            subject = f"{load.subject} #{reference}"
            async with self._budget.spending(*self._cost):
                await self._send(self.recipient, subject, self._padded(load.body))
            return None
        body = f"{self._padded(body)}\n<small>#{reference}</small>"
        if self._edited:
            try:
                async with self._budget.spending("edit"):
                    await self._forum.edit(self.thread, self._edited, body)
            except Refused as error:
                if message.label == FRONT_PAGE:
                    raise
                log.info("cannot edit the %s (%s); posting it anew", message.label, error)
            else:
                return self._edited
        async with self._budget.spending("post"):
            return await self._post(body)

    def _with_riders(self, own: Load) -> Load:
        message = self._message
        if not self.may_carry:
            return own
        offered = () if message.failures or not self._is_whole else self._company.mail
        with self._store.transaction() as session:
            return riders.board(session, message, offered, own, self.room)

    def _padded(self, body: str) -> str:
        least = self._forum.limits.least_characters
        missing = least - len(plain_text(parse(body)).strip()) if least > 1 else 0
        return f"{body}\n<small>{'·' * missing}</small>" if missing > 0 else body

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
        message, bare = self._message, self.without_image(body)
        if not (message.image and message.image_name) or bare == body:
            return await self._forum.post(self.thread, body, [])
        if len(message.image) > self._forum.limits.image_bytes:
            log.info("the forum takes no picture as large as that of the %s", message.label)
            return await self._forum.post(self.thread, bare, [])
        try:
            image = Image(message.image_name, message.image)
            return await self._forum.post(self.thread, body, [image])
        except Refused as error:
            if not message.failures:
                raise
            post = await self._forum.post(self.thread, bare, [])
            log.warning("the %s has gone out without its picture: %s", message.label, error)
            return post

    @property
    def recipient(self) -> Account | None:
        message = self._message
        if message.recipient_id is None:
            return None
        return Account(message.recipient_id, message.recipient_name or "")

    @property
    def thread(self) -> str:
        assert self._message.game
        return self._message.thread or self._message.game.thread

    def without_image(self, body: str) -> str:
        return body.replace(f'<img src="{self._message.image_name}">', self._text_map)
