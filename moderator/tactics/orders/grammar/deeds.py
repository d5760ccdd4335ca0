"""Actions with their aims: "whack slime b", "cast Fireball + on G3", "Snake E2 S1"."""

from dataclasses import replace

from moderator.reading.likeness import Likeness
from moderator.tactics.orders.asking import Option, Question
from moderator.tactics.orders.grammar import places
from moderator.tactics.orders.grammar.aims import beside, further, heading, sent, source
from moderator.tactics.orders.grammar.arguments import bracketed, giving, spent
from moderator.tactics.orders.grammar.cursor import Cursor, tentative
from moderator.tactics.orders.grammar.lexicon import ends_as
from moderator.tactics.orders.grammar.mentions import mention
from moderator.tactics.orders.grammar.phrases import Doing, Mention
from moderator.tactics.orders.grammar.trails import trail
from moderator.tactics.orders.grammar.verbs import actions_of, head, stranger
from moderator.tactics.orders.grammar.waiting import ahead_of
from moderator.tactics.orders.plan import Pick, Target, Who


def doing(cursor: Cursor) -> Doing | None:
    fronted = _fronted(cursor)
    phrase = sent(cursor) or head(cursor) or _done_before(cursor) or _paid_for(cursor)
    if phrase and phrase.actions:
        while any(part(cursor, phrase) for part in _PARTS):
            pass
        phrase.mention = phrase.mention or fronted
        phrase.firm = not phrase.hunch and _is_whole(cursor, phrase)
    elif phrase:
        # The aim of an unknown action must not be taken for a move.
        phrase.firm |= _pointed_at(cursor) is not None
    return phrase


@tentative
def _done_before(cursor: Cursor) -> Doing | None:
    """After drinking the tonic. Alone, it is no order."""
    phrase = head(cursor) if cursor.take("after") else None
    return phrase and replace(phrase, first=True, hunch=True)


@tentative
def _paid_for(cursor: Cursor) -> Doing | None:
    """Spend 2 MP on Fleetfoot."""
    count = spent(cursor) if cursor.glossary.has_amounts else None
    cursor.mark(",", ":")
    cursor.take("aimed", "and")
    phrase = head(cursor) if count else None
    return phrase and replace(phrase, amount=count)


@tentative
def _fronted(cursor: Cursor) -> Mention | None:
    """Волка бью."""
    if not any(ends_as(cursor.ahead(n).plain, "first_person") for n in (1, 2, 3)):
        return None
    found = mention(cursor, bare=True)
    if not (found and found.names_units) or found.units == [cursor.situation.unit.id]:
        return None
    return found if ends_as(cursor.word.plain, "first_person") and cursor.peek(head) else None


@tentative
def likewise(cursor: Cursor, earlier: Doing) -> Doing | None:
    """Another target for the action before: "else the north slime"."""
    cursor.take("aimed")
    other = None if cursor.sees("filler") else mention(cursor)
    if not other or not (other.names_units or other.unknown) or other.pronoun:
        return None
    if cursor.sees("verb", "move", "comment"):
        return None
    return replace(earlier, mention=other, doubt=None if earlier.actions else earlier.doubt, idle=0)


@tentative
def reaimed(cursor: Cursor, sure: bool) -> Doing | None:
    """A new target or shape alone, after "same but" or "oops", for the action that stands."""
    given, situation = cursor.glossary.given, cursor.situation
    branch = given.branches[0] if given and len(given.branches) == 1 else None
    action = branch and branch.deed and situation.action(branch.deed.action)
    if not (branch and branch.deed and action) or action.aim not in ("unit", "square"):
        return None
    phrase = Doing([action], firm=True, recalled=True)
    while _shape(cursor, phrase) or _aim(cursor, phrase):
        pass
    found = phrase.mention
    if not (found or phrase.shape) or not (cursor.word.is_mark or cursor.sees("instead")):
        return None
    if found and not _is_new_aim(cursor, found, moves=bool(branch.move), sure=sure):
        return None
    phrase.shape = phrase.shape or branch.deed.shape
    phrase.mention = found or _recalled(branch.deed.target)
    return phrase


def _is_new_aim(cursor: Cursor, found: Mention, moves: bool, sure: bool) -> bool:
    """A square may be a new move, and "sorry, Rolf" is no aim at all."""
    if found.is_place:
        return found.square is not None and not moves
    is_player = any(unit in cursor.glossary.players for unit in found.units)
    return bool(found.units or found.number) and (sure or not is_player)


def _recalled(target: Target | None) -> Mention | None:
    if isinstance(target, Pick):
        return Mention(kinds=[target.kind] if target.kind else [], among=target.among, by=target.by)
    if isinstance(target, Who):
        return Mention(units=[target.unit], text=target.name)
    return target and Mention(square=target)


@tentative
def _means(cursor: Cursor, phrase: Doing) -> bool:
    """With Fireball; бью слизня огнём."""
    index = cursor.glossary.actions
    if cursor.take("with"):
        cursor.skip("article", "any")
        keys = cursor.actions()
        if not keys and not cursor.peek(Cursor.things):  # "with slime 2" is no Slime Heart
            keys = cursor.guess(index, Likeness.TYPO)
    else:
        keys = cursor.guess(index, Likeness.DECLINED) if phrase.mention else []
    phrase.actions = actions_of(cursor, keys) or phrase.actions
    return bool(keys)


