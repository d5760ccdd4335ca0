"""JSON over the forum's one session: the key, the limits on requests, and what a refusal means."""

import json
import re
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel, SecretStr, ValidationError

from scrapers.errors import (
    Challenged,
    ForeignPage,
    LoginFailed,
    PageNotUnderstood,
    Refused,
    Unreachable,
    Unsure,
)
from scrapers.login import GUEST, Login
from scrapers.web import strangers
from scrapers.web.door import Sign
from scrapers.web.exchange import Answer, Call
from scrapers.web.pacing import Pacer
from scrapers.web.retries import Retries
from scrapers.web.session import Session

Shape = TypeVar("Shape", bound=BaseModel)

_WORDS = 400  # of the forum's own, that are passed on


@dataclass(frozen=True)
class Complaint:
    """The engine's own "no"."""

    words: str  # for the host; nothing may be decided by them
    code: str = ""
    is_about_key: bool = False
    wait: float | None = None  # in seconds, if this one action is limited and others are not


class Rejected(Refused):
    """Holds the complaint, for an adapter that can tell more by it."""

    def __init__(self, what: str, status: int, complaint: Complaint) -> None:
        super().__init__(f"The forum refused {what}: {complaint.words}")
        self.status, self.complaint = status, complaint


@dataclass(frozen=True)
class KeyDoor(Sign):
    """How one engine's API lets a key in."""

    headers: Callable[[str, SecretStr], Mapping[str, str | SecretStr]]  # given a name and its key
    complaint: Callable[[Answer, Any], Complaint | None]  # given a 4xx and its JSON
    requests_a_minute: Callable[[SecretStr | None], int | None] = lambda _: None


class Api:
    """Paths are relative to the front page. `what` ends the sentence "The forum refused ..."."""

    def __init__(
        self, session: Session, door: KeyDoor, login: Login, pacer: Pacer, now: Callable[[], float]
    ) -> None:
        self._session, self._door, self._login = session, door, login
        self._pacer, self._now = pacer, now
        self._retries = Retries(session.pause_asked, pacer.wait)
        self._latest: deque[float] = deque(maxlen=door.requests_a_minute(login.key) or 0)

    async def get(
        self, path: str, shape: type[Shape], what: str, query: Mapping[str, Any] | None = None
    ) -> Shape:
        """Asks again if no answer comes."""
        address = f"{path}?{httpx.QueryParams(query)}" if query else path
        return await self._retries.fetch(lambda: self._ask("GET", address, shape, what, {}))

    async def send(
        self, method: str, path: str, shape: type[Shape], what: str, **content: Any
    ) -> Shape:
        """A write, made once. Its body is `json=`, or `data=` and `files=`."""
        return await self._ask(method, path, shape, what, content)

    async def _ask(
        self, method: str, address: str, shape: type[Shape], what: str, content: Mapping[str, Any]
    ) -> Shape:
        headers = {"Accept": "application/json", **self._credentials()}
        await self._keep_to_limit()
        self._session.cookies.clear()  # the key alone says who is asking
        call = Call(method, address, headers, content)
        answer, is_read = await self._session.call(call, self._limits_one_action), call.is_read
        if complaint := self._complaint(answer):
            if complaint.is_about_key:
                raise LoginFailed(f"The forum does not take the API key. {complaint.words}")
            if is_read and complaint.wait is not None:
                raise Unreachable(f"The forum puts off {what}: {complaint.words}")
            raise Rejected(what, answer.status, complaint)
        if not httpx.codes.is_success(answer.status) or _json(answer) is None:
            raise self._stranger(answer, what, is_read=is_read)
        try:
            return shape.model_validate_json(answer.body)
        except ValidationError as error:
            field = ".".join(map(str, error.errors()[0]["loc"])) or "object"
        failure = PageNotUnderstood if is_read else Unsure
        raise failure(f"The answer from {answer.url.path} has no well-formed {field}.")

    def _credentials(self) -> Mapping[str, str | SecretStr]:
        login = self._login
        if login == GUEST:
            return {}
        if login.key is None:
            raise LoginFailed(f"{self._door.engine} needs an API key for {login.username}.")
        if not re.fullmatch(r"[!-~]+", login.key.get_secret_value()):
            raise LoginFailed("An API key is one word, of Latin letters, digits and signs.")
        return self._door.headers(login.username, login.key)

    async def _keep_to_limit(self) -> None:
        latest = self._latest
        if latest and len(latest) == latest.maxlen:
            await self._pacer.wait(min(latest[0] + 61 - self._now(), 61))
        latest.append(self._now())

    def _limits_one_action(self, answer: Answer) -> bool:
        complaint = self._complaint(answer)
        return complaint is not None and complaint.wait is not None

    def _complaint(self, answer: Answer) -> Complaint | None:
        if not httpx.codes.is_client_error(answer.status) or (body := _json(answer)) is None:
            return None
        if (complaint := self._door.complaint(answer, body)) is None:
            return None
        words = " ".join(complaint.words.split())
        if self._login.key:
            words = words.replace(self._login.key.get_secret_value(), "…")
        return Complaint(words[:_WORDS], complaint.code, complaint.is_about_key, complaint.wait)

    def _stranger(self, answer: Answer, what: str, *, is_read: bool) -> Exception:
        """For an answer that is not the API's. Only the API can show that a thing is not there."""
        page, path = answer.page(), answer.url.path
        if challenge := strangers.challenge(page):
            return (Challenged if is_read else Unsure)(challenge)
        if answer.status == httpx.codes.REQUEST_ENTITY_TOO_LARGE:
            return Refused(f"The forum refused {what}: it is too large.")
        if not is_read:
            return Unsure(
                f"The forum's answer (HTTP {answer.status}) does not say if it took {what}."
            )
        if answer.location:
            return PageNotUnderstood(
                f"The forum redirects {path} to {answer.location.partition('?')[0]}, and the key "
                "follows no redirect. If the forum has moved, change its address."
            )
        return ForeignPage(
            f"The answer from {path} (HTTP {answer.status}) is not that of "
            f"{self._door.engine}'s API.{strangers.heading(page)}"
        )


def _json(answer: Answer) -> Any:
    try:
        return json.loads(answer.body)
    except (ValueError, RecursionError):
        return None
