"""A place in the queue: "after Bob", "once Bob has opened the door"."""

from moderator.tactics.orders.grammar.cursor import Cursor, tentative
from moderator.tactics.orders.grammar.lexicon import ends_as
from moderator.tactics.orders.grammar.mentions import mention
from moderator.tactics.orders.grammar.phrases import Waiting


@tentative
def waiting(cursor: Cursor) -> Waiting | None:
    if not (cursor.situation.queues and cursor.take("waiting")):
        return None
    whom = mention(cursor, bare=True)
    others = cursor.glossary.players.keys() - {cursor.situation.unit.id}
    if whom is None or not others & set(whom.units):
        return None
    # What Bob will have done is no order of one's own, as "after Bob attack it" is.
    if ends_as(cursor.word.plain, "predicate") or cursor.sees("is", "to_alone"):
        cursor.at += 1
        while not (cursor.word.is_mark or cursor.sees("then", "myself", "if")):
            cursor.at += 1
    return Waiting(whom)
