"""Whom or where: "Bob", "slime 2", "the hurt one", "the monster W3, N1", "5 right from me"."""

from moderator.reading.likeness import Likeness
from moderator.reading.spelling import fold
from moderator.tactics.orders.grammar import places
from moderator.tactics.orders.grammar.cursor import Cursor
from moderator.tactics.orders.grammar.glossary import Thing
from moderator.tactics.orders.grammar.lexicon import known_words
from moderator.tactics.orders.grammar.phrases import Mention
from moderator.tactics.units import Unit

_MOST_EPITHETS = 2  # "the big ugly slime"
_PLURAL_ENDINGS = ("s", "ы", "и", "ов", "ей", "ам", "ям")
_STRUCTURE = (
    *("verb", "move", "and", "then", "or", "if", "else", "aimed", "with", "reason", "aside"),
    *("comment", "shapes", "filler", "always", "until"),
)
_LETTERS = ("abcdefghijklmnopqrstuvwxyz", "абвгде")


def mention(cursor: Cursor, bare: bool = False, spaced: bool = False) -> Mention | None:
    """A `bare` one leaves what follows its noun, but for a square, to the caller."""
    start = cursor.at
    found = _place(cursor, spaced) if _is_square(cursor) else None
    if not found and (found := _described(cursor)):
        _locate(cursor, found, bare)
    if not found and not bare:
        found = _place(cursor, spaced)
    if found:
        found.span, found.text = cursor.span(start), cursor.since(start)
    return found


def _is_square(cursor: Cursor) -> bool:
    """A player who is called like a square of the map is written with an @."""
    start = cursor.at
    square = places.square(cursor)
    end, cursor.at = cursor.at, start
    cursor.name(cursor.glossary.things)
    longer, cursor.at = cursor.at > end, start
    return square is not None and square in cursor.situation.known.ground and not longer


def _place(cursor: Cursor, spaced: bool) -> Mention | None:
    start = cursor.at
    if cursor.take("spot") and (square := places.square(cursor, spaced=True)):
        return Mention(square=square)
    cursor.at = start
    square = places.square(cursor, spaced)
    after_square, cursor.at = cursor.at, start
    legs = places.chain(cursor)
    after_legs = cursor.at
    if legs and cursor.take("of") and (anchor := _anchor(cursor)):
        return Mention(offset=places.offset(legs), anchor=anchor)
    cursor.at = after_legs
    # "on E3, N2" is a square and then a move, where "E3 N2" is an offset.
    if square and (spaced or after_legs <= after_square):
        cursor.at = after_square
        either = legs and not spaced
        step = places.offset(legs) if either else None
        return Mention(square=square, offset=step, initialled=_initialled(cursor, start))
    if len(legs) == 1 and legs[0].count == places.UNCOUNTED:
        return Mention(heading=legs[0].heading)
    return Mention(offset=places.offset(legs)) if legs else None


def _initialled(cursor: Cursor, start: int) -> str:
    letter, digits = (word.plain for word in (cursor.words[start], cursor.ahead(-1)))
    for unit in cursor.glossary.units.values():
        names = [unit.kind, *cursor.situation.names.get(unit.kind, ())]
        if str(unit.number) == digits and any(name.casefold()[:1] == letter for name in names):
            return str(unit.id)
    return ""


def _anchor(cursor: Cursor) -> Mention | None:
    start = cursor.at
    if square := places.square(cursor):
        return Mention(cursor.span(start), cursor.since(start), square=square)
    return mention(cursor, bare=True)


def _described(cursor: Cursor) -> Mention | None:
    start, found, epithets = cursor.at, Mention(), 0
    fallback = None  # where a description without a noun would end
    while not _noun(cursor, found, guessing=False):
        stands_alone = (
            cursor.sees("pick", "hurt", "healthy", "other") and cursor.word.plain != "next"
        )
        if _adjective(cursor, found):
            fallback = cursor.at if stands_alone else fallback
        elif _noun(cursor, found, guessing=True):
            break
        elif epithets < _MOST_EPITHETS and cursor.at > start and _is_strange(cursor):
            cursor.at, epithets = cursor.at + 1, epithets + 1
        else:
            cursor.at = start if fallback is None else fallback
            return None if fallback is None else found
    return found


