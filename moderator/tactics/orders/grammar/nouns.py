"""The word at the heart of a mention: "Bob", "gob", "slime B", "#3", "it", "enemy"."""

from moderator.reading.likeness import Likeness
from moderator.reading.spelling import fold
from moderator.tactics.orders.grammar import places
from moderator.tactics.orders.grammar.cursor import Cursor, tentative
from moderator.tactics.orders.grammar.glossary import Thing
from moderator.tactics.orders.grammar.lexicon import known_words
from moderator.tactics.orders.grammar.phrases import Mention
from moderator.tactics.units import Unit

_PLURAL_ENDINGS = ("s", "ы", "и", "ов", "ей", "ам", "ям")
_LETTERED = {letter: n for row in ("abcd", "абвг") for n, letter in enumerate(row, 1)}


def noun(cursor: Cursor, found: Mention) -> bool:
    if not _is_everyday(cursor) and (things := cursor.things()):
        _name(cursor, found, things, guessed=False)
        return True
    # In "east 2" the number is no unit's.
    return (not found.heading and _numbered(cursor, found)) or _common_noun(cursor, found)


def _is_everyday(cursor: Cursor) -> bool:
    """A player who is called "me" or "the nearest enemy" is written with an @."""
    introduces = cursor.sees("article", "any") and cursor.peek(_describes, 1)
    if not (introduces or cursor.sees("me", "it", "foe", "foes", "anything", "friend", "pick")):
        return False
    things = cursor.peek(Cursor.things)
    known = {unit.kind for unit in cursor.glossary.units.values()} if things else set()
    named = introduces or all(
        key in cursor.glossary.players or (sort == "kind" and key not in known)
        for sort, key in things
    )
    words = (cursor.ahead(n).plain for n in range(cursor.extent(Cursor.things)))
    return named and all(word in known_words() for word in words)


def misspelt_noun(cursor: Cursor, found: Mention) -> bool:
    index = cursor.glossary.things
    hunch = cursor.peek(lambda _: cursor.guess(index, Likeness.PET_NAME))
    # Ground is named too seldom to be worth a hunch.
    is_ground = all(thing.sort == "terrain" for thing in hunch)
    things = hunch and cursor.guess(index, Likeness.TYPO if is_ground else Likeness.PET_NAME)
    if things:
        _name(cursor, found, things, guessed=True)
    return bool(things)


def _name(cursor: Cursor, found: Mention, things: list[Thing], guessed: bool) -> None:
    found.units = [key for sort, key in things if sort == "unit"]
    found.kinds = [key for sort, key in things if sort == "kind"]
    found.terrains = [key for sort, key in things if sort == "terrain"]
    found.plural = guessed and cursor.ahead(-1).plain.endswith(_PLURAL_ENDINGS)
    if (found.units or found.kinds) and _numbered(cursor, found):
        return
    # A monster whose own name is Slime is meant before the others of its kind.
    if not guessed and any(unit not in cursor.glossary.players for unit in found.units):
        found.kinds = []


@tentative
def _common_noun(cursor: Cursor, found: Mention) -> bool:
    if _only_introduces(cursor) or (cursor.sees("one") and cursor.peek(places.steps)):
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


def _only_introduces(cursor: Cursor) -> bool:
    """As "that" does in "that slime", and "whatever" in "whatever monster"."""
    if cursor.sees("article", "any") != 1 or cursor.sees("me", "it", "anything") != 1:
        return False
    return cursor.peek(_describes, 1)


def _describes(cursor: Cursor) -> bool:
    tags = ("foe", "one", "hurt", "healthy", "other", "pick")
    return bool(cursor.sees(*tags) or cursor.things() or misspelt_noun(cursor, Mention()))


@tentative
def _numbered(cursor: Cursor, found: Mention) -> bool:
    """Narrow to the unit whose number or letter comes next."""
    named = bool(found.units or found.kinds)
    fitting = [
        unit
        for unit in cursor.glossary.units.values()
        if not named or unit.id in found.units or unit.kind in found.kinds
    ]
    cursor.take("number")
    is_letter = named and len(cursor.word.plain) == 1 and cursor.word.plain.isalpha()
    marked = _by_letter(cursor, fitting) if is_letter else _by_number(cursor, fitting, named)
    # A number that no unit bears is a mistake after "slime", and only the next word after "Bob".
    if marked is None or (not marked and found.units and not found.kinds):
        return False
    found.units, found.kinds, found.terrains = marked, [], []
    found.unknown, found.plural = not marked, False
    return True


def _by_letter(cursor: Cursor, units: list[Unit]) -> list[str] | None:
    """Where monsters are numbered, B stands for 2."""
    letter = cursor.word.plain
    if cursor.joined(1) and cursor.ahead(1).plain.isdecimal():
        return None  # a square, or steps
    is_word = cursor.sees("any", "to", "and") and not cursor.word.written.isupper()
    cursor.at += 1
    ending = fold(letter.replace("б", "b"))
    if marked := [unit.id for unit in units if fold(_ending(cursor, unit)) == ending]:
        return marked
    if letter not in _LETTERED or (is_word and not cursor.word.is_mark and not cursor.sees("if")):
        return None
    return [unit.id for unit in units if unit.number == _LETTERED[letter]]


def _by_number(cursor: Cursor, units: list[Unit], named: bool) -> list[str] | None:
    is_steps = bool(cursor.peek(places.steps))
    is_figure = cursor.word.plain.isdecimal()
    number = cursor.number() if is_figure or (named and not cursor.sees("once", "twice")) else None
    if number is None or (not named and cursor.sees("round", "days", "paces", "gauge", "percent")):
        return None
    marked = [unit.id for unit in units if _number(cursor, unit) == number > 0]
    # "slime 2 N1" is a number and steps, where "slime 2N" is only steps.
    return None if is_steps and (cursor.joined(0) or not named or not marked) else marked


def _ending(cursor: Cursor, unit: Unit) -> str:
    return (cursor.glossary.players.get(unit.id) or unit.name).rpartition(" ")[2]


def _number(cursor: Cursor, unit: Unit) -> int:
    """A name that ends in a number outranks the unit's own."""
    ending = _ending(cursor, unit)
    return int(ending) if ending.isdecimal() and unit.kind else unit.number
