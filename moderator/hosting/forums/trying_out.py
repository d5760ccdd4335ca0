"""Tries a board's selectors and tags on a saved page, for `mod read page`."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

import tomlkit

from moderator.engine.datafiles import read_toml, suggestion
from moderator.engine.ruleset import BadSetting
from moderator.hosting.forums import settings
from moderator.hosting.home import Home
from scrapers import engines
from scrapers.forum import Post
from scrapers.theme import MEANINGS, STOCK, Theme, key
from scrapers.web.page import Page


@dataclass(frozen=True)
class Trial:
    name: str  # of the forum in the settings, or "NAME"
    engine: str
    page: Page
    has_page: bool

    @classmethod
    def of(cls, home: Home, forum: str | None, html: bytes | None) -> Self:
        page = Page.parse(html or b"")
        name, engine, theme = _chosen(home, forum) if forum else _stock(engines.recognise(page))
        return cls(name, engine, replace(page, theme=theme), html is not None)

    def posts(self) -> list[Post]:
        return engines.ENGINES[self.engine].read_posts(self.page)

    def listing(self) -> Iterator[str]:
        """As settings.toml would have them. What is commented out is stock."""
        adapter, theme = engines.ENGINES[self.engine], self.page.theme
        if adapter.selectors:
            yield f"[forums.{self.name}.selectors]"
            for one in adapter.selectors:
                line = f"{key(one)} = {_quoted(theme.css(one))}{self._found(one)}"
                yield line if key(one) in theme.selectors else f"# {line}"
            yield ""
        yield f"[forums.{self.name}.tags]"
        for meaning, (field, _) in MEANINGS.items():
            if stock := getattr(adapter.dialect, field):
                yield f"# {meaning}.html = {_quoted(stock)}{self._found(stock)}"
            if own := theme.html.get(meaning):
                yield f"{meaning}.html = {_quoted(own)}{self._found(own)}"
            if names := [name for name, meant in theme.bbcode.items() if meant == meaning]:
                yield f"{meaning}.bbcode = [{', '.join(map(_quoted, names))}]"

    def _found(self, selector: str) -> str:
        return f"  # {len(self.page.all(selector)) or 'none'} found" if self.has_page else ""


def _chosen(home: Home, name: str) -> tuple[str, str, Theme]:
    """A forum that is named after its engine comes before the engine."""
    if name in (written := _forums_written(home)):
        forum = settings.forum(home, name)
        return name, forum.engine, forum.theme
    if name.lower() in engines.ENGINES:
        return _stock(name.lower())
    settings.forums(home)  # the name may be in a file that cannot be read, which this reports
    raise BadSetting(
        f"--forum: there is no forum or engine {name!r}; "
        f"{suggestion(name, [*written, *engines.ENGINES])}"
    )


def _stock(engine: str) -> tuple[str, str, Theme]:
    return "NAME", engine, STOCK


def _forums_written(home: Home) -> list[str]:
    """A mistake in the settings is no reason to refuse an engine's stock theme."""
    with suppress(BadSetting):
        if isinstance(tables := read_toml(home.settings_file).get("forums"), dict):
            return list(tables)
    return []


def _quoted(text: str) -> str:
    return tomlkit.string(text, literal='"' in text and not {"'", "\n"} & set(text)).as_string()