def _is_strange(cursor: Cursor) -> bool:
    return cursor.word.written.isalpha() and not cursor.sees(*_STRUCTURE)


def _adjective(cursor: Cursor, found: Mention) -> bool:
    if by := cursor.take("pick"):
        found.by = by
    elif state := cursor.take("hurt", "healthy"):
        found.hurt = state == "hurt"
    elif heading := cursor.take("heading"):
        found.heading = heading
    elif cursor.take("other"):
        found.other = found.someone = True
    elif not cursor.sees("filler") and (ordinal := cursor.take("ordinal")):
        found.number = int(ordinal)
    elif cursor.word.plain == "first" and cursor.ahead(-1).plain == "the":
        found.number = int(cursor.take("ordinal"))
    elif cursor.take("any"):
        found.by = found.by or "nearest"
    else:
        return bool(cursor.take("article"))
    return True


def _noun(cursor: Cursor, found: Mention, guessing: bool) -> bool:
    start, index = cursor.at, cursor.glossary.things
    if guessing:
        things = cursor.guess(index, Likeness.PET_NAME)
        # Ground is named too seldom to be worth a hunch.
        if things and all(thing.sort == "terrain" for thing in things):
            cursor.at = start
            things = cursor.guess(index, Likeness.TYPO)
    else:
        things = cursor.name(index)
    if things:
        _name(cursor, found, things, guessing)
        return True
    return not guessing and (_numbered(cursor, found) or _common_noun(cursor, found))


def _common_noun(cursor: Cursor, found: Mention) -> bool:
    start = cursor.at
    if cursor.sees("article") >= cursor.sees("me", "it", "anything") > 0:  # "that slime"
        cursor.take("article")
        described = _described(cursor)
        cursor.at = start
        if described:
            return False
    if cursor.sees("any") and cursor.ahead(1).plain.isalpha():  # "whatever monster"
        cursor.at += 1
        named = cursor.sees("foe", "pick") or cursor.name(cursor.glossary.things)
        cursor.at = start
        if named:
            return False
    if cursor.sees("one") and places.steps(cursor):
        cursor.at = start
        return False
    match cursor.take("me", "it", "one", "foe", "foes", "anything", "friend"):
        case "me":
            found.units = [cursor.situation.unit.id]
        case "it":
            found.pronoun = True
        case "one":
            found.someone = True
        case "foe" | "foes" as tag:
            found.among, found.plural = "foes", tag == "foes"
            _numbered(cursor, found)
        case "anything":
            found.someone, found.by = True, found.by or "nearest"
        case "friend":
            found.among = "friends"
        case _:
            return False
    return True


def _name(cursor: Cursor, found: Mention, things: list[Thing], guessed: bool) -> None:
    found.units = [key for sort, key in things if sort == "unit"]
    found.kinds = [key for sort, key in things if sort == "kind"]
    found.terrains = [key for sort, key in things if sort == "terrain"]
    if found.units and not guessed and not _sees_number(cursor):
        found.kinds = found.kinds if _only_players(cursor, found.units) else []
        return
    found.plural = guessed and cursor.ahead(-1).plain.endswith(_PLURAL_ENDINGS)
    if found.units or found.kinds:
        _numbered(cursor, found)


def _only_players(cursor: Cursor, units: list[str]) -> bool:
    return all(unit in cursor.glossary.players for unit in units)


def _sees_number(cursor: Cursor) -> bool:
    return cursor.word.plain.isdecimal() or cursor.word.plain == "#"


