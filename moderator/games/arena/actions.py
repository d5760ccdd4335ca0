"""What a fighter may do, as the reader of orders needs to know it."""

from dataclasses import replace
from functools import partial

from moderator.engine.orders import Illegal
from moderator.games.arena.book import GUARD, Book
from moderator.games.arena.bout import Use
from moderator.games.arena.entries import Power
from moderator.games.arena.ground import TERRAINS
from moderator.games.arena.powers import covered
from moderator.games.arena.state import Fighter, State
from moderator.grid import areas
from moderator.grid.areas import BadAim, Shape
from moderator.grid.board import Square
from moderator.tactics.field import Field
from moderator.tactics.orders.situation import Act, Action, Situation, Verb


def situation(book: Book, state: State, fighter: Fighter, points: int | None = None) -> Situation:
    powers = book.powers_of(fighter)
    arm = weapon(book, fighter)
    actions = [
        _action(key, power, _names(book, fighter, key), "attack" if key == arm else "cast")
        for key, power in powers.items()
    ]
    actions.append(Action(GUARD, book.names(GUARD), "defend"))
    stride = fighter.stride if points is None else points
    return Situation(state.field, fighter, stride, actions, partial(_check, book))


def hearing(book: Book, state: State, fighter: Fighter) -> Situation:
    """With all else that an order may speak of."""
    now = situation(book, state, fighter)
    # So that the reply is "you don't have it". A scenario's own powers may have the same names.
    lacking = (
        replace(_action(key, power, book.titles(key), ""), owned=False)
        for key, power in book.powers.items()
        if not (key in fighter.powers or fighter.own_powers)
    )
    return replace(
        now,
        actions=[*now.actions, *lacking],
        names={terrain: book.names(terrain) for terrain in TERRAINS},
        carried=state.carried.get(fighter.id),
        previous=state.plans.get(fighter.id),
        foresee_act=partial(_once_done, book, fighter),
    )


def weapon(book: Book, fighter: Fighter) -> str | None:
    """What "attack" uses."""
    powers = book.powers_of(fighter).items()
    return next((key for key, power in powers if not (power.area or power.helpful)), None)


def aimed(field: Field[Fighter], power: Power, act: Act) -> tuple[Square, ...]:
    """The squares that an act is aimed at. Raises `Illegal`."""
    to = act.trail or ((act.square,) if act.square else ())
    try:
        if power.area:
            return areas.aim(power.area, field.ground, act.origin, to)
        target = act.square or act.origin
        areas.in_range(field.ground, act.origin, target, power.limit)
    except BadAim as bad:
        raise Illegal(bad.reason, action=act.action, **bad.details) from None
    if target == act.origin and not power.helpful:
        raise Illegal("own_square", action=act.action, square=str(target))
    if not (act.unit or target == act.origin or (field.durability(target) and not power.helpful)):
        raise Illegal("nobody_there", action=act.action, square=str(target))
    return (target,)


def _names(book: Book, fighter: Fighter, key: str) -> list[str]:
    own = fighter.own_powers.get(key)
    return [key, *filter(None, (own.name, *own.aliases))] if own else book.names(key)


def _action(key: str, power: Power, names: list[str], verb: Verb) -> Action:
    if power.area is None:
        return Action(
            key, names, verb, "unit", "self" if power.helpful else "foes", range=power.limit
        )
    if power.limit == 0:
        return Action(key, names, verb)
    return Action(
        key,
        names,
        verb,
        "trail" if power.area.shape is Shape.TRAIL else "square",
        "self" if power.helpful and power.area.shape is Shape.SPHERE else "anyone",
        range=power.limit,
    )


def _check(book: Book, field: Field[Fighter], fighter: Fighter, act: Act) -> None:
    if power := book.power(fighter, act.action):
        if fighter.wait(act.action, field.round):
            raise Illegal("cooling", action=act.action, round=fighter.ready[act.action])
        aimed(field, power, act)


def _once_done(book: Book, fighter: Fighter, field: Field[Fighter], act: Act) -> Field[Fighter]:
    """For a move through the gap that an act makes."""
    power = book.power(fighter, act.action)
    if power is None or (power.area and power.area.timer):
        return field
    use, after = Use(fighter, act.action, power), field.copy()
    cover = covered(field, use, act.origin, aimed(field, power, act))
    for square, absorbed in cover.absorbed.items():
        after.batter(square, 0 if power.helpful else use.potency - absorbed)
    return after
