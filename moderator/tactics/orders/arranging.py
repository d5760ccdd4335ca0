"""Sorts a limb's parts into its move and action, and whatever its game allows around them."""

from dataclasses import dataclass, field, replace

from moderator.tactics.orders.grammar.branching import Limb
from moderator.tactics.orders.grammar.phrases import Doing, Moving
from moderator.tactics.orders.situation import Situation


@dataclass
class Arrangement:
    core: Limb  # with whatever is too much, for the drafter to refuse
    before: list[Doing] = field(default_factory=list)
    between: list[Doing] = field(default_factory=list)
    later: list[Doing | list[Moving]] = field(default_factory=list)


def arrange(situation: Situation, limb: Limb) -> Arrangement:
    several = situation.splits or situation.most_deeds > 1 or situation.most_moves > 1
    if not (several or limb.frees):
        return Arrangement(limb)
    found = Arrangement(replace(limb, parts=[]))
    core, moves, deeds = found.core.parts, 0, 0
    for part in _in_order(situation, limb):
        if isinstance(part, list):
            moves += 1
            if moves == 1 and not found.later:
                core += part
            elif situation.splits or moves <= situation.most_moves:
                found.later.append(part)
            else:
                core += part
                found.core.split = True
        elif part.is_free:
            whole = found.later or (moves and deeds)
            (found.later if whole else found.between if core else found.before).append(part)
        else:
            deeds += 1
            (found.later if 1 < deeds <= situation.most_deeds else core).append(part)
    return found


def _in_order(situation: Situation, limb: Limb) -> list[Doing | list[Moving]]:
    """As written. Moves in a row are one, and so is an action that is said twice over."""
    parts: list[Doing | list[Moving]] = []
    written = sorted(limb.parts, key=lambda part: part.span)
    for part in written:
        last = parts[-1] if parts else None
        if isinstance(part, Moving) and isinstance(last, list):
            last.append(part)
        elif isinstance(part, Moving):
            parts += [[part]] if part.firm or len(limb.moves) == 1 else []
        elif isinstance(last, Doing) and (whole := merged(last, part)):
            parts[-1] = whole
        elif part.twice and situation.most_deeds > 1:
            parts += [replace(part, twice=False)] * 2
        else:
            parts.append(part)
    return parts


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
        option=second.option or first.option,
    )
