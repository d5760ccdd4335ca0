"""What the fakes of the PHP boards share."""

import re
from urllib.parse import parse_qs

import httpx
from pydantic import SecretStr

from scrapers.login import Login

PASSWORD = "correct horse battery"


class FakeBoard:
    """A subclass has an `adapter`, a `url` and a `time`, and a `handle` that sets `_form`."""

    def connect(self, name="modbot", login=None, session_file=None, skew=0):
        return self.adapter(
            self.url,
            login or Login(name, SecretStr(PASSWORD)),
            session_file,
            transport=httpx.MockTransport(lambda request: self.handle(request)),
            sleep=self.time.sleep,
            now=lambda: self.time.now() + skew,
        )

    @property
    def _now(self):
        return int(self.time.now())

    def _field(self, name):
        return self._form.get(name, [""])[-1]


def fields_of(request):
    body = request.read().decode("utf-8", "replace")
    if not request.headers.get("Content-Type", "").startswith("multipart"):
        return parse_qs(body, keep_blank_values=True)
    parts = re.findall(r'; name="(.*?)".*?\r\n\r\n(.*?)\r\n--[0-9a-f]{32}', body, re.DOTALL)
    return {name: [value] for name, value in [*parts, *re.findall(r'(filename)="(.*?)"', body)]}
