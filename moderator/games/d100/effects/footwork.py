"""Effects that move or turn someone."""

from moderator.games.d100.combat import moving, statuses
from moderator.games.d100.combat.defences import toward
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.combat.going import Going
from moderator.games.d100.state import Fighter
from moderator.games.d100.vocabulary import VOCABULARY, Cause, D100Effect
from moderator.tactics.orders.routing import ray
from moderator.tactics.position import Positive


@VOCABULARY.effect("push")
class Push(D100Effect):
    """Straight away from the actor. It provokes nothing."""

    squares: Positive = 1

    def touch(self, fray: Fray, cause: Cause, unit: Fighter) -> bool:
        if away := toward(cause.actor, unit):
            line = ray(unit.square, away, self.squares)
            route = fray.field.walker(unit).follow(unit.square, line)
            if route.end != unit.square:
                fray.field.move(unit, route.squares)
                fray.log.tell("pushed", unit, square=str(route.end))
                statuses.loosen(fray)
        return True


@VOCABULARY.effect("dash")
class Dash(D100Effect):
    """The actor walks to the recipient's side, on movement of the effect's own."""

    squares: Positive

    def touch(self, fray: Fray, cause: Cause, unit: Fighter) -> bool:
        actor, walker = cause.actor, fray.field.walker(cause.actor)
        goals = filter(walker.can_stop, fray.field.beside(unit, actor.size))
        if not fray.of(actor).stopped("moving") and (route := walker.route(actor.square, goals)):
            moving.walk(fray, actor, route.squares[1:], Going(self.squares))
        return False  # it is what follows that taps the card


@VOCABULARY.effect("face")
class Face(D100Effect):
    """Toward the nearest foe."""

    def touch(self, fray: Fray, cause: Cause, unit: Fighter) -> bool:
        foes = [one for one in fray.field.living() if one.side != unit.side and one.conscious]
        if foes:
            unit.facing = toward(unit, min(foes, key=lambda foe: fray.field.distance(unit, foe)))
        return True
