"""Whom or where: "Bob", "slime 2", "the hurt one", "the monster W3, N1", "5 right from me"."""

from functools import partial

from moderator.tactics.orders.grammar import places
from moderator.tactics.orders.grammar.cursor import Cursor, tentative
from moderator.tactics.orders.grammar.nouns import misspelt_noun, noun
from moderator.tactics.orders.grammar.phrases import Mention

_MOST_EPITHETS = 2  # "the big ugly slime"
_MOST_ADJECTIVES = 8
_STRUCTURE = (
    *("verb", "move", "and", "then", "or", "if", "else", "aimed", "with", "reason", "aside"),
    *("comment", "shapes", "filler", "always", "until", "round"),
)


def mention(cursor: Cursor, bare: bool = False, spaced: bool = False) -> Mention | None:
    """A `bare` one leaves what follows its noun, but for a square, to the caller."""
    start = cursor.at
    found = _place(cursor, spaced, bare) if _is_square(cursor) else None
    found = found or (None if bare else _relative(cursor))
    if not found and (found := _described(cursor)) and not _on_square(cursor, found) and not bare:
        _qualify(cursor, found)
    if not found and not bare:
        found = _place(cursor, spaced, bare)
    if found:
        found.span, found.text = cursor.span(start), cursor.since(start)
    return found


def _is_square(cursor: Cursor) -> bool:
    """A player who is called like a square of the map is written with an @."""
    square = cursor.peek(places.square)
    if square is None or square not in cursor.situation.known.ground:
        return False
    return cursor.extent(places.square) >= cursor.extent(Cursor.things)


@tentative
def _place(cursor: Cursor, spaced: bool, bare: bool) -> Mention | None:
    start = cursor.at
    if cursor.take("spot") or bare:
        square = places.square(cursor, spaced=True)
        return Mention(square=square) if square else None
    if relative := _relative(cursor):
        return relative
    read_square = partial(places.square, spaced=spaced)
    legs = cursor.peek(places.chain)
    # "on E3, N2" is a square and then a move, where "E3 N2" is an offset.
    prefers_square = spaced or cursor.extent(read_square) >= cursor.extent(places.chain)
    if prefers_square and (square := read_square(cursor)):
        step = places.offset(legs) if legs and not spaced else None
        return Mention(square=square, offset=step, initialled=_initialled(cursor, start))
    places.chain(cursor)
    if len(legs) == 1 and legs[0].count == places.UNCOUNTED:
        return Mention(heading=places.with_diagonal(cursor, legs[0].heading))
    return Mention(offset=places.offset(legs)) if legs else None


@tentative
def _relative(cursor: Cursor) -> Mention | None:
    """Two north of Bob; below Bob."""
    legs = places.chain(cursor)
    linked = legs and (cursor.take("of") or cursor.follows("beyond"))
    anchor = mention(cursor, bare=True) if linked else None
    return anchor and Mention(offset=places.offset(legs), anchor=anchor)


def _initialled(cursor: Cursor, start: int) -> str:
    letter, digits = cursor.words[start].plain, cursor.ahead(-1).plain
    for unit in cursor.glossary.units.values():
        if str(unit.number) == digits:
            names = [unit.kind, *cursor.situation.names.get(unit.kind, ())]
            if any(name.casefold()[:1] == letter for name in names):
                return str(unit.id)
    return ""


@tentative
def _described(cursor: Cursor) -> Mention | None:
    start, found, epithets = cursor.at, Mention(), 0
    whole = 0  # where it may end without a noun: "the nearest"
    for _ in range(_MOST_ADJECTIVES):
        if noun(cursor, found):
            return found
        is_last = cursor.sees("ordinal", "other") and cursor.ahead(1).is_mark
        stands_alone = is_last or cursor.sees("pick", "hurt", "healthy")
        if _adjective(cursor, found):
            whole = cursor.at if stands_alone else whole
        elif misspelt_noun(cursor, found):
            return found
        elif epithets < _MOST_EPITHETS and cursor.at > start and _is_epithet(cursor):
            cursor.at, epithets = cursor.at + 1, epithets + 1
        else:
            break
    cursor.at = whole
    return found if whole else None


def _is_epithet(cursor: Cursor) -> bool:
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
    elif cursor.sees("ordinal") and (cursor.follows("article") or not cursor.sees("filler")):
        found.number = int(cursor.take("ordinal"))
    elif cursor.take("any"):
        found.by = found.by or "nearest"
    else:
        return bool(cursor.take("article"))
    return True


@tentative
def _on_square(cursor: Cursor, found: Mention) -> bool:
    """On G2, or (G2); or a bare G2, if it is where the one mentioned stands."""
    bracket = cursor.mark("(")
    pointed = bool(cursor.take("at")) or bracket
    square = places.square(cursor, spaced=pointed)
    if square is None or cursor.peek(places.steps) or (bracket and not cursor.mark(")")):
        return False
    there = cursor.situation.known.unit_at(square)
    fits = there and (there.id in found.units or there.kind in found.kinds or found.among)
    if pointed or fits or found.terrains:
        found.square = square
    return found.square is not None


def _qualify(cursor: Cursor, found: Mention) -> None:
    if found.someone and cursor.sees("below"):  # "anyone under half"
        found.by = "weakest"
    for reader in (_as_met, _by_rank, _beside, _by_place):
        if reader(cursor, found):
            break
    found.without = _excepted(cursor) if found.by else None


@tentative
def _excepted(cursor: Cursor) -> Mention | None:
    """Anything but the wolf."""
    cursor.mark(",")
    other = mention(cursor, bare=True) if cursor.take("except") else None
    is_all = cursor.word.is_mark or cursor.sees("if", "else", "always", "until", "for")
    return other if other and (other.units or other.kinds) and is_all else None


def _as_met(cursor: Cursor, found: Mention) -> bool:
    """Anything in reach."""
    if not cursor.take("met"):
        return False
    if found.someone or found.among:
        found.by = found.by or "nearest"
    return True


@tentative
def _by_rank(cursor: Cursor, found: Mention) -> bool:
    """Whoever has the lowest HP; the slime closest to Rolf."""
    cursor.take("having")
    by = cursor.take("pick")
    found.by = by or found.by
    if found.by == "nearest" and not cursor.take("to_me"):
        found.anchor = _near_to(cursor)
    return bool(by or found.anchor)


@tentative
def _near_to(cursor: Cursor) -> Mention | None:
    anchor = mention(cursor, bare=True) if cursor.take("near_to") else None
    return anchor if anchor and not anchor.is_place else None


@tentative
def _beside(cursor: Cursor, found: Mention) -> bool:
    """The slime next to Bob."""
    cursor.skip("located")
    if not found.pronoun and cursor.take("beside"):
        found.anchor = mention(cursor, bare=True)
    return found.anchor is not None


@tentative
def _by_place(cursor: Cursor, found: Mention) -> bool:
    """The monster that is W3, N1. Without such a link, steps that follow are a move."""
    linked = bool(cursor.take("located"))
    if linked and _on_square(cursor, found):
        return True
    linked |= not cursor.sees("toward") and bool(cursor.take("at"))
    place = _place(cursor, spaced=False, bare=False)
    if not place or not (
        linked or place.heading or place.anchor or found.terrains or found.someone
    ):
        return False
    found.heading, found.offset, found.anchor = place.heading, place.offset, place.anchor
    found.square = None if place.offset else place.square
    return True
