"""XenForo's key, its scopes, and its way of saying no."""

from typing import Any

import httpx
from pydantic import BaseModel, Field, ValidationError

from scrapers.rest.api import Api, Complaint, KeyDoor, Rejected, Shape
from scrapers.web.exchange import Answer

SCOPES = {
    "thread:read": "read threads",
    "thread:write": "post",
    "conversation:read": "read private messages",
    "conversation:write": "send private messages",
    "user:read": "look members up",
    "attachment:write": "attach maps",
}
_STOCK_FLOOD_SECONDS = 30


class _Error(BaseModel):
    code: str
    message: str = ""
    params: dict[str, Any] | list[Any] = {}


class _Errors(BaseModel):
    errors: list[_Error] = Field(min_length=1)


def _complaint(_: Answer, body: Any) -> Complaint | None:
    try:
        errors = _Errors.model_validate(body).errors
    except ValidationError:
        return None
    words, first = " ".join(each.message or each.code for each in errors), errors[0]
    if first.code.startswith("must_wait_x_seconds"):
        count = str(first.params.get("count")) if isinstance(first.params, dict) else ""
        wait = int(count) if count.isdecimal() else _STOCK_FLOOD_SECONDS
        return Complaint(words, first.code, wait=wait)
    is_about_key = first.code.startswith(("api_key_", "no_api_key"))
    return Complaint(words, first.code, is_about_key)


async def page_or_first(api: Api, path: str, shape: type[Shape], what: str, place: int) -> Shape:
    """A page past the end is refused."""
    try:
        return await api.get(path, shape, what, {"page": place})
    except Rejected as refusal:
        if refusal.status != httpx.codes.BAD_REQUEST or place == 1:
            raise
    return await api.get(path, shape, what, {"page": 1})


DOOR = KeyDoor(
    engine="XenForo",
    layout="html#XF",
    headers=lambda _, key: {"XF-Api-Key": key},
    complaint=_complaint,
)
