"""Renders templates, in one game's language, into the neutral markup."""

import re
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from babel import Locale
from babel.dates import format_datetime
from babel.lists import format_list
from jinja2 import FileSystemLoader, StrictUndefined
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup, escape

import templates
from moderator.engine.ruleset import Roster, Ruleset

_SHIPPED = Path(templates.__file__).parent


def languages() -> list[str]:
    return sorted(folder.name for folder in _SHIPPED.iterdir() if any(folder.glob("*.j2")))


class Press:
    """A template under `overrides`, in its language's folder, replaces the shipped one."""

    def __init__(
        self, ruleset: Ruleset[Any], language: str, zone: str = "UTC", overrides: Path | None = None
    ) -> None:
        self._ruleset = ruleset
        self._locale = Locale.parse(language)
        self._zone = ZoneInfo(zone)
        roots = [overrides, _SHIPPED] if overrides else [_SHIPPED]
        self._jinja = ImmutableSandboxedEnvironment(
            loader=FileSystemLoader([root / language for root in roots]),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._jinja.globals["book"] = ruleset.book(language)
        self._jinja.filters["titled"] = lambda key: ruleset.title(key, language)
        self._jinja.filters["listed"] = self._listed
        self._jinja.filters["plural"] = self._plural
        self._jinja.filters["when"] = self._when

    def render(self, template: str, **context: Any) -> str:
        text = self._jinja.get_template(f"{template}.j2").render(context)
        return re.sub(r"\n{3,}", "\n\n", text).strip()

    def render_game(self, template: str, game: str, roster: Roster, **context: Any) -> str:
        """Render one of the ruleset's own templates."""
        return self.render(f"{self._ruleset.name}/{template}", game=game, roster=roster, **context)

    def _listed(self, items: Iterable[str], style: Any = "standard") -> Markup:
        return Markup(format_list([escape(item) for item in items], style, self._locale))

    def _plural(self, count: int, *forms: str) -> str:
        """`forms` are the language's "one", "few" and "many"; English needs only two."""
        position = {"one": 0, "few": 1}.get(self._locale.plural_form(count), -1)
        return f"{count} {forms[position]}"

    def _when(self, moment: datetime) -> str:
        text = format_datetime(moment, "EEEE d MMMM y, HH:mm", self._zone, self._locale)
        return f"{text} {moment.astimezone(self._zone).tzname()}"
