"""Writes that the forum may put off, and uploads."""

from collections.abc import Callable, Mapping

from scrapers.errors import Refused, TooSoon
from scrapers.forum import Image, Limits
from scrapers.rest.api import Api, Rejected, Shape
from scrapers.web.pacing import Pacer
from scrapers.web.retries import repeatable

LONGEST_WAIT = 30  # that is sat out; the outbox has other things to do in a longer one


class Writer:
    tries = 1  # of a write that the forum puts off for a moment

    def __init__(
        self, api: Api, pacer: Pacer, limits: Callable[[], Limits], now: Callable[[], float]
    ) -> None:
        self._api, self._pacer, self._limits, self._now = api, pacer, limits, now

    async def send(
        self, method: str, path: str, shape: type[Shape], what: str, **content: object
    ) -> Shape:
        tries = self.tries
        while True:
            try:
                return await self._api.send(method, path, shape, what, **content)
            except Rejected as refusal:
                if (wait := refusal.complaint.wait) is None:
                    raise
                tries -= 1
                if wait > LONGEST_WAIT or not tries:
                    raise TooSoon(str(refusal), wait + 1) from None
            await self._pacer.wait(wait + 1)  # the forum rounds it down

    async def _upload(
        self, path: str, shape: type[Shape], form: Mapping[str, str], field: str, image: Image
    ) -> Shape:
        if len(image.png) > (most := self._limits().image_bytes):
            raise Refused(f"{image.name} is larger than the {most:,} bytes that the forum takes.")
        files = {field: (image.name, image.png, "image/png")}
        with repeatable(f"Uploading {image.name}"):  # a file that no post claims is shown to nobody
            return await self.send("POST", path, shape, image.name, data=form, files=files)
