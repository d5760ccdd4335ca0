"""Finds what would give away the sender of an anonymous letter, or lead out of the game."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from moderator.reading import voice
from moderator.reading.mentions import mentions
from moderator.reading.spelling import unadorned
from scrapers.markup import Element, Node, parse


@dataclass(frozen=True)
class Objection:
    kind: Literal["name", "link", "contact"]
    text: str  # as the letter has it


_DOT = r"(?:\.|\ ?[\[({]\ ?(?:\.|dot|точка)\ ?[\])}]\ ?|\ (?:\.|dot|точка)\ )"
_AT = r"(?:\ ?@\ ?|\ ?[\[({]\ ?(?:at|собака)\ ?[\])}]\ ?|\ собака\ )"
# Endings that are also words count only after a real dot: "dot me" may be prose.
_ENDING = (
    rf"(?:{_DOT}(?:com|org|net|ru|io|gg|info|edu|gov|xyz|рф|ру|ком|орг)"
    r"|\.(?-i:me|be|co|de|uk|us|ua|by|su|eu|fr|ly|gl|cc|tv|app|dev|site|online|link|club))\b"
)
_HOST = rf"[\w-]{{1,63}}(?:\.[\w-]{{1,63}}){{0,4}}{_ENDING}"
_MESSENGER = r"""
    discord|telegram|whats\ ?app|skype|viber|instagram|facebook|snapchat|twitter|icq|wechat
    | дискорд\w*|телеграм\w*|ват?сап\w*|вотсап\w*|скайп\w*|вайбер\w*|инстаграм\w*|вконтакте|аськ\w+
"""
_PATTERNS: dict[str, str] = {
    "email": rf"""
        (?<![\w.+-])[\w.+-]{{1,64}}
        (?: @[\w-]{{1,63}}(?:\.[\w-]{{1,63}}){{1,4}} | (?:{_AT}|\ at\ ){_HOST} )
    """,
    "link": rf"""
        \b(?:h[tx]{{2}}ps?|ftp|tg)\ ?:\ ?//\S* | \bwww{_DOT}\S+
        | (?<![\w-]){_HOST}(?:/\S*)?
        | (?<![\w-])[a-z0-9-]{{2,63}}\.[a-z]{{2,10}}/\S+
        | \b\d{{1,3}}(?:\.\d{{1,3}}){{3}}\b
    """,
    "handle": r"(?<!\w)@\w[\w.]{0,63}\w | \b\w{2,32}\#\d{4}\b",
    "phone": r"(?<![\w+])(?:\+\ ?)?\(?\d(?:[ ().-]{0,2}\d){6,}",
    "messenger": rf"""
        \b(?:{_MESSENGER}|(?:tg|vk|signal|тг|вк|телега|инста)(?=\ ?[:@])|в\ (?:тг|вк|телегу))\b
    """,
}
_REACHING_OUT = re.compile(
    "|".join(f"(?P<{name}>{pattern})" for name, pattern in _PATTERNS.items()),
    re.IGNORECASE | re.VERBOSE,
)
_NO_PHONE = re.compile(r"\d{4}-\d\d-\d\d|\d\d\.\d\d\.\d{4}|\d{1,2}(?:[ .-]+\d{1,2}){0,7}")
# Discord is an English word too.
_STRIFE = re.compile(r"\b(?:sow\w*|spread\w*|of|and|such|only) $", re.IGNORECASE)


def screen(markup: str, names: Iterable[str]) -> list[Objection]:
    """Everything objectionable, once each. Hints are for the host to judge."""
    text = unadorned(voice.text(markup, without=()))
    found = [Objection("name", written) for written in mentions(text, names)]
    found += [Objection("link", address) for address in _addresses(parse(markup))]
    for match in _REACHING_OUT.finditer(text):
        if not _is_harmless(match):
            kind: Literal["link", "contact"] = "link" if match["link"] else "contact"
            found.append(Objection(kind, match[0].rstrip(".,!?")))
    return list(dict.fromkeys(found))


def _addresses(nodes: Iterable[Node]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, Element):
            if node.tag in ("a", "img"):
                yield node.address
            yield from _addresses(node.children)


def _is_harmless(match: re.Match[str]) -> bool:
    if match["phone"]:
        in_pairs = sum(map(str.isdigit, match[0])) >= 10  # as the French write numbers
        return bool(_NO_PHONE.fullmatch(match[0])) and not in_pairs
    before = match.string[max(0, match.start() - 12) : match.start()]
    return match[0] == "discord" and bool(_STRIFE.search(before))
