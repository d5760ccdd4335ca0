"""What players say to the bot about votes: a request for a count, or an answer to a question."""

import re

from moderator.reading import voice

_COUNT = re.compile(
    r"""
    \W* (?P<host> @?(?:mod|host|bot|gm|ведущ\w+|бот)\b\W* )?
    (?P<asking> (?:can|could|may)\ (?:we|i|you)\ (?:please\ )?(?:get|have|post|do)\s
              | (?:requesting|request|need|можно|прошу|дайте)\  )?
    (?:an?\ )?(?:new\ |fresh\ |updated\ )?
    (?: vote\ ?count | vc | tally | (?P<short>count|votes|голоса) | подсч[её]т(?:\ голосов)? )
    (?P<please> \W*(?:please|pls|plz|plox|пожалуйста) )? \W*
    """,
    re.IGNORECASE | re.VERBOSE,
)
_YES = re.compile(
    r"\W*(?:yes|yep|yeah|confirm(?:ed)?|correct|да|верно|подтверждаю)"
    r"(?:\W+(?:please|thanks|thank you|confirm(?:ed)?|correct|спасибо|верно|подтверждаю))?\W*",
    re.IGNORECASE,
)
_NO = re.compile(r"\W*(?:no|nope|wrong|нет|неверно)\W*", re.IGNORECASE)


def asks_for_count(markup: str) -> bool:
    """A bare "Vote count" with more below it is the heading of the writer's own."""
    lines = [line.strip() for line in voice.said(markup).splitlines() if line.strip()]
    for line in lines:
        if len(line) < 80 and (match := _COUNT.fullmatch(line)):
            addressed = line.startswith(("/", "!")) or match["host"] or match["asking"]
            polite = match["please"] or line.endswith("?") or len(lines) == 1
            if addressed or (polite and not match["short"]):
                return True
    return False


def answer(text: str) -> bool | None:
    """Whether the text is a plain yes or a plain no, if it is either."""
    return True if _YES.fullmatch(text) else False if _NO.fullmatch(text) else None
