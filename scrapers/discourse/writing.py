"""Writes, within Discourse's rules on how often, how short and how alike they may be."""

import re
from collections.abc import Callable, Mapping

from scrapers.discourse import text
from scrapers.discourse.shapes import Receipt, Revised, Upload
from scrapers.errors import Queued, Refused, TooSoon, Unsure
from scrapers.forum import Image, Limits
from scrapers.rest import writing
from scrapers.rest.api import Api
from scrapers.web.pacing import Pacer

LONGEST = 32_000
FEWEST_DIFFERENT = 7
ALIKE_SECONDS = 300  # for which the same text is refused, even to another reader


class Writer(writing.Writer):
    tries = 3

    def __init__(
        self, api: Api, pacer: Pacer, limits: Callable[[], Limits], now: Callable[[], float]
    ) -> None:
        super().__init__(api, pacer, limits, now)
        self._recent: dict[str, float] = {}  # texts, and when each was sent
        self._topic_started = 0.0

    async def reply(self, topic: int, raw: str, what: str) -> int:
        """Returns the post's id."""
        post, _ = await self._create(raw, {"topic_id": topic}, what)
        return post

    async def start_conversation(
        self, name: str, title: str, raw: str, what: str
    ) -> tuple[int, int]:
        """Returns the ids of the post and the topic."""
        gap = self._limits().conversation_seconds
        await self._pacer.wait(min(self._topic_started + gap - self._now(), gap))
        fields = {"title": title, "archetype": "private_message", "target_recipients": name}
        try:
            ids = await self._create(raw, fields, what)
        except TooSoon as error:
            raise TooSoon(str(error), error.seconds, is_for_newcomers=True) from None
        self._topic_started = self._now()
        return ids

    async def revise(self, post: str, raw: str) -> None:
        body = {"post": {"raw": self._acceptable(raw)}}
        await self.send("PUT", f"posts/{post}.json", Revised, "the edit", json=body)

    async def upload(self, image: Image) -> str:
        """Returns the address by which a post shows it."""
        form = {"upload_type": "composer", "synchronous": "true"}
        return (await self._upload("uploads.json", Upload, form, "file", image)).short_url

    async def _create(self, raw: str, fields: Mapping[str, object], what: str) -> tuple[int, int]:
        async def attempt() -> Receipt:
            body = {"raw": self._acceptable(raw), **fields}  # after the wait, for a new stamp
            return await self.send("POST", "posts.json", Receipt, what, json=body)

        try:
            receipt = await self._pacer.in_turn(attempt, 0)
        finally:
            recent = self._recent.items()
            self._recent = {each: at for each, at in recent if self._now() - at <= ALIKE_SECONDS}
            self._recent[raw] = self._now()
        if receipt.action == "enqueued":
            raise Queued(f"The forum holds {what} for a moderator's approval.")
        if receipt.id is None or receipt.topic_id is None:
            raise Unsure(f"The forum's answer does not say if it took {what}.")
        return receipt.id, receipt.topic_id

    def _acceptable(self, raw: str) -> str:
        if not raw:
            raise Refused("There is no text to send.")
        counted = re.sub(r"\.{2,}", "…", raw)
        is_short = len(counted) < self._limits().least_characters
        is_unclear = len(set(raw)) < FEWEST_DIFFERENT or raw == raw.upper()
        if is_short or is_unclear or raw in self._recent:
            raw = text.stamped(raw, self._now())
        if len(raw) > LONGEST:
            raise Refused(f"The text has {len(raw)} characters; Discourse takes {LONGEST}.")
        return raw
