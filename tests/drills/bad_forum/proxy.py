"""A server on loopback that stands before a forum, and spoils the requests that it is told to.

A fault is a function of an `Exchange`. It returns the `Answer` to give, or None to hang up.
"""

import asyncio
import http.client
import re
import threading
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import httpx

_OF_ONE_HOP = {"connection", "content-length", "date", "host", "server", "transfer-encoding"}
_TIME = re.compile(rb'(?<=datetime=")[^"]+')


@dataclass(frozen=True)
class Answer:
    status: int
    body: bytes = b""
    headers: list = field(default_factory=list)
    length: int | None = None  # that it claims to have


class Proxy(ThreadingHTTPServer):
    """With a `clock`, the forum's pages and headers tell the time by that."""

    def __init__(self, forum_url, clock=None, host="127.0.0.1"):
        super().__init__((host, 0), Exchange)
        self.forum, self.address = urlsplit(forum_url).netloc, f"{host}:{self.server_port}"
        self.url, self.clock = f"http://{self.address}/", clock
        self.weather = lambda: sound  # picks the fault of a request for which no trap is set
        self.on_stall = lambda: None
        self.seen, self.faults, self._traps = [], [], []

    def trap(self, pattern, *faults):
        """The next requests that match, as in "POST /topic/1", meet these faults in turn."""
        self._traps += [(pattern, fault) for fault in faults]

    def down(self, fault):
        self.weather = lambda: fault

    def up(self):
        self.down(sound)

    def count(self, pattern):
        return sum(bool(re.search(pattern, line)) for line in self.seen)

    def fault_for(self, line):
        self.seen.append(line)
        if self.clock:
            self.clock.advance(milliseconds=10)
        trap = next((trap for trap in self._traps if re.search(trap[0], line)), None)
        if trap:
            self._traps.remove(trap)
        fault = trap[1] if trap else self.weather()
        if fault is not sound:
            self.faults.append((line.split()[0], fault.__name__))
        return fault

    def now(self):
        return self.clock.now if self.clock else datetime.now(UTC)

    def retimed(self, page):
        def shifted(stamp):
            return self.clock.at(datetime.fromisoformat(stamp[0].decode())).isoformat().encode()

        return _TIME.sub(shifted, page) if self.clock else page


@contextmanager
def serving(proxy):
    with proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()


class Exchange(BaseHTTPRequestHandler):
    def do_GET(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if answer := self.server.fault_for(f"{self.command} {self.path}")(self):
            with suppress(ConnectionError):
                self._give(answer)

    do_POST = do_GET

    def forward(self):
        proxy = self.server
        ours, theirs = proxy.address, proxy.forum
        headers = {name: value.replace(ours, theirs) for name, value in _kept(self.headers)}
        with closing(http.client.HTTPConnection(theirs, timeout=60)) as forum:
            forum.request(self.command, self.path, self.body or None, headers)
            answer = forum.getresponse()
            page = proxy.retimed(answer.read().replace(theirs.encode(), ours.encode()))
        kept = [(name, value.replace(theirs, ours)) for name, value in _kept(answer.headers)]
        return Answer(answer.status, page, kept)

    def stall(self):
        """Says nothing until the client has given up."""
        self.server.on_stall()
        with suppress(ConnectionError):
            self.connection.recv(1)

    def log_message(self, *_):
        pass

    def _give(self, answer):
        self.send_response_only(answer.status)
        ours = {"Date": format_datetime(self.server.now(), usegmt=True)}
        ours["Content-Length"] = answer.length or len(answer.body)
        given = dict(answer.headers)
        for name, value in [*answer.headers, *((n, v) for n, v in ours.items() if n not in given)]:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(answer.body)


def _kept(headers):
    return [(name, value) for name, value in headers.items() if name.lower() not in _OF_ONE_HOP]


class Impatient(httpx.AsyncHTTPTransport):
    """Times out as soon as the proxy stalls. A short time-out would strike sound requests too."""

    def __init__(self, proxy):
        super().__init__(verify=False)
        self._proxy = proxy

    async def handle_async_request(self, request):
        loop = asyncio.get_running_loop()
        async with asyncio.timeout(None) as patience:
            self._proxy.on_stall = lambda: loop.call_soon_threadsafe(patience.reschedule, 0)
            return await super().handle_async_request(request)


def page(title, body=""):
    return f"<html><head><title>{title}</title></head><body>{body}</body></html>".encode()


def sound(exchange):
    return exchange.forward()


def time_out_before(exchange):
    exchange.stall()


def time_out_after(exchange):
    exchange.forward()
    exchange.stall()


def hang_up(exchange):
    exchange.forward()


def error_before(_):
    return Answer(500, page("Internal Server Error"))


def error_after(exchange):
    exchange.forward()
    return Answer(504, page("Gateway Timeout"))


def too_many(_):
    return Answer(429, page("Too Many Requests"))


def too_many_for_a_while(_):
    return Answer(429, page("Too Many Requests"), [("Retry-After", "7")])


def cut_off(exchange):
    """It falls short of the length that it claims."""
    answer = exchange.forward()
    return replace(answer, body=answer.body[: len(answer.body) // 2], length=len(answer.body))


def cut_off_unmarked(exchange):
    """HTTP shows nothing amiss, and only the last post or message is missing."""
    answer = exchange.forward()
    rows = [
        row.start() for row in re.finditer(rb"post-row|conversation-(row|message)", answer.body)
    ]
    return replace(answer, body=answer.body[: rows[-1] if rows else len(answer.body) // 2])


def empty(_):
    return Answer(200)


def maintenance(_):
    return Answer(200, page("Down for maintenance"))


def maintenance_503(_):
    return Answer(503, page("Down for maintenance"))


def not_found(_):
    """As a server says while the forum behind it is being moved."""
    return Answer(404, page("Not Found"))


def challenge(_):
    return Answer(403, page("Just a moment...", "<script>window._cf_chl_opt = {};</script>"))


def lost_session(exchange):
    del exchange.headers["Cookie"]
    return exchange.forward()


FAILURES = [
    *(time_out_before, time_out_after, hang_up, error_before, error_after),
    *(too_many, too_many_for_a_while, cut_off, cut_off_unmarked, empty),
    *(maintenance, maintenance_503, not_found, challenge),
]
FAULTS = [*FAILURES, lost_session]


def storm(random, share, faults=FAULTS):
    return lambda: random.choice(faults) if random.random() < share else sound
