"""A place in the queue: "after Bob", "once Bob has opened the door"."""

from moderator.tactics.orders.grammar.cursor import Cursor, tentative
from moderator.tactics.orders.grammar.lexicon import ends_as
from moderator.tactics.orders.grammar.mentions import mention
from moderator.tactics.orders.grammar.phrases import Doing, Waiting


@tentative
def waiting(cursor: Cursor) -> Waiting | None:
    if not (cursor.situation.queues and cursor.take("waiting")):
        return None
    whom = mention(cursor, bare=True)
    others = cursor.glossary.players.keys() - {cursor.situation.unit.id}
    if whom is None or not others & set(whom.units):
        return None
    _what_they_do(cursor)
    return Waiting(whom)


@tentative
def ahead_of(cursor: Cursor, phrase: Doing) -> bool:
    """Mending on Jane *before she rests*. Help goes ahead of its recipient without being told."""
    helps = phrase.mention and phrase.actions[0].at in ("self", "friends")
    if not (helps and cursor.situation.queues and cursor.take("before")):
        return False
    whom = mention(cursor, bare=True)
    if whom is None or not (
        whom.pronoun or (phrase.mention and whom.units == phrase.mention.units)
    ):
        return False
    _what_they_do(cursor)
    return True


def _what_they_do(cursor: Cursor) -> None:
    """It is no order of one's own, as the end of "after Bob attack it" is."""
    if ends_as(cursor.word.plain, "predicate") or cursor.sees("is", "to_alone"):
        cursor.at += 1
        while not (cursor.word.is_mark or cursor.sees("then", "myself", "if", "own_turn")):
            cursor.at += 1
