"""A monster's turn: it runs if it must, fights whom it sees, hunts the lost, or goes home."""

from collections.abc import Collection, Sequence

from moderator.games.dungeon.creatures import Creature, Lasting
from moderator.games.dungeon.minds import alarms, dread
from moderator.games.dungeon.minds.fighting import Fight
from moderator.games.dungeon.minds.legs import Legs
from moderator.games.dungeon.minds.senses import SUBMERGED, Senses, temper
from moderator.games.dungeon.round import sea, statuses
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.grid.board import Square
from moderator.grid.geometry import Metric

FLEE = event("flee")

_FLIGHT = 2  # rounds for which the wounded run, before they turn at bay


class MonsterMind:
    def __init__(self, play: Round, senses: Senses, unit: Creature) -> None:
        self._play, self._senses, self._unit = play, senses, unit
        self._temper, self._memory = temper(play, unit), unit.mind

    def take_turn(self) -> None:
        play, unit = self._play, self._unit
        foes = self._look()
        if not (self._runs_in_fear() or self._leaves_what_it_dreads()):
            if foes:
                self._fight(foes)
            elif self._memory.alert:
                self._hunt()
            else:
                self._rest()
        if self._temper.lurks and unit.alive:
            if play.doings(unit).attacked or play.tile(unit.square).role != "water":
                statuses.cure(play, unit, SUBMERGED)
            elif not unit.has(SUBMERGED):
                statuses.attach(play, unit, Lasting(SUBMERGED))

    def _look(self) -> list[Creature]:
        play, unit = self._play, self._unit
        foes = self._senses.foes(unit)
        if foes:
            nearest = min(foes, key=lambda foe: play.field.distance(unit, foe))
            if self._memory.idle:
                alarms.wake(play, unit, nearest)
            alarms.alert(play, unit, nearest.square)
        return foes

    def _fight(self, foes: Sequence[Creature]) -> None:
        if self._is_losing_heart() and self._run_from(foes, "wounds"):
            self._memory.fled += 1
            return
        fight = Fight(self._play, self._senses, self._unit, foes)
        if fight.engage():
            return
        if fight.approach():
            fight.attack()
        elif not (fight.attack() or fight.legs.force_a_way(fight.perches)):
            self._take_cover(foes)

    def _is_losing_heart(self) -> bool:
        unit = self._unit
        return unit.hp * 100 <= unit.max_hp * self._temper.flees_at and self._memory.fled < _FLIGHT

    def _take_cover(self, foes: Sequence[Creature]) -> None:
        """It cannot get at them, and will not stand to be shot."""
        if not self._memory.provoked or self._temper.wits == "mindless":
            return
        legs = Legs(self._play, self._unit)
        hidden = [at for at in legs.spots if not self._is_seen(at, foes)]
        legs.go(legs.best(hidden, lambda at: 0))

    def _is_seen(self, spot: Square, foes: Sequence[Creature]) -> bool:
        body = spot.block(self._unit.size)
        return any(not self._senses.view(foe).isdisjoint(body) for foe in foes)

    def _run_from(self, foes: Sequence[Creature], why: str) -> bool:
        """Gives whether it could get any further from them."""
        legs, bodies = Legs(self._play, self._unit), [at for foe in foes for at in foe.squares]
        here = self._gap(self._unit.square, bodies)
        further = [at for at in legs.spots if self._gap(at, bodies) > here]
        way = legs.best(further, lambda at: (self._is_seen(at, foes), -self._gap(at, bodies)))
        if way:
            self._play.log.tell(FLEE, self._unit, variant=why)
        return legs.go(way)

    def _gap(self, spot: Square, squares: Collection[Square]) -> int:
        return Metric.MANHATTAN.gap(spot.block(self._unit.size), squares)

    def _runs_in_fear(self) -> bool:
        """Cornered, it cowers."""
        fear = self._unit.status(dread.FEAR)
        if fear and (terror := self._play.field.units.get(fear.source)):
            self._run_from([terror], "fear")
        return fear is not None

    def _leaves_what_it_dreads(self) -> bool:
        """By the shortest way; if there is no way out, it gets as far from the middle as it can."""
        play, unit = self._play, self._unit
        dreaded = dread.around(play, unit)
        if dreaded is None:
            return False
        legs = Legs(play, unit)

        def rank(spot: Square) -> int:
            inside = not dreaded.squares.isdisjoint(spot.block(unit.size))
            return -self._gap(spot, [dreaded.heart]) if inside else -len(dreaded.squares)

        way = legs.best(legs.spots, rank)
        if way and len(way.squares) > 1:
            play.log.tell(FLEE, unit, variant="dread")
        return legs.go(way) or dreaded.compels

    def _hunt(self) -> None:
        """Whoever it comes upon is attacked at once."""
        play, unit, memory = self._play, self._unit, self._memory
        memory.alert -= 1
        if memory.lead and not self._is_losing_heart():
            legs = Legs(play, unit)
            acted = legs.head_for([memory.lead, *legs.perches(memory.lead)])
            if unit.alive and (foes := self._look()) and not acted:
                Fight(play, self._senses, unit, foes).attack()
        if not memory.alert:
            memory.lead = None

    def _rest(self) -> None:
        """Animals keep ahead of the Sea, and the rest pay it no heed."""
        play, unit, memory = self._play, self._unit, self._memory
        flood = next((zone.squares for zone in play.field.zones if zone.name == sea.SEA), ())
        if self._temper.wits == "animal" and memory.lair in flood:
            legs = Legs(play, unit)
            legs.go(legs.best((at for at in legs.spots if at not in flood), lambda at: 0))
            memory.lair = unit.square
        elif memory.lair and unit.square != memory.lair:
            Legs(play, unit).head_for([memory.lair])
