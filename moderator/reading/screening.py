"""Finds what would give away the sender of an anonymous letter, or lead out of the game."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from moderator.reading import voice
from moderator.reading.spelling import cases, declines, fold, is_russian, unadorned, words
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

_WORD = re.compile(r"[^\W_]+")
_LEET = str.maketrans("013457l", "oieasti")
# A player called one of these is named only where the word stands out as a name.
_ORDINARY_WORDS = """
    a all am an and any art ash be bill can do eve faith frank go grace grant guy he her him hope
    i in is it jack joy just king mark max may me miss more my night no nobody none not now on one
    or pat ray red rob rose sky so someone sue sun the to us we who why will yes you
    а в вера да и люба мир на надежда не нет никто ночь он она свет света слава я
"""
_ORDINARY = frozenset(map(fold, _ORDINARY_WORDS.split()))
_GOES_ON_AS_PROSE = re.compile(
    r"\s+(?:i|you|he|she|it|we|they|the|a|my|your|this|that|be|not)\b", re.IGNORECASE
)


def screen(markup: str, names: Iterable[str]) -> list[Objection]:
    """Everything objectionable, once each. Hints are for the host to judge."""
    text = unadorned(voice.text(markup, without=()))
    tokens = list(_WORD.finditer(text))
    found = [Objection("name", hit) for name in names for hit in _mentions(name, text, tokens)]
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


def _mentions(name: str, text: str, tokens: list[re.Match[str]]) -> Iterator[str]:
    """Each stretch of whole words that spells the name, however it is spaced."""
    if not fold(name):
        yield from [name] if name.strip() and name in text else []
        return
    for parts in _forms(name):
        wanted = _plain("".join(parts))
        openings = {_plain(form)[0] for form in cases(parts[0]) if form}
        for at, first in enumerate(tokens):
            if _plain(first[0])[:1] not in openings:
                continue
            spelt = ""
            for last in tokens[at : at + len(wanted) + 3]:
                spelt += fold(last[0])
                written = text[first.start() : last.end()]
                if _spells(spelt, parts, russian=is_russian(written)):
                    if _stands_out(wanted, text, first, last):
                        yield written
                    break
                if len(spelt) > len(wanted) + 3 * len(parts):
                    break


def _forms(name: str) -> list[list[str]]:
    """The name's words, and the same without a number at the end if enough is left."""
    parts = words(name)
    if parts[-1].isdigit() and len("".join(parts[:-1])) >= 5:
        return [parts, parts[:-1]]
    return [parts]


def _plain(text: str) -> str:
    return fold(text).translate(_LEET)


def _spells(folded: str, parts: list[str], *, russian: bool) -> bool:
    name = fold("".join(parts))
    disguised = len(name) > 3 or not folded.isalpha()
    if folded == name or (disguised and not folded.isdigit() and _plain(folded) == _plain(name)):
        return True
    return russian and len(name) > 2 and declines(parts, folded)


def _stands_out(name: str, text: str, first: re.Match[str], last: re.Match[str]) -> bool:
    """Whether a match is the name rather than an ordinary word, or two that run together."""
    written = text[first.start() : last.end()]
    if first is not last:
        pieces = _WORD.findall(written)
        spelt_out = all(len(piece) == 1 for piece in pieces)
        return spelt_out or written[0].isupper() or not all(fold(p) in _ORDINARY for p in pieces)
    if fold(written) not in _ORDINARY:
        return len(name) > 1 or written.isupper()
    before = text[max(0, first.start() - 4) : first.start()].rstrip(" ")
    if written.islower() or len(written) == 1:
        return before.endswith(("@", "-", "—", "~")) and last.end() == len(text)  # a signature
    opens_a_sentence = not before or before[-1] in ".!?\n"
    return not (opens_a_sentence and _GOES_ON_AS_PROSE.match(text, last.end()))
