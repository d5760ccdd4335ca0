"""A short answer to the bot's question: "the second", "slime B", "+"."""

from moderator.engine.events import Json
from moderator.reading.likeness import Likeness
from moderator.reading.spelling import fold
from moderator.tactics.orders.grammar import places
from moderator.tactics.orders.grammar.cursor import Cursor, scan
from moderator.tactics.orders.grammar.glossary import Glossary
from moderator.tactics.orders.grammar.mentions import mention

_LONGEST = 80  # characters


def completed(question: Json, text: str, glossary: Glossary) -> str | None:
    """The order that raised the question, with the answer in it. None if this is no answer."""
    if len(text) > _LONGEST:
        return None
    words = [word for word in scan(text, glossary) if word.plain not in (*'.!,"“”«»*\n', "**")]
    cursor = Cursor(text, words, glossary)
    while words and (cursor.take("rethink") or _takes_filler(cursor)):
        pass
    start = cursor.at
    for reader in (_by_key, _by_place, _freely):
        cursor.at = start
        answer = None if cursor.done else reader(cursor, question)
        cursor.skip("one", "shape", "instead", "filler")
        if answer is not None and cursor.done:
            return f"{question['before']}{answer}{question['after']}"
    return None


def _takes_filler(cursor: Cursor) -> bool:
    return not cursor.sees("ordinal") and bool(cursor.take("filler"))


def _by_key(cursor: Cursor, question: Json) -> str | None:
    cursor.skip("article", "number", "shaped") if len(cursor.words) > cursor.at + 1 else None
    start, index = cursor.at, cursor.glossary.actions
    readers = (
        lambda: [cursor.take("shapes")],
        lambda: cursor.name(index) or cursor.guess(index, Likeness.TYPO),
        lambda: [cursor.take("verb", "move", "step", "stay").replace("step", "move")],
        lambda: [cursor.take("aimed") and "", str(places.square(cursor) or "")],
        lambda: [cursor.mark(cursor.word.plain) and cursor.ahead(-1).plain.replace("б", "b")],
    )
    for reader in readers:
        cursor.at = start
        named = {fold(key) or key for key in reader() if key}  # type: ignore[no-untyped-call]
        fitting = [
            text for text, *keys in question["options"] if named & {fold(k) or k for k in keys}
        ]
        if len(fitting) == 1:
            return str(fitting[0])
    return None


def _by_place(cursor: Cursor, question: Json) -> str | None:
    options = question["options"]
    cursor.skip("article")
    cursor.mark("option", "вариант")
    ordinal = cursor.take("ordinal")
    cursor.mark("option", "вариант")
    # Where units are offered, a number is a unit's and no place in the list.
    place = int(ordinal) if ordinal else cursor.number() if question["lead"] is None else None
    if place is None or not options or place > len(options):
        return None
    return str(options[place - 1][0])


def _freely(cursor: Cursor, question: Json) -> str | None:
    lead, start = question["lead"], cursor.at
    if lead is None:
        return None
    if not question["options"] and lead.strip() not in ("", "on", "to"):  # a number is wanted
        cursor.take("until")
        cursor.take("round")
        number = cursor.number()
        cursor.skip("paces")
        return None if number is None else f"{lead}{number}"
    cursor.take("shapes")
    cursor.take("aimed", "beside", "via")
    found = mention(
        cursor,
        spaced=not places.steps(Cursor(cursor.text, cursor.words[cursor.at :], cursor.glossary)),
    )
    if found is None or found.pronoun or (question["options"] and not found.names_units):
        return None
    while places.square(cursor):
        pass
    cursor.take("shaped")
    cursor.take("shapes")
    return f"{lead}{cursor.since(start)} "
