"""The tables [forums.NAME.selectors] and [forums.NAME.tags], for a board that restyles itself."""

import re
import warnings
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, ClassVar, Self

import soupsieve
from pydantic import AfterValidator, BeforeValidator, create_model, model_validator

from moderator.engine.datafiles import Model, listed
from scrapers.engines import ENGINES
from scrapers.theme import Theme, key

_LONGEST = 1000  # characters of a selector


def _selector(given: object) -> str:
    if not isinstance(given, str) or not 0 < len(given.strip()) <= _LONGEST:
        raise ValueError('give a CSS selector in quotes, such as "div.post"')
    try:
        with warnings.catch_warnings(action="ignore"):
            soupsieve.compile(given)
    except (
        soupsieve.SelectorSyntaxError,
        NotImplementedError,
        ValueError,
        RecursionError,
    ) as error:
        reason = str(error).partition("\n")[0]
        raise ValueError(f"{given!r} is not a CSS selector: {reason}") from None
    if pasted := re.search(r"[“”«»‘’\u00a0\u200b\u2060]", re.sub(r"\"[^\"]*\"|'[^']*'", "", given)):
        raise ValueError(f"{given!r} holds {pasted[0]!r}, which came with pasting; type it anew")
    return given.strip()


def _tag_name(given: str) -> str:
    name = given.strip().removeprefix("[").removesuffix("]").lower()
    if not re.fullmatch(r"\w{1,30}", name):
        raise ValueError(f'{given!r} is not the name of a tag; for [vt]Ann[/vt], write "vt"')
    if name in ("code", "img", "list", "url"):
        raise ValueError(f"[{name}] has a meaning of its own on every board")
    return name


_Selector = Annotated[str, BeforeValidator(_selector)]


class _Html(Model):
    html: _Selector = ""

    @model_validator(mode="before")
    @classmethod
    def _is_a_table(cls, given: object) -> object:
        if not isinstance(given, dict):
            keys = {"html": 'html = "SELECTOR"', "bbcode": 'bbcode = "NAME"'}
            raise ValueError(f"write {{ {', '.join(keys[name] for name in cls.model_fields)} }}")
        return given


class _Tag(_Html):
    bbcode: Annotated[
        tuple[Annotated[str, AfterValidator(_tag_name)], ...], BeforeValidator(listed)
    ] = ()

    advice: ClassVar[Mapping[str, str]] = {
        "css": "did you mean 'html'?",
        "selector": "did you mean 'html'?",
        "tag": "did you mean 'bbcode'?",
    }


class Tags(Model):
    """These add to the tags that the bot knows already."""

    vote: _Tag = _Tag()
    unvote: _Tag = _Tag()
    spoiler: _Tag = _Tag()
    strike: _Tag = _Tag()
    quote: _Tag = _Tag()
    bold: _Tag = _Tag()
    ignore: _Html = _Html()

    advice: ClassVar[Mapping[str, str]] = {
        "s": "did you mean 'strike'?",
        "strikethrough": "did you mean 'strike'?",
        "signature": "did you mean 'ignore'?",
    }

    def theme(self, selectors: Mapping[str, str]) -> Theme:
        html = {meaning: tag.html for meaning, tag in self if tag.html}
        return Theme(selectors, html, dict(self._typed()))

    def _typed(self) -> list[tuple[str, str]]:
        tags = [(meaning, tag) for meaning, tag in self if isinstance(tag, _Tag)]
        return [(name, meaning) for meaning, tag in tags for name in tag.bbcode]

    @model_validator(mode="after")
    def _one_meaning_each(self) -> Self:
        meanings: dict[str, str] = {}
        for name, meaning in self._typed():
            if meanings.setdefault(name, meaning) != meaning:
                raise ValueError(f"[{name}] is given for both {meanings[name]} and {meaning}")
        return self


def selectors_of(engine: str, table: object) -> dict[str, str]:
    """For validators: the table, if it has only the engine's keys and sound selectors."""
    if not isinstance(table, dict):
        raise ValueError('write a table of key = "CSS selector"')
    if table and not ENGINES[engine].selectors:
        raise ValueError(f"{engine} is read through its API, so only its tags can be set")
    return _selectors(engine).model_validate(table).model_dump(exclude_unset=True)


@cache
def _selectors(engine: str) -> type[Model]:
    class Selectors(Model):
        advice: ClassVar[Mapping[str, str]] = {
            meaning: f'in the table of tags, write: {meaning} = {{ html = "SELECTOR" }}'
            for meaning in Tags.model_fields
        }

    fields: dict[str, Any] = {key(one): (_Selector, "") for one in ENGINES[engine].selectors}
    return create_model("Selectors", __base__=Selectors, **fields)
