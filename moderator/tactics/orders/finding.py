"""Finds on the known field what a player mentioned, and asks rather than guess between two."""

from collections.abc import Callable, Sequence
from typing import Literal, cast

from moderator.engine.orders import Illegal, Unreadable
from moderator.engine.ruleset import Roster
from moderator.grid.board import Square, reading_order
from moderator.grid.geometry import COMPASS
from moderator.tactics.orders.aiming import label, standing_on
from moderator.tactics.orders.asking import Option, Question
from moderator.tactics.orders.grammar.phrases import Mention
from moderator.tactics.orders.plan import Pick, Target, Who
from moderator.tactics.orders.situation import Situation
from moderator.tactics.units import Unit

Among = Literal["foes", "friends", ""]
Suits = Callable[[Target], bool]

_MOST_CHOICES = 6


class Finder:
    """It remembers what was last mentioned, which is what "it" means."""

    def __init__(self, situation: Situation, roster: Roster) -> None:
        self._situation, self._known, self._roster = situation, situation.known, roster
        self.last: Target | None = None

    def find(
        self,
        mention: Mention,
        origin: Square,
        among: Among = "",
        suits: Suits = lambda target: True,
        any_will_do: bool = False,
    ) -> Target:
        """Of several that fit the words, the only one that `suits` is taken."""
        if mention.unknown:
            raise Unreadable("not_in_sight", text=mention.text)
        if mention.pronoun and self.last is not None:
            return self.last
        if mention.terrains and not (mention.units or mention.kinds):
            self.last = self.ground(mention, mention.terrains, origin, suits)
        elif mention.names_units:
            self.last = self._unit(mention, origin, mention.among or among, suits, any_will_do)
        elif mention.initialled and not self._is_held(mention, origin, suits):
            self.last = Who.of(self._known.units[mention.initialled])
        else:
            self.last = self.square(mention, origin, suits)
        return self.last

    def _is_held(self, mention: Mention, origin: Square, suits: Suits) -> bool:
        """Whether s2 makes sense as a place, or at least no less sense than as Slime 2."""
        squares = [mention.square, mention.offset and origin.offset(*mention.offset)]
        on_map = [at for at in squares if at and at in self._known.ground]
        unit = Who.of(self._known.units[mention.initialled])
        return any(map(suits, on_map)) or (mention.square in on_map and not suits(unit))

    def square(self, mention: Mention, origin: Square, suits: Suits = lambda _: True) -> Square:
        """A bare "E3" is the square, unless only three squares east would do."""
        squares = [mention.square] if mention.square else []
        if step := mention.offset or COMPASS.get(mention.heading):
            squares.append(self._anchor(mention, origin).offset(*step))
        on_map = [square for square in squares if square in self._known.ground]
        if not on_map:
            raise Illegal("off_map", text=mention.text)
        return next(filter(suits, on_map), on_map[0])

    def _anchor(self, mention: Mention, origin: Square) -> Square:
        if mention.anchor is None:
            return origin
        return self.place(self.find(mention.anchor, origin), origin, mention.anchor)

    def place(self, target: Target, origin: Square, mention: Mention) -> Square:
        if isinstance(target, Square):
            return target
        if isinstance(target, Pick):
            raise Question("where_to", mention.span, lead="", text=mention.text)
        if target.unit == self._situation.unit.id:
            return origin
        square: Square = self._known.units[target.unit].square
        return square

    def ground(
        self, mention: Mention, terrains: Sequence[str], origin: Square, suits: Suits
    ) -> Square:
        """The door, of which there may be many: the one that suits, or else the nearest."""
        if mention.square or mention.offset:
            return self.square(mention, origin, suits)
        ground, metric = self._known.ground, self._known.geometry.range
        squares = [
            Square(column, row)
            for row, names in enumerate(ground.board.rows)
            for column, name in enumerate(names)
            if name in terrains
        ]
        squares += (at for name in terrains for at in self._situation.landmarks.get(name, ()))
        squares = [at for at in dict.fromkeys(squares) if _toward(mention.heading, origin, at) > 0]
        if not squares:
            raise Unreadable("not_in_sight", text=mention.text)
        squares.sort(key=lambda at: (metric.distance(origin, at), reading_order(at)))
        suited = list(filter(suits, squares[: 4 * _MOST_CHOICES])) or squares[:1]
        least = metric.distance(origin, suited[0])
        rivals = [at for at in suited[:_MOST_CHOICES] if metric.distance(origin, at) == least]
        if len(rivals) > 1 and not mention.by:
            names = list(map(str, rivals))
            options = [Option(f" {mention.text} at {name}", (name,)) for name in names]
            raise Question("which_square", mention.span, options, choices=names)
        return rivals[0]

    def _unit(
        self, mention: Mention, origin: Square, among: Among, suits: Suits, any_will_do: bool
    ) -> Target:
        places = (mention.square, mention.offset, mention.heading, mention.anchor, mention.without)
        if (
            not (mention.units or any(places) or mention.other or mention.number)
            and len(mention.kinds) < 2
        ):
            by = mention.by or ("nearest" if any_will_do and mention.hurt is None else "")
            pick = self._pick(by, mention, among) if by else None
            if pick and (mention.by or not self._was_meant(mention)):
                return pick
        units = self._narrowed(mention, self._named(mention, among), origin)
        if len(units) > 1 and (meant := [unit for unit in units if Who.of(unit) == self.last]):
            units = meant if suits(Who.of(meant[0])) else units
        actor = standing_on(self._situation.unit, origin)
        units.sort(key=lambda unit: (self._known.distance(actor, unit), unit.number))
        if mention.by in ("weakest", "strongest"):
            units.sort(key=lambda unit: unit.hp, reverse=mention.by == "strongest")
        suited = units if len(units) == 1 else [u for u in units if suits(Who.of(u))]
        if mention.heading and not mention.offset:
            suited = _furthest(mention.heading, origin, suited, units)
        if len(choices := suited or units) > 1 and not mention.by:
            raise self._which(mention, sorted(choices[:_MOST_CHOICES], key=lambda u: u.number))
        return Who.of(choices[0])

    def _was_meant(self, mention: Mention) -> bool:
        return isinstance(self.last, Who) and self.last.kind in mention.kinds

    def _pick(self, by: str, mention: Mention, among: Among) -> Pick:
        kind = mention.kinds[0] if mention.kinds else ""
        if kind and (ours := [u.side for u in self._known.units.values() if u.kind == kind]):
            among = "friends" if ours[0] == self._situation.unit.side else "foes"
        return Pick(cast(Literal["nearest", "weakest", "strongest"], by), among or "foes", kind)

    def _named(self, mention: Mention, among: Among) -> list[Unit]:
        me, named = self._situation.unit, bool(mention.units or mention.kinds)
        units = [
            unit
            for unit in self._known.units.values()
            if not named or unit.id in mention.units or unit.kind in mention.kinds
        ]
        living = [unit for unit in units if unit.alive]
        if named and not living and len(units) == 1 and mention.units:
            raise Illegal("fallen", unit=label(units[0]))
        sided = [u for u in living if not among or (u.side == me.side) == (among == "friends")]
        if not named and mention.hurt is None:
            return [unit for unit in sided if unit.id != me.id]
        return sided or living if named else sided

    def _narrowed(self, mention: Mention, units: list[Unit], origin: Square) -> list[Unit]:
        if mention.square or mention.offset:
            square = self.square(mention, origin)
            units = [unit for unit in units if square in unit.squares]
        elif mention.anchor:
            near = self._anchor(mention, origin)
            if mention.by == "nearest":
                least = min((self._known.distance(unit, near) for unit in units), default=0)
                units = [unit for unit in units if self._known.distance(unit, near) == least]
            else:
                units = [unit for unit in units if self._known.adjacent(unit, near)]
        if spared := mention.without:
            units = [u for u in units if u.id not in spared.units and u.kind not in spared.kinds]
        if mention.other:
            units = [unit for unit in units if Who.of(unit) != self.last]
        if mention.number:
            units = [unit for unit in units if unit.number == mention.number] or units
        if mention.hurt is not None:
            units = [unit for unit in units if (unit.hp < unit.max_hp) == mention.hurt]
        if not units:
            raise Unreadable("not_in_sight", text=mention.text)
        return units

    def _which(self, mention: Mention, units: list[Unit]) -> Question:
        options = []
        for unit in units:
            name = self._roster.get(unit.id) or unit.name
            text = f"@{name}" if name else f"{unit.kind} {unit.number or f'at {unit.square}'}"
            marks = (name.rpartition(" ")[2], str(unit.number or ""), str(unit.square))
            options.append(Option(f" {text}", tuple(filter(None, marks))))
        choices = [label(unit) | {"square": str(unit.square)} for unit in units]
        return Question("which_unit", mention.span, options, " ", units=choices)


def _toward(heading: str, origin: Square, square: Square) -> int:
    if not heading:
        return 1
    east, south = COMPASS[heading]
    return east * (square.column - origin.column) + south * (square.row - origin.row)


def _furthest(heading: str, origin: Square, suited: list[Unit], units: list[Unit]) -> list[Unit]:
    """The north slime: of those in reach, unless the only one there is not to the north."""

    def lead(unit: Unit) -> tuple[int, bool]:
        (east, south), at = COMPASS[heading], unit.square
        in_line = east * (at.row - origin.row) == south * (at.column - origin.column)
        return _toward(heading, origin, at), in_line

    pool = suited if len(suited) > 1 or any(lead(unit)[0] > 0 for unit in suited) else units
    return [unit for unit in pool if lead(unit) == max(map(lead, pool))]
