"""Which of a post's bold words are its writer's order."""

import re

from moderator.engine.orders import Said
from moderator.tactics.orders.grammar.cursor import Cursor, scan
from moderator.tactics.orders.grammar.glossary import Glossary
from moderator.tactics.orders.grammar.phrases import Doing, Moving, Provided
from moderator.tactics.orders.grammar.speech import hear
from moderator.tactics.orders.grammar.talk import COMMAS, is_advice

_MOST_LINES = 80
_CONTEXT = 120  # characters
_LONGEST_PART = 400  # characters, of a bold line that may be only part of an order
_BREAK = re.compile(r"[.!?\n:*\"”»]")


def own_bold(said: Said, glossary: Glossary) -> str:
    """Without what its sentence makes into advice or a question: Jane should *heal Bob*.

    With the rest of an order of which only a part is bold: cast *Heal* on Bob until Monday.
    """
    text, lines = said.text, []
    end = taken = 0
    for line in said.bold.splitlines()[:_MOST_LINES]:
        start = text.find(line, end)
        if start < 0 or not line.strip():
            lines.append(line)
            continue
        end = start + len(line)
        lead = _BREAK.split(text[max(0, start - _CONTEXT) : start])[-1]
        tail = _BREAK.split(text[end : end + _CONTEXT])[0]
        is_talk = text.startswith("?", end) or _over(tail, glossary).sees("copula")
        if end <= taken or is_talk or is_advice(_over(lead, glossary)):
            continue
        back, on = _run_on(lead, line, tail, glossary)
        if start - back < taken:
            lines[-1] += text[taken : end + on]
        else:
            lines.append(text[start - back : end + on])
        taken = end + on
    return "\n".join(lines)


def bold_line(said: Said) -> str:
    """One that is bold from end to end, as orders are, and is no cheer, question or heading."""
    lines = set(map(str.strip, said.text.splitlines()))
    marked = filter(None, map(str.strip, said.bold.splitlines()))
    return next((line for line in marked if line in lines and line[-1] not in "!?:"), "")


def _over(words: str, glossary: Glossary) -> Cursor:
    return Cursor(words, scan(words, glossary), glossary)


def _run_on(lead: str, line: str, tail: str, glossary: Glossary) -> tuple[int, int]:
    """How many characters before the line, and after it, belong to its order."""
    if not (lead + tail).strip() or len(line) > _LONGEST_PART:
        return 0, 0
    text, start, end = lead + line + tail, len(lead), len(lead + line)

    def adjoins(left: int, right: int) -> bool:
        return _only_links(_over(text[left:right], glossary))

    phrases = hear(text, glossary, amid_talk=False).phrases
    for phrase in phrases:
        first, last = phrase.span
        is_clear = not phrase.doubt and (phrase.firm or not isinstance(phrase, Moving | Doing))
        if first < end or (is_clear and adjoins(end, first)):
            end = max(end, last)
    for phrase in reversed(phrases):
        first, last = phrase.span
        governs = isinstance(phrase, Provided) and not phrase.doubt
        if last > start or (governs and adjoins(last, start)):
            start = min(start, first)
    return len(lead) - start, end - len(lead + line)


def _only_links(cursor: Cursor) -> bool:
    while cursor.mark(*COMMAS) or cursor.take("and", "then", "filler"):
        pass
    return cursor.done
