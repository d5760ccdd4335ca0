"""What an action may be given beside its aim: "2 meat", "with 3 MP", "heel", "and C4"."""

from collections.abc import Sequence

from moderator.engine.orders import Illegal
from moderator.reading.likeness import Likeness
from moderator.tactics.orders.grammar import places
from moderator.tactics.orders.grammar.cursor import Cursor, tentative
from moderator.tactics.orders.grammar.mentions import mention
from moderator.tactics.orders.grammar.phrases import Doing, Goods, Mention
from moderator.tactics.orders.situation import Action

MOST_WARES = 12

_NEAR = 2  # squares: after a comma, a further E3 is taken for steps


def bracketed(cursor: Cursor, phrase: Doing) -> bool:
    """Any of them, with or without brackets: "(Sword, 3 MP)"."""
    return _in_brackets(cursor, phrase) or _argument(cursor, phrase)


@tentative
def _in_brackets(cursor: Cursor, phrase: Doing) -> bool:
    if not (cursor.mark("(") and _argument(cursor, phrase)):
        return False
    while _argument(cursor, phrase) or (cursor.mark(";") and _argument(cursor, phrase)):
        pass
    cursor.mark(")")
    return True


def _argument(cursor: Cursor, phrase: Doing) -> bool:
    return amount(cursor, phrase) or option(cursor, phrase) or wares(cursor, phrase)


@tentative
def amount(cursor: Cursor, phrase: Doing) -> bool:
    """A fixed price may be named too, and changes nothing."""
    if phrase.amount is not None or not cursor.glossary.has_amounts:
        return False
    action = phrase.actions[0]
    cursor.mark(",", ":")
    cursor.take("plain_and")
    if action.measure == "rounds":
        named = cursor.take("countdown", "spending") == "countdown"
        cursor.mark(":")
        cursor.take("any")
        count = cursor.number()
        cursor.mark("-")
        if not count or not (cursor.take("round") or named or cursor.word.is_mark):
            return False
        cursor.take("countdown")
    elif not (count := spent(cursor, action.amounts)):
        return False
    phrase.amount = count
    return True


@tentative
def spent(cursor: Cursor, amounts: Sequence[int] = ()) -> int | None:
    """With 3 MP; all my mana."""
    cursor.take("spending")
    count = max(amounts, default=1) if cursor.take("utmost") else cursor.number()
    cursor.mark("-")
    return count if cursor.take("gauge") == "mp" else None


@tentative
def option(cursor: Cursor, phrase: Doing) -> bool:
    keys = [key for action in phrase.actions for key in action.options]
    if phrase.option or not keys:
        return False
    cursor.mark(",", ":", "-", "—")
    cursor.skip("choosing", "article", "any")
    found = label(cursor, keys)
    if len(found) == 1:
        phrase.option = found[0]
        phrase.actions = [action for action in phrase.actions if found[0] in action.options]
    return len(found) == 1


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


@tentative
def heading(cursor: Cursor, phrase: Doing) -> bool:
    """Swing north, E2: the steps are a move, and no part of the aim."""
    action = phrase.actions[0]
    if phrase.mention or (action.aim != "heading" and action.needs_aim) or action.aim == "nothing":
        return False
    cursor.mark(":")
    start, found = cursor.at, cursor.peek(mention)
    legs = places.steps(cursor)
    if not (found and found.is_place and not found.anchor) or [leg.count for leg in legs] != [0]:
        return False
    phrase.mention = Mention(cursor.span(start), cursor.since(start), heading=legs[0].heading)
    return True


@tentative
def beside(cursor: Cursor, phrase: Doing) -> bool:
    """Teleport next to Bob."""
    action, start = phrase.actions[0], cursor.at
    if phrase.mention or action.aim != "square" or action.terrains or not action.wants_aim:
        return False
    anchor = mention(cursor) if cursor.glossary.has_chores and cursor.take("beside") else None
    phrase.mention = anchor and Mention(cursor.span(start), cursor.since(start), beside=anchor)
    return anchor is not None


@tentative
def source(cursor: Cursor, phrase: Doing) -> bool:
    """Pull the arrows from C3."""
    action = phrase.actions[0]
    if phrase.mention or action.aim != "square" or action.terrains:
        return False
    if cursor.glossary.has_chores and cursor.take("from") and cursor.peek(places.square):
        phrase.mention = mention(cursor, spaced=True)
    return phrase.mention is not None


def giving(cursor: Cursor, phrase: Doing) -> bool:
    """Use the circlet *to give* Bob my INT."""
    return bool(phrase.actions[0].options and cursor.take("giving"))


@tentative
def further(cursor: Cursor, phrase: Doing) -> bool:
    """On C3, C4 and D4."""
    action, first = phrase.actions[0], phrase.mention
    if first is None or len(phrase.others) >= action.others:
        return False
    if action.steers:
        return _steered(cursor, phrase, first)
    comma = cursor.mark(",")
    joined = cursor.take("and")
    cursor.take("at")
    is_steps = cursor.peek(places.steps)
    found = mention(cursor, bare=first.is_place, spaced=True)
    if found is None or found.pronoun or (found.is_place and not found.square):
        return False
    if found.square and is_steps and comma and not joined:
        last = (phrase.others or [first])[-1].square
        metric = cursor.situation.known.geometry.adjacency
        if last is None or metric.distance(last, found.square) > _NEAR:
            return False
    if not (found.is_place or joined or cursor.word.is_mark):
        return False
    phrase.others.append(found)
    return True


def _steered(cursor: Cursor, phrase: Doing, whom: Mention) -> bool:
    """Possess the goblin: E3, attack the rat. After a comma, the first move is one's own."""
    comma = cursor.mark(",")
    told = cursor.mark(":", "→", "->", "+") or cursor.take("steering")
    if phrase.others:
        cursor.take("and", "then")
    elif comma and not told:
        return False
    cursor.take("move")
    verb = cursor.peek(lambda _: cursor.take("verb"))
    if verb in ("attack", "shoot"):
        cursor.take("verb")
    elif phrase.others and not told:
        return False
    start, arrow = cursor.at, cursor.follows("to_alone")
    if not arrow and not verb and (legs := places.chain(cursor)):
        found: Mention | None = Mention(
            cursor.span(start), cursor.since(start), offset=places.offset(legs), anchor=whom
        )
    else:
        cursor.take("aimed")
        found = mention(cursor, spaced=True)
    phrase.others += filter(None, [found])
    return found is not None


def using(actions: Sequence[Action], keys: Sequence[str]) -> list[Action]:
    """Those whose tool, weapon or food such a ware is."""
    return [
        action
        for action in actions
        if action.owned
        and not (action.handles or action.verb in ("cast", "use", ""))
        and set(keys) & set(action.wares)
    ]
