"""CSS selection that is quick enough to use many times on a page.

Soup Sieve tries a selector on every tag, which for a page of posts costs as much as parsing it.
Here it is asked only about tags that bear the right marks: a name, an id, a class or an attribute.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import soupsieve
from bs4 import BeautifulSoup, Tag

_STRING = r"""(?:"[^"]*"|'[^']*')"""
_ATTRIBUTE_OR_STRING = re.compile(rf"\[([\w-]+)(?:[~^$*]?=({_STRING}|[\w-]+))?\]|{_STRING}")
_ARGUMENTS = re.compile(r"\([^()]*\)")
_COMPOUND = re.compile(r"[^\s>+~]+")
_MARK = re.compile(r"[.#\[:]?[\w-]+")
_BEYOND_MARKS = re.compile(r"[|&]|/\*|:scope|\[\D|[^\x00-\x7f]", re.IGNORECASE)
_ONLY_MARKS = re.compile(r"([.#]?[\w-]+ +)?[\w.#-]+")


@dataclass(frozen=True)
class _Choice:
    """What one selector in a list asks for, at the least."""

    own: tuple[str, ...] = ()  # marks, such as "div", "#p1", ".post", "[href" and "[href=part"
    above: tuple[str, ...] = ()  # each is on some tag around it
    is_all: bool = False  # that it asks for


class Index:
    """Tags may be taken out of the soup afterwards, but none put in, and no marks changed."""

    def __init__(self, soup: BeautifulSoup) -> None:
        self._soup = soup
        self._tags = [node for node in soup.descendants if isinstance(node, Tag)]
        self._places = {id(tag): place for place, tag in enumerate(self._tags)} | {id(soup): -1}
        self._marked: defaultdict[str, list[int]] = defaultdict(list)
        for place, tag in enumerate(self._tags):
            self._marked[tag.name].append(place)
            for name, value in tag.attrs.items():
                self._marked["[" + name].append(place)
                if name == "class":
                    for one in value:
                        self._marked["." + one].append(place)
                elif name == "id":
                    self._marked[f"#{value}"].append(place)

    def select(self, selector: str, within: Tag | None = None) -> Iterator[Tag]:
        """What `within.select` would give."""
        within = self._soup if within is None else within
        sieve, choices = _compiled(selector)
        if not choices or id(within) not in self._places:
            return sieve.iselect(within)
        is_sure: dict[int, bool] = {}
        for choice in choices:
            for place in self._bearers(choice, within):
                is_sure[place] = choice.is_all or is_sure.get(place, False)
        found = ((self._tags[place], is_sure[place]) for place in sorted(is_sure))
        return (tag for tag, sure in found if sure or sieve.match(tag))

    def _bearers(self, choice: _Choice, within: Tag) -> Iterator[int]:
        own: list[Sequence[int]] = sorted(map(self._with, choice.own), key=len)
        above = [self._with(mark) for mark in choice.above]
        rarest, *others = own or [range(len(self._tags))]
        if not (rarest and all(above)):
            return
        start, end = self._places[id(within)], self._end_of(within)
        for place in rarest[bisect_right(rarest, start) : bisect_right(rarest, end)]:
            if all(_holds(places, place) for places in others):
                around = self._around(self._tags[place])
                if start in around and not any(map(around.isdisjoint, above)):
                    yield place

    def _with(self, mark: str) -> list[int]:
        if mark not in self._marked and "=" in mark:
            name, _, part = mark[1:].partition("=")
            for place in self._marked["[" + name]:
                value = self._tags[place].attrs[name]
                if part in (value if isinstance(value, str) else " ".join(value)).lower():
                    self._marked[mark].append(place)
        return self._marked[mark]

    def _around(self, tag: Tag) -> set[int | None]:
        places = set()
        while tag.parent is not None:
            tag = tag.parent
            places.add(self._places.get(id(tag)))
        return places

    def _end_of(self, tag: Tag) -> int:
        """The place of the last tag inside it, or else its own."""
        while last := next((one for one in reversed(tag.contents) if isinstance(one, Tag)), None):
            tag = last
        return self._places.get(id(tag), len(self._tags))


def _holds(places: Sequence[int], place: int) -> bool:
    return places[bisect_right(places, place) - 1] == place


@lru_cache(maxsize=1024)
def _compiled(selector: str) -> tuple[soupsieve.SoupSieve, list[_Choice]]:
    """With no choices if marks cannot be told from it."""
    attributes: dict[str, str] = {}

    def numbered(found: re.Match[str]) -> str:
        if not found[1]:
            return ""
        number, part = f"[{len(attributes)}", found[2] and found[2].strip("\"'")
        attributes[number] = f"[{found[1]}{f'={part}' if part else ''}".lower()
        return f"{number}]"

    sieve, bare = soupsieve.compile(selector), _ATTRIBUTE_OR_STRING.sub(numbered, selector)
    if "\\" in selector or _BEYOND_MARKS.search(bare):
        return sieve, []
    while _ARGUMENTS.search(bare):
        bare = _ARGUMENTS.sub("", bare)
    return sieve, [_choice(one.strip(), attributes) for one in bare.split(",")]


def _choice(selector: str, attributes: dict[str, str]) -> _Choice:
    *kin, own = _COMPOUND.findall(selector)
    above = "" if "+" in selector or "~" in selector else " ".join(kin)
    is_all = bool(_ONLY_MARKS.fullmatch(selector))
    return _Choice(_marks(own, attributes), _marks(above, attributes), is_all)


def _marks(compound: str, attributes: dict[str, str]) -> tuple[str, ...]:
    marks = (mark for mark in _MARK.findall(compound) if not mark.startswith(":"))
    return tuple(mark if mark[0] in ".#" else attributes.get(mark, mark.lower()) for mark in marks)
