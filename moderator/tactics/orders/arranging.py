"""Sorts a limb's parts into its move and action, and whatever its game allows around them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from moderator.tactics.orders.grammar.branching import Limb
from moderator.tactics.orders.grammar.phrases import Doing, Goods, Moving
from moderator.tactics.orders.plan import Deed
from moderator.tactics.orders.situation import Situation


@dataclass
class Arrangement:
    core: Limb
    before: list[Doing] = field(default_factory=list)
    between: list[Doing] = field(default_factory=list)
    later: list[Doing | list[Moving]] = field(default_factory=list)


def arrange(situation: Situation, limb: Limb) -> Arrangement:
    """Whether a second move or action is allowed may depend on the first, so it is not asked."""
    several = situation.splits or situation.most_deeds > 1 or situation.most_moves > 1
    if not (several or situation.foresee_turn or limb.frees):
        return Arrangement(limb)
    found = Arrangement(replace(limb, parts=[]))
    core, moved, acted = found.core.parts, False, False
    for part in _in_order(limb):
        is_free = isinstance(part, Doing) and part.is_free
        if found.later or (moved if isinstance(part, list) else acted and (moved or not is_free)):
            found.later.append(part)
        elif isinstance(part, list):
            core += part
            moved = True
        elif is_free:
            (found.between if core else found.before).append(part)
        else:
            core.append(part)
            acted = True
    return found


def _in_order(limb: Limb) -> list[Doing | list[Moving]]:
    """As written. Moves in a row are one, and so is an action that is said twice over."""
    parts: list[Doing | list[Moving]] = []
    firm_move = any(move.firm for move in limb.moves)
    firm_deed = any(deed.firm for deed in limb.deeds)
    for part in sorted(limb.parts, key=lambda part: part.span):
        last = parts[-1] if parts else None
        if isinstance(part, Moving) and isinstance(last, list):
            last.append(part)
        elif isinstance(part, Moving):
            parts += [[part]] if part.firm or not firm_move else []
        elif isinstance(last, Doing) and (whole := merged(last, part)):
            parts[-1] = whole
        elif _is_meant(part) or not firm_deed:
            parts += [replace(part, twice=False)] * (1 + part.twice)
    return parts


def _is_meant(doing: Doing) -> bool:
    """Beside a firm action. "Drink a potion" and "open it" lack only what can be asked."""
    if doing.firm or doing.after in ("and", "then"):
        return True
    owned = [action for action in doing.actions if action.owned]
    is_vague = doing.mention.pronoun if doing.mention else len(owned) > 1
    return bool(owned) and is_vague and not (doing.idle or doing.hunch)


def merged(first: Doing, second: Doing) -> Doing | None:
    """ "Rest, eat a Dried Meat" and "Attack! Attack slime 2" are one action each."""
    if first.mention or second.after == "then" or not any(map(second.actions.count, first.actions)):
        return None
    if first.option and second.option:
        return None
    return replace(
        second,
        wares=[*first.wares, *second.wares],
        amount=second.amount or first.amount,
        firm=first.firm or second.firm,
        option=second.option or first.option,
        echoes=(first.span, *first.echoes, *second.echoes),
    )


def renewed(situation: Situation, doing: Doing, earlier: Sequence[Deed]) -> Doing:
    """With its actions as they are once the earlier deeds are done, and "it" for their wares."""
    actions = [situation.action(action.key) or action for action in doing.actions]
    doing = replace(doing, actions=actions)
    keys = [ware.key for deed in earlier[-1:] for ware in deed.wares]
    if not keys or doing.wares or (doing.mention and not doing.mention.pronoun) or not actions:
        return doing
    if actions[0].handles:
        return replace(doing, mention=None, wares=[Goods([key]) for key in keys])
    own = situation.action(keys[0])
    if own and doing.mention and own.verb == actions[0].verb:  # "pick up the potion and drink it"
        return replace(doing, actions=[own], mention=None)
    return doing
