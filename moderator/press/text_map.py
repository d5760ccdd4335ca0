"""A map in plain characters, for a forum that takes no images. It needs a monospaced font."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count, product
from string import ascii_uppercase
from textwrap import wrap

from moderator.grid.board import Square, reading_order
from moderator.grid.picture import DARKNESS, Area, Chart, Ground, Label, Mark, Picture, Token
from moderator.press import roll
from moderator.press.drawings import art, known_as
from moderator.press.window import window

_WIDTH = 60  # characters in a line of the key
_SPARE_SYMBOLS = ";^&$\\|<>{}()-abcdefghjklmnpqrsuwyz"
_AREA_MARKS = {"struck": "*", "floor": '"', "cloud": "@", "falling": "!"}
_UNSEEN = "'"
_TWINS = str.maketrans("АВЕКМНОРСТХаеорсух", "ABEKMHOPCTXaeopcyx")  # Cyrillic, and Latin


def as_text(picture: Picture) -> str:
    heading = [_line(text) for text in (picture.title, picture.subtitle) if text]
    body = _battle(picture, picture.chart) if picture.chart else _scene(picture)
    return "\n".join(line.rstrip() for line in [*heading, "", *body]).strip("\n")


def _scene(picture: Picture) -> Iterator[str]:
    """No square of a scene matters, so this tells who stands under each plaque."""
    things: list[Label | Token] = [*picture.labels, *picture.tokens]
    for thing in sorted(things, key=lambda thing: reading_order(thing.square)):
        if isinstance(thing, Token):
            yield f"  {_line(thing.name)} ({_line(thing.side.name)})"
        else:
            yield f"{_line(thing.text)}:"


def _battle(picture: Picture, chart: Chart) -> Iterator[str]:
    grounds = roll.grounds(picture, chart)
    symbols, marks = _symbols(grounds), _marks(picture.tokens)
    yield from _board(picture, chart, symbols, marks)
    for side, tokens in roll.sides(picture).items():
        yield from ("", f"{_line(side.name)}:")
        yield from (_unit(token, marks[token], chart) for token in tokens)
    yield ""
    for area in chart.areas:
        if area.squares:
            yield f"{_AREA_MARKS[area.kind]} {_line(area.name)}: {_extent(area, chart)}"
    for mark, squares in roll.marked(chart):
        yield from _wrapped(f"{_sign(mark)} {_line(mark.name)}: {', '.join(squares)}")
    if chart.barriers:
        worn = (f"{b.square}\0{b.health.left}/{b.health.full}" for b in chart.barriers)
        yield from _wrapped(f"{chart.captions.barrier}: {', '.join(worn)}")
    key = [(symbols[ground.key], ground.name) for ground in grounds]
    if any(picture.board[square] != DARKNESS for square in chart.unseen):
        key.append((_UNSEEN, chart.captions.unseen))
    yield from _wrapped("   ".join(f"{a} {_line(b)}".replace(" ", "\0") for a, b in key))


def _board(
    picture: Picture, chart: Chart, symbols: Mapping[str, str], marks: Mapping[Token, str]
) -> Iterator[str]:
    """A square is its terrain, after the mark of any area on it; a token hides both."""
    board, (columns, rows) = picture.board, window(picture)
    cells = {square: symbols[board[square]] for square in board}
    over = {square: _UNSEEN for square in chart.unseen if board[square] != DARKNESS}
    for kind, mark in _AREA_MARKS.items():
        over |= {s: mark for area in chart.areas if area.kind == kind for s in area.squares}
    over |= {mark.square: _sign(mark) for mark in chart.marks}
    cells |= {square: mark + cells[square] for square, mark in over.items() if square in board}
    for token in picture.tokens:
        if not token.fallen:
            cells |= dict.fromkeys(token.squares, marks[token])
    # Two-figure numbers side by side would run together without a third column.
    longest = max(map(len, marks.values()), default=1)
    width, gutter = longest + 1, len(str(rows.stop))
    names = [roll.letters(column) for column in columns]
    ruler = [
        " " * gutter + " " + "".join(name.rjust(2)[place].rjust(width) for name in names)
        for place in ((0, 1) if len(names[-1]) > 1 else (1,))
    ]
    yield from ruler
    for row in rows:
        squares = "".join(cells[Square(column, row)].rjust(width) for column in columns)
        yield f"{row + 1:>{gutter}} {squares}  {row + 1}"
    yield from ruler


def _sign(mark: Mark) -> str:
    return str(art("marks")[mark.drawing]["symbol"])


def _symbols(grounds: Sequence[Ground]) -> dict[str, str]:
    """The map file's own, unless it could be taken for a token, an area or another terrain."""
    symbols: dict[str, str] = {}
    reserved = {*_AREA_MARKS.values(), _UNSEEN, *"0123456789 `"}
    for ground in sorted(grounds, key=lambda ground: ground.key != DARKNESS):
        tile = known_as("tiles", ground.look or ground.key)
        usual = art("tiles")[tile]["symbol"] if tile else ""
        choices = chain(
            (ground.symbol, ground.symbol.lower(), usual.lower()),
            _SPARE_SYMBOLS,
            map(chr, count(945)),
        )
        taken = reserved.union(symbols.values())
        symbols[ground.key] = next(
            c for c in choices if len(c) == 1 and not (c.isupper() or c in taken)
        )
    return symbols


def _marks(tokens: Sequence[Token]) -> dict[Token, str]:
    """A number, or else letters of the name. Those of a kind that have neither share a mark."""
    marks: dict[Token, str] = {}
    given: dict[Token | str, str] = {}
    taken, numbers = set[str](), Counter(token.number for token in tokens if not token.fallen)
    for token in tokens:
        owner = token if token.named else token.name
        if token.fallen:
            marks[token] = "-"
        elif token.number is not None:
            shared = numbers[token.number] > 1
            marks[token] = f"{next(_initials(token.name)) if shared else ''}{token.number}"
        else:
            if owner not in given:
                free = (m for m in _initials(token.name) if m.translate(_TWINS) not in taken)
                given[owner] = next(free)
                taken.add(given[owner].translate(_TWINS))
            marks[token] = given[owner]
    return marks


def _initials(name: str) -> Iterator[str]:
    # Letters of other scripts may be wider than a column.
    if letters := re.findall("[a-zа-яё]", name.lower()):
        yield from (letters[0].upper() + second for second in ("", *letters[1:]))
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))


def _unit(token: Token, mark: str, chart: Chart) -> str:
    where = "-".join(dict.fromkeys(map(str, (token.square, token.squares[-1]))))
    facts = [where]
    if token.fallen:
        facts.append(chart.captions.fallen.lower())
    elif token.health:
        facts.append(f"{token.health.left}/{token.health.full}")
    if token.height and not token.fallen:
        facts.append(f"{chart.captions.flying.lower()} {token.height}")
    facts += [token.state] if token.state else []
    return f"{mark:>3} {_line(token.name)}: {', '.join(facts)}"


def _extent(area: Area, chart: Chart) -> str:
    columns, rows = zip(*area.squares, strict=True)
    corners = Square(min(columns), min(rows)), Square(max(columns), max(rows))
    caption = chart.captions.falls if area.kind == "falling" else chart.captions.lasts
    rounds = "" if area.rounds is None else f" ({caption.lower()}: {area.rounds})"
    return "-".join(dict.fromkeys(map(str, corners))) + rounds


def _line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def _wrapped(text: str) -> list[str]:
    """A NUL stands for a space at which no line may break."""
    lines = wrap(text, _WIDTH, break_long_words=False, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in lines]
