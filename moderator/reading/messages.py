"""Sign-ups, letters, and the plain words of a private message."""

import re
from dataclasses import dataclass
from typing import Literal

from moderator.engine.orders import Unreadable
from moderator.reading import voice

Wish = Literal["in", "out", "reserve"]

_NOT_SAID = frozenset({"quote", "s"})

# With a Russian layout left on, the keys of "/in" type ".шт", and those of "/out" type ".щге".
_IN = r"(?:[/\\]\ ?(?:in|ин|join)|[./]шт)"
_SPARE = r"""
    (?: reserves? | back-?up | sub(?:stitute)? | replacement | alternate
      | резерв\w{0,3} | запас(?:е|н[оыа]\w)? | замен[ауе] )
"""
_SIGNUP = re.compile(
    rf"""
    (?<![\w/\\.:"“«'`])
    (?: (?P<out> [/\\]\ ?(?:out|аут|leave) | [./]щге
               | /(?:sub|replace)\ (?:me\ out|out|me(?!\ in\b)) )
      | (?P<reserve> {_IN} [\ *,(:–—-]{{1,4}}
                     (?:(?:but|only|just|as|an?|for|to|the|но|только|как|в|на)\ ){{0,4}} {_SPARE}
                   | /(?:в\ ?|на\ ?)? {_SPARE} | /replace\ (?:me\ )?in )
      | {_IN} )
    (?![\w/'’-]|\.\w)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_TALK_OF_IT = re.compile(
    r"""
    \b(?: type|post|write|say|typed|posted|wrote|said|how\ to|not|cannot|\w+n['’]t
        | (?:might|may|могу)(?:\ \w+){0,3}|would|if|your|his|her|their|an|the
        | (?:no|not|\w+n['’]?t)\ (?:need|want|have|reason|going)(?:\ (?:for\ )?you)?\ to
        | пиши|пишите|напиши|напишите|написать|писать|не|если )
    (?:\ (?:i|you|be|я))?[\s*]*$
    """,
    re.IGNORECASE | re.VERBOSE,
)

_LEAVING = re.compile(
    r"""
    \b(?: (?:replace|sub(?:stitute)?)\ me(?!\ in\b)
        | i(?:\ (?:need|want|have|must|request|would\ like)|['’]d\ like)(?:\ to)?
          \ (?: be\ (?:replaced|subbed) | (?:replace|sub|drop)\ out
              | an?\ (?:replacement|sub)(?!\ for\ (?!m[ey]|this\b|the\ (?:game|rest)))
              | (?:leave|quit)\ th(?:e|is)\ game )
        | ^request(?:ing)?\ (?:a\ )?replacement | ^(?:replac|subb)ing\ out
        | замените\ меня | (?:прошу|хочу|нужна)\ замен[ау] | прошу\ (?:меня\ )?заменить
        | (?:выхожу|хочу\ выйти)\ из\ игры )
    \b
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_COURTESY = re.compile(
    r"\b(?:hi|hello|sorry|please|thanks|thank you|привет|извините|простите|пожалуйста|спасибо)\b",
    re.IGNORECASE,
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


def signup(markup: str) -> Wish | None:
    """The post's last "/in", "/out" or "/reserve", unless it only talks of one or asks about it."""
    text = own_words(markup)
    wish: Wish | None = None
    for match in _SIGNUP.finditer(text):
        before = text[max(0, match.start() - 30) : match.start()].rpartition("\n")[2]
        spaced = match[0][1] == " " and before.strip()  # "either / in case"
        if not (spaced or _TALK_OF_IT.search(before) or text.startswith("?", match.end())):
            wish = "out" if match["out"] else "reserve" if match["reserve"] else "in"
    return wish


def asks_to_leave(markup: str) -> bool:
    """For a private message, where "replace me" will do as well as "/out"."""
    text = own_words(markup)
    return signup(markup) == "out" or any(
        not _TALK_OF_IT.search(text[: match.start()].rpartition("\n")[2][-30:])
        for match in _LEAVING.finditer(text)
    )


def besides_wish(text: str) -> str:
    """What is said besides a wish to join or to leave, such as an order."""
    sentences = re.split(r"(?<=\n)|(?<=[.!] )", _SIGNUP.sub("", text))
    kept = (one for one in sentences if re.search(r"\w", _COURTESY.sub("", _LEAVING.sub("", one))))
    return "".join(kept).strip()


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
