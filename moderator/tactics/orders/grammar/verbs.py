"""Which action some words name: "Fireball", "whack", "drink my potion", "give Rolf a herb"."""

from moderator.engine.orders import Illegal, Unreadable
from moderator.reading.likeness import Likeness
from moderator.tactics.orders.grammar import places
from moderator.tactics.orders.grammar.belongings import goods, using
from moderator.tactics.orders.grammar.chores import chore
from moderator.tactics.orders.grammar.cursor import Cursor, tentative
from moderator.tactics.orders.grammar.lexicon import is_slip, known_words
from moderator.tactics.orders.grammar.mentions import mention
from moderator.tactics.orders.grammar.phrases import Doing, Mention
from moderator.tactics.orders.situation import Action

_KINDRED = {"shoot": "attack", "attack": "shoot", "cast": "use", "use": "cast"}
_LONGEST_STRANGER = 3  # words


@tentative
def head(cursor: Cursor) -> Doing | None:
    """It is firm if talk seldom opens so: with "attack", or with a spell of one's own."""
    if phrase := chore(cursor):
        return phrase
    if cursor.sees("shapes") and cursor.peek(Cursor.actions, 1):  # "X Fireball"
        return _named(cursor, "cast")
    spoken, length = cursor.sees("verb", "block"), cursor.extent(Cursor.actions)
    named = actions_of(cursor, cursor.peek(Cursor.actions))
    firm = bool(cursor.sees("never_idle"))
    if named and spoken == length + 1 and cursor.peek(lambda _: cursor.sees("aimed"), length):
        spoken = length  # "fire at"
    if named and (length > spoken or (length == spoken and _is_no_verb(cursor, named, length))):
        cursor.at += length
        return Doing(named, firm=firm or (not spoken and _is_special(named)))
    if not spoken:
        return _guessed(cursor)
    start, verb = cursor.at, cursor.take("verb", "block")
    if verb == "block":
        guards = cursor.situation.owned("defend")
        return Doing(guards) if guards and _sees_thing(cursor) else None
    exact = cursor.peek(lambda _: _named(cursor, verb, exactly=True))
    if not (exact and _is_special(exact.actions)) and (wielded := _wielded(cursor, verb)):
        return wielded
    phrase = _named(cursor, verb) or _given(cursor, verb) or _unnamed(cursor, verb, start)
    phrase.firm = firm
    return phrase


def actions_of(cursor: Cursor, keys: list[str]) -> list[Action]:
    """One's own, if any of them are."""
    actions = [action for action in cursor.situation.actions if action.key in keys]
    return [action for action in actions if action.owned] or actions


def _guessed(cursor: Cursor) -> Doing | None:
    """Слизни are slimes, and not short for their Heart; "hate" is more likely a word than Haste."""
    actions, things = cursor.glossary.actions, cursor.glossary.things
    thing = cursor.extent(lambda _: cursor.things() or cursor.guess(things, Likeness.DECLINED))
    word, start = cursor.word.plain, cursor.at
    sure = cursor.peek(lambda _: cursor.guess(actions, Likeness.SHORTENED))
    named = actions_of(cursor, cursor.guess(actions, Likeness.TYPO))
    is_aimed = cursor.sees("at") or cursor.peek(places.square)
    if cursor.glossary.has_chores and is_aimed and named and named[0].verb == "cast":
        thing = 0  # "ward G3", though a ward is a terrain too
    if not named or cursor.at - start <= thing:
        return None
    names = (name.casefold() for action in named for name in action.names)
    is_typo = cursor.at - start > 1 or any(is_slip(word, name) for name in names)
    return Doing(named, hunch=not (sure or is_typo))


def _is_no_verb(cursor: Cursor, named: list[Action], length: int) -> bool:
    """One's own power that is called Fire is meant by that word, but not in "fire my Lance"."""
    verb = cursor.peek(lambda _: cursor.take("verb"))
    return named[0].owned and not cursor.peek(lambda _: _named(cursor, verb, exactly=True), length)


def _is_special(actions: list[Action]) -> bool:
    return any(action.owned and action.verb in ("", "cast", "use") for action in actions)


def _sees_thing(cursor: Cursor) -> bool:
    found = cursor.peek(mention)
    return found is not None and not found.is_place


@tentative
def _named(cursor: Cursor, verb: str, exactly: bool = False) -> Doing | None:
    """Cast + Fireball; shoot Lightning."""
    cursor.mark(":", "-")
    cursor.skip("article", "any")
    if verb not in ("cast", "use"):
        end, index = cursor.at + cursor.extent(Cursor.things), cursor.glossary.actions
        named = actions_of(cursor, cursor.actions() or cursor.guess(index, Likeness.DECLINED))
        fits = verb in ("attack", "shoot") and cursor.at > end and _is_special(named)
        return Doing(named) if fits else None
    shape = cursor.take("shapes")
    cursor.take("shape")
    expected = not cursor.sees("aimed", "then", "foe", "heading")
    keys = cursor.actions()
    if not keys and not exactly:
        keys = cursor.guess(cursor.glossary.actions, Likeness.MISSPELT, expected)
    return Doing(actions_of(cursor, keys), shape=shape) if keys else None


@tentative
def _given(cursor: Cursor, verb: str) -> Doing | None:
    """Give Rolf a herb."""
    whom = mention(cursor, bare=True) if verb in ("cast", "use") else None
    phrase = _named(cursor, verb) if whom else None
    if phrase and whom and whom.units:
        phrase.mention = whom
    return phrase


@tentative
def _wielded(cursor: Cursor, verb: str) -> Doing | None:
    """Eat a Dried Meat; use my pick on the rubble."""
    found = goods(cursor, [key for one in cursor.situation.actions for key in one.wares])
    actions = using(cursor.situation.actions, found.keys) if found and verb == "use" else []
    if not (found and actions):
        return None
    found.keys = [key for key in found.keys if key in actions[0].wares]
    return Doing(actions[:1], wares=[found])


def _unnamed(cursor: Cursor, verb: str, start: int) -> Doing:
    situation, said = cursor.situation, cursor.since(start)
    actions = situation.owned(verb) or situation.owned(_KINDRED.get(verb, verb))
    if verb not in ("cast", "use"):
        return Doing(actions, doubt=None if actions else Illegal("no_such_action", text=said))
    if not _sees_thing(cursor) and (unknown := stranger(cursor)):
        return Doing([], doubt=Unreadable("unknown_action", text=unknown.text))
    actions = actions or situation.owned("")
    return Doing(actions, doubt=None if actions else Illegal("none_such", text=said))


@tentative
def stranger(cursor: Cursor) -> Mention | None:
    """Words that stand where a name should, and are none."""
    cursor.skip("article", "any")
    start = cursor.at
    while cursor.at - start < _LONGEST_STRANGER and cursor.word.written.isalpha():
        if cursor.word.plain in known_words():
            break
        cursor.at += 1
    if cursor.at == start:
        return None
    return Mention(cursor.span(start), cursor.since(start), unknown=True)
