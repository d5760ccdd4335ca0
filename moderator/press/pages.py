"""Standalone HTML pages. One layout serves all languages, each of which supplies its words."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined


def render(page: str, language: str, **context: Any) -> str:
    template = _environment().get_template(f"{page}.html")
    return template.render(context, language=language, words=phrases(language, "pages"))


def phrases(language: str, name: str) -> dict[str, Any]:
    """One of the TOML files in a language's folder."""
    return tomllib.loads((files("templates") / language / f"{name}.toml").read_text("utf-8"))


@cache
def _environment() -> Environment:
    return Environment(
        loader=PackageLoader("templates", "pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
