"""Posts, each in its turn, and the attachments that they claim by a key."""

from collections.abc import Sequence
from functools import partial

from scrapers.forum import Image
from scrapers.rest import writing
from scrapers.rest.api import Shape
from scrapers.xenforo.shapes import Upload, UploadKey

_NEW_KEY = "api/attachments/new-key"


class Writer(writing.Writer):
    async def publish(
        self, path: str, shape: type[Shape], what: str, *, private: bool = False, **content: object
    ) -> Shape:
        """A write that counts against the flood limit."""
        send = partial(self.send, "POST", path, shape, what, **content)
        return await self._pacer.in_turn(send, 0, private=private)

    async def upload(self, thread: str, images: Sequence[Image]) -> tuple[str, dict[str, int]]:
        """Returns the key by which a post claims them, or "", and their ids by name."""
        key, ids = "", {}
        for image in images:
            path = "api/attachments/" if key else _NEW_KEY
            form = {"key": key} if key else _for_a_reply(thread)
            upload = await self._upload(path, Upload, form, "attachment", image)
            key, ids[image.name] = key or upload.key, upload.attachment.attachment_id
        return key, ids

    async def try_uploading(self, thread: str) -> None:
        """Asks for a key, which only those who may attach are given, and leaves it unused."""
        fields = {name: (None, value) for name, value in _for_a_reply(thread).items()}
        await self.send("POST", _NEW_KEY, UploadKey, "an attachment", files=fields)


def _for_a_reply(thread: str) -> dict[str, str]:
    return {"type": "post", "context[thread_id]": thread}
