"""Effects that change what a player is, and whether they have won."""

from functools import partial
from typing import Annotated

from pydantic import model_validator

from moderator.engine.vocabulary import word
from moderator.games.mafia.role_names import key_of, parts_of
from moderator.games.mafia.state import Unit
from moderator.games.mafia.turn.clock import Stage
from moderator.games.mafia.turn.effect import TurnEffect
from moderator.games.mafia.turn.turn import Turn
from moderator.games.mafia.vocabulary import VOCABULARY
from moderator.games.mafia.world import Scope


class Changing(TurnEffect):
    stage = Stage.RECRUIT

    def is_contested(self, turn: Turn, unit: Unit) -> bool:
        return True

    def change(self, turn: Turn, scope: Scope, unit: Unit, role: str, side: str, how: str) -> None:
        if (role, side) != (unit.role, unit.side):
            recast(turn, unit, role, side, how)
            self.trace(turn, scope, unit, role)


def recast(turn: Turn, unit: Unit, role: str, side: str, how: str) -> None:
    before = turn.circles(unit)
    unit.role, unit.side = role, side
    turn.refit(unit)
    turn.log.tell(unit, "became", role=turn.book.believed(role), side=side, how=how)
    for circle in turn.circles(unit):
        if circle not in before:
            turn.at(Stage.DAWN, partial(_welcome, turn, unit, circle))


def _welcome(turn: Turn, newcomer: Unit, circle: str) -> None:
    for member in turn.living():
        if member is not newcomer and circle in turn.circles(member):
            turn.log.tell(member, "joined", seat=newcomer.seat, circle=circle)


@VOCABULARY.effect("recruit")
class Recruit(Changing):
    """The player joins the actor's side, and takes `role` if one is given. It comes after the
    kills, and fails if either of the two has died."""

    role: Annotated[str, word("role")] | None = None

    def apply(self, turn: Turn, scope: Scope, unit: Unit) -> None:
        side = turn.opening.units[scope.me.seat].side
        if scope.me.alive and unit.side != side:
            self.change(turn, scope, unit, self.role or unit.role, side, "recruited")


@VOCABULARY.effect("become")
class Become(Changing):
    """The player takes `role`, or `side`, or both."""

    role: Annotated[str, word("role")] | None = None
    side: Annotated[str, word("side")] | None = None

    @model_validator(mode="after")
    def _changes_something(self) -> "Become":
        if not (self.role or self.side):
            raise ValueError("give a role, a side, or both")
        return self

    def apply(self, turn: Turn, scope: Scope, unit: Unit) -> None:
        self.change(turn, scope, unit, self.role or unit.role, self.side or unit.side, "changed")


@VOCABULARY.effect("inherit")
class Inherit(Changing):
    """The actor takes the player's role, with its modifiers and all its shots, and keeps their own
    side. One who stood in for a role of their own, as a Backup Cop does, keeps that instead."""

    reaches_the_dead = True

    def is_contested(self, turn: Turn, unit: Unit) -> bool:
        return False

    def apply(self, turn: Turn, scope: Scope, unit: Unit) -> None:
        me = scope.me
        rest = [part for part in parts_of(me.role) if part.key != scope.key]
        understudy = scope.deed is None and any(turn.book.held[p.key].actions for p in rest)
        role = key_of(rest) if understudy else turn.opening.units[unit.seat].role
        if me.alive:
            self.change(turn, scope, me, role, me.side, "inherited")


@VOCABULARY.effect("win")
class Win(TurnEffect):
    """The player has won, whoever else does. The setting `jester_ends_game` ends the game there."""

    stage = Stage.RECRUIT
    reaches_the_dead = True

    def apply(self, turn: Turn, scope: Scope, unit: Unit) -> None:
        if unit.won:
            return
        unit.won = True
        self.trace(turn, scope, unit)
        if turn.settings.jester_ends_game or (unit.death and unit.death.side):
            turn.log.publish("won", seat=unit.seat, side=unit.side)
