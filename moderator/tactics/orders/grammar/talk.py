"""What stands around an order: role-play, advice to others, and chat."""

from moderator.reading.likeness import Likeness
from moderator.tactics.orders.grammar import moves, places
from moderator.tactics.orders.grammar.belongings import goods
from moderator.tactics.orders.grammar.cursor import Cursor, Word, tentative
from moderator.tactics.orders.grammar.deeds import doing
from moderator.tactics.orders.grammar.glossary import Thing
from moderator.tactics.orders.grammar.lexicon import ends_as, known_words

STOPS = frozenset({".", "!", "?", "\n"})
COMMAS = frozenset({",", ";", ":", "(", ")", "-", "—", "–", "|", "[", "]", "...", ".."})
QUOTES = {'"': '"', "“": "”", "«": "»", "„": "“", "*": "*"}

_LONGEST_QUOTED_NAME = 2  # words


def without_play(words: list[Word]) -> list[Word]:
    """Without *gestures* and "speeches". A word or two in quotes is only a name."""
    kept: list[Word] = []
    opened: int | None = None
    for word in words:
        if opened is not None and word.plain == QUOTES[kept[opened].plain]:
            inside = kept[opened + 1 :]
            is_name = word.plain != "*" and len(inside) <= _LONGEST_QUOTED_NAME
            is_name = is_name and not any(one.is_mark for one in inside)
            kept[opened:] = inside if is_name else [Word("\n", "", word.end, word.end)]
            opened = None
            continue
        if word.plain == "\n":
            opened = None
        elif opened is None and word.plain in QUOTES:
            opened = len(kept)
        kept.append(word)
    return [word for word in kept if word.plain not in QUOTES and not word.plain.startswith("**")]


def is_advice(cursor: Cursor) -> bool:
    """Whether what follows these words of a sentence is for another to do, or is not to be done."""
    advice = False
    while not cursor.done:
        if cursor.take("myself"):
            advice = False
        elif cursor.take("aside") or names_another(cursor):
            advice = True
        else:
            cursor.at += 1
    return advice


@tentative
def names_another(cursor: Cursor) -> bool:
    own, players = cursor.situation.unit.id, cursor.glossary.players
    return any(sort == "unit" and key in players and key != own for sort, key in cursor.things())


@tentative
def filler(cursor: Cursor) -> bool:
    """Pass what may stand before an order: "ok", "I'll", "Round 3:", the writer's own name."""
    if cursor.sees("filler") >= max(1, cursor.sees("aside")):
        return bool(cursor.take("filler"))
    if cursor.word.is_mark or (cursor.word.plain.isdecimal() and cursor.ahead(1).plain == ")"):
        cursor.at += 1
        return True
    if cursor.take("round"):
        return cursor.number() is not None
    if cursor.sees("third_person"):
        return _tells_of_self(cursor) and bool(cursor.take("third_person"))
    is_own = _called(cursor) == [("unit", cursor.situation.unit.id)]
    if ends_as(cursor.ahead(1).plain, "verbal_noun"):
        cursor.take("copula")  # "Ada is moving"
    return is_own


def _called(cursor: Cursor) -> list[Thing]:
    return cursor.things() or _roughly_a_player(cursor)


@tentative
def _roughly_a_player(cursor: Cursor) -> list[Thing]:
    things = cursor.guess(cursor.glossary.things, Likeness.TYPO)
    return [thing for thing in things if thing.key in cursor.glossary.players]


def _tells_of_self(cursor: Cursor) -> bool:
    """Whether the player who was last named is the writer: "Ada nods. She runs to F3"."""
    before = cursor.text[: cursor.word.start]
    named = {seat: before.rfind(name) for seat, name in cursor.glossary.players.items()}
    return named.get(cursor.situation.unit.id, -1) == max(named.values(), default=0) >= 0


def at_break(cursor: Cursor) -> bool:
    return cursor.done or cursor.word.plain in COMMAS or cursor.word.plain in STOPS


def skip_reason(cursor: Cursor) -> bool:
    """Pass why, or with what: "so nothing gets in", "with my trusty sword"."""
    if not cursor.take("reason", "with"):
        return False
    while not at_break(cursor) and not cursor.sees("if", "unless", "else", "then", "always"):
        if cursor.sees("plain_and") or cursor.sees("until") > cursor.sees("to", "via"):
            break
        cursor.at += 1
    return True


def skip_talk(cursor: Cursor, amid_talk: bool, after_order: bool) -> None:
    """Pass to the next place at which the writer may be giving an order of their own.

    Advice, which opens with a name or holds a word such as "should", runs past its commas.
    """
    start, contained = cursor.at, after_order
    aside = bool(_called(cursor)) and not after_order
    is_strange = cursor.word.plain.isalpha() and cursor.word.plain not in known_words()
    if is_strange and not aside and cursor.peek(_counted_legs, 1) > amid_talk:
        cursor.at += 1  # a verb that is not listed: "scurry 1 south and 4 east"
        return
    while not cursor.done:
        length = cursor.sees("aside")
        contained = contained or (not aside and bool(cursor.sees("denial")))
        aside = aside or bool(length)
        length = length or cursor.extent(lambda _: _counted_legs(cursor) > 1)
        cursor.at += length or (cursor.at == start or not at_break(cursor))
        if at_break(cursor):
            if not aside or contained or cursor.peek(lambda _: cursor.sees("myself", "else"), 1):
                return
            cursor.at += not cursor.done
        elif _resumes(cursor, amid_talk) if not aside else _turns_to_self(cursor):
            return


def _turns_to_self(cursor: Cursor) -> bool:
    return cursor.follows("plain_and") and bool(cursor.sees("myself"))


def _resumes(cursor: Cursor, amid_talk: bool) -> bool:
    if cursor.sees("myself", "then", "else", "plain_and"):
        return True
    # "Nice attack on slime 2", "the wolves attack villager 2".
    if cursor.follows("naming") or cursor.peek(Cursor.things, -1):
        return False
    if not (cursor.sees("verb", "move") or cursor.peek(Cursor.actions)):
        return False
    start = cursor.at

    def is_order(cursor: Cursor) -> bool:
        phrase = doing(cursor) or moves.moving(cursor)
        exact = any(map(str.isdecimal, cursor.since(start)))
        return phrase is not None and phrase.firm and (exact or not amid_talk)

    return cursor.peek(is_order)


def _counted_legs(cursor: Cursor) -> int:
    return sum(leg.count != places.UNCOUNTED for leg in places.chain(cursor))


def looks_like_order(cursor: Cursor) -> bool:
    numbered = cursor.peek(lambda _: _a_thing(cursor) and cursor.word.plain.isdecimal())
    move = cursor.peek(moves.moving) if cursor.sees(*moves.VERBS) else None
    if numbered or (move and move.firm) or cursor.peek(_counted_legs):
        return True
    if cursor.peek(lambda _: cursor.take("chore_of_ware") and _a_ware(cursor)):
        return True
    return bool(cursor.sees("verb") or places.square(cursor) or cursor.actions())


def _a_ware(cursor: Cursor) -> bool:
    return goods(cursor, cursor.glossary.wares) is not None


def _a_thing(cursor: Cursor) -> list[Thing]:
    return cursor.things() or cursor.guess(cursor.glossary.things, Likeness.DECLINED)
