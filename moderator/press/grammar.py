"""Fills the blanks of a wording so that the sentence agrees with what is put in.

    {actor}             the value; a list is joined as the language joins lists
    {Actor}             the same, with a capital
    {actor:acc}         in that case, or in any other form that the noun lists
    {actor:he|she|they} the word that agrees with it in gender and number
    {hp:one|few|many}   the word that agrees with a number; English needs only two

A noun is a mapping with a `name`, and perhaps an `article`, a `gender` ("m", "f" or "plural"), its
`forms` and `bold`. Any other value is text, and is escaped.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal
from markupsafe import Markup, escape

_BLANK = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
_FIRST_LETTER = re.compile(r"^((?:<\w+>)*)(\w)")
_GENDERS = {"m": 0, "f": 1, "plural": -1}
_PLURALS = {"one": 0, "few": 1}

_number = lru_cache(maxsize=1024, typed=True)(lambda n, locale: format_decimal(n, locale=locale))


class NoValue(LookupError):
    """A wording has a blank that nothing fills."""


def blanks(wording: str) -> set[str]:
    return {blank[1].lower() for blank in _BLANK.finditer(wording)}


def fill(wording: str, values: Mapping[str, Any], locale: Locale) -> Markup:
    """The wording itself is markup."""

    def filled(blank: re.Match[str]) -> str:
        name, form = blank[1], blank[2] or ""
        if name.lower() not in values:
            known = ", ".join(f"{{{value}}}" for value in values) or "none"
            raise NoValue(f"nothing fills {{{name}}}; the blanks here are: {known}")
        value = values[name.lower()]
        if "|" in form:
            return agreeing(value, form.split("|"), locale)
        text = _inflected(value, form, locale)
        return text if name.islower() else capitalised(text)

    return Markup(_BLANK.sub(filled, wording))


def described(text: str, data: Mapping[str, Any], locale: Locale) -> Markup:
    """Fill a plain description from the rules' data, so that the two cannot disagree.

    {amount} is the first figure that the data calls "amount", {amount2} the second, and so on.
    Braces that match no figure stay as they are, for the text may be a host's.
    """
    seen: Counter[str] = Counter()
    values = {}
    for name, figure in _figures("", data):
        seen[name] += 1
        values[name if seen[name] == 1 else f"{name}{seen[name]}"] = figure

    def filled(blank: re.Match[str]) -> str:
        return fill(blank[0], values, locale) if blank[1] in values else blank[0]

    return Markup(_BLANK.sub(filled, str(escape(text))))


def _figures(name: str, data: Any) -> Iterator[tuple[str, Any]]:
    """Without their signs, which the words carry. A phrase counts if it ends in a number."""
    match data:
        case Mapping():
            for key, value in data.items():
                yield from _figures(key, value)
        case [int(), *_]:
            yield name, list(data)
        case [*items]:
            for item in items:
                yield from _figures(name, item)
        case int() | float() if not isinstance(data, bool):
            yield name, abs(data)
        case str() if (last := data.rpartition(" ")[2]).isdecimal():
            yield name, int(last)


def agreeing(value: Any, words: Sequence[str], locale: Locale) -> str:
    if isinstance(value, list):
        return agreeing(value[0], words, locale) if len(value) == 1 else words[-1]
    if isinstance(value, Mapping):
        gender = value.get("gender", "m")
        # Two words are a singular and a plural.
        return words[0] if gender == "f" and len(words) == 2 else words[_GENDERS[gender]]
    if isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        return words[_PLURALS.get(locale.plural_form(abs(int(value))), -1)]
    # Fractions take the second form in both languages: 1.5 hours, 1,5 часа.
    return words[1] if isinstance(value, float) else words[0]


def capitalised(text: str) -> Markup:
    return Markup(_FIRST_LETTER.sub(lambda start: start[1] + start[2].upper(), escape(text)))


def _inflected(value: Any, form: str, locale: Locale) -> Markup:
    if isinstance(value, list):
        return Markup(format_list([_inflected(v, form, locale) for v in value], locale=locale))
    if isinstance(value, int | float):
        return Markup(_number(value, locale))
    if not isinstance(value, Mapping):
        return escape(value)
    forms = value.get("forms", {})
    text = escape(value["name"] if form == "name" else forms.get(form or "nom", value["name"]))
    if value.get("bold"):
        text = Markup("<b>{}</b>").format(text)
    if value.get("article") and form != "name":
        text = Markup("{} {}").format(value["article"], text)
    return text
