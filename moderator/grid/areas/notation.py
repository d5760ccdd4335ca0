"""Reads "Shape • Type • Size", as the rulebook prints it and as a keyboard types it."""

from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache

from moderator.grid.areas.area import Anchor, Area, Shape, Type
from moderator.grid.areas.tokens import BadArea, Bullet, Group, Token, Word, tokens

MOST_RANGE = 100
MOST_REACH = 20

_FIGURES = {
    Type.EMANATION: ("growth", MOST_REACH),
    Type.FALLING: ("timer", 20),
    Type.RISING: ("height", MOST_RANGE),
}
_SIZES = {
    Shape.LINE: "[Range], as in [5]",
    Shape.RAIL: "[Range|Reach], as in [3|2]",
    Shape.CONE: "[Range] and its anchors {tile|Reach}, as in [5]{3|2}{5|3}",
    Shape.SPHERE: "[Range]{Reach}, as in [10]{3}",
    Shape.TRAIL: "[length], as in [8]",
}
_ENGLISH: list[Shape | Type] = [*Shape, *Type]
_RUSSIAN = "линия полоса конус сфера след аура взрыв эманация охват падение покров подъем"
_WORDS = {str(word): word for word in _ENGLISH} | dict(zip(_RUSSIAN.split(), _ENGLISH, strict=True))
_FILLERS = ("type", "effect", "and", "тип", "и")  # the rulebook prints "Type" where one would go


@lru_cache(maxsize=256)
def parse(text: str) -> Area:
    """Raises `BadArea`."""
    return _Reading(text).area()


class _Reading:
    def __init__(self, text: str) -> None:
        self._text = text
        self._shape: Shape | None = None
        self._types: dict[Type, Group | None] = {}  # each with its figure
        self._size: list[Group] = []
        left = tokens(text)
        while left and isinstance(left[-1], Bullet):
            left.pop()
        self._bulleted = any(isinstance(token, Bullet) for token in left)
        while left:
            token = left.pop(0)
            if isinstance(token, Word):
                self._word(token, left)
            elif isinstance(token, Group):
                self._size.append(token)

    def area(self) -> Area:
        area = replace(self._sized(self._shape or self._implied_shape()), types=tuple(self._types))
        if Type.RISING in self._types:
            widest = max([area.reach, *(anchor.reach for anchor in area.anchors)])
            area = replace(area, height=widest)
        for kind, group in self._types.items():
            if group:
                name, most = _FIGURES[kind]
                figure = self._within(group, 0, f"the {name} of {kind.title()}", 0, most)
                area = replace(area, **{name: figure})  # type: ignore[arg-type]
        return area

    def _word(self, word: Word, rest: list[Token]) -> None:
        spelling = word.text.casefold().replace("ё", "е")
        if spelling in _FILLERS:
            return
        meaning = _WORDS.get(spelling)
        if meaning is None:
            raise self._bad(word, f"{word.text!r} is no shape or type; {_hint(spelling)}")
        if isinstance(meaning, Shape):
            if self._shape:
                raise self._bad(word, f"an area has one shape, and this is a {self._shape.title()}")
            self._shape = meaning
        elif meaning in self._types:
            raise self._bad(word, f"{meaning.title()} is given twice")
        else:
            self._types[meaning] = self._take_figure(rest) if meaning in _FIGURES else None

    def _take_figure(self, rest: list[Token]) -> Group | None:
        """In "Line Falling [5]" and "Sphere Falling [10]{3}", what follows the type is the size."""
        if not (rest and isinstance(group := rest[0], Group)):
            return None
        if group.braces or len(group.numbers) > 1:
            return None
        if len(rest) > 1 and isinstance(rest[1], Group) and rest[1].braces:
            return None
        if not (self._bulleted or self._size or any(isinstance(t, Group) for t in rest[1:])):
            return None
        rest.pop(0)
        return group

    def _implied_shape(self) -> Shape:
        if not self._size:
            problem = "write a shape, its types and its size, as in Sphere • Blast • [10]{3}"
            raise BadArea(self._text, 1, problem)
        last = self._size[-1]
        if last.braces:
            return Shape.CONE if len(last.numbers) == 2 else Shape.SPHERE
        if len(last.numbers) == 2:
            return Shape.RAIL
        raise self._bad(last, "name the shape: this size fits both a Line and a Trail")

    def _sized(self, shape: Shape) -> Area:
        rule = f"the size of a {shape.title()} is {_SIZES[shape]}"
        if not self._size:
            raise BadArea(self._text, len(self._text.rstrip()) + 1, f"the size is missing: {rule}")
        first, *others = self._size
        # After the Range any brackets will do: a phone hides its braces.
        form = [(first.braces, len(first.numbers)), *((True, len(g.numbers)) for g in others)]
        if shape is Shape.SPHERE and form == [(True, 1)]:
            return Area(shape, 0, self._reach(first, 0))
        match shape, form:
            case Shape.LINE | Shape.TRAIL, [(False, 1)]:
                area = Area(shape, 0)
            case Shape.RAIL | Shape.SPHERE, [(False, 2)] | [(False, 1), (True, 1)]:
                area = Area(shape, 0, self._reach(self._size[-1], -1))
            case Shape.CONE, [(False, 1), *anchors] if set(anchors) == {(True, 2)}:
                area = Area(shape, 0)
            case _:
                raise self._bad(self._size[-1] if form[0] == (False, 1) else first, rule)
        least = 0 if shape is Shape.SPHERE else 1
        length = self._within(first, 0, f"the Range of a {shape.title()}", least, MOST_RANGE)
        cone = self._anchors(others, length) if shape is Shape.CONE else ()
        return replace(area, range=length, anchors=cone)

    def _anchors(self, groups: list[Group], length: int) -> tuple[Anchor, ...]:
        anchors: dict[int, Anchor] = {}
        for group in groups:
            distance, reach = group.numbers
            if not 1 <= distance <= length:
                raise self._bad(group, f"an anchor lies on the Cone: on tile 1 to {length}")
            if reach > length:
                problem = f"an anchor's Reach cannot exceed the Cone's Range of {length}"
                raise self._bad(group, problem)
            if distance in anchors:
                raise self._bad(group, f"tile {distance} has an anchor already")
            anchors[distance] = Anchor(distance, self._reach(group, 1))
        return tuple(sorted(anchors.values()))

    def _reach(self, group: Group, place: int) -> int:
        return self._within(group, place, "a Reach", 0, MOST_REACH)

    def _within(self, group: Group, place: int, what: str, least: int, most: int) -> int:
        number = group.numbers[place]
        if not least <= number <= most:
            raise self._bad(group, f"{what} is from {least} to {most}, not {number}")
        return number

    def _bad(self, token: Token, problem: str) -> BadArea:
        return BadArea(self._text, token.column, problem)


def _hint(spelling: str) -> str:
    if nearest := get_close_matches(spelling, _WORDS, n=1, cutoff=0.7):
        return f"did you mean {nearest[0].title()!r}?"
    shapes, types = (", ".join(word.title() for word in kind) for kind in (Shape, Type))
    return f"the shapes are {shapes}, and the types {types}"
