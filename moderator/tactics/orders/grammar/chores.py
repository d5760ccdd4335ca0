"""Verbs that are heard only where a game has such an action: "search", "pick up", "wolf, heel"."""

from dataclasses import replace

from moderator.reading.likeness import Likeness
from moderator.tactics.orders.grammar import arguments, belongings
from moderator.tactics.orders.grammar.cursor import Cursor, tentative
from moderator.tactics.orders.grammar.mentions import mention
from moderator.tactics.orders.grammar.phrases import Doing


def chore(cursor: Cursor) -> Doing | None:
    if not cursor.glossary.has_chores:
        return None
    readers = (_addressed, _deployed, _of_ware, _plain, _treated)
    return next(filter(None, (reader(cursor) for reader in readers)), None)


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
    if not belongings.wares(cursor, phrase):
        phrase.mention = mention(cursor, bare=True)
        if not (phrase.mention and phrase.mention.units and belongings.wares(cursor, phrase)):
            return None
    return phrase


@tentative
def _deployed(cursor: Cursor) -> Doing | None:
    """Plant a Time Bomb. To drop one with a timer is to plant it too."""
    if cursor.take("deploy"):
        return _own_thing(cursor)
    phrase = _own_thing(cursor) if cursor.take("chore") == "drop" else None
    rest = range(len(cursor.words) - cursor.at if phrase else 0)
    is_timed = any(cursor.peek(lambda _: cursor.sees("countdown"), ahead) for ahead in rest)
    return phrase if phrase and is_timed and phrase.actions[0].measure == "rounds" else None


@tentative
def _treated(cursor: Cursor) -> Doing | None:
    """Coat my bow with poison."""
    found = belongings.goods(cursor, cursor.glossary.wares) if cursor.take("treat") else None
    cursor.take("with", "at")
    phrase = _own_thing(cursor) if found else None
    keys = [key for key in found.keys if key in phrase.actions[0].wares] if found and phrase else []
    return replace(phrase, wares=[replace(found, keys=keys)]) if phrase and found and keys else None


def _own_thing(cursor: Cursor) -> Doing | None:
    cursor.skip("article", "any")
    keys = cursor.named_actions() or cursor.guess(cursor.glossary.actions, Likeness.MISSPELT)
    usable = (*cursor.situation.owned("use"), *cursor.situation.owned("cast"))
    actions = [action for action in usable if action.key in keys]
    return Doing(actions, firm=True) if actions else None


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
