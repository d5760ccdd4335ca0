"""A request, and what came back for it. Neither shows its secrets in a traceback."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import httpx
from pydantic import SecretStr

from scrapers.theme import STOCK, Theme
from scrapers.web.page import Page


@dataclass(frozen=True, repr=False)
class Call:
    method: str
    address: str
    headers: Mapping[str, str | SecretStr] = field(default_factory=dict)
    body: Mapping[str, Any] = field(default_factory=dict)  # as httpx takes it: json, data, files

    @property
    def is_read(self) -> bool:
        return self.method == "GET"


@dataclass(frozen=True, repr=False)
class Answer:
    url: httpx.URL
    status: int
    headers: httpx.Headers
    body: bytes
    location: str  # where a redirect leads, or ""
    charset: str | None

    def page(self, theme: Theme = STOCK) -> Page:
        return Page.parse(self.body, str(self.url), self.status, self.location, self.charset, theme)
