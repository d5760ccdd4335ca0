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
from pydantic import SecretStr

from scrapers.errors import Challenged, ForumError, PageNotUnderstood, Refused, Unreachable, Unsure
from scrapers.theme import STOCK, Theme
from scrapers.web import bodies, charsets, strangers
from scrapers.web.exchange import Answer, Call
from scrapers.web.forms import Form
from scrapers.web.page import Page
from scrapers.web.session_file import SessionFile

# phpBB ends a session whose User-Agent changes, so this holds no version.
USER_AGENT = "mod (an automated host of forum games)"
REQUEST_SECONDS = 60
REDIRECTS = 5
CLOCK_SECONDS = 30  # for how long one Date header tells the time
LONGEST_PAUSE = 3600
UNTIMED_PAUSES = (2, 5, 15, 60, 300, 900)  # for each 429 in a row that names none

_NEVER_LEFT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)

log = logging.getLogger(__name__)
_trusted_certificates = cache(httpx.create_ssl_context)  # slow to load, so loaded once

# httpx logs whole addresses, and httpcore whole headers. Both hold session ids.
_in_request = ContextVar("in_request", default=False)
for _logger in ("httpx", "httpcore.http11"):
    logging.getLogger(_logger).addFilter(lambda _: not _in_request.get())


class Session:
    def __init__(
        self,
        url: str,
        transport: httpx.AsyncBaseTransport | None,
        now: Callable[[], float],
        file: SessionFile | None = None,
        theme: Theme = STOCK,
    ) -> None:
        self._theme = theme
        self._charset = charsets.UTF_8
        self._base = front_page(url)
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
        self._file = file or SessionFile(None, owner="")
        self._paused_until = self._file.read().paused_until
        self._untimed_pauses = iter(UNTIMED_PAUSES)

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

    def pause_asked(self) -> float:
        """For how many more seconds the forum wants no request."""
        left = self._paused_until - self._now()
        return left if 0 < left <= LONGEST_PAUSE + 1 else 0  # or our clock has been set back

    async def get(self, address: str) -> Page:
        for _ in range(REDIRECTS + 1):
            page = await self.peek(address)
            if not page.location:
                return page
            address = page.location
        raise PageNotUnderstood(f"The forum redirects more than {REDIRECTS} times in a row.")

    async def peek(self, address: str) -> Page:
        """As `get`, but a redirect is not followed."""
        asked = charsets.in_query(address, self._charset)
        page = await self._page(Call("GET", asked))
        if page.charset and not page.location:
            self._charset = page.charset
        # Only an answer tells the board's charset, so the first question may be in the wrong one.
        right = charsets.in_query(address, self._charset)
        return page if right == asked else await self._page(Call("GET", right))

    async def post(self, form: Form) -> Page:
        """Send a form, once. A redirect is not followed, for it is the forum's verdict."""
        return await self._page(form.call(referer=self.url))

    async def close(self) -> None:
        await self._client.aclose()

    async def _page(self, call: Call) -> Page:
        return (await self.call(call)).page(self._theme)

    async def call(
        self, call: Call, limits_one_action: Callable[[Answer], bool] = lambda _: False
    ) -> Answer:
        """A redirect is not followed. A 429 pauses all requests, unless it `limits_one_action`."""
        if not self.is_on_site(call.address):
            elsewhere = re.match(r"[^/?#]*/*[^/?#]*", call.address)
            raise PageNotUnderstood(
                f"The forum leads to {elsewhere[0] if elsewhere else ''}, and the bot stays on "
                f"{_origin(self._base)}. If the forum has moved, change its address."
            )
        if pause := self.pause_asked():
            raise Unreachable(f"The forum asked for a pause, which lasts {pause:.0f} s more.")
        answer = await self._send(call)
        if isinstance(answer, ForumError):
            raise answer
        if answer.status == httpx.codes.TOO_MANY_REQUESTS and limits_one_action(answer):
            return answer
        if answer.status >= httpx.codes.BAD_REQUEST:
            self._note_pause(answer)
        if failure := _failure(answer, is_read=call.is_read):
            raise failure
        return answer

    async def _send(self, call: Call) -> Answer | ForumError:
        """Errors are returned, so that no traceback leads to the request and its secrets."""
        url, is_read = self._base.join(call.address), call.is_read
        reset = _in_request.set(True)
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                request = httpx.Request(call.method, url, headers=self._headers(call), **call.body)
                response = await self._client.send(request, stream=True)
                self._note(response)
                body = await bodies.read(response)
        except bodies.TooLarge:
            return (PageNotUnderstood if is_read else Unsure)(
                f"The page {url.path} is larger than {bodies.PAGE_BYTES:,} bytes."
            )
        except _NEVER_LEFT as error:
            return Unreachable(f"Cannot connect to {_origin(url)}: {str(error) or 'timed out'}.")
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError) as error:
            failure = Unreachable if is_read else Unsure
            return failure(f"No whole answer came from {url.path} ({type(error).__name__}).")
        finally:
            _in_request.reset(reset)
        log.debug("%s %s: %d", call.method, url.path, response.status_code)
        location = str(response.next_request.url) if response.next_request else ""
        return Answer(
            url, response.status_code, response.headers, body, location, response.charset_encoding
        )

    def _headers(self, call: Call) -> dict[str, str]:
        headers = {"User-Agent": USER_AGENT, "Accept-Encoding": "gzip", "Cache-Control": "no-cache"}
        if self.cookies:
            headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        for name, value in call.headers.items():
            headers[name] = value.get_secret_value() if isinstance(value, SecretStr) else value
        return headers

    def _note(self, response: httpx.Response) -> None:
        date = _http_date(response.headers.get("Date", ""))
        # An error may come from a server before the forum, with a clock of its own.
        if date and not response.is_error:
            self._dated = date, self._now()
        if response.is_success:
            self._untimed_pauses = iter(UNTIMED_PAUSES)
        for header in response.headers.get_list("Set-Cookie"):
            name, _, value = header.partition(";")[0].strip().partition("=")
            if value in ("", "deleted"):  # how Flask and PHP take a cookie back
                self.cookies.pop(name, None)
            elif (name + value).isascii():
                self.cookies[name] = value

    def _note_pause(self, answer: Answer) -> None:
        date = _http_date(answer.headers.get("Date", ""))
        after = answer.headers.get("Retry-After", "")
        if after.isdecimal():
            pause = float(after)
        elif until := _http_date(after):
            pause = until.timestamp() - (date.timestamp() if date else self._now())
        elif answer.status == httpx.codes.TOO_MANY_REQUESTS:
            pause = next(self._untimed_pauses, UNTIMED_PAUSES[-1])
        else:
            return
        self._paused_until = self._now() + min(pause, LONGEST_PAUSE)
        self._file.update(paused_until=self._paused_until)


def _failure(answer: Answer, *, is_read: bool) -> ForumError | None:
    status, path = answer.status, answer.url.path
    is_limited = status == httpx.codes.TOO_MANY_REQUESTS
    if not (is_limited or httpx.codes.is_server_error(status)):
        return None
    page = answer.page()
    if challenge := strangers.challenge(page):
        return (Challenged if is_read else Unsure)(challenge)
    if is_limited:
        return Unreachable(f"The forum asks for fewer requests to {path} (HTTP 429).")
    # The title of any other error may repeat what was sent or asked for.
    title = strangers.heading(page) if is_read and status == httpx.codes.SERVICE_UNAVAILABLE else ""
    failure = Unreachable if is_read else Unsure
    return failure(f"The forum answered {path} with HTTP {status}.{title}")


def front_page(url: str) -> httpx.URL:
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
