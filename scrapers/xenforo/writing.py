"""Writes, each in its turn."""

from collections.abc import Mapping, Sequence
from functools import partial

from scrapers.errors import Refused, TooSoon, Unreachable, Unsure
from scrapers.forum import Image
from scrapers.rest.api import Api, Rejected, Shape
from scrapers.web.pacing import Pacer
from scrapers.xenforo.shapes import Upload, UploadKey


class Writer:
    def __init__(self, api: Api, pacer: Pacer) -> None:
        self._api, self._pacer = api, pacer

    async def publish(
        self,
        path: str,
        shape: type[Shape],
        what: str,
        form: Mapping[str, object],
        *,
        private: bool = False,
    ) -> Shape:
        """A write that counts against the flood limit."""
        send = partial(self.send, path, shape, what, data=form)
        return await self._pacer.in_turn(send, 0, private=private)

    async def send(self, path: str, shape: type[Shape], what: str, **content: object) -> Shape:
        try:
            return await self._api.send("POST", path, shape, what, **content)
        except Rejected as refusal:
            if refusal.complaint.wait is None:
                raise
            raise TooSoon(str(refusal), refusal.complaint.wait + 1) from None

    async def upload(
        self, thread: str, images: Sequence[Image], most_bytes: int
    ) -> tuple[str, dict[str, int]]:
        """Returns the key by which a post claims them, or "", and their ids by name."""
        key, ids = "", {}
        for image in images:
            if len(image.png) > most_bytes:
                raise Refused(
                    f"{image.name} is larger than the {most_bytes:,} bytes that the forum takes."
                )
            path, form = "api/attachments/", {"key": key}
            if not key:
                path, form = f"{path}new-key", _for_a_reply(thread)
            files = {"attachment": (image.name, image.png, "image/png")}
            try:
                upload = await self.send(path, Upload, image.name, data=form, files=files)
            except Unsure as error:  # a file that no post claims is shown to nobody
                raise Unreachable(f"Uploading {image.name} did not finish. {error}") from None
            key, ids[image.name] = key or upload.key, upload.attachment.attachment_id
        return key, ids

    async def try_uploading(self, thread: str) -> None:
        """Asks for a key, which only those who may attach are given, and leaves it unused."""
        fields = {name: (None, value) for name, value in _for_a_reply(thread).items()}
        await self.send("api/attachments/new-key", UploadKey, "an attachment", files=fields)


def _for_a_reply(thread: str) -> dict[str, str]:
    return {"type": "post", "context[thread_id]": thread}
