"""Sign-ups, letters, and the plain words of a private message."""

import re
from dataclasses import dataclass
from typing import Literal

from moderator.engine.orders import Unreadable
from moderator.reading import voice

_NOT_SAID = frozenset({"quote", "s"})

# With a Russian layout left on, the keys of "/in" type ".шт", and those of "/out" type ".щге".
_SIGNUP = re.compile(
    r"""
    (?<![\w/\\.:"“«'`])
    (?: (?P<in>[/\\]\ ?(?:in|ин|join)|[./]шт) | [/\\]\ ?(?:out|аут|leave)|[./]щге )
    (?![\w/'’-]|\.\w)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_TALK_OF_IT = re.compile(
    r"""
    \b(?: type|post|write|say|typed|posted|wrote|said|how\ to|not|cannot|\w+n['’]t
        | (?:might|may|могу)(?:\ \w+){0,3}|would|if|your|his|her|their|an|the
        | пиши|пишите|напиши|напишите|написать|писать|не|если )
    (?:\ (?:i|you|be|я))?[\s*]*$
    """,
    re.IGNORECASE | re.VERBOSE,
)

_LETTER = re.compile(
    r"""
    ^[ *]{0,5}
    (?: (?: please,?|i|i['’]d|want|like|to|send|an?|my|this|anonymous
          | пожалуйста,?|я|хочу|отправить|отправьте|отправляю|мо[её]|анонимное )\ ){0,8}
    (?:letter|письмо)\b
    (?:\ {1,3}(?:to|for|для|к)\b)?
    (?P<address>[^:\n]*)(?P<colon>:(?:\*\*(?=\s))?)?
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_LONGEST_ADDRESS = 60


@dataclass(frozen=True)
class Letter:
    address: str
    text: str  # plain


def own_words(markup: str) -> str:
    """The plain text, without quotes or struck text. Code and spoilers are the writer's own."""
    return voice.text(voice.with_typed_tags(markup, _NOT_SAID), without=_NOT_SAID)


def bold_words(markup: str) -> str:
    """The bold parts of `own_words`, a line each."""
    lines = voice.lines(voice.with_typed_tags(markup, _NOT_SAID), without=_NOT_SAID)
    bold = (span.text.strip() for line in lines for span in line if span.mark == "bold")
    return "\n".join(filter(None, bold))


def signup(markup: str) -> Literal["in", "out"] | None:
    """The post's last "/in" or "/out", unless it only talks of one or asks about it."""
    text = own_words(markup)
    wish: Literal["in", "out"] | None = None
    for match in _SIGNUP.finditer(text):
        before = text[max(0, match.start() - 30) : match.start()].rpartition("\n")[2]
        spaced = " " in match[0] and before.strip()  # "either / in case"
        if not (spaced or _TALK_OF_IT.search(before) or text.startswith("?", match.end())):
            wish = "in" if match["in"] else "out"
    return wish


def letter(markup: str) -> Letter | None:
    """None if the message is no letter. A quote is never part of one: it may name the sender."""
    text = voice.text(voice.with_typed_tags(markup, {"quote"}), without=_NOT_SAID)
    heading = _LETTER.search(text)
    if heading is None:
        return None
    address = heading["address"].strip(" *")
    body = text[heading.end() :].strip()
    # Whatever stands above the heading may be an order, which must not vanish unread.
    above = text[: heading.start()].strip()
    if above or not (heading["colon"] and body and 0 < len(address) <= _LONGEST_ADDRESS):
        raise Unreadable("letter_form")
    return Letter(address, body)
