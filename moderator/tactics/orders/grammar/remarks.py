"""What has the words of an order, and is a remark, a plan for later or a word to another."""

from moderator.tactics.orders.grammar import talk
from moderator.tactics.orders.grammar.cursor import Cursor, tentative
from moderator.tactics.orders.grammar.lexicon import ends_as, known_words
from moderator.tactics.orders.grammar.moves import VERBS
from moderator.tactics.orders.grammar.phrases import (
    Doing,
    Lasting,
    Moving,
    Phrase,
    Signal,
    signals,
)

EVERYDAY_SIGNALS = ("wait", "also", "same", "repeat")
"""They open many a remark."""


def is_remark(cursor: Cursor, phrase: Phrase, start: int, amid_talk: bool) -> bool:
    """Of a phrase just read from the word `start`: "F3 looks safe", "heal Rolf next round"."""
    if not (isinstance(phrase, Moving | Doing) or signals(phrase, "stay", "wait", "same")):
        return False
    if cursor.sees("comment") > cursor.sees("instead", "if"):
        return True
    back = start - cursor.at
    return amid_talk and (bool(cursor.sees("you")) or _is_subject(cursor, back))


def _is_subject(cursor: Cursor, back: int) -> bool:
    """Of a verb that no lexicon could list: "Fireball on G3 roasts them all"."""
    word = cursor.word.plain
    if word in known_words() or not ends_as(word, "predicate") or cursor.peek(Cursor.things):
        return False
    is_verb = cursor.peek(lambda _: cursor.sees("verb", *VERBS), back)
    is_noun = not is_verb or ends_as(cursor.ahead(back).plain, "verbal_noun")
    return is_noun and not cursor.peek(lambda _: cursor.follows("filler"), back)


def only_opens_talk(cursor: Cursor, phrases: list[Phrase]) -> bool:
    """Of the last, now that stray words follow it: same here; pass me a herb; F3 or E3."""
    *before, last = phrases
    if signals(last, "stay"):
        return " " not in cursor.text[slice(*last.span)] and not cursor.sees("reason")
    if isinstance(last, Moving):
        acted = any(isinstance(one, Doing) for one in before)  # "attack slime 2, get rekt"
        return bool(cursor.sees("or")) or (acted and last.is_bare)
    instead = isinstance(last, Signal) and last.tag.startswith("instead")
    return signals(last, *EVERYDAY_SIGNALS) or (instead and not before)


def is_for_later(cursor: Cursor, phrases: list[Phrase]) -> bool:
    """Of the rest of the sentence: defend for 2 rounds, *then go to F3*. *Round 5: to F3*."""
    last = phrases[-1] if phrases[1:] else None
    if isinstance(last, Lasting) and last.has_end and cursor.follows("then"):
        return True
    number = cursor.peek(lambda _: cursor.take("round") and cursor.number())
    return (number or 0) > cursor.situation.known.round


@tentative
def addressee(cursor: Cursor) -> bool:
    """Go to F3, Rolf! Kill the wolf first, guys."""
    if cursor.follows("and", "or"):
        return False
    return bool(cursor.take("crowd") or talk.names_another(cursor)) and cursor.word.plain in "!"
