"""Makes a picture of a field, as one side knows it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Generic, NamedTuple

from moderator.engine.datafiles import read_toml
from moderator.grid.board import Board, Square
from moderator.grid.icons import Icon
from moderator.grid.picture import (
    DARKNESS,
    Area,
    AreaKind,
    Barrier,
    Blow,
    Captions,
    Chart,
    Ground,
    Health,
    Move,
    Picture,
    Side,
    Token,
)
from moderator.grid.terrain import UNKNOWN
from moderator.tactics.field import Field, Strike, U

LIVERIES = {  # a colour and a badge, for a `Side`
    "blue": ("#2563b0", "shield"),
    "red": ("#bb2f28", "circle"),
    "gold": ("#a8740a", "hexagon"),
    "green": ("#23794a", "square"),
    "violet": ("#7d43ad", "diamond"),
}


class Figure(NamedTuple):
    name: str  # a monster's is that of its kind, without its number
    emblem: str
    side: str = ""  # whose colours it wears, if not its own side's
    icon: Icon | None = None
    state: str = ""


class Effect(NamedTuple):
    name: str
    element: str = ""
    cloud: bool = False  # if it lasts, it hangs in the air rather than lies on the floor


@dataclass(frozen=True)
class Style(Generic[U]):
    """What a game calls its things in one language, and which drawings it gives them."""

    language: str
    sides: Mapping[str, Side]  # in the legend's order
    figure: Callable[[U], Figure]
    effect: Callable[[str], Effect]  # by the name of a zone or a strike
    terrain: Callable[[str], str]
    tiles: Mapping[str, str] = field(default_factory=dict)  # for terrains not named as in the art
    durabilities: bool = False  # are written on whole barriers too


def draw(
    whole: Field[U], viewer: str | None, style: Style[U], title: str, subtitle: str
) -> Picture:
    """With no `viewer`, there is no fog."""
    known = whole if viewer is None else whole.known_to(viewer)
    rows = known.board.rows
    board = Board(tuple(tuple(DARKNESS if t == UNKNOWN.name else t for t in row) for row in rows))
    units = list(_shown(known, viewer))
    unseen: frozenset[Square] = frozenset()
    if viewer is not None and viewer in known.fogs:
        unseen = frozenset(board) - known.fogs[viewer].visible
    chart = Chart(
        tuple(_grounds(known, style)),
        unseen,
        tuple(_moves(known, units, style)),
        tuple(_blows(known)),
        tuple(_areas(known, style)),
        tuple(_barriers(known, style.durabilities)),
        captions(style.language),
    )
    tokens = tuple(_token(unit, style) for unit in units)
    return Picture(title, subtitle, board, tokens, legend=tuple(style.sides.values()), chart=chart)


@cache
def captions(language: str) -> Captions:
    words = read_toml(files(__package__) / "captions.toml")
    return Captions(**words[language if language in words else "en"])


def _shown(known: Field[U], viewer: str | None) -> Iterator[U]:
    """Friends keep their graves. A monster has one only in the round in which it fell."""
    struck = {square for strike in known.strikes for square in strike.squares}
    for unit in known.units.values():
        mourned = unit.is_player or unit.side == viewer
        if unit.alive or mourned or not struck.isdisjoint(unit.squares):
            yield unit


def _token(unit: U, style: Style[U]) -> Token:
    name, emblem, side, icon, state = style.figure(unit)
    return Token(
        unit.square,
        name,
        style.sides[side or unit.side],
        emblem,
        unit.size,
        fallen=not unit.alive,
        health=Health(max(0, unit.hp), unit.max_hp),
        number=None if unit.is_player else unit.number or None,
        named=unit.is_player or not unit.number,
        height=unit.height,
        icon=icon,
        state=state,
    )


def _grounds(known: Field[U], style: Style[U]) -> Iterator[Ground]:
    present = {name for row in known.board.rows for name in row} - {UNKNOWN.name}
    for name, terrain in known.ground.terrains.items():
        if name in present:
            tile, solid = style.tiles.get(name, ""), not (terrain.enter or terrain.see)
            yield Ground(name, style.terrain(name), terrain.symbol, tile, solid)


def _moves(known: Field[U], shown: list[U], style: Style[U]) -> Iterator[Move]:
    units = {unit.id: unit for unit in shown}
    for move in known.moves:
        if unit := units.get(move.unit):
            yield Move(move.squares, _token(unit, style).side, unit.size)


def _is_blow(strike: Strike) -> bool:
    return len(strike.squares) == 1 and not strike.helpful


def _blows(known: Field[U]) -> Iterator[Blow]:
    for strike in filter(_is_blow, known.strikes):
        [target] = strike.squares
        yield Blow(strike.origin or target, target)


def _areas(known: Field[U], style: Style[U]) -> Iterator[Area]:
    lasting = {(zone.name, square) for zone in known.zones for square in zone.squares}
    for strike in known.strikes:
        # What left a zone behind is shown by the zone.
        if not _is_blow(strike) and any((strike.name, s) not in lasting for s in strike.squares):
            effect = style.effect(strike.name)
            element = effect.element or ("light" if strike.helpful else "")
            yield Area(strike.squares, effect.name, "struck", element)
    for zone in known.zones:
        effect = style.effect(zone.name)
        kind: AreaKind = "falling" if zone.pending else "cloud" if effect.cloud else "floor"
        yield Area(zone.squares, effect.name, kind, effect.element, zone.rounds)


def _barriers(known: Field[U], whole_too: bool) -> Iterator[Barrier]:
    for square in known.board if whole_too else sorted(known.wear):
        if full := known.ground[square].durability:
            left = known.durability(square)
            yield Barrier(square, Health(left, max(left, full)))
