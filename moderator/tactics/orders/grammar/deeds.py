"""Actions: "whack slime b", "cast Fireball + on G3", "drink my potion", "Snake E2 S1"."""

from dataclasses import replace

from moderator.engine.orders import Illegal, Unreadable
from moderator.grid.board import Square
from moderator.reading.likeness import Likeness
from moderator.tactics.orders.asking import Option, Question
from moderator.tactics.orders.grammar import places
from moderator.tactics.orders.grammar.cursor import Cursor
from moderator.tactics.orders.grammar.lexicon import known_words
from moderator.tactics.orders.grammar.mentions import mention
from moderator.tactics.orders.grammar.phrases import Doing, Mention
from moderator.tactics.orders.plan import Steps
from moderator.tactics.orders.situation import Action

_KINDRED = {"shoot": "attack", "attack": "shoot", "cast": "use", "use": "cast"}
_NEVER_IDLE = frozenset({"attack", "cast", "атакую", "кастую"})  # verbs that talk seldom opens with
_LONGEST_STRANGER = 3  # words
_LONGEST_TRAIL = 60


def doing(cursor: Cursor) -> Doing | None:
    start = cursor.at
    phrase = _head(cursor)
    if phrase is None:
        cursor.at = start
        return None
    head = cursor.words[start].plain
    if phrase.actions and not phrase.doubt:
        _tail(cursor, phrase)
        _judge(cursor, phrase, head)
    elif cursor.take("aimed") and not mention(cursor):  # so that its aim is not taken for a move
        cursor.at -= 1
    return phrase


def likewise(cursor: Cursor, earlier: Doing) -> Doing | None:
    """Another target for the action before: "else the north slime"."""
    start = cursor.at
    cursor.take("aimed")
    other = mention(cursor)
    if other and (other.names_units or other.unknown) and not other.pronoun:
        mine = other.units == [cursor.situation.unit.id] and not cursor.done
        if not mine and not cursor.sees("verb", "move", "comment"):
            return replace(earlier, mention=other, doubt=None)
    cursor.at = start
    return None


def _head(cursor: Cursor) -> Doing | None:
    start, spoken = cursor.at, cursor.sees("verb", "block")
    named = _actions(cursor, cursor.name(cursor.glossary.actions))
    length = cursor.at - start
    if named and (length > spoken or (length == spoken and _is_special(named))):
        return Doing(named)
    cursor.at = start
    if not spoken:
        if cursor.name(cursor.glossary.things):
            return None
        named = _actions(cursor, cursor.guess(cursor.glossary.actions, Likeness.TYPO))
        return Doing(named) if named else None
    verb = cursor.take("verb", "block")
    if verb == "block":
        bare = Doing(_by_verb(cursor, "defend"))
        return bare if bare.actions and _follows_mention(cursor) else None
    return _after_verb(cursor, verb, start)


def _is_special(actions: list[Action]) -> bool:
    """A power that is called Slash is meant by that word, where Attack is only a verb."""
    return any(action.owned and action.verb in ("", "cast", "use") for action in actions)


def _follows_mention(cursor: Cursor) -> bool:
    start = cursor.at
    found, cursor.at = mention(cursor), start
    return found is not None and bool(found.names_units or found.terrains)


def _after_verb(cursor: Cursor, verb: str, start: int) -> Doing | None:
    after = cursor.at
    cursor.mark(":", "-")
    cursor.skip("article", "any")
    shape = cursor.take("shapes") if verb in ("cast", "use") else ""
    cursor.take("shape")
    if named := _named_after(cursor, verb):
        return Doing(named, shape=shape)
    cursor.at = after
    if verb in ("cast", "use") and (whom := mention(cursor, bare=True)):  # "give Rolf a herb"
        cursor.skip("article", "any")
        if named := _named_after(cursor, verb):
            return Doing(named, whom if whom.units else None)
    cursor.at = after
    actions = _by_verb(cursor, verb) or _by_verb(cursor, _KINDRED.get(verb, verb))
    if verb not in ("cast", "use"):
        refusal = Illegal("no_such_action", text=cursor.since(start))
        return Doing(actions, doubt=None if actions else refusal)
    actions = actions or [a for a in cursor.situation.actions if a.owned and not a.verb]
    cursor.skip("article", "any")
    if not _follows_mention(cursor) and (stranger := _stranger(cursor)):
        own = [action.key for action in actions]
        doubt = Unreadable("unknown_action", text=stranger.text, actions=own)
        return Doing([], doubt=doubt, firm=cursor.words[start].plain in _NEVER_IDLE)
    cursor.at = after
    return Doing(actions, doubt=None if actions else Illegal("none_such", text=cursor.since(start)))


