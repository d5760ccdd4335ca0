"""A page's charset, found and followed as a browser does it."""

import codecs
import re
from urllib.parse import quote, unquote

UTF_8 = "utf-8"

_MARKS = {codecs.BOM_UTF8: UTF_8, codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
_HEAD_BYTES = 16_384
_COMMENT_OR_META = re.compile(
    rb"""<!--.*?(?:-->|\Z)|<meta\s[^<>]*?charset\s*=\s*["']?\s*([\w:.-]+)""", re.I | re.DOTALL
)
# Python has codecs that no browser has, and some that are not for text at all.
_OF_THE_WEB = re.compile(
    r"utf-8|cp(125\d|866|874)|iso8859-\d+|koi8-[ru]|mac-\w+|gb\w+|big5|shift_jis|euc_(jp|kr)"
)
_AS_BROWSERS_READ = {"ascii": "cp1252", "iso8859-1": "cp1252", "gb2312": "gbk"}
_CYRILLIC_WORD = re.compile(rb"[\xc0-\xff]{4}")
_RAW = re.compile(r"[^\x00-\x7f]+")
_ESCAPED = re.compile(r"(?:%[89a-f][0-9a-f])+", re.IGNORECASE)


def known(label: str | None) -> str | None:
    """Python's name for a charset, if it is one that a form can be sent in."""
    try:
        name = codecs.lookup(re.sub(r"^(x-cp|win-)", "cp", (label or "").strip().lower())).name
    except (LookupError, ValueError):
        return None
    name = _AS_BROWSERS_READ.get(name, name)
    return name if _OF_THE_WEB.fullmatch(name) else None


def decode(html: bytes, header: str | None) -> tuple[str, str | None]:
    """The text, and its charset; None if the page neither names nor betrays one."""
    for mark, charset in _MARKS.items():
        if html.startswith(mark):
            return html.decode(charset, "replace").removeprefix("\ufeff"), UTF_8
    found = known(header) or _in_meta(html) or _guess(html)
    return html.decode(found or UTF_8, "replace"), found


def encode(text: str, charset: str) -> bytes:
    """A character that the charset lacks goes as "&#128058;", which boards show as it was."""
    return text.encode(charset, "xmlcharrefreplace")


def in_query(address: str, charset: str) -> str:
    """The address with its query in the charset. A path is always in UTF-8.

    An adapter's own addresses are relative, and escaped from UTF-8. Those that the forum gave are
    absolute, and their escapes are already its own.
    """
    path, mark, query = address.partition("?")
    if "://" not in path:
        query = _ESCAPED.sub(lambda escaped: unquote(escaped[0]), query)
    return path + mark + _RAW.sub(lambda raw: quote(encode(raw[0], charset)), query)


def _in_meta(html: bytes) -> str | None:
    labels = (label.decode() for label in _COMMENT_OR_META.findall(html[:_HEAD_BYTES]))
    return next(filter(None, map(known, labels)), None)


def _guess(html: bytes) -> str | None:
    """A saved page has lost its header, which may have been the only word on the matter."""
    if html.isascii():
        return None
    text = html.decode(UTF_8, "replace")
    damaged = text.count("\ufffd")
    if damaged <= len(text) - len(text.encode("ascii", "ignore")) - damaged:
        return UTF_8
    return "cp1251" if _CYRILLIC_WORD.search(html) else "cp1252"
