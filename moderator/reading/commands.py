"""Orders in a thread that is mostly talk, where bold is as often only emphasis."""

import re
from dataclasses import dataclass

from moderator.reading import pasted, voice
from moderator.reading.messages import bold_words
from moderator.reading.voice import NOT_SAID, Span, joined
from moderator.reading.vote_words import LATER

_SENTENCE_END = re.compile(r"(?:^|[.!?…])[\s#*/-]*$")
_QUOTE_TAG = re.compile(r"\[[/\\]?quote\b", re.IGNORECASE)
_SHORT_LINE = 4  # words


@dataclass(frozen=True)
class Commands:
    """A line each."""

    meant: str  # bold that opens a sentence in the writer's own voice
    doubtful: str  # all other bold, and short lines in plain text


def commands(markup: str) -> Commands:
    lines = voice.lines(voice.with_typed_tags(markup, NOT_SAID), without=NOT_SAID)
    texts = list(map(joined, lines))
    is_own = not any(map(_QUOTE_TAG.search, texts))
    meant = [
        _completed(line, at)
        for above, line in zip([[], *lines], lines, strict=False)
        for at, span in enumerate(line)
        if is_own and span.mark == "bold" and _is_meant(above, line[:at], line[at + 1 :])
    ]
    short = [text for text in texts if len(text.split()) <= _SHORT_LINE]
    return Commands(_as_lines(meant), _as_lines([*bold_words(markup).splitlines(), *short]))


def _is_meant(above: list[Span], before: list[Span], after: list[Span]) -> bool:
    ahead, rest = joined(before), joined(after)
    opens = _SENTENCE_END.search(ahead[-20:]) or _is_label(ahead)
    put_off = rest.startswith("?") or LATER.match(rest.removeprefix(","))
    return bool(opens) and not (put_off or pasted.may_be_cited(above, before, after))


def _completed(line: list[Span], at: int) -> str:
    """Either half of "Kill: Bob" may be the bold one."""
    ahead, bold, rest = joined(line[:at]), line[at].text, joined(line[at + 1 :])
    if _is_label(bold + rest[:1]):
        return bold + rest
    return ahead + bold if _is_label(ahead) else bold


def _is_label(text: str) -> bool:
    return text.rstrip().endswith(":") and len(text.split()) == 1


def _as_lines(texts: list[str]) -> str:
    return "\n".join(dict.fromkeys(filter(None, map(str.strip, texts))))
