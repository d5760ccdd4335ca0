"""XenForo's BBCode, which has more tags than most, and is searched for Markdown when saved."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from scrapers.bbcode import Spelling, to_bbcode
from scrapers.markup import WORD_JOINER
from scrapers.theme import Theme

_NOT_INERT = re.compile(rf"[*_~`>#\[{WORD_JOINER}]|\([yn]\)", re.IGNORECASE)
# An option in quotation marks may hold brackets, as the name of one who is quoted may.
_TAG = re.compile(
    r"""\[(?P<end>/)?(?P<name>[a-z]+)"""
    r"""(?:=(?P<option>"[^\n]{0,300}?"|'[^\n]{0,300}?'|[^\[\]\n]*)| \w+=[^\[\]\n]*)?\]""",
    re.IGNORECASE,
)
_VERBATIM = frozenset({"attach", "code", "html", "icode", "php", "plain"})
_LOOKS_ONLY = frozenset({"email", "indent", "justify", "left", "right", "table", "user"})
_CELL_ENDS = {"td": " ", "th": " ", "tr": "\n"}
_RUN_TO_THE_END = ("s", "spoiler", "quote")  # as XenForo treats any tag that is left open


def _plain(text: str) -> str:
    return f"[plain]{text}[/plain]" if _NOT_INERT.search(text) else text


_SPELLING = Spelling(small="3", heading="5", strikes=True, spoiler="spoiler", verbatim=_plain)


@dataclass(frozen=True)
class Text:
    """One board's messages, to and from the neutral markup."""

    url: str  # of its front page
    theme: Theme

    def write(self, body: str, attachments: Mapping[str, int]) -> str:
        """`attachments` holds each one's id by its name."""
        images = {name: f"[attach=full]{number}[/attach]" for name, number in attachments.items()}
        written = to_bbcode(body, images, self.theme.spelling(_SPELLING))
        return written.replace("[/plain]\n[plain]", "\n")

    def read(self, message: str) -> str:
        return self.theme.from_bbcode("".join(_in_common_tags(message, self.url)))


def attachment_url(url: str, number: int | str) -> str:
    return f"{url}attachments/{number}/"


def _in_common_tags(message: str, url: str) -> Iterator[str]:
    position = 0
    depth: Counter[str] = Counter()
    while tag := _TAG.search(message, position):
        yield message[position : tag.start()]
        name, position = tag["name"].lower(), tag.end()
        name = "spoiler" if name == "ispoiler" else name
        if not tag["end"] and name in _VERBATIM:
            end = re.compile(rf"\[/{name}\]|\Z", re.IGNORECASE).search(message, position)
            assert end
            yield _enclosed(name, message[position : end.start()], url)
            position = end.end()
        elif name in _CELL_ENDS:
            yield _CELL_ENDS[name] if tag["end"] else ""
        elif name in _RUN_TO_THE_END and (depth[name] or not tag["end"]):
            depth[name] += -1 if tag["end"] else 1
            yield f"[{tag['end'] or ''}{name}]"
        elif name == "heading":
            yield f"[{tag['end'] or ''}b]"
        elif name == "url" and not (tag["end"] or tag["option"]):
            yield "[url]"  # its attributes are no address
        elif name not in _LOOKS_ONLY and not (name == "hr" and tag["end"]):
            yield tag[0]
    yield message[position:]
    yield from (f"[/{name}]" * depth[name] for name in _RUN_TO_THE_END)


def _enclosed(name: str, text: str, url: str) -> str:
    if name == "attach":
        return f"[img]{attachment_url(url, text)}[/img]" if text.isdecimal() else ""
    text = text.replace("[", f"[{WORD_JOINER}")
    return text if name == "plain" else f"[code]{text}[/code]"
