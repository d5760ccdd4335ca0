"""A page's form, as a browser would send it back."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

from bs4 import Tag
from pydantic import SecretStr

from scrapers.errors import Refused
from scrapers.forum import Image
from scrapers.web import charsets
from scrapers.web.exchange import Call
from scrapers.web.page import Page, attribute

_NOT_SENT = frozenset({"button", "file", "image", "reset", "submit"})


class Form:
    def __init__(self, page: Page, action: str) -> None:
        self.page = page
        self.action = action
        self.charset = page.charset or charsets.UTF_8
        self.files: list[tuple[str, tuple[str, bytes, str]]] = []
        self._fields: dict[str, list[str | SecretStr]] = {}
        self._controls: dict[str, str] = {}

    @classmethod
    def on(cls, page: Page, selector: str, what: str) -> Form:
        """With every hidden field, ticked box and chosen option that the page gave it."""
        tag = page.need(selector, what)
        form = cls(page, page.address(tag, "action"))
        accepted = map(charsets.known, attribute(tag, "accept-charset").replace(",", " ").split())
        form.charset = next(filter(None, accepted), form.charset)
        for control in page.all("[name]", tag):
            form._controls[attribute(control, "name")] = attribute(control, "value")
        for name, value in _defaults(page, tag):
            form._fields.setdefault(name, []).append(value)
        return form

    def __contains__(self, name: str) -> bool:
        return name in self._controls

    def fill(self, name: str, *values: str | SecretStr) -> Form:
        """Give a field these values in place of its own. With none, it is not sent."""
        self._fields[name] = list(values)
        return self

    def check_takes_files(self, name: str) -> None:
        if name not in self:
            raise Refused("The account may not attach files.")

    def attach(self, name: str, image: Image) -> Form:
        self.check_takes_files(name)
        self.files.append((name, (image.name, image.png, "image/png")))
        return self

    def press(self, name: str) -> Form:
        """Send a button's own value, which is in the board's language and may be checked."""
        if name not in self:
            raise self.page.lacks(f"button named {name!r} in its form")
        return self.fill(name, self._controls[name])

    def data(self) -> dict[str, list[str]]:
        return {
            name: [v.get_secret_value() if isinstance(v, SecretStr) else v for v in values]
            for name, values in self._fields.items()
        }

    def call(self, referer: str) -> Call:
        """In the page's charset. Over HTTPS, FlaskBB refuses a form that names no referer."""
        data = {
            name: [charsets.encode(value, self.charset) for value in values]
            for name, values in self.data().items()
        }
        headers = {"Referer": referer}
        body: dict[str, Any] = {"data": data, "files": self.files}
        if not self.files:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            named = {charsets.encode(name, self.charset): data[name] for name in data}
            body = {"content": urlencode(named, doseq=True)}
        return Call("POST", charsets.in_query(self.action, self.charset), headers, body)


def _defaults(page: Page, form: Tag) -> Iterator[tuple[str, str]]:
    for control in page.all("input[name], select[name], textarea[name]", form):
        name, kind = attribute(control, "name"), attribute(control, "type").lower()
        if control.has_attr("disabled") or kind in _NOT_SENT:
            continue
        if control.name == "textarea":
            yield name, control.get_text().removeprefix("\r").removeprefix("\n")
        elif control.name == "select":
            for option in control.select("option[selected]") or control.select("option", limit=1):
                yield name, str(option.get("value", option.get_text()))
        elif kind not in ("checkbox", "radio"):
            yield name, attribute(control, "value")
        elif control.has_attr("checked"):
            yield name, str(control.get("value", "on"))
