"""Where a spell, an item or a Monster Heart can be aimed, and whom it then touches."""

from moderator.engine.orders import Illegal
from moderator.games.siege.book import Book
from moderator.games.siege.entries import Item, Power
from moderator.games.siege.state import Fighter
from moderator.grid.board import Square
from moderator.grid.lines import clear
from moderator.tactics.field import Field

_PLUS = ((0, -1), (-1, 0), (1, 0), (0, 1))
_CROSS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_SHAPES = {"+": _PLUS, "x": _CROSS}


def shapes(power: Power) -> tuple[str, ...]:
    """Those of which its user must choose one."""
    return tuple(_SHAPES) if power.shape == "group" else ()


def pattern(power: Power, centre: Square, shape: str) -> list[Square]:
    """On open ground. The centre comes first."""
    around = _PLUS + _CROSS if power.shape == "party" else _SHAPES.get(shape, ())
    return [centre, *(centre.offset(*step) for step in around if power.shape != "single")]


class Aim:
    """One unit's use of one power, from where it stands."""

    def __init__(self, book: Book, field: Field[Fighter], user: Fighter, power: Power) -> None:
        self._book, self._field, self._user, self._power = book, field, user, power

    def check(self, centre: Square) -> None:
        """Raises `Illegal` for a centre that is out of reach."""
        field, user, power = self._field, self._user, self._power
        facts = {"action": power.key, "square": str(centre)}
        if centre in user.squares:
            return
        if power.range == 1:
            if not field.adjacent(user, centre):
                raise Illegal("not_adjacent", **facts)
        elif (distance := field.distance(user, centre)) > power.range:
            raise Illegal("out_of_range", distance=distance, range=power.range, **facts)
        if self._blocks(centre) or not field.has_line(user, centre, self._blocks):
            raise Illegal("no_line", **facts)

    def reaches(self, centre: Square) -> bool:
        try:
            self.check(centre)
        except Illegal:
            return False
        return True

    def squares(self, centre: Square, shape: str) -> list[Square]:
        return [
            at
            for at in pattern(self._power, centre, shape)
            if not self._blocks(at) and clear(centre, at, self._blocks)
        ]

    def touches(self, unit: Fighter) -> bool:
        return (unit.side == self._user.side) == self._power.helps

    def touched(self, squares: list[Square]) -> list[Fighter]:
        return [unit for unit in self._field.units_in(squares) if self.touches(unit)]

    def _blocks(self, square: Square) -> bool:
        terrain = self._field.ground[square]
        if terrain.shoot:
            return False
        if self._book.tile(terrain).magic == "barred":
            return True
        if isinstance(self._power, Item) and not terrain.see:
            return True  # magic passes a shut door, and a pot does not
        return self._field.geometry.adjacency.gap(self._user.squares, [square]) > 1
