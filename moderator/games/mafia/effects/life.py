"""Effects that take a life, or keep one."""

from typing import Literal

from pydantic import PositiveInt, StrictBool

from moderator.games.mafia.state import Unit
from moderator.games.mafia.turn.clock import Stage
from moderator.games.mafia.turn.effect import TurnEffect
from moderator.games.mafia.turn.life import Blow, Cover
from moderator.games.mafia.turn.turn import Turn
from moderator.games.mafia.vocabulary import VOCABULARY
from moderator.games.mafia.world import Scope


class Covering(TurnEffect):
    kills: PositiveInt | Literal["all"] | None = None

    stage = Stage.PROTECT

    def most(self, usual: Literal["one", "all"]) -> int | None:
        kills = self.kills or usual
        return None if kills == "all" else 1 if kills == "one" else kills


@VOCABULARY.effect("protect")
class Protect(Covering):
    """Kills on the player fail tonight: as many as `kills` (a number, or "all"), by default as the
    setting `doctor_stops` says."""

    def apply(self, turn: Turn, scope: Scope, unit: Unit) -> None:
        cover = Cover(scope, self.most(turn.settings.doctor_stops))
        turn.life.protections.setdefault(unit, []).append(cover)
        self.trace(turn, scope, unit)


@VOCABULARY.effect("guard")
class Guard(Covering):
    """Kills on the player fall on the actor tonight: as many as `kills`, by default as the setting
    `bodyguard_stops` says. With `strikes_back`, the actor also kills the attacker."""

    strikes_back: StrictBool = False

    def apply(self, turn: Turn, scope: Scope, unit: Unit) -> None:
        cover = Cover(scope, self.most(turn.settings.bodyguard_stops), self.strikes_back)
        turn.life.guards.setdefault(unit, []).append(cover)
        self.trace(turn, scope, unit)


@VOCABULARY.effect("share_fate")
class ShareFate(TurnEffect):
    """If a kill takes the player's life tonight, the actor dies too."""

    def apply(self, turn: Turn, scope: Scope, unit: Unit) -> None:
        turn.life.followers.setdefault(unit, []).append(scope)
        self.trace(turn, scope, unit)


@VOCABULARY.effect("kill")
class Kill(TurnEffect):
    """The player dies, unless protection, a bodyguard or a veto stops it."""

    stage = Stage.KILL
    reaches_the_dead = True
    meets_its_own_vetoes = True

    def is_contested(self, turn: Turn, unit: Unit) -> bool:
        return turn.life.is_defended(unit)

    def apply(self, turn: Turn, scope: Scope, unit: Unit) -> None:
        turn.life.strike(Blow(scope), unit)


@VOCABULARY.effect("die")
class Die(TurnEffect):
    """The player dies. Nothing stops it, and nobody is their killer."""

    stage = Stage.KILL

    def apply(self, turn: Turn, scope: Scope, unit: Unit) -> None:
        turn.life.die(unit, scope)
