"""Which of a post's bold words are its writer's order."""

import re

from moderator.engine.orders import Said
from moderator.tactics.orders.grammar.conditions import provided
from moderator.tactics.orders.grammar.cursor import Cursor, scan
from moderator.tactics.orders.grammar.durations import lasting
from moderator.tactics.orders.grammar.glossary import Glossary
from moderator.tactics.orders.grammar.talk import is_advice

_MOST_LINES = 80
_CONTEXT = 120  # characters
_BREAK = re.compile(r"[.!?\n:*\"”»]")


def own_bold(said: Said, glossary: Glossary) -> str:
    """Without what its sentence makes into advice or a question: Jane should *heal Bob*.

    A condition or a duration that follows the bold words belongs to them: *Defend* until Monday.
    """

    def over(words: str) -> Cursor:
        return Cursor(words, scan(words, glossary), glossary)

    text, marked = said.text, said.bold.splitlines()[:_MOST_LINES]
    lines, end = [], 0
    for place, line in enumerate(marked, 1):
        start = text.find(line, end)
        if start < 0 or not line.strip():
            lines.append(line)
            continue
        end = start + len(line)
        lead = _BREAK.split(text[max(0, start - _CONTEXT) : start])[-1]
        tail = _BREAK.split(text[end : end + _CONTEXT])[0]
        if not is_advice(over(lead)) and not text.startswith("?", end):
            lines.append(line + tail if place == len(marked) and _qualifies(over(tail)) else line)
    return "\n".join(lines)


def _qualifies(cursor: Cursor) -> bool:
    cursor.mark(",", "(", "-", "—")
    phrase = lasting(cursor) or provided(cursor)
    return phrase is not None and phrase.doubt is None
