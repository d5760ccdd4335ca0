"""What a fighter may do, as the reader of orders needs to know it."""

from dataclasses import replace
from functools import partial

from moderator.engine.orders import Illegal
from moderator.games.d100 import arms
from moderator.games.d100.book import ATTACK, DRAW, Book
from moderator.games.d100.combat import deeds
from moderator.games.d100.combat.going import Going
from moderator.games.d100.entries import powers
from moderator.games.d100.entries.powers import Card, Power, Supply
from moderator.games.d100.profile import Profile
from moderator.games.d100.state import Fighter, State
from moderator.tactics.field import Field
from moderator.tactics.orders.situation import Act, Action, Situation, Verb

_FULL_ATTACK = "full_attack"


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
        foresee_turn=partial(_once_drawn, book),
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


def _once_drawn(book: Book, before: Situation, act: Act) -> Situation:
    """So that "draw the bow, shoot the wolf" is judged with the bow in hand."""
    unit = before.unit
    assert isinstance(unit, Fighter)
    key = deeds.to_draw(book, unit, book.powers[act.action], act)
    if key is None:
        return before
    return replace(before, unit=replace(unit, sheet=arms.drawn(book, unit.sheet, key)))
