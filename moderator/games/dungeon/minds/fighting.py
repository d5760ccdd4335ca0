"""A turn against foes in sight: where to stand, and whom to attack."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.minds import powers
from moderator.games.dungeon.minds.legs import Legs
from moderator.games.dungeon.minds.senses import Senses, temper
from moderator.games.dungeon.round import attacks
from moderator.games.dungeon.round.play import Round
from moderator.grid.board import Square
from moderator.grid.geometry import Metric
from moderator.grid.walking import Route


class Fight:
    """`foes` come in the order that settles ties. It attacks only from `allowed` squares."""

    def __init__(
        self,
        play: Round,
        senses: Senses,
        unit: Creature,
        foes: Sequence[Creature],
        allowed: Callable[[Square], bool] = lambda square: True,
    ) -> None:
        self._play, self._senses, self._unit = play, senses, unit
        self._foes, self._allowed = foes, allowed
        self._temper, self.legs = temper(play, unit), Legs(play, unit)
        arms = unit.mind.fights
        self._strikes = arms == "all" and play.is_armed(unit)
        self._range = play.stat(unit, "range") if arms != "none" else 0

    def engage(self) -> bool:
        """Gives whether it found a way to attack in this turn."""
        style = self._temper.fights
        if style != "from_afar" and self._use_power():
            return True
        if style == "in_passing" and self._strike_and_withdraw():
            return True
        stances = [self._stance_to_strike, self._stance_to_shoot]
        for stance in reversed(stances) if style == "from_afar" else stances:
            if way := stance():
                self.legs.go(way)
                self.attack()
                return True
        return False

    def approach(self) -> bool:
        """The nearest by path. Gives whether there is a way to any."""
        legs, field = self.legs, self._play.field
        way = legs.way_to(self.perches)
        if way is None:
            return False
        for foe in self._foes:
            if way.end in legs.perches(foe):
                break
            if field.distance(self._unit, foe) - 2 <= way.cost:
                other = legs.way_to(legs.perches(foe))
                if other and other.cost <= way.cost:
                    way = other
                    break
        return legs.go(way) or way.cost <= legs.points

    def attack(self) -> bool:
        """From where it stands. Gives whether it did."""
        play, unit = self._play, self._unit
        if not unit.alive or play.doings(unit).stopped or play.stopped(unit, "acting"):
            return False
        if self._use_power():
            return True
        foes = sorted((foe for foe in self._foes if foe.alive), key=self._appeal)
        if struck := [foe for foe in foes if self._strikes and play.reaches(unit, foe)]:
            attacks.melee(play, unit, struck[0])
        elif shot := [foe for foe in foes if self._range and play.can_shoot(unit, foe)]:
            nearest = min(shot, key=lambda foe: (self._appeal(foe), play.field.distance(unit, foe)))
            attacks.shoot(play, unit, nearest)
        else:
            return False
        return True

    def _use_power(self) -> bool:
        return powers.use_best(self._play, self._unit, self._foes)

    def _appeal(self, foe: Creature) -> int:
        """The lowest is attacked first. With no preference, the nearest is."""
        if self._temper.prefers == "softest":
            return self._play.stat(foe, "armor")
        return foe.hp if self._temper.prefers == "weakest" else 0

    def _within(self, squares: int) -> list[Creature]:
        limit, field = squares + self.legs.points, self._play.field
        return [foe for foe in self._foes if field.distance(self._unit, foe) <= limit]

    def _stance_to_strike(self) -> Route | None:
        play, unit = self._play, self._unit
        if not self._strikes:
            return None
        foes = self._within(2)
        choicest = min(map(self._appeal, foes), default=0)
        handy = (foe for foe in foes if self._appeal(foe) == choicest and play.reaches(unit, foe))
        if any(handy) and not play.field.zones and self._allowed(unit.square):
            return Route((unit.square,))
        ranks: dict[Square, tuple[int, ...]] = {}
        for tie, foe in enumerate(foes):
            for spot in filter(self.legs.spots.__contains__, self._reaching(foe)):
                rank = self._appeal(foe), self.legs.danger(spot), self.legs.spots[spot], tie
                ranks[spot] = min(rank, ranks.get(spot, rank))
        return self.legs.best(filter(self._allowed, ranks), ranks.__getitem__) if ranks else None

    def _reaching(self, foe: Creature) -> Iterable[Square]:
        play, unit = self._play, self._unit
        if play.pattern(unit) != "spear":
            return self.legs.perches(foe)
        near = (at for part in foe.squares for at in Metric.MANHATTAN.within(part, 2))
        return [at for at in near if play.reaches(replace(unit, square=at), foe)]

    def _stance_to_shoot(self) -> Route | None:
        """Never beside a foe, who would strike first."""
        play, unit = self._play, self._unit
        ranks: dict[Square, int] = {}
        for foe in self._within(self._range) if self._range else ():
            view = self._senses.view(foe)
            if play.stopped(foe, "shots", unit):
                continue
            for spot in self.legs.spots:
                body = spot.block(unit.size)
                in_line = not view.isdisjoint(body) and spot not in self._threatened
                if in_line and Metric.MANHATTAN.gap(body, foe.squares) <= self._range:
                    ranks[spot] = min(self._appeal(foe), ranks.get(spot, self._appeal(foe)))
        return self.legs.best(filter(self._allowed, ranks), ranks.__getitem__)

    def _strike_and_withdraw(self) -> bool:
        play, unit = self._play, self._unit
        if not (any(play.reaches(unit, foe) for foe in self._foes) and self.attack()):
            return False
        if unit.alive:
            legs, bodies = Legs(play, unit), [at for foe in self._foes for at in foe.squares]
            # It keeps them in sight, or it would forget them.
            watching = self._senses.view(self._foes[0]).intersection(legs.spots)
            spots = filter(self._allowed, watching)
            legs.go(legs.best(spots, lambda at: -Metric.MANHATTAN.gap([at], bodies)))
        return True

    @cached_property
    def perches(self) -> list[Square]:
        return [at for foe in self._foes for at in self.legs.perches(foe)]

    @cached_property
    def _threatened(self) -> set[Square]:
        return {at for foe in self._within(2) for at in self.legs.perches(foe)}