def _named_after(cursor: Cursor, verb: str) -> list[Action]:
    start, index = cursor.at, cursor.glossary.actions
    if verb in ("cast", "use"):
        if keys := cursor.name(index):
            return _actions(cursor, keys)
        expected = not cursor.sees("aimed", "then", "foe", "heading")
        return _actions(cursor, cursor.guess(index, Likeness.MISSPELT, expected))
    keys = cursor.name(index)
    end, cursor.at = cursor.at, start
    cursor.name(cursor.glossary.things)
    named = [one for one in _actions(cursor, keys) if verb in ("attack", "shoot", one.verb)]
    fits = named and end > cursor.at and _is_special(named)
    cursor.at = end if fits else start
    return named if fits else []


def _actions(cursor: Cursor, keys: list[str]) -> list[Action]:
    actions = [action for action in cursor.situation.actions if action.key in keys]
    return [action for action in actions if action.owned] or actions


def _by_verb(cursor: Cursor, verb: str) -> list[Action]:
    return [one for one in cursor.situation.actions if one.owned and one.verb == verb]


def _tail(cursor: Cursor, phrase: Doing) -> None:
    while True:
        start = cursor.at
        for reader in (_means, _timing, _twice, _shape, _trail, _target):
            if reader(cursor, phrase):
                break
            cursor.at = start
        else:
            return


def _means(cursor: Cursor, phrase: Doing) -> bool:
    """With Fireball; бью слизня огнём."""
    index = cursor.glossary.actions
    if cursor.take("with"):
        cursor.skip("article", "any")
        keys = cursor.name(index) or cursor.guess(index, Likeness.TYPO)
    else:
        keys = cursor.guess(index, Likeness.DECLINED) if phrase.mention else []
    phrase.actions = _actions(cursor, keys) or phrase.actions
    return bool(keys)


def _timing(cursor: Cursor, phrase: Doing) -> bool:
    when = cursor.take("before", "after")
    if not when or not cursor.sees("moving"):
        return False
    start = cursor.at
    cursor.take("moving")
    end = cursor.at
    has_legs = places.steps(cursor) or cursor.sees("to", "beside")
    cursor.at = start if has_legs else end
    phrase.first = when == "before"
    return True


def _twice(cursor: Cursor, phrase: Doing) -> bool:
    start = cursor.at
    pair = cursor.word.plain + cursor.ahead(1).plain
    if phrase.mention and cursor.joined(1) and pair in ("x2", "2x", "х2", "×2"):
        cursor.at += 2
    elif not cursor.take("twice"):
        return False
    text = cursor.since(start)
    if not phrase.shape and "x" in phrase.actions[0].shapes and text[-1:].isdecimal():
        options = [Option("X", ("x",)), Option("+", ("+",))]
        phrase.doubt = Question("twice_or_shape", cursor.span(start), options, text=text)
    else:
        phrase.twice = True
    return True


def _shape(cursor: Cursor, phrase: Doing) -> bool:
    if phrase.shape:
        return False
    shaped = any(action.shapes for action in phrase.actions)
    bracket = cursor.word.plain == "("
    cursor.mark(",", "(", "-", ":")
    cursor.take("shaped")
    named = cursor.take("shape")
    cursor.mark(":")
    if cursor.ahead(1).plain.isdecimal() and cursor.joined(1) and cursor.word.plain.isalpha():
        return False  # a square in column X
    shape = cursor.take("shapes")
    named = cursor.take("shape") or named
    # Where no shape is called for, a + that leads on to more is only "and".
    if not shape or not (shaped or named or shape == "x" or cursor.done):
        return False
    if bracket:
        cursor.mark(")")
    phrase.shape = shape if shaped else ""
    return True


