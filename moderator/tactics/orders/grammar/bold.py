"""Which of a post's bold words are its writer's order."""

import re

from moderator.engine.orders import Said
from moderator.tactics.orders.grammar.conditions import provided
from moderator.tactics.orders.grammar.cursor import Cursor, scan
from moderator.tactics.orders.grammar.glossary import Glossary
from moderator.tactics.orders.grammar.phrases import Doing, Moving
from moderator.tactics.orders.grammar.speech import hear
from moderator.tactics.orders.grammar.talk import COMMAS, is_advice

_MOST_LINES = 80
_CONTEXT = 120  # characters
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
        if start < taken:
            lines[-1] += text[taken:end]
        else:
            governs = start - len(lead) >= taken and _is_condition(_over(lead, glossary))
            lines.append(lead + line if governs else line)
        taken = end + _run_on(line, tail, glossary)
        lines[-1] += text[end:taken]
    return "\n".join(lines)


def bold_line(said: Said) -> str:
    """One that is bold from end to end, as orders are, and is no cheer, question or heading."""
    lines = set(map(str.strip, said.text.splitlines()))
    marked = filter(None, map(str.strip, said.bold.splitlines()))
    return next((line for line in marked if line in lines and line[-1] not in "!?:"), "")


def _over(words: str, glossary: Glossary) -> Cursor:
    return Cursor(words, scan(words, glossary), glossary)


def _is_condition(cursor: Cursor) -> bool:
    cursor.skip("else")
    condition = provided(cursor)
    return bool(condition and not condition.doubt and _only_links(cursor))


def _run_on(line: str, tail: str, glossary: Glossary) -> int:
    """How many characters of the tail go on with the order in the line."""
    if not tail.strip() or len(line) > _CONTEXT * 4:
        return 0
    text, end = line + tail, len(line)
    for phrase in hear(text, glossary, amid_talk=False).phrases:
        start, stop = phrase.span
        is_clear = not phrase.doubt and (phrase.firm or not isinstance(phrase, Moving | Doing))
        if start >= end and not (is_clear and _only_links(_over(text[end:start], glossary))):
            break
        end = max(end, stop)
    return end - len(line)


def _only_links(cursor: Cursor) -> bool:
    while cursor.mark(*COMMAS) or cursor.take("and", "then", "filler"):
        pass
    return cursor.done
