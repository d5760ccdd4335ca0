"""A map as its host wrote it: terrain, and the places that a game asks for.

   A B C D          Rows may be spaced or not, and lettered and numbered or not.
 1 @ . # v          A place is marked in a row, or listed under the map.
 2 . . + .
dark: D1-D2
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from moderator.grid.board import LARGEST, BadMap, Board, Square
from moderator.grid.geometry import Metric
from moderator.grid.regions import read_region
from moderator.grid.terrain import UNKNOWN, Ground, Terrains

LONGEST = 400_000
"""In characters: the largest map, spaced and numbered, fits several times over."""

TOO_LARGE = f"the map is too large; the most is {LARGEST}×{LARGEST} squares"

_LISTING = re.compile(r"\s*(?P<name>[^\W\d_]{3}[\w' -]*?)\s*:(?P<squares>.*)")
_REMARK = re.compile(r"\s*(//\s|//$|```)")
_NUMBER = re.compile(r"\s*(\d{1,3})(?=\s)")


@dataclass(frozen=True)
class Place:
    """A kind of place that a game wants marked, such as where its players start."""

    name: str  # one word; a host may add a label to it: "gate north"
    marks: str = ""  # its characters; of several, each is its own label: "gate 1"
    stood_on: bool = True  # so it must be free ground
    needed: int = 0  # squares, in a map for a whole game
    emblem: str = "star"  # of its tokens, in the picture of a bare map
    livery: str = ""  # of those tokens, if it matters
    drawing: str = ""  # of a small mark on each square, in place of tokens or shading


@dataclass(frozen=True)
class Plan:
    text: str
    ground: Ground
    places: Mapping[str, tuple[Square, ...]]  # by name and label, as they were written
    layout: Sequence[tuple[int, Sequence[int]]]  # each row's line, and its squares' columns

    def squares(self, place: str) -> list[Square]:
        """Of a kind of place, whatever their labels."""
        return list(dict.fromkeys(at for some in self.labelled(place).values() for at in some))

    def labelled(self, place: str) -> dict[str, tuple[Square, ...]]:
        """A kind of place by its labels, of which one may be empty."""
        named = ((name.partition(" "), squares) for name, squares in self.places.items())
        return {label: squares for (kind, _, label), squares in named if kind == place}

    def require(self, places: Sequence[Place]) -> None:
        for place in places:
            if (found := len(self.squares(place.name))) < place.needed:
                mark = f"mark them with {place.marks[0]}, or " if place.marks else ""
                raise BadMap(
                    f"the map has {found} {place.name} squares, and needs {place.needed}; "
                    f'{mark}list them under it, as in "{place.name}: B2 C2"'
                )

    def where(self, square: Square) -> str:
        line, columns = self.layout[square.row]
        return f"line {line}, column {columns[square.column]}"


@dataclass(frozen=True)
class _Row:
    line: int
    tiles: str
    columns: Sequence[int]

    def mistake(self, place: int, problem: str) -> BadMap:
        column = self.columns[place] if place < len(self.columns) else self.columns[-1] + 1
        return BadMap(f"line {self.line}, column {column}: {problem}")


def read_plan(text: str, terrains: Terrains, places: Sequence[Place] = ()) -> Plan:
    """Raises `BadMap`."""
    if len(text) > LONGEST:
        raise BadMap(TOO_LARGE)
    lines = [
        (number, line)
        for number, line in enumerate(re.split(r"\r\n?|\n", text.lstrip("\ufeff")), 1)
        if line.strip() and not _REMARK.match(line)
    ]
    marks = {
        mark: place.name if len(place.marks) == 1 else f"{place.name} {mark}"
        for place in places
        for mark in place.marks
    }
    tiles = {*terrains.symbols, *marks, " "}
    listings = {
        number: listing
        for number, line in lines
        if (listing := _LISTING.fullmatch(line)) and _is_no_row(listing, tiles, places)
    }
    rows = _rows([(number, line) for number, line in lines if number not in listings])
    _check_rows(rows, terrains, marks)
    ground, found = _ground(rows, terrains, marks)
    plan = Plan(text, ground, found, [(row.line, row.columns) for row in rows])
    for number, listing in listings.items():
        name, squares = _listed(listing, number, plan, places)
        found[name] = tuple(dict.fromkeys((*found.get(name, ()), *squares)))
    return plan


def check_size(width: int, height: int) -> None:
    if min(width, height) < 1:
        raise BadMap("the map is empty")
    if max(width, height) > LARGEST:
        raise BadMap(f"the map is {width}×{height} squares; the most is {LARGEST}×{LARGEST}")


def _is_no_row(listing: re.Match[str], tiles: set[str], places: Sequence[Place]) -> bool:
    """A colon may be a tile, and both a row and a place's name may be misspelt."""
    if listing["name"].split()[0].casefold() in (place.name for place in places):
        return True
    has_squares = re.match(r"\s*[A-Za-z]+\d", listing["squares"])
    return bool(has_squares) and not tiles.issuperset(listing["name"])


def _rows(lines: list[tuple[int, str]]) -> list[_Row]:
    rows = [_row(number, line) for number, line in _unruled(lines)]
    check_size(max((len(row.tiles) for row in rows), default=0), len(rows))
    return rows


