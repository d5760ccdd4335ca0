"""Legal uses of whatever a character has, drawn by lot, so that all of the catalogue is played."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from moderator.engine.dice import Dice
from moderator.games.dungeon.actions.base import BASICS
from moderator.games.dungeon.actions.offering import Outlook
from moderator.games.dungeon.creatures import MONSTERS, PARTY
from moderator.grid.board import Square, reading_order
from moderator.tactics.orders.aiming import obstacle
from moderator.tactics.orders.plan import Deed, Target, Ware, Who
from moderator.tactics.orders.situation import Action

T = TypeVar("T")

_BASICS = ("command", "close", "disarm", "activate")
_MOST_TRIED = 6  # aims for one action
_STROLL = 4  # squares: nobody is to blink to where there is no way back


class Whims:
    def __init__(self, outlook: Outlook, dice: Dice) -> None:
        self._outlook, self._dice, self._me = outlook, dice, outlook.unit

    def deeds(self) -> Iterator[Deed]:
        """At most one for each action."""
        actions = [
            action
            for action in self._outlook.actions
            if action.owned and (action.key not in BASICS or action.key in _BASICS)
        ]
        for action in self._shuffled(actions):
            tried = islice(self._aimed(action, self._unaimed(action)), _MOST_TRIED)
            legal = (one for one in tried if not obstacle(self._outlook, one, self._me.square))
            yield from islice(legal, 1)

    def _unaimed(self, action: Action) -> Deed:
        count = self._pick([1, 1, 2]) if action.needs_ware else 0
        amount = self._pick([0, *action.amounts])
        return Deed(
            action.key,
            wares=tuple(map(Ware, self._shuffled(action.wares)[:count])),
            amount=amount,
            measure=action.measure if amount else "mp",
            option=self._pick(action.options or [""]),
        )

    def _aimed(self, action: Action, deed: Deed) -> Iterator[Deed]:
        if action.aim == "nothing" or not action.needs_aim:
            yield deed
        if action.aim == "heading":
            yield from (replace(deed, heading=one) for one in self._shuffled("NESW"))
        elif action.aim != "nothing":
            for target in self._targets(action):
                others = self._shuffled(self._near())[:1] if action.others else []
                others = [one for one in others if one != target]
                yield replace(deed, target=target, others=tuple(others))

    def _targets(self, action: Action) -> list[Target]:
        known, me = self._outlook.known, self._me
        foes = sorted(known.living(MONSTERS), key=lambda one: (known.distance(me, one), one.number))
        friends = [] if action.at == "foes" else self._shuffled(known.living(PARTY))
        if action.aim == "unit":
            return [Who.of(unit) for unit in (foes if action.at == "foes" else friends + foes)]
        fixtures = [
            at
            for at in known.beside(me)
            if not known.ground[at].enter and self._outlook.delve.tile(at).key != "wall"
        ]
        fixtures += [at for at in known.beside(me) if known.ground[at].name in action.terrains]
        near = self._shuffled(self._near())
        adjacent = [at for at in near if known.adjacent(me, at)]
        water = self._outlook.delve.squares("water")
        pool = [at for at in known.beside(me) if at in water]
        return [*(foe.square for foe in foes[:2]), *fixtures[:2], *pool[:1], *near[:1], *adjacent]

    def _near(self) -> list[Square]:
        reach = self._outlook.walker.reach(self._me.square, _STROLL)
        return sorted(reach.keys() - {self._me.square}, key=reading_order)[::2]

    def _pick(self, choices: Sequence[T]) -> T:
        return self._dice.pick(choices, "whim", self._me.id)

    def _shuffled(self, choices: Sequence[T]) -> list[T]:
        return self._dice.shuffled(choices, "whim", self._me.id)
