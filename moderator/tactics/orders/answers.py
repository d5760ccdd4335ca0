"""A short answer to the bot's question: "the second", "slime B", "+"."""

from collections.abc import Callable

from moderator.engine.events import Json
from moderator.reading.likeness import Likeness
from moderator.reading.spelling import fold
from moderator.tactics.orders.grammar import places, talk
from moderator.tactics.orders.grammar.belongings import goods
from moderator.tactics.orders.grammar.cursor import Cursor, scan
from moderator.tactics.orders.grammar.glossary import Glossary
from moderator.tactics.orders.grammar.mentions import mention
from moderator.tactics.orders.grammar.trails import LONGEST_TRAIL

_LONGEST = 80  # characters
_IGNORED = frozenset({*talk.QUOTES, *talk.QUOTES.values(), ".", "!", ",", "\n", "**"})


def completed(question: Json, text: str, glossary: Glossary) -> str | None:
    """The order that raised the question, with the answer in it. None if this is no answer."""
    if len(text) > _LONGEST:
        return None
    cursor = Cursor(text, [w for w in scan(text, glossary) if w.plain not in _IGNORED], glossary)
    if question.get("confirms"):
        agrees = cursor.take("agree")
        cursor.skip("agree", "filler")
        return str(question["unclear"]) if agrees and cursor.done else None
    while not cursor.sees("ordinal") and cursor.take("rethink", "filler"):
        pass
    start = cursor.at
    for reader in (_by_key, _by_label, _by_place, _count if question["counts"] else _freely):
        cursor.at = start
        answer = None if cursor.done else reader(cursor, question)
        cursor.skip("one", "shape", "instead", "filler")
        if answer is not None and cursor.done:
            return f"{question['before']}{answer}{question['after']}"
    return None


def _by_key(cursor: Cursor, question: Json) -> str | None:
    while cursor.sees("article", "number", "shaped", "aimed") < len(cursor.words) - cursor.at:
        if not cursor.take("article", "number", "shaped", "aimed"):
            break
    start = cursor.at
    for reader in _KEYS:
        cursor.at = start
        named = {_even(key) for key in reader(cursor) if key}
        fitting = [text for text, *keys in question["options"] if named & set(map(_even, keys))]
        if len(fitting) == 1:
            return str(fitting[0])
    return None


def _by_label(cursor: Cursor, question: Json) -> str | None:
    """Part of a name may tell the offered wares apart: "mana"."""
    texts = {keys[0]: text for text, *keys in question["options"] if keys}
    found = goods(cursor, [key for key in texts if key in cursor.situation.labels])
    return str(texts[found.keys[0]]) if found and len(found.keys) == 1 else None


def _even(key: str) -> str:
    return fold(key.replace("б", "b")) or key


def _word(cursor: Cursor) -> list[str]:
    cursor.at += 1
    return [cursor.ahead(-1).plain]


_KEYS: tuple[Callable[[Cursor], list[str]], ...] = (
    lambda cursor: [cursor.take("shapes")],
    lambda cursor: cursor.actions() or cursor.guess(cursor.glossary.actions, Likeness.TYPO),
    lambda cursor: [cursor.take("verb", "move", "step", "stay").replace("step", "move")],
    lambda cursor: [str(places.square(cursor) or "")],
    _word,
)


def _by_place(cursor: Cursor, question: Json) -> str | None:
    options = question["options"]
    cursor.skip("article", "option")
    ordinal = cursor.take("ordinal")
    # Where units are offered, a number is a unit's and no place in the list.
    place = int(ordinal) if ordinal else cursor.number() if question["lead"] is None else None
    cursor.take("option")
    if place is None or not options or place > len(options):
        return None
    return str(options[place - 1][0])


def _count(cursor: Cursor, question: Json) -> str | None:
    cursor.skip("until", "round", "by_count")
    number = cursor.number()
    cursor.skip("paces")
    return f"{question['lead']}{number}" if number else None


def _freely(cursor: Cursor, question: Json) -> str | None:
    start = cursor.at
    cursor.take("shapes")
    cursor.take("aimed", "beside", "via")
    found = mention(cursor)
    if question["lead"] is None or found is None or found.pronoun:
        return None
    if question["options"] and found.is_place and not found.heading:
        return None  # it may be a new move
    places.squares(cursor, LONGEST_TRAIL)
    cursor.take("shaped")
    cursor.take("shapes")
    if question["options"] and not (found.units or found.kinds or found.square or found.offset):
        # "The nearest one" is the nearest of those that were meant.
        end = cursor.at - cursor.follows("one")
        return f" {cursor.text[found.span[0] : cursor.words[end - 1].end]} {question['unclear']}"
    return f"{question['lead']}{cursor.since(start)} "