def _check_rows(rows: list[_Row], terrains: Terrains, marks: Mapping[str, str]) -> None:
    known = {tile: name for tile, name in terrains.symbols.items() if name != UNKNOWN.name}
    known |= marks
    for row in rows:
        for place, tile in enumerate(row.tiles):
            if tile not in known:
                choices = " ".join(known)
                raise row.mistake(place, f"there is no tile {tile!r}; choose from: {choices}")
    # The odd row out is at fault, even if it is the first.
    width = Counter(len(row.tiles) for row in rows).most_common(1)[0][0]
    for row in rows:
        if len(row.tiles) != width:
            model = "the first has" if len(rows[0].tiles) == width else "most have"
            problem = f"this row has {len(row.tiles)} squares, and {model} {width}"
            if len(row.tiles) < width == row.columns[-1] - row.columns[0] + 1:
                problem += (
                    f"; a space is no square, so write {terrains.plain.symbol} for open ground"
                )
            raise row.mistake(min(len(row.tiles), width), problem)


def _is_lettering(line: str) -> bool:
    letters = line.split() if len(line.split()) > 1 else list(line.strip())
    return all(f"{name}1" == str(Square(n, 0)) for n, name in enumerate(letters[:26]))


def _unruled(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Without the letters and numbers along the edges. What is left keeps its columns."""
    lettered = len(lines) > 1 and _is_lettering(lines[0][1])
    rows = [row for row in lines if not (lettered and row[1].split() == lines[0][1].split())]
    labels = [label for _, line in rows if (label := _NUMBER.match(line))]
    # A digit may be a tile too, but not at the start of every row.
    if len(labels) < len(rows) or not (lettered or len({label[1] for label in labels}) > 1):
        return rows
    for due, ((number, _), label) in enumerate(zip(rows, labels, strict=True), 1):
        if int(label[1]) != due:
            problem = f"this is row {due}, but is numbered {label[1]}"
            raise BadMap(f"line {number}, column {label.start(1) + 1}: {problem}")
    if all(line.split()[1:][-1:] == line.split()[:1] for _, line in rows):
        rows = [(number, line.rsplit(maxsplit=1)[0]) for number, line in rows]
    return [
        (number, " " * label.end() + line[label.end() :])
        for (number, line), label in zip(rows, labels, strict=True)
    ]


def _row(number: int, line: str) -> _Row:
    tiles = list(re.finditer(r"\S", line))
    columns = [tile.start() + 1 for tile in tiles] or [len(line)]
    return _Row(number, "".join(tile[0] for tile in tiles), columns)


def _ground(
    rows: list[_Row], terrains: Terrains, marks: Mapping[str, str]
) -> tuple[Ground, dict[str, tuple[Square, ...]]]:
    known = terrains.symbols
    marked: dict[str, list[Square]] = {}
    for number, row in enumerate(rows):
        for place, tile in enumerate(row.tiles):
            if tile not in known:
                marked.setdefault(marks[tile], []).append(Square(place, number))
    board = Board(tuple(tuple(known.get(tile, UNKNOWN.name) for tile in row.tiles) for row in rows))
    ground = Ground(board, terrains)
    under = {at: _under(ground, at) for squares in marked.values() for at in squares}
    return ground.changed(under), {name: tuple(squares) for name, squares in marked.items()}


def _under(ground: Ground, mark: Square) -> str:
    """A mark stands on the kind of plain, open ground that is commonest around it."""
    around = Counter(_plain(ground, mark)).most_common(1)
    return around[0][0] if around else ground.terrains.plain.name


def _plain(ground: Ground, mark: Square) -> Iterator[str]:
    made = {terrain.broken for terrain in ground.terrains.values()}
    for square in Metric.CHEBYSHEV.neighbours(mark):
        one = ground[square]
        free = one.bears() and one.see and one.cost == 1
        plain = one is ground.terrains.plain or one.name not in made
        if free and plain and not one.damage and not one.durability:
            yield one.name


def _listed(
    listing: re.Match[str], line: int, plan: Plan, places: Sequence[Place]
) -> tuple[str, list[Square]]:
    def mistake(column: int, problem: str) -> BadMap:
        return BadMap(f"line {line}, column {column + 1}: {problem}")

    kind, *label = listing["name"].split()
    place = next((one for one in places if one.name == kind.casefold()), None)
    if place is None:
        choices = f"choose from: {', '.join(one.name for one in places)}"
        problem = f"there is no place {kind!r}; {choices if places else 'here there are none'}"
        raise mistake(listing.start("name"), problem)
    squares: list[Square] = []
    for part in re.finditer(r"[^\s,]+(\s*[-–]\s*[^\s,]+)?", listing["squares"]):
        try:
            for square in read_region(part[0]):
                _check(square, plan.ground, place)
                squares.append(square)
        except ValueError as error:
            raise mistake(listing.start("squares") + part.start(), str(error)) from None
    return " ".join([place.name, *label]), squares


def _check(square: Square, ground: Ground, place: Place) -> None:
    if square not in ground:
        raise ValueError(f"{square} is off the map, which ends at {ground.last}")
    if place.stood_on and not ground[square].bears():
        raise ValueError(f"nobody can stand on {square}, which is {ground[square].name}")