def _numbered(cursor: Cursor, found: Mention) -> bool:
    """Narrow to the unit whose number or letter comes next."""
    start, glossary = cursor.at, cursor.glossary
    named = bool(found.units or found.kinds)
    fitting = [
        unit
        for unit in glossary.units.values()
        if not named or unit.id in found.units or unit.kind in found.kinds
    ]
    cursor.take("number")
    mark, written = cursor.word.plain, cursor.word.written
    is_letter = named and len(mark) == 1 and mark.isalpha()
    if is_letter and cursor.ahead(1).plain.isdecimal() and cursor.joined(1):
        return False  # a square, or steps
    if not is_letter and not mark.isdecimal():
        count = cursor.take("count") if named and not cursor.sees("once", "twice") else ""
        mark, cursor.at = count, cursor.at - bool(count)
    marked = [unit.id for unit in fitting if mark and _bears(unit, mark, glossary.players)]
    if is_letter and not marked:
        place = next((row.index(mark) + 1 for row in _LETTERS if mark in row), 0)
        is_word = written.islower() and mark in known_words() and not cursor.ahead(1).is_mark
        if place > len(_LETTERS[1]) or is_word or mark in "ex":
            mark = ""
        marked = [unit.id for unit in fitting if mark and unit.number == place]
    here = cursor.at
    is_steps = bool(places.steps(cursor)) and not is_letter
    # "slime 2 N1" is a number and steps, and "slime 2N" only steps.
    if is_steps and named and marked:
        cursor.at = here + 1
        is_steps = cursor.joined(0) or not named
    cursor.at = here + 1
    counts = cursor.sees("round", "paces", "gauge") and len(cursor.word.plain) > 1 and not named
    if not mark or is_steps or counts or (not marked and found.units and not found.kinds):
        cursor.at = start
        return False
    found.units, found.kinds, found.terrains, found.unknown = marked, [], [], not marked
    found.plural = False
    return True


def _bears(unit: Unit, mark: str, players: dict[str, str]) -> bool:
    """A name that ends in a letter or a number, such as Slime B, outranks the unit's number."""
    ending = (players.get(unit.id) or unit.name).rpartition(" ")[2]
    if mark.isdecimal() and not ending.isdecimal():
        return len(mark) < 5 and unit.number == int(mark) > 0
    return fold(ending) == fold(mark.replace("б", "b"))


def _locate(cursor: Cursor, found: Mention, bare: bool) -> None:
    """What follows the noun: "on G2", "that is W3, N1", "to my left", "next to Bob"."""
    start = cursor.at
    if not bare and (cursor.sees("met") or cursor.sees("pick") > (cursor.word.plain == "next")):
        if not cursor.take("met"):
            found.by = cursor.take("pick")
            cursor.at += 2 * (cursor.word.plain == "to" and cursor.ahead(1).plain == "me")
        elif found.someone or found.among:
            found.by = found.by or "nearest"
        return
    bracket = cursor.mark("(")
    linked = not bare and bool(cursor.take("located"))
    if not bare and not bracket and (by := cursor.take("pick")) and linked:
        found.by = by
        return
    cursor.at = start + bracket
    if not bare:
        cursor.skip("located")
        if not found.pronoun and cursor.take("beside") and (anchor := _anchor(cursor)):
            found.anchor = anchor
            return
    cursor.at = start + bracket
    if not _where(cursor, found, bare, bracket):
        cursor.at = start
    elif bracket:
        cursor.mark(")")


def _where(cursor: Cursor, found: Mention, bare: bool, bracket: bool) -> bool:
    linked = not bare and bool(cursor.take("located"))
    start = cursor.at
    pointed = cursor.mark("on", "at", "in", "@", "на", "в") or bracket
    after = cursor.at
    square = places.square(cursor, spaced=pointed)
    if square and len(places.steps(cursor)) == 0:
        cursor.at = after
        places.square(cursor, spaced=pointed)
        there = cursor.situation.known.unit_at(square)
        fits = there and (there.id in found.units or there.kind in found.kinds or found.among)
        if pointed or fits or found.terrains:
            found.square = square
            return True
    cursor.at = after if square else start
    place = None if bare else _place(cursor, spaced=False)
    if place is None:
        return False
    if not (linked or pointed or place.heading or place.anchor or found.terrains or found.someone):
        return False  # a move
    found.heading = place.heading or found.heading
    found.offset, found.anchor = place.offset, place.anchor
    found.square = None if place.offset else place.square
    return True
