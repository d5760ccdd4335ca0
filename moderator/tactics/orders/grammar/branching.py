"""Sorts phrases into the branches of a plan: what goes with which "if", and what was taken back."""

from dataclasses import dataclass, field, replace

from moderator.tactics.orders.grammar.phrases import (
    Doing,
    Lasting,
    Mention,
    Moving,
    Phrase,
    Provided,
    Signal,
    Waiting,
    signals,
)
from moderator.tactics.orders.plan import Condition


@dataclass
class Limb:
    """A branch, before its names are looked for on the field."""

    parts: list[Moving | Doing] = field(default_factory=list)
    when: Provided | None = None
    stays: bool = False
    borrows: bool = False  # its move was written for another, so an action may do without it

    @property
    def moves(self) -> list[Moving]:
        return [part for part in self.parts if isinstance(part, Moving)]

    @property
    def deeds(self) -> list[Doing]:
        deeds = [part for part in self.parts if isinstance(part, Doing) and not part.is_free]
        return deeds or [move.charges for move in self.moves if move.charges and not self.borrows]

    @property
    def frees(self) -> list[Doing]:
        return [part for part in self.parts if isinstance(part, Doing) and part.is_free]


@dataclass
class Outline:
    limbs: list[Limb]  # in the order of testing
    common: Limb  # what stands if a condition is unclear
    lasting: Lasting | None
    tags: set[str]  # of its signals
    awaits: Mention | None = None
    implied: list[Provided] = field(default_factory=list)  # read as a mere "then" or "otherwise"


def outline(phrases: list[Phrase]) -> Outline:
    phrases = _reconsidered(phrases)
    shaping, implied = _followed_up([one for one in phrases if _shapes_plan(one)])
    common, limbs = _sorted(shaping)
    implied += [limb.when for limb in limbs if limb.when and _is_fallback(limb)]
    lasting = [one for one in phrases if isinstance(one, Lasting)]
    if not lasting and any(isinstance(one, Provided) and one.lasting for one in phrases):
        lasting = [Lasting()]
    # "Every round until Monday" ends on Monday.
    last = max(lasting, key=lambda one: one.has_end, default=None)
    tags = {one.tag for one in phrases if isinstance(one, Signal)}
    if any(isinstance(one, Doing) and one.recalled for one in phrases):
        tags.add("instead")
    awaited = [one.whom for one in phrases if isinstance(one, Waiting)]
    awaited += [one.awaits for one in phrases if isinstance(one, Moving) and one.awaits]
    return Outline(_joined(common, limbs), common, last, tags, next(iter(awaited), None), implied)


def _shapes_plan(phrase: Phrase) -> bool:
    return isinstance(phrase, Moving | Doing | Provided) or signals(phrase, "else", "stay", "wait")


def _followed_up(phrases: list[Phrase]) -> tuple[list[Phrase], list[Provided]]:
    """Between an action and its sequel, "if it works" is "then", unless it has an "otherwise"."""
    kept, links = list(phrases), []
    for place in reversed(range(1, len(kept) - 1)):
        before, link, sequel = kept[place - 1 : place + 2]
        if any(signals(one, "else") for one in kept[place:]):
            break
        if not (isinstance(link, Provided) and link.on_success):
            continue
        # After a move, «если получится» asks whether the action can be done.
        follows = isinstance(before, Doing) or (isinstance(before, Moving) and link.doubt)
        if follows and isinstance(sequel, Moving | Doing) and sequel.after != ".":
            kept[place : place + 2] = [replace(sequel, after="then")]
            links.append(link)
    return kept, links


def _reconsidered(phrases: list[Phrase]) -> list[Phrase]:
    """Without what a later "scratch that" or "no wait" takes back."""
    kept: list[Phrase] = []
    for place, phrase in enumerate(phrases):
        later = phrases[place + 1 :]
        if signals(phrase, "cancel"):
            kept = []
        elif signals(phrase, "rethink") and not any(isinstance(one, Provided) for one in later):
            anew = {_sort(one) for one in later} - {None}
            whole = any(isinstance(one, Provided) for one in kept) and Doing in anew
            kept = [
                one
                for one in kept
                if _sort(one) not in anew
                and not (whole and (isinstance(one, Provided) or signals(one, "else")))
            ]
        kept.append(phrase)
    return kept


