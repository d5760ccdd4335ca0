"""Writes, within Discourse's rules on how often, how short and how alike they may be."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import TypeVar

from scrapers.discourse import text
from scrapers.discourse.shapes import Receipt, Revised, Upload
from scrapers.errors import Queued, Refused, TooSoon, Unreachable, Unsure
from scrapers.forum import Image, Limits
from scrapers.rest.api import Api, Rejected
from scrapers.web.pacing import Pacer

T = TypeVar("T")

LONGEST = 32_000
FEWEST_DIFFERENT = 7
ALIKE_SECONDS = 300  # for which the same text is refused, even to another reader
LONGEST_WAIT = 30  # that is sat out; the outbox has other things to do in a longer one
TRIES = 3


class Writer:
    def __init__(
        self, api: Api, pacer: Pacer, limits: Callable[[], Limits], now: Callable[[], float]
    ) -> None:
        self._api, self._pacer, self._limits, self._now = api, pacer, limits, now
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
        put = partial(self._api.send, "PUT", f"posts/{post}.json", Revised, "the edit", json=body)
        await self._patiently(put)

    async def upload(self, image: Image) -> str:
        """Returns the address by which a post shows it."""
        if len(image.png) > (most := self._limits().image_bytes):
            raise Refused(f"{image.name} is larger than the {most:,} bytes that the forum takes.")
        form = {"upload_type": "composer", "synchronous": "true"}
        files = {"file": (image.name, image.png, "image/png")}
        send = partial(self._api.send, "POST", "uploads.json", Upload, image.name)
        try:
            return (await self._patiently(partial(send, data=form, files=files))).short_url
        except Unsure as error:
            raise Unreachable(f"Uploading {image.name} did not finish. {error}") from None

    async def _create(self, raw: str, fields: Mapping[str, object], what: str) -> tuple[int, int]:
        async def attempt() -> Receipt:
            body = {"raw": self._acceptable(raw), **fields}
            return await self._api.send("POST", "posts.json", Receipt, what, json=body)

        try:
            receipt = await self._patiently(partial(self._pacer.in_turn, attempt, 0))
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
        shortest = self._limits().least_characters
        is_slight = len(raw) < shortest or len(set(raw)) < FEWEST_DIFFERENT or raw == raw.upper()
        if is_slight or raw in self._recent:
            raw = text.stamped(raw, self._now())
        if len(raw) > LONGEST:
            raise Refused(f"The text has {len(raw)} characters; Discourse takes {LONGEST}.")
        return raw

    async def _patiently(self, attempt: Callable[[], Awaitable[T]]) -> T:
        tries = TRIES
        while True:
            try:
                return await attempt()
            except Rejected as refusal:
                if (wait := refusal.complaint.wait) is None:
                    raise
                tries -= 1
                if wait > LONGEST_WAIT or not tries:
                    raise TooSoon(str(refusal), wait + 1) from None
            await self._pacer.wait(wait + 1)  # the forum rounds it down
