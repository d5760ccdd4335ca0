"""What an action may be given beside its aim: "with 3 MP", "heel", "(Sword; 2 MP)"."""

from collections.abc import Sequence

from moderator.tactics.orders.grammar.belongings import label, wares
from moderator.tactics.orders.grammar.cursor import Cursor, tentative
from moderator.tactics.orders.grammar.phrases import Doing


def bracketed(cursor: Cursor, phrase: Doing) -> bool:
    """Any of them, with or without brackets: "(Sword, 3 MP)"."""
    return _in_brackets(cursor, phrase) or _argument(cursor, phrase)


@tentative
def _in_brackets(cursor: Cursor, phrase: Doing) -> bool:
    if not (cursor.mark("(") and _argument(cursor, phrase)):
        return False
    while _argument(cursor, phrase) or (cursor.mark(";") and _argument(cursor, phrase)):
        pass
    cursor.mark(")")
    return True


def _argument(cursor: Cursor, phrase: Doing) -> bool:
    return amount(cursor, phrase) or option(cursor, phrase) or wares(cursor, phrase)


@tentative
def amount(cursor: Cursor, phrase: Doing) -> bool:
    """A fixed price may be named too, and changes nothing."""
    if phrase.amount is not None or not cursor.glossary.has_amounts:
        return False
    action = phrase.actions[0]
    cursor.mark(",", ":")
    cursor.take("plain_and")
    if action.measure == "rounds":
        named = cursor.take("countdown", "spending") == "countdown"
        cursor.mark(":")
        cursor.take("any")
        count = cursor.number()
        cursor.mark("-")
        if not count or not (cursor.take("round") or named or cursor.word.is_mark):
            return False
        cursor.take("countdown")
    elif not (count := spent(cursor, action.amounts)):
        return False
    phrase.amount = count
    return True


@tentative
def spent(cursor: Cursor, amounts: Sequence[int] = ()) -> int | None:
    """With 3 MP; all my mana."""
    cursor.take("spending")
    count = max(amounts, default=1) if cursor.take("utmost") else cursor.number()
    cursor.mark("-")
    return count if cursor.take("gauge") == "mp" else None


@tentative
def option(cursor: Cursor, phrase: Doing) -> bool:
    keys = [key for action in phrase.actions for key in action.options]
    if phrase.option or not keys:
        return False
    cursor.mark(",", ":", "-", "—")
    cursor.skip("choosing", "article", "any")
    found = label(cursor, keys)
    if len(found) == 1:
        phrase.option = found[0]
        phrase.actions = [action for action in phrase.actions if found[0] in action.options]
    return len(found) == 1


def giving(cursor: Cursor, phrase: Doing) -> bool:
    """Use the circlet *to give* Bob my INT."""
    return bool(phrase.actions[0].options and cursor.take("giving"))
