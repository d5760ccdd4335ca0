"""The Hall, its altar, and changing sides."""

from pydantic import PositiveInt

from moderator.games.mythrill.clock import Phase
from moderator.games.mythrill.entries import TeamKey
from moderator.games.mythrill.night import hall
from moderator.games.mythrill.night.effect import NightEffect
from moderator.games.mythrill.night.night import Night
from moderator.games.mythrill.state import Question, Unit
from moderator.games.mythrill.vocabulary import VOCABULARY
from moderator.games.mythrill.world import Scope

effect = VOCABULARY.effect


@effect("enter")
class Enter(NightEffect):
    usual_phase = Phase.MOVE

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        admitted = not night.stopped(scope.between(unit, None), "entry")
        if admitted:
            hall.move(night, unit, scope.key, inside=True)
        if scope.deed and scope.me is unit and not scope.deed.command.stealth:
            unit.seen = "inside" if admitted else "outside"
            night.log.publish("entry", actor=unit.face, admitted=admitted)


@effect("expel")
class Expel(NightEffect):
    usual_phase = Phase.MOVE
    harmful = True

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        # Of two who kick in one cycle, the second has kicked as much as the first.
        just_kicked = any(kick[1:] == (unit, night.cycle) for kick in night.kicks)
        if just_kicked or unit.inside:
            if night.stopped(scope.between(unit, scope.source), "expulsion"):
                return
            hall.move(night, unit, scope.key, inside=False)
            night.kicks.append((scope.source, unit, night.cycle))


@effect("build_altar")
class BuildAltar(NightEffect):
    turns: PositiveInt  # of hosting, not counting the capture

    usual_phase = Phase.NOW

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        state = night.state
        if not state.altar and state.turn >= state.captured_on + self.turns:
            state.altar = True
            night.log.step("altar", scope.key, None)
            night.log.publish("altar", team=unit.team)
            for member in night.members(unit.team):
                night.fire("altar", Scope(night, member))


@effect("offer_defection")
class OfferDefection(NightEffect):
    team: TeamKey

    usual_phase = Phase.NOW

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        if night.members(self.team):
            night.state.questions += (Question(unit.seat, "defection", self.team),)
