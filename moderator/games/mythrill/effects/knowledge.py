"""Effects that tell somebody a secret."""

from moderator.engine.effects import Effects
from moderator.games.mythrill.clock import Phase
from moderator.games.mythrill.night.effect import NightEffect
from moderator.games.mythrill.night.night import Night
from moderator.games.mythrill.state import Check, Unit
from moderator.games.mythrill.vocabulary import VOCABULARY
from moderator.games.mythrill.world import Scope

effect = VOCABULARY.effect


@effect("check")
class CheckRole(NightEffect):
    """The result bears the name that was ordered, or it would betray a redirection."""

    usual_phase = Phase.REPORT

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        checker, role = scope.me, unit.role
        if not checker.alive:
            return
        neutral = night.book.teams[night.book.roles[checker.role].team].loners
        disguised = "role" in night.book.kit(night.true_sheet(unit), ()).substitutes
        mates = [mate for mate in night.members(checker.team) if mate is not unit]
        if disguised and mates and not neutral:
            # Shown his own role, the checker would know the lie.
            mates = [mate for mate in mates if mate is not checker] or mates
            role = night.luck.one_of(mates, "disguise", checker).role
        named = scope.deed.command.targets if scope.deed else ()
        seat = named[0] if len(named) == 1 else unit.seat
        _learn(night, checker, seat, role)
        night.log.step("checks", scope.key, checker, unit, role=role)
        night.log.tell(checker.seat, "check", seat=seat, role=role)


@effect("read_mind")
class ReadMind(NightEffect):
    """The whole card, as it will be when the next turn opens."""

    then: Effects = ()

    usual_phase = Phase.REPORT
    harmful = True

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        _learn(night, scope.me, unit.seat, unit.role)
        night.minds.append((scope.me, unit))
        night.log.step("checks", scope.key, scope.me, unit, role=unit.role)
        night.run(self.then, scope.onto(unit))


def _learn(night: Night, checker: Unit, seat: str, role: str) -> None:
    checker.knows[seat] = role
    night.state.checks += (Check(night.state.turn, checker.seat, seat, role),)


@effect("recognize")
class Recognize(NightEffect):
    usual_phase = Phase.NOW

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        if unit is not scope.me and scope.me.knows.get(unit.seat) != unit.role:
            scope.me.knows[unit.seat] = unit.role
            night.log.tell(scope.me.seat, "recognized", seat=unit.seat, role=unit.role)


@effect("overhear")
class Overhear(NightEffect):
    """Everyone else's checks, from the first that it has not yet heard."""

    usual_phase = Phase.NOW

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        for check in night.state.checks[unit.overheard :]:
            if check.checker != unit.seat:
                night.log.tell(
                    unit.seat, "overheard", seat=check.seat, role=check.role, turn=check.turn
                )
                if check.seat != unit.seat:
                    unit.knows[check.seat] = check.role
        unit.overheard = len(night.state.checks)


@effect("unmask")
class Unmask(NightEffect):
    usual_phase = Phase.NOW

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        if not unit.named:
            unit.named = True
            night.log.publish("unmasked", seat=unit.seat, role=unit.role)
