"""Tells which of many CSS selectors fit a tag.

Matching is slow, and a thread has only a few kinds of tag. So each kind is matched once, and a tag
itself only against a selector that looks around it, and whose end fits its kind.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from bs4 import BeautifulSoup, Tag

_BLANK = BeautifulSoup("", "lxml")
_ATTRIBUTE = r"""\[(?:"[^"]*"|'[^']*'|[^\]"'])*\]"""
_CHOICE = re.compile(rf"(?:{_ATTRIBUTE}|[^,\[])+")
_COMPOUND = re.compile(rf"(?:{_ATTRIBUTE}|[^\s>+~\[])+")
_NOT_PLAIN = re.compile(r"[:\\&]|/\*")

_Kind = tuple[str, tuple[tuple[str, str], ...]]  # a tag's name, and the attributes that matter


class Sorter:
    def __init__(self, selectors: Sequence[tuple[str, str]]) -> None:
        """Each is a label and its selector, which finds nothing if it is empty."""
        self._rules = [(label, *rule) for label, css in selectors if css for rule in _rules(css)]
        ends = " ".join(end for _, end, _ in self._rules).lower()
        self._attributes = {"class", *re.findall(r"\[\s*([\w-]+)", ends), *["id"] * ("#" in ends)}
        self._rules_for = lru_cache(maxsize=4096)(self._match)

    def labels(self, tag: Tag) -> set[str]:
        attributes = tuple(
            (name, value if isinstance(value, str) else " ".join(value))
            for name, value in tag.attrs.items()
            if name in self._attributes
        )
        rules = self._rules_for((tag.name, attributes))
        return {label for label, whole in rules if not whole or tag.css.match(whole)}

    def _match(self, kind: _Kind) -> list[tuple[str, str]]:
        name, attributes = kind
        alone = _BLANK.new_tag(name, attrs=dict(attributes))
        return [(label, whole) for label, end, whole in self._rules if alone.css.match(end)]


def _rules(selector: str) -> Iterator[tuple[str, str]]:
    """What a tag alone must fit; and what it must fit in its place, or "" if that is all."""
    if _NOT_PLAIN.search(re.sub(_ATTRIBUTE, "", selector)) or "\\" in selector:
        yield "*", selector
        return
    for choice in _CHOICE.findall(selector):
        *around, end = _COMPOUND.findall(choice)
        yield end, choice if around else ""