def _trail(cursor: Cursor, phrase: Doing) -> bool:
    if phrase.trail or phrase.mention or phrase.actions[0].aim != "trail":
        return False
    cursor.mark(":")
    pointed = bool(cursor.take("via", "aimed", "from"))
    start = cursor.at
    squares = _squares(cursor)
    end, cursor.at = cursor.at, start
    legs = [Steps(leg.heading, leg.count or 1) for leg in places.chain(cursor)]
    if len(squares) == 1 and pointed and cursor.words[start - 1].plain not in ("along", "через"):
        return False  # its far end
    gaps = list(map(cursor.situation.known.geometry.adjacency.distance, squares, squares[1:]))
    if squares and end >= cursor.at and (pointed or end > cursor.at or set(gaps) == {1}):
        phrase.trail, cursor.at = [*squares], end
    else:
        phrase.trail = [*legs]
    return bool(phrase.trail)


def _squares(cursor: Cursor) -> list[Square]:
    squares: list[Square] = []
    end = cursor.at
    while len(squares) < _LONGEST_TRAIL and (square := places.square(cursor)):
        squares.append(square)
        end = cursor.at
        cursor.mark(",", "-", ">", "->", "→", "to")
    cursor.at = end
    return squares


def _target(cursor: Cursor, phrase: Doing) -> bool:
    if phrase.mention or phrase.trail:
        return False
    action = phrase.actions[0]
    needed = action.aim != "nothing" and action.at != "self"
    comma = cursor.mark(",", "(")
    cursor.mark(":", "-", "—", "–")
    start = cursor.at
    between = bool(cursor.take("between"))
    found = None if between else mention(cursor)
    pointed = found is None and bool(between or cursor.take("aimed"))
    if pointed:
        cursor.mark(":")
        cursor.take("aimed")
        found = mention(cursor, spaced=True)
    if found is None and needed and not comma:
        cursor.skip("article", "any")
        found = _stranger(cursor)
        found = found and (_located(cursor) or found)
    if found is None or (comma and not needed and not pointed):
        return False
    is_place = not (found.names_units or found.terrains or found.unknown)
    if is_place and not (pointed or needed or found.anchor or action.shapes):
        return False  # "Herb E2" is followed by a move
    if found.units == [cursor.situation.unit.id] and cursor.words[start].plain in ("i", "я"):
        return False
    found.between = between
    if between:
        if cursor.take("and"):
            mention(cursor, bare=True)
        found.span = cursor.span(start)
    phrase.mention = found
    return True


def _located(cursor: Cursor) -> Mention | None:
    """What an unknown word is matters little if its square is given: "a barrier on C3"."""
    start = cursor.at
    pointed = bool(cursor.take("aimed"))
    found = mention(cursor, spaced=pointed)
    if found and not found.names_units and (found.heading or (pointed and found.square)):
        return found
    cursor.at = start
    return None


def _stranger(cursor: Cursor) -> Mention | None:
    start = cursor.at
    while cursor.at - start < _LONGEST_STRANGER and cursor.word.written.isalnum():
        if cursor.word.plain in known_words() or cursor.word.plain.isdecimal():
            break
        cursor.at += 1
    if cursor.at == start:
        return None
    return Mention(cursor.span(start), cursor.since(start), unknown=True)


def _judge(cursor: Cursor, phrase: Doing, head: str) -> None:
    """Is it whole enough to be no mere talk?"""
    action, found = phrase.actions[0], phrase.mention
    if found is None:
        whole = action.aim == "nothing" or action.at == "self" or bool(action.terrains)
        whole = whole and len(phrase.actions) == 1 and action.owned
        phrase.firm = whole or bool(phrase.trail) or head in _NEVER_IDLE
    elif found.unknown:
        phrase.firm = head in _NEVER_IDLE or found.text[-1].isdecimal()
    else:
        vague = found.pronoun or (found.plural and bool(found.among))
        pleading = found.text.casefold() in ("me", "меня") and action.verb != "use"
        pleading |= found.units == [cursor.situation.unit.id] and action.at == "foes"
        phrase.firm = not vague and not pleading and (action.owned or head in _NEVER_IDLE)
