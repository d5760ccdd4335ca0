"""What a fighter may do, as the reader of orders needs to know it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from moderator.engine.orders import Illegal
from moderator.games.d100 import arms
from moderator.games.d100.book import ATTACK, DRAW, Book
from moderator.games.d100.combat import deeds
from moderator.games.d100.combat.defences import is_behind
from moderator.games.d100.combat.going import Going
from moderator.games.d100.effects.conditions import Attach
from moderator.games.d100.entries import powers
from moderator.games.d100.entries.powers import Card, Power, Supply
from moderator.games.d100.profile import Profile
from moderator.games.d100.state import Fighter, Lasting, State
from moderator.tactics.field import Field
from moderator.tactics.orders.situation import Act, Action, Situation, Verb

_FULL_ATTACK = "full_attack"
_FEET = 5  # to a square


def situation(
    book: Book, field: Field[Fighter], unit: Fighter, going: Going, merciful: bool = False
) -> Situation:
    """If `merciful`, no unconscious foe is a target."""
    profile = Profile(book, unit)
    return Situation(
        field,
        unit,
        going.steps,
        [_action(profile, power) for power in deeds.owned(book, unit)],
        partial(_check, book, going, merciful),
        gauges={"body": (unit.body, profile.full_body), "hearts": (unit.hearts, profile.pool)},
        splits=True,
        is_behind=is_behind,
        feet=_FEET,
    )


def hearing(book: Book, state: State, unit: Fighter) -> Situation:
    """With all else that an order may speak of."""
    profile = Profile(book, unit)
    now = situation(book, state.field, unit, Going.of(profile))
    owned = {action.key for action in now.actions}
    # So that the reply is "you don't have it".
    lacking = (
        replace(_action(profile, power), owned=False)
        for key, power in book.powers.items()
        if key not in owned and (power.effects or isinstance(power, Supply))
    )
    kinds = {one.kind for one in state.monsters}
    wares = (item.key for item in (*unit.sheet.equipped, *unit.sheet.spare))
    return replace(
        now,
        points=0 if profile.stopped("moving") else now.points,
        actions=[*now.actions, *lacking],
        names={key: book.names(key) for key in (*book.tiles, *sorted(kinds))},
        labels={key: book.names(key) for key in (*wares, *now.gauges)},
        carried=state.carried.get(unit.id),
        previous=state.plans.get(unit.id),
        foresee_turn=partial(_foreseen, book),
    )


def _action(profile: Profile, power: Power) -> Action:
    sheet, verb = profile.sheet, _verb(power)
    wares = [item.key for item in sheet.spare] if power.key == DRAW else []
    if power.range == "weapon":
        carried = (sheet.main, sheet.off, *sheet.spare)
        wares = [item.key for item in carried if item and item.key in profile.book.weapons]
    packed = isinstance(power, Supply) and power.key not in sheet.quick
    return Action(
        power.key,
        profile.book.names(power.key),
        verb,
        "nothing" if power.at == "self" else "square" if power.at == "square" else "unit",
        "foes" if power.at == "foe" else "self" if power.at in ("self", "friend") else "anyone",
        with_move=not (packed or power.cost in ("move", "round")),
        range=deeds.limit(profile, power),
        free=power.cost not in ("action", "round"),
        twice=_FULL_ATTACK if verb in (ATTACK, "shoot") else "",
        wares=list(dict.fromkeys(wares)),
        needs_ware=power.key == DRAW,
    )


def _verb(power: Power) -> Verb:
    if isinstance(power, powers.Action):
        return power.verb
    return "cast" if isinstance(power, Card) and power.is_spell else "use"


def _check(
    book: Book, going: Going, merciful: bool, field: Field[Fighter], unit: Fighter, act: Act
) -> None:
    target = field.units[act.unit] if act.unit else unit
    if merciful and target.side != unit.side and not target.conscious:
        raise Illegal("nobody_fits", action=act.action)
    deeds.check(book, going, field, unit, act)


def _foreseen(book: Book, before: Situation, act: Act) -> Situation:
    """So that what follows is judged with the bow in hand, or with the potion's haste."""
    unit, power = before.unit, book.powers[act.action]
    assert isinstance(unit, Fighter)
    later = unit
    if key := deeds.to_draw(book, unit, power, act):
        later = replace(later, sheet=arms.drawn(book, unit.sheet, key))
    if power.at == "self" or act.unit == unit.id:
        later = replace(later, statuses=(*unit.statuses, *_sure_statuses(power)))
    if later == unit:
        return before
    gain = Profile(book, later).move - Profile(book, unit).move
    return replace(before, unit=later, points=before.points and max(0, before.points + gain))


def _sure_statuses(power: Power) -> Iterator[Lasting]:
    """Those that a potion gives its drinker with no roll."""
    for one in power.effects if isinstance(power, Supply) else ():
        if isinstance(one, Attach) and not (one.save or one.when) and one.chance is None:
            yield Lasting(one.status, max(1, one.size.fixed))