def _sort(phrase: Phrase) -> type | None:
    if signals(phrase, "stay"):
        return Moving
    if isinstance(phrase, Doing) and phrase.is_free:
        return None
    return type(phrase) if isinstance(phrase, Moving | Doing) else None


def _sorted(phrases: list[Phrase]) -> tuple[Limb, list[Limb]]:
    common = current = Limb()
    limbs: list[Limb] = []
    for place, phrase in enumerate(phrases):
        if signals(phrase, "else"):
            limbs.append(current := Limb())
        elif isinstance(phrase, Provided):
            if current is not common and current.when is None:  # "otherwise, if"
                current.when = phrase
            elif _looks_ahead(phrases, place) or not current.parts:
                limbs.append(current := Limb(when=phrase))
            else:
                limbs.append(Limb(_governed(current, phrases, place), phrase))
                current = common
        else:
            if phrase.after == "." and (current.parts or current.stays):
                current = common
            if isinstance(phrase, Moving) and phrase.first and current.when is None:
                common.parts.append(phrase)  # "slime 1 or 2, after moving S1"
            elif isinstance(phrase, Moving | Doing):
                current.parts.append(phrase)
            current.stays |= signals(phrase, "stay", "wait")
    return common, [limb for limb in limbs if limb.parts or limb.stays or _is_unclear(limb)]


def _is_unclear(limb: Limb) -> bool:
    return limb.when is not None and limb.when.doubt is not None


def _looks_ahead(phrases: list[Phrase], place: int) -> bool:
    """Whether an "if" governs what follows it, and not what it follows."""
    following = phrases[place + 1] if phrases[place + 1 :] else None
    if following is None or isinstance(following, Provided) or signals(following, "else"):
        return False
    if phrases[place].after == ".":
        return following.after != "."
    return following.after != "." and bool(phrases[place].after or following.after != ",")


def _governed(limb: Limb, phrases: list[Phrase], place: int) -> list[Moving | Doing]:
    """Take from a limb what an "if" at its end governs. A move before the action seldom is."""
    condition = phrases[place]
    assert isinstance(condition, Provided)
    own_health = all(
        c.test == "below" and (not who or who.implied)
        for a in condition.alternatives
        for c, who in a
    )
    rival_move = any(isinstance(one, Moving) for one in phrases[place:])
    start = len(limb.parts) - 1
    while start and limb.parts[start].after != ".":
        close = limb.parts[start].after != ","
        if not (rival_move or (close and own_health and not condition.doubt)):
            break
        start -= 1
    governed, limb.parts[start:] = limb.parts[start:], []
    return governed


def _joined(common: Limb, limbs: list[Limb]) -> list[Limb]:
    if not limbs:
        return [common]
    limbs = [replace(limb, when=None) if _is_fallback(limb) else limb for limb in limbs]
    if limbs[0].when is None:  # "attack, otherwise defend"
        first = [part for part in common.parts if part in common.deeds] or common.parts
        limbs = [Limb([*first]), *limbs] if first else limbs
        common.parts = [part for part in common.parts if all(part is not one for one in first)]
    shares_deed = limbs[-1].when is None
    for limb in limbs[:-1]:
        limb.when = limb.when or Provided([[(Condition("possible"), None)]])
    for limb in limbs:
        if not limb.moves and not limb.stays:
            limb.parts, limb.borrows = [*common.moves, *limb.parts], True
        if (shares_deed or limb.frees) and not limb.deeds:
            limb.parts = [*limb.parts, *common.deeds]
        limb.parts = [*common.frees, *limb.parts]
    return limbs if shares_deed or not common.parts else [*limbs, common]


def _is_fallback(limb: Limb) -> bool:
    """ "If it's out of range" is about the action before."""
    unable = Condition("possible", negated=True)
    return limb.when is not None and [[c for c, _ in a] for a in limb.when.alternatives] == [
        [unable]
    ]