@tentative
def _timing(cursor: Cursor, phrase: Doing) -> bool:
    if phrase.mention and cursor.sees("from") and cursor.peek(places.square, 1):
        cursor.at, phrase.first = cursor.at + 1, False  # "open the door from C4"
        return True
    if phrase.first is None and cursor.ahead(1).is_mark and cursor.take("first"):
        phrase.first = True
        return True
    when, length = cursor.take("before", "after"), cursor.sees("moving")
    if not when or not length:
        return False
    if not cursor.peek(lambda _: cursor.sees("to", "beside") or places.steps(cursor), length):
        cursor.at += length  # or else it is the verb of the move
    phrase.first = when == "before"
    return True


@tentative
def _twice(cursor: Cursor, phrase: Doing) -> bool:
    start, looks_like_x = cursor.at, bool(phrase.mention and cursor.sees("times_two"))
    if not (cursor.take("times_two") if looks_like_x else cursor.take("twice")):
        return False
    if looks_like_x and not phrase.shape and "x" in phrase.actions[0].shapes:
        options, text = [Option("X", ("x",)), Option("+", ("+",))], cursor.since(start)
        phrase.doubt = Question("twice_or_shape", cursor.span(start), options, text=text)
    elif double := cursor.situation.action(phrase.actions[0].twice):
        phrase.actions = [double]
    else:
        phrase.twice = True
    return True


@tentative
def _shape(cursor: Cursor, phrase: Doing) -> bool:
    bracket = cursor.word.plain == "("
    cursor.mark(",", "(", "-", ":")
    cursor.take("shaped")
    named = cursor.take("shape")
    cursor.mark(":")
    shape = "" if phrase.shape or cursor.peek(places.square) else cursor.take("shapes")
    named = cursor.take("shape") or named
    wanted = any(action.shapes for action in phrase.actions)
    # Where no shape is called for, a + that leads on to more is only "and".
    if not shape or not (wanted or named or shape == "x" or cursor.word.is_mark):
        return False
    if bracket:
        cursor.mark(")")
    phrase.shape = shape if wanted else ""
    return True


@tentative
def _aim(cursor: Cursor, phrase: Doing) -> bool:
    if phrase.mention or phrase.trail or cursor.sees("filler") > 1:
        return False
    action = phrase.actions[0]
    needed = action.wants_aim
    bracket = cursor.mark("(")
    comma = not bracket and cursor.mark(",")
    cursor.mark(":", "-", "—", "–")
    if cursor.sees("myself"):  # "defend, I'm hurt"
        return False
    found = _pointed_at(cursor) if cursor.sees("heading_line") else _between(cursor)
    found = found or (mention(cursor) if needed or not comma else None)
    if found and found.is_place and not (needed or found.anchor or action.shapes):
        return False  # "Herb E2" is followed by a move
    if found and comma and action.terrains and found.is_place and found.offset:
        return False  # so is "pick the lock, 1 south"
    if found and comma and action.handles:
        return False  # "drop the bow, Wolf heel"
    if found and comma and action.verb not in ("cast", "use") and _is_comrade(cursor, found):
        return False  # "open the door, Rolf"
    found = found or _pointed_at(cursor)
    # Aimed at a name that is not understood, a cure must not fall back on its user.
    pointed = action.verb == "cast" or cursor.sees("at")
    if found is None and not (comma or bracket) and (needed or (pointed and action.at == "self")):
        found = _unknown(cursor)
    if found and cursor.peek(lambda _: cursor.sees("spot"), 1):
        cursor.mark("'s")
        cursor.take("spot")
    phrase.mention = found
    return found is not None


def _is_comrade(cursor: Cursor, found: Mention) -> bool:
    side, units = cursor.situation.unit.side, cursor.glossary.units
    return any(unit.is_player and unit.side == side for unit in map(units.get, found.units) if unit)


@tentative
def _between(cursor: Cursor) -> Mention | None:
    start = cursor.at
    cursor.skip("at", "article", "spot")
    found = mention(cursor) if cursor.take("between") else None
    if found and cursor.take("plain_and"):
        mention(cursor, bare=True)
    return found and replace(found, between=True, span=cursor.span(start))


@tentative
def _pointed_at(cursor: Cursor) -> Mention | None:
    if not cursor.take("aimed"):
        return None
    cursor.mark(":")
    cursor.take("aimed")
    return mention(cursor, spaced=True)


@tentative
def _unknown(cursor: Cursor) -> Mention | None:
    """What a strange word is matters little if an aim follows it: "my mace at the bat"."""
    cursor.take("aimed")
    unknown = stranger(cursor)
    way = cursor.peek(mention)
    if unknown and way and way.heading and way.is_place:
        return mention(cursor)
    return unknown and (_pointed_at(cursor) or unknown)


def _is_whole(cursor: Cursor, phrase: Doing) -> bool:
    """Whole enough to be no mere talk."""
    action, found = phrase.actions[0], phrase.mention
    if found is None:
        whole = not action.wants_aim or bool(action.terrains)
        return (
            phrase.firm
            or bool(phrase.trail or phrase.wares or phrase.option)
            or (whole and len(phrase.actions) == 1 and action.owned)
        )
    if not found.units and ends_as(found.text, "adjective"):  # "Искра слабая"
        return False
    if found.unknown:
        return phrase.firm or (found.text[-1].isdecimal() and action.aim != "nothing")
    if found.units == [cursor.situation.unit.id]:
        # "Heal me!" is a plea, and "hit me up" no order at all.
        is_plea = cursor.follows("plea") and not cursor.peek(lambda _: cursor.sees("at"), -2)
        return action.at != "foes" and action.owned and not is_plea
    just_one = found == Mention(found.span, found.text, someone=True)  # "close one!"
    vague = found.pronoun or just_one or (found.plural and bool(found.among) and not found.square)
    return not vague and (action.owned or phrase.firm)


_PARTS = (
    *(bracketed, giving, _means, _timing, _twice, _shape),
    *(trail, heading, beside, source, _aim, further, ahead_of),
)
