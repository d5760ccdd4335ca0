"""HTTP with one forum: its origin, its cookies, its clock, and what each failure means."""

import asyncio
import ipaddress
import logging
import re
from collections.abc import Callable
from contextvars import ContextVar
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import cache

import httpx

from scrapers.errors import ForumError, PageNotUnderstood, Refused, Unreachable, Unsure
from scrapers.web.forms import Form
from scrapers.web.page import Page

# phpBB ends a session whose User-Agent changes, so this holds no version.
USER_AGENT = "mod (an automated host of forum games)"
PAGE_BYTES = 8_000_000
REQUEST_SECONDS = 60
REDIRECTS = 5
CLOCK_SECONDS = 30  # for how long one Date header tells the time
LONGEST_PAUSE = 3600

_NEVER_LEFT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)

log = logging.getLogger(__name__)
_trusted_certificates = cache(httpx.create_ssl_context)  # slow to load, so loaded once

# httpx logs whole addresses, and httpcore whole headers. Both hold session ids.
_in_request = ContextVar("in_request", default=False)
for _logger in ("httpx", "httpcore.http11"):
    logging.getLogger(_logger).addFilter(lambda _: not _in_request.get())


class Session:
    def __init__(
        self, url: str, transport: httpx.AsyncBaseTransport | None, now: Callable[[], float]
    ) -> None:
        self._base = _front_page(url)
        self._now = now
        self._client = httpx.AsyncClient(
            transport=transport,
            verify=_trusted_certificates(),
            timeout=REQUEST_SECONDS / 2,
            trust_env=not is_loopback(self._base.host),
        )
        # With one origin, a name is all that a cookie needs. This also serves the many boards
        # whose cookie domain is set wrongly.
        self.cookies: dict[str, str] = {}
        self._dated: tuple[datetime, float] | None = None
        self._paused_until = 0.0

    @property
    def url(self) -> str:
        return str(self._base)

    def is_on_site(self, address: str) -> bool:
        try:
            return _origin(self._base.join(address)) == _origin(self._base)
        except (httpx.InvalidURL, ValueError):
            return False

    def forum_time(self) -> datetime | None:
        """By the latest answer's Date, if that is recent. It lags by up to a second."""
        if self._dated is None:
            return None
        date, received = self._dated
        elapsed = self._now() - received
        return date + timedelta(seconds=elapsed) if 0 <= elapsed < CLOCK_SECONDS else None

    async def get(self, address: str) -> Page:
        for _ in range(REDIRECTS + 1):
            page = await self._exchange(address, None)
            if not page.location:
                return page
            address = page.location
        raise PageNotUnderstood(f"The forum redirects more than {REDIRECTS} times in a row.")

    async def peek(self, address: str) -> Page:
        """As `get`, but a redirect is not followed."""
        return await self._exchange(address, None)

    async def post(self, form: Form) -> Page:
        """Send a form, once. A redirect is not followed, for it is the forum's verdict."""
        return await self._exchange(form.action, form)

    async def close(self) -> None:
        await self._client.aclose()

    async def _exchange(self, address: str, form: Form | None) -> Page:
        if not self.is_on_site(address):
            elsewhere = re.match(r"[^/?#]*/*[^/?#]*", address)
            raise PageNotUnderstood(
                f"The forum leads to {elsewhere[0] if elsewhere else ''}, and the bot stays on "
                f"{_origin(self._base)}. If the forum has moved, change its address."
            )
        if (pause := self._paused_until - self._now()) > 0:
            raise Unreachable(f"The forum asked for a pause, which lasts {pause:.0f} s more.")
        answer = await self._send(address, form)
        if isinstance(answer, ForumError):
            raise answer
        return answer

    async def _send(self, address: str, form: Form | None) -> Page | ForumError:
        """Errors are returned, so that no traceback leads to the request and its secrets."""
        url = self._base.join(address)
        failure = Unreachable if form is None else Unsure
        reset = _in_request.set(True)
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                response = await self._client.send(self._request(url, form), stream=True)
                self._note(response)
                body = await _read(response)
        except _NEVER_LEFT as error:
            return Unreachable(f"Cannot connect to {_origin(url)}: {str(error) or 'timed out'}.")
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError) as error:
            return failure(f"No whole answer came from {url.path} ({type(error).__name__}).")
        finally:
            _in_request.reset(reset)

        status = response.status_code
        log.debug("%s %s: %d", response.request.method, url.path, status)
        if status == httpx.codes.TOO_MANY_REQUESTS:
            return Unreachable(f"The forum asks for fewer requests to {url.path} (HTTP 429).")
        if response.is_server_error:
            return failure(f"The forum answered {url.path} with HTTP {status}.")
        if len(body) > PAGE_BYTES:
            return (PageNotUnderstood if form is None else Unsure)(
                f"The page {url.path} is larger than {PAGE_BYTES:,} bytes."
            )
        location = response.next_request.url if response.next_request else ""
        return Page.parse(body, str(url), status, str(location), response.charset_encoding)

    def _request(self, url: httpx.URL, form: Form | None) -> httpx.Request:
        headers = {"User-Agent": USER_AGENT, "Accept-Encoding": "gzip", "Cache-Control": "no-cache"}
        if self.cookies:
            headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        if form is None:
            return httpx.Request("GET", url, headers=headers)
        headers["Referer"] = self.url  # over HTTPS, FlaskBB refuses a form without one
        return httpx.Request("POST", url, headers=headers, data=form.data(), files=form.files)

    def _note(self, response: httpx.Response) -> None:
        date = _http_date(response.headers.get("Date", ""))
        if date:
            self._dated = date, self._now()
        if response.is_error and (after := response.headers.get("Retry-After", "")):
            until = _http_date(after)
            pause = (until - date).total_seconds() if until and date else 0
            pause = int(after) if after.isdecimal() else pause
            self._paused_until = self._now() + min(pause, LONGEST_PAUSE)
        for header in response.headers.get_list("Set-Cookie"):
            name, _, value = header.partition(";")[0].strip().partition("=")
            if value in ("", "deleted"):  # how Flask and PHP take a cookie back
                self.cookies.pop(name, None)
            elif (name + value).isascii():
                self.cookies[name] = value


async def _read(response: httpx.Response) -> bytes:
    body = bytearray()
    try:
        async for chunk in response.aiter_bytes():
            body += chunk
            if len(body) > PAGE_BYTES:
                break
    finally:
        await response.aclose()
    return bytes(body)


def _front_page(url: str) -> httpx.URL:
    try:
        parsed = httpx.URL(url.strip())
    except httpx.InvalidURL:
        parsed = httpx.URL()
    has_host = re.fullmatch(r"[\w.:-]+", parsed.host)
    if parsed.scheme not in ("http", "https") or not has_host or parsed.userinfo:
        raise Refused(
            "A forum's address is that of its front page, such as https://example.org/forum/, "
            "with no name or password in it."
        )
    folder = re.sub(r"[^/]*\.php$", "", parsed.path).rstrip("/")
    return parsed.copy_with(path=f"{folder}/", query=None, fragment=None)


def _origin(url: httpx.URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def _http_date(text: str) -> datetime | None:
    try:
        date = parsedate_to_datetime(text)
    except ValueError:
        return None
    return date if date.tzinfo else date.replace(tzinfo=UTC)
