"""Discourse's two kinds of key, and its way of saying no."""

import re
from collections.abc import Mapping
from typing import Any

import httpx
from pydantic import SecretStr

from scrapers.rest.api import Complaint, KeyDoor
from scrapers.web.exchange import Answer

USER_KEY_REQUESTS_A_DAY = 2880
_OPEN_TO_ANY_KEY = re.compile(r"/session/current\.json$|/topics/private-messages")


def is_user_key(key: SecretStr | None) -> bool:
    """One that a member grants to an app. An administrator's are twice as long."""
    return key is not None and len(key.get_secret_value()) == 32


def _headers(name: str, key: SecretStr) -> Mapping[str, str | SecretStr]:
    if is_user_key(key):
        return {"User-Api-Key": key}
    # A key that is made for one account needs no name, and a header cannot hold every name.
    return {"Api-Key": key} | ({"Api-Username": name} if re.fullmatch("[!-~]+", name) else {})


def _complaint(answer: Answer, body: Any) -> Complaint | None:
    errors = body.get("errors") if isinstance(body, dict) else None
    if not isinstance(errors, list):
        return None
    words, code = " ".join(map(str, errors)), str(body.get("error_type", ""))
    if answer.status == httpx.codes.TOO_MANY_REQUESTS:
        # The limits on all requests name themselves. Those on posts, messages and edits do not.
        wait = answer.headers.get("Retry-After", "")
        if "Discourse-Rate-Limit-Error-Code" in answer.headers or not wait.isdecimal():
            return None
        return Complaint(words, code, wait=float(wait))
    # Only where it is refused tells a bad key from a missing right.
    is_forbidden = answer.status == httpx.codes.FORBIDDEN
    return Complaint(words, code, is_forbidden and bool(_OPEN_TO_ANY_KEY.search(answer.url.path)))


DOOR = KeyDoor(
    engine="Discourse",
    layout="meta[name=generator][content^=Discourse]",
    headers=_headers,
    complaint=_complaint,
    requests_a_minute=lambda key: 20 if is_user_key(key) else 60,
)
