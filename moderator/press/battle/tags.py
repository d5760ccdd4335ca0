"""Names on a battle map: each as near to its token as it can be while hiding no other."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import hypot, inf
from typing import NamedTuple

from PIL import Image, ImageDraw

from moderator.grid.board import Square
from moderator.grid.picture import Token
from moderator.press.battle.pieces import SMALLEST
from moderator.press.drawings import shade
from moderator.press.frame import CREAM, NIGHT
from moderator.press.lettering import SANS, legible, plate, shortened

_LONGEST = 6.4  # times the size of the type
_RINGS = 9  # of places to try, half a square apart
_MOST = 60  # names; any more would hide the board
# What a place costs, in the same measure as the worth of the squares that it hides:
_TOLERABLE = 3.0
_PER_RING = 0.8
_PER_TOKEN_CROSSED = 2.0
_PER_TOKEN_NEAR = 1.0  # which the name might be taken for


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )

    def nearest(self, x: float, y: float, inset: float = 0) -> tuple[float, float]:
        return (
            min(max(x, self.left + inset), self.right - inset),
            min(max(y, self.top + inset), self.bottom - inset),
        )

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2


class Tag(NamedTuple):
    token: Token
    image: Image.Image
    box: Box
    beside: bool  # its token


def placed(
    tokens: Sequence[Token],
    worth: Mapping[Square, float],
    bounds: tuple[int, int],
    cell: int,
    size: int,
) -> list[Tag]:
    """`worth` is the loss in hiding a square. A name with no room is left to the legend."""
    room = _Room(tokens, worth, bounds, cell)
    named = [token for token in tokens if token.named and not token.fallen][:_MOST]
    named.sort(key=room.crowding, reverse=True)
    waiting = [
        (token, plate(name, size, CREAM, shade("dark", token.side.colour), NIGHT, SANS))
        for token, name in zip(named, _names(named, size), strict=True)
        if name
    ]
    # Whoever can have a name right beside them gets it before others reach in from afar.
    for rings, dearest in ((1, _TOLERABLE), (_RINGS, inf)):
        waiting = [
            (token, image)
            for token, image in waiting
            if not room.place(token, image, rings, dearest)
        ]
    return room.tags


def _names(tokens: Sequence[Token], size: int) -> list[str]:
    """Long ones lose their ends, unless only their ends tell them apart."""
    names, room = [legible(token.name) for token in tokens], size * _LONGEST
    short = [shortened(SANS, size, name, room) for name in names]
    return [
        cut if short.count(cut) == 1 else shortened(SANS, size, name, room, keep_end=True)
        for name, cut in zip(names, short, strict=True)
    ]


def wedges(image: Image.Image, tags: Iterable[Tag], cell: int) -> None:
    """From each name that is beside its token, to under it."""
    pen = ImageDraw.Draw(image)
    for tag in tags:
        if tag.beside:
            x, y = _box_of(tag.token, cell).middle
            half = tag.image.height / 2
            far_x, far_y = tag.box.nearest(x, y, half)
            spread = half * 0.8 / (hypot(far_x - x, far_y - y) or 1)
            across, down = (y - far_y) * spread, (far_x - x) * spread
            wedge = [(x, y), (far_x + across, far_y + down), (far_x - across, far_y - down)]
            pen.polygon(wedge, shade("dark", tag.token.side.colour), NIGHT)


def leaders(image: Image.Image, tags: Iterable[Tag], cell: int) -> None:
    """From each other name to a pin in its token, over whatever is between."""
    pen, width = ImageDraw.Draw(image), max(1, cell // 17)
    for tag in tags:
        if not tag.beside:
            x, y = _box_of(tag.token, cell).middle
            far = tag.box.nearest(x, y, tag.image.height / 2)
            share = 0.33 * cell * tag.token.size / (hypot(far[0] - x, far[1] - y) or 1)
            pin = (x + (far[0] - x) * share, y + (far[1] - y) * share)
            for ink, extra in ((NIGHT, 2), (CREAM, 0)):
                pen.line((far, pin), ink, width + 2 * extra)
                pen.circle(pin, width * 1.6 + extra, ink)


def write(image: Image.Image, tags: Iterable[Tag]) -> None:
    for tag in tags:
        image.paste(tag.image, tag.box[:2], tag.image)


def _box_of(token: Token, cell: int) -> Box:
    x, y = token.square
    return Box(x * cell, y * cell, (x + token.size) * cell, (y + token.size) * cell)


class _Room:
    def __init__(
        self,
        tokens: Sequence[Token],
        worth: Mapping[Square, float],
        bounds: tuple[int, int],
        cell: int,
    ) -> None:
        self.tags: list[Tag] = []
        # Dots are too many and too small to be kept clear of.
        kept = (token for token in tokens if token.named or cell >= SMALLEST)
        self._occupied = {square for token in kept for square in token.squares}
        self._worth, self._bounds, self._cell = worth, bounds, cell

    def crowding(self, token: Token) -> int:
        return self._near(_box_of(token, self._cell), self._cell)

    def place(self, token: Token, image: Image.Image, rings: int, dearest: float) -> bool:
        home, best, least = _box_of(token, self._cell), None, dearest
        for away, beside, box in self._spots(home, *image.size, rings):
            if away >= least or not self._is_free(box):
                continue
            if (cost := away + self._cost(token, home, box)) < least:
                best, least = Tag(token, image, box, beside), cost
        self.tags += [best] if best else []
        return best is not None

    def _spots(
        self, home: Box, width: int, height: int, rings: int
    ) -> Iterator[tuple[float, bool, Box]]:
        """Round the token in widening rings, each with its cost and whether it is beside it."""
        x, y = home.middle
        slide = max(0, (width - (home.right - home.left)) // 2)
        centred, level = round(x - width / 2), round(y - height / 2)
        for ring in range(rings):
            gap = ring * max(self._cell, height) // 2 + self._cell // 10
            above, below = home.top - gap - height, home.bottom + gap
            before, after = home.left - gap - width, home.right + gap
            corners = [(0.0, centred, below), (0.1, centred, above)]
            corners += [(0.3, after, level), (0.3, before, level)]
            for top in (below, above):
                corners += [(0.4, centred + slide, top), (0.4, centred - slide, top)]
                corners += [(0.6, after, top), (0.6, before, top)] if ring else []
            for cost, left, top in corners:
                left = min(max(left, 0), self._bounds[0] - width)
                yield cost + ring * _PER_RING, not ring, Box(left, top, left + width, top + height)

    def _is_free(self, box: Box) -> bool:
        return (
            min(box.left, box.top) >= 0
            and box.bottom <= self._bounds[1]
            and not self._near(box, 0)
            and not any(box.overlaps(tag.box) for tag in self.tags)
        )

    def _cost(self, token: Token, home: Box, box: Box) -> float:
        (x, y), cell, own = home.middle, self._cell, token.squares
        far_x, far_y = box.nearest(x, y)
        way = [(x + (far_x - x) * n / 12, y + (far_y - y) * n / 12) for n in range(12)]
        crossed = {Square(int(x // cell), int(y // cell)) for x, y in way}.difference(own)
        others = self._occupied.intersection(self._under(box, cell // 4)).difference(own)
        buried = any(tag.box.nearest(*point) == point for tag in self.tags for point in way[3::2])
        return (
            sum(self._worth.get(square, 0) for square in self._under(box, -cell // 6))
            + _PER_TOKEN_CROSSED * (len(crossed & self._occupied) + buried)
            + _PER_TOKEN_NEAR * len(others)
        )

    def _near(self, box: Box, margin: int) -> int:
        return sum(square in self._occupied for square in self._under(box, margin))

    def _under(self, box: Box, margin: int) -> list[Square]:
        cell = self._cell
        columns = range((box.left - margin) // cell, (box.right + margin - 1) // cell + 1)
        rows = range((box.top - margin) // cell, (box.bottom + margin - 1) // cell + 1)
        return [Square(column, row) for row in rows for column in columns]
