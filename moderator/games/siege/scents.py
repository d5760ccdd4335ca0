"""Monsters scent the living through any wall. One search serves all monsters of a build."""

from functools import cached_property

from moderator.games.siege.book import Book
from moderator.games.siege.state import DEFENDERS, Fighter
from moderator.grid.board import Square
from moderator.grid.distances import Distances
from moderator.grid.terrain import Ground
from moderator.grid.walking import Walker
from moderator.tactics.field import Field

# What a square that must first be broken counts for, in steps.
_BREACH, _BREAKERS_BREACH = 8, 3


class Scents:
    """They show the field as it was when each was first asked for."""

    def __init__(self, book: Book, field: Field[Fighter]) -> None:
        self._book, self._field = book, field
        self._distances: dict[tuple[int, int, bool], Distances] = {}
        self._perches: dict[int, dict[Square, Fighter]] = {}

    def of(self, monster: Fighter) -> Distances:
        """To the nearest square from which it could strike."""
        breaker = self._book.breaks_walls(monster)
        build = monster.size, monster.height, breaker
        if build not in self._distances:
            ground = self._field.ground
            planner = Walker(
                ground if breaker else Ground(ground.board, self._book.firm_terrains),
                self._field.geometry.steps,
                monster.size,
                self.quarry,
                flying=monster.height > 0,
                breach=_BREAKERS_BREACH if breaker else _BREACH,
            )
            goals = [at for at in self.perches(monster.size) if self._could_stand(monster, at)]
            self._distances[build] = Distances(planner, goals)
        return self._distances[build]

    def perches(self, size: int) -> dict[Square, Fighter]:
        """Each square from which a monster of that size could strike, and whom it would."""
        if size not in self._perches:
            prey = sorted(self._field.living(DEFENDERS), key=self.frailty, reverse=True)
            self._perches[size] = {at: one for one in prey for at in self._field.beside(one, size)}
        return self._perches[size]

    def frailty(self, unit: Fighter) -> tuple[int, int]:
        """The lowest is struck first."""
        return unit.hp, self._rank[unit.id]

    @cached_property
    def quarry(self) -> frozenset[Square]:
        return frozenset(at for unit in self._field.living(DEFENDERS) for at in unit.squares)

    @cached_property
    def _rank(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self._field.units)}

    def _could_stand(self, monster: Fighter, square: Square) -> bool:
        """Once anything in the way is broken."""
        ground = self._field.ground
        return all(
            at not in self.quarry
            and (ground[at].bears(monster.height > 0) or self._book.can_batter(monster, ground[at]))
            for at in square.block(monster.size)
        )
