"""The wares that an order names: "2 meat", "my sword and the second bow"."""

from collections.abc import Iterable, Sequence

from moderator.engine.orders import Illegal
from moderator.reading.likeness import Likeness
from moderator.tactics.orders.grammar.cursor import Cursor, tentative
from moderator.tactics.orders.grammar.phrases import Doing, Goods
from moderator.tactics.orders.situation import Action

MOST_WARES = 12


def label(cursor: Cursor, keys: Sequence[str]) -> list[str]:
    """Pass the name of any of these wares or options, unless a unit's fits better."""
    index, start = cursor.glossary.labels(keys), cursor.at
    thing = cursor.extent(Cursor.things)
    exact = cursor.extent(lambda _: cursor.name(index))
    rough = cursor.extent(lambda _: cursor.guess(index, Likeness.TYPO, expected=True))
    if exact >= max(rough, 1):
        found = cursor.name(index)
        is_unit = exact < thing
    else:
        is_unit = rough <= thing or cursor.sees("verb", "move", "heading", "foe", "me") >= rough
        found = cursor.guess(index, Likeness.TYPO, expected=True)
    if is_unit:
        cursor.at = start
    return [] if is_unit else found


@tentative
def wares(cursor: Cursor, phrase: Doing) -> bool:
    action = phrase.actions[0]
    if len(phrase.wares) >= MOST_WARES or not (action.wares or action.handles or action.needs_ware):
        return False
    if action.handles and not phrase.wares and _everything(cursor):
        phrase.wares = [Goods([key]) for key in action.wares if action.needs_ware]
        return True
    listed = cursor.mark(",")
    if listed and cursor.sees("ware_link") and cursor.sees("chore"):
        return False  # "shoot the rat, drop the bow"
    joined = cursor.word.plain in ("+", "&") or not (listed or cursor.sees("and"))
    cursor.mark(":")
    linked = cursor.take("ware_link", "with", "and")
    if not joined and linked in ("", "and") and not (phrase.wares and _is_listed(cursor, listed)):
        return False
    found = goods(cursor, action.wares)
    is_action = not action.handles and cursor.peek(_own_action)  # "with Explosive Ammo"
    is_object = linked == "ware_link" and (action.aim == "nothing" or not action.owned)
    if (
        found is None
        and joined
        and (is_object or action.handles or (linked == "with" and not is_action))
    ):
        found = goods(cursor, cursor.glossary.wares, exactly=True)
        if found:
            phrase.doubt = Illegal("no_such_ware", action=action.key, ware=found.keys[0])
    if found and not action.range and (own := cursor.situation.action(found.keys[0])):
        phrase.actions = [own]  # a gun that is no bow
    elif found:
        phrase.wares.append(found)
        cursor.take("particle")
    return found is not None


def _own_action(cursor: Cursor) -> bool:
    cursor.skip("article", "any")
    keys = cursor.named_actions()
    return any(action.owned and action.key in keys for action in cursor.situation.actions)


@tentative
def _everything(cursor: Cursor) -> bool:
    """But "all my arrows" is one ware."""
    return bool(cursor.take("everything")) and not goods(cursor, cursor.glossary.wares)


def _is_listed(cursor: Cursor, after_comma: bool) -> bool:
    """A ware's name may be an action's too: "drop the bow, lockpick the chest"."""
    length = cursor.extent(Cursor.actions)
    if not length:
        return True
    goes_on = cursor.ahead(length).plain == "," or cursor.peek(lambda _: cursor.sees("and"), length)
    return bool(goes_on) or (not after_comma and cursor.ahead(length).is_mark)


@tentative
def goods(cursor: Cursor, keys: Sequence[str], exactly: bool = False) -> Goods | None:
    """Two of my Dried Meat; the second sword; arrows x5."""
    cursor.skip("article", "any", "utmost")
    nth = int(cursor.take("ordinal") or 0)
    count = cursor.number() or 0
    if count:
        cursor.mark("x", "×")
        cursor.skip("portion", "article")
    start = cursor.at
    found = cursor.name(cursor.glossary.labels(keys)) if exactly else label(cursor, keys)
    if not found:
        return None
    span = cursor.span(start)
    nth = nth or _marked(cursor, "#", "№")
    return Goods(found, count or _marked(cursor, "x", "×", "х"), nth, span)


@tentative
def _marked(cursor: Cursor, *marks: str) -> int:
    return (cursor.number() or 0) if cursor.mark(*marks) else 0


def using(actions: Iterable[Action], keys: Sequence[str]) -> list[Action]:
    """Those whose tool, weapon or food such a ware is."""
    return [
        action
        for action in actions
        if action.owned
        and not (action.handles or action.verb in ("cast", "use", ""))
        and set(keys) & set(action.wares)
    ]
