"""A character's `Situation`: what it may be ordered to do, and the checking and doing of that."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

from moderator.engine.dice import Dice
from moderator.engine.orders import Illegal, Note
from moderator.games.dungeon.actions import means, uses
from moderator.games.dungeon.actions.base import BASICS
from moderator.games.dungeon.actions.commanding import COMMANDS
from moderator.games.dungeon.actions.exploring import TRAP
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.footing import footing
from moderator.games.dungeon.round.play import Round
from moderator.grid.terrain import UNKNOWN
from moderator.grid.walking import Walker
from moderator.tactics.field import Field
from moderator.tactics.orders.situation import Act, Action, Situation


class Menu:
    """A unit's actions, each worked out when asked for: a turn needs one of some 130."""

    def __init__(self, delve: Delve, unit: Creature) -> None:
        self._delve, self._unit = delve, unit
        self._basics: dict[str, Action] = {}

    def __iter__(self) -> Iterator[Action]:
        return iter([*map(self._basic, BASICS), *self._uses.values()])

    def get(self, key: str) -> Action | None:
        return self._basic(key) if key in BASICS else self._uses.get(key)

    def _basic(self, key: str) -> Action:
        if key not in self._basics:
            self._basics[key] = BASICS[key].offer(self._delve, self._unit)
        return self._basics[key]

    @cached_property
    def _uses(self) -> dict[str, Action]:
        return {action.key: action for action in means.offers(self._delve, self._unit)}


@dataclass(frozen=True, kw_only=True)
class Outlook(Situation):
    actions: Menu
    delve: Delve  # as the party knows it
    unit: Creature

    @cached_property
    def walker(self) -> Walker:
        return footing(self.delve, self.unit)

    def action(self, key: str) -> Action | None:
        return self.actions.get(key)


def situation(delve: Delve, unit: Creature) -> Outlook:
    known, book, site = delve.as_known(), delve.book, delve.site
    traps = [at for trap in known.site.traps for at in (trap.square, *trap.triggers)]
    return Outlook(
        delve.field,
        unit=unit,
        points=delve.move(unit),
        actions=Menu(known, unit),
        check=partial(_check, known),
        names=book.derived(_names),
        gauges={"mp": (unit.mp, unit.max_mp)},
        carried=site.carried.get(unit.id),
        previous=dict(site.plans).get(unit.id),
        labels=book.derived(_labels),
        most_deeds=delve.stat(unit, "actions"),
        most_moves=delve.stat(unit, "moves"),
        queues=True,
        landmarks={TRAP: list(dict.fromkeys(traps))},
        exits=known.squares("portal"),
        foresee_turn=_foreseen,
        delve=known,
    )


def check(delve: Delve, unit: Creature, act: Act) -> None:
    """Raises `Illegal`. The delve is as the party knows it, and the unit at the act's origin."""
    if status := delve.stopped(unit, "acting"):
        raise Illegal("helpless", kind=status)
    if delve.doings(unit).blind or delve.field.ground[unit.square] is UNKNOWN:
        _check_blind(delve, unit, act)
    if action := BASICS.get(act.action):
        action.check(delve, unit, act)
    else:
        uses.check(delve, unit, act)


def warnings(delve: Delve, unit: Creature, act: Act) -> Iterator[Note]:
    """Of an act that has passed `check`."""
    action = BASICS.get(act.action)
    return action.warnings(delve, unit, act) if action else uses.warnings(delve, unit, act)


def do(play: Round, unit: Creature, act: Act) -> None:
    if action := BASICS.get(act.action):
        action.do(play, unit, act)
    else:
        uses.do(play, unit, act)


def works_in_guild(book: Book, action: str) -> bool:
    if action in BASICS:
        return BASICS[action].in_guild
    use = book.held[action].use if action in book.held else None
    return bool(use and use.works_in_guild)


def _check(delve: Delve, field: Field[Creature], unit: Creature, act: Act) -> None:
    check(delve, unit, act)


def _check_blind(delve: Delve, unit: Creature, act: Act) -> None:
    """Whoever walks into the fog may attack the closest monster, and otherwise searches."""
    basic, entry = BASICS.get(act.action), delve.book.held.get(act.action)
    if basic.offer(delve, unit).free if basic else entry and entry.use and entry.use.free:
        return
    if act.action != "search" and not (basic and basic.attacks):
        raise Illegal("blind", action=act.action)
    field, victim = delve.field, delve.field.units.get(act.unit or "")

    def closeness(foe: Creature) -> tuple[bool, int]:
        return not field.adjacent(unit, foe), field.distance(unit, foe)

    if victim and any(closeness(foe) < closeness(victim) for foe in delve.foes(unit)):
        raise Illegal("only_the_closest")


def _foreseen(now: Situation, act: Act) -> Situation:
    """The act is tried out on a copy of what is known. How a fight would go is not foreseen."""
    assert isinstance(now, Outlook)
    action = now.action(act.action)
    if action is None or (action.at == "foes" and action.aim == "unit"):
        return now
    site = now.delve.site.copy()
    site.field.fogs = {}  # memory would undo the act
    storage = [item.copy() for item in now.delve.storage]
    trial = Round(now.delve.book, site, _Fair(), storage)
    unit = site.field.units[now.unit.id]
    site.field.move(unit, [act.origin])
    trial.carry_on(now.delve)
    do(trial, unit, act)
    if not unit.alive or unit.id not in site.field.units:
        return now
    return replace(situation(trial, unit), carried=now.carried, previous=now.previous)


class _Fair(Dice):
    """They tell nothing of the game's own, and let a lock be picked."""

    def __init__(self) -> None:
        super().__init__(b"", "", 0)

    def roll(self, sides: int, purpose: str, actor: str = "", target: str = "") -> int:
        return {"check": 100, "breakage": sides}.get(purpose, (sides + 1) // 2)


def _names(book: Book) -> dict[str, list[str]]:
    """In lower case too, or "door" would be the key of one door and no name of the others."""
    keys = (*book.monsters, *book.tiles, TRAP)
    return {key: [*book.names(key), *map(str.casefold, book.names(key))] for key in keys}


def _labels(book: Book) -> dict[str, list[str]]:
    usable = (entry.use for entry in book.held.values() if entry.use)
    options = (key for use in usable for key in means.options(book, use))
    return {key: book.names(key) for key in (*book.wares, *COMMANDS, *options)}
