"""Verbs that are heard only where a game has such an action: "search", "pick up", "wolf, heel"."""

from moderator.tactics.orders.grammar import arguments
from moderator.tactics.orders.grammar.cursor import Cursor, tentative
from moderator.tactics.orders.grammar.mentions import mention
from moderator.tactics.orders.grammar.phrases import Doing


def chore(cursor: Cursor) -> Doing | None:
    if not cursor.glossary.has_chores:
        return None
    return _addressed(cursor) or _of_ware(cursor) or _plain(cursor)


@tentative
def _plain(cursor: Cursor) -> Doing | None:
    """A longer name goes first: "Rest" is no part of "Rest in Peace"."""
    rival = max(cursor.extent(Cursor.named_actions), cursor.sees("verb", "cancel", "cancel_move"))
    if cursor.sees("chore") < max(rival, 1):
        return None
    verb = cursor.take("chore")
    actions = cursor.situation.owned(verb) or [
        action for action in cursor.situation.actions if action.verb == verb
    ]
    return Doing(actions) if actions else None


@tentative
def _of_ware(cursor: Cursor) -> Doing | None:
    """Take, get and give mean much else, unless a ware follows: "give Bob a potion"."""
    if cursor.sees("chore_of_ware") < max(cursor.sees("chore"), 1):
        return None
    actions = cursor.situation.owned(cursor.take("chore_of_ware"))
    if not actions:
        return None
    phrase = Doing(actions, firm=True)
    if not arguments.wares(cursor, phrase):
        phrase.mention = mention(cursor, bare=True)
        if not (phrase.mention and phrase.mention.units and arguments.wares(cursor, phrase)):
            return None
    return phrase


@tentative
def _addressed(cursor: Cursor) -> Doing | None:
    """Wolf, heel!"""
    situation = cursor.situation
    actions = situation.owned("command")
    whom = mention(cursor, bare=True) if actions else None
    phrase = Doing(actions, whom, firm=True)
    if whom is None:
        is_idle = not actions or cursor.sees("verb", "move", "stay", "approach", "block")
        return phrase if not is_idle and _named_option(cursor, phrase) else None
    ours = situation.known.living(situation.unit.side)
    if not any(u.kind and (u.id in whom.units or u.kind in whom.kinds) for u in ours):
        return None
    return phrase if arguments.option(cursor, phrase) else None


def _named_option(cursor: Cursor, phrase: Doing) -> bool:
    keys = cursor.name(cursor.glossary.labels(phrase.actions[0].options))
    phrase.option = keys[0] if keys else ""
    return bool(keys)
