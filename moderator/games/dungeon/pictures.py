"""The picture of a map. For players it is made from what the party knows, and from nothing else."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from moderator.engine.events import Seat
from moderator.engine.ruleset import Roster
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.creatures import MONSTERS, PARTY, Creature
from moderator.games.dungeon.minds.senses import SUBMERGED
from moderator.games.dungeon.site import Site
from moderator.grid.board import Square, reading_order
from moderator.grid.icons import Icon
from moderator.grid.picture import Mark, Picture, Side
from moderator.grid.terrain import UNKNOWN
from moderator.tactics.pictures import LIVERIES, Effect, Figure, Style, draw

EMBLEMS = (
    *("knight", "star", "cat", "flame", "leaf", "mask", "lute", "cross", "hat", "flask", "shield"),
    *("sword", "bow", "axe", "dagger", "spear", "staff", "hammer", "club", "pickaxe"),
)
"""Dealt by seat. Weapons come last, since a bow on a swordsman misleads."""

_COMPANIONS, _CHAMPIONS = "companions", "champions"
_LIVERIES = {PARTY: "blue", _COMPANIONS: "green", _CHAMPIONS: "violet", MONSTERS: "red"}
_TILES = {
    "floor": "flagstones",
    "low_obstacle": "rock",
    "tall_obstacle": "pillar",
    "water": "pool",
    "rubble": "rockfall",
    "ward": "glass",
    "spikes": "caltrops",
}
# A text map keeps capitals for its tokens.
_SYMBOLS = {
    "bridge": "-",
    "locked_door": "=",
    "tall_obstacle": "t",
    "water": "~",
    "pit": "v",
    "cracked_wall": "x",
    "portal": "p",
    "chest": "$",
    "locked_chest": "&",
    "altar": "a",
    "lit_rune": "g",
    "ward": "w",
    "spikes": ";",
}
_METALS = {"brass": "#f0b429", "iron": "#7fa3c9", "silver": "#ffffff", "bone": "#f3a8a0"}
_MOST_NAMED = 3  # kinds of item in a pile, beyond which they are counted


def picture(
    book: Book,
    site: Site,
    roster: Roster,
    language: str,
    icons: Mapping[Seat, Icon] | None = None,
    secrets: bool = False,
) -> Picture:
    """With `secrets` it is the host's, and shows all."""
    shown = site if secrets else site.as_known()
    look = style(book, roster, language, icons)
    drawn = draw(site.field, None if secrets else PARTY, look, *headings(book, site, language))
    assert drawn.chart
    marks = _Marks(book, language, shown)
    chart = replace(
        drawn.chart,
        grounds=tuple(
            replace(g, symbol=_SYMBOLS.get(g.key, g.symbol)) for g in drawn.chart.grounds
        ),
        marks=(*marks.traps(), *marks.piles(), *marks.locks(site), *marks.passages()),
    )
    return replace(drawn, chart=chart)


def headings(book: Book, site: Site, language: str) -> tuple[str, str]:
    title = partial(book.words.title, book.tables, language=language)
    parts = [title("caption.round").format(site.field.round)]
    if site.sea and site.field.round <= site.sea.round:
        parts.append(title("caption.sea_due").format(site.sea.round))
    elif site.sea:
        parts.append(title(f"caption.sea.{site.sea.side}"))
    return title(site.key or "caption.map"), " · ".join(parts)


def style(
    book: Book, roster: Roster, language: str, icons: Mapping[Seat, Icon] | None = None
) -> Style[Creature]:
    title = partial(book.words.title, book.tables, language=language)
    places = {seat: number for number, seat in enumerate(roster)}

    def figure(unit: Creature) -> Figure:
        if unit.is_player:
            emblem = unit.icon or EMBLEMS[places.get(unit.id, 0) % len(EMBLEMS)]
            name = roster.get(unit.id, unit.name or unit.id)
            return Figure(name, emblem, icon=(icons or {}).get(unit.id))
        kind = book.monsters.get(unit.kind)
        name, emblem = unit.name or title(unit.kind), kind.emblem if kind else ""
        if unit.side == PARTY:
            return Figure(name, emblem, _COMPANIONS)
        # Both decide what may be done to it: Possession needs the one, and no shot finds the other.
        states = {"caption.submerged": unit.has(SUBMERGED), "caption.idle": unit.mind.idle}
        state = next((title(key) for key, holds in states.items() if holds and unit.alive), "")
        return Figure(name, emblem, _CHAMPIONS if unit.champion else "", state=state)

    def effect(key: str) -> Effect:
        cloud = book.zones.get(key)
        hangs = bool(cloud and cloud.airborne and not cloud.liquid)
        return Effect(title(key), cloud.element if cloud else "", hangs)

    sides = {key: Side(title(f"caption.{key}"), *LIVERIES[one]) for key, one in _LIVERIES.items()}
    return Style(language, sides, figure, effect, title, _TILES)


class _Marks:
    def __init__(self, book: Book, language: str, site: Site) -> None:
        self._book, self._site, self._ground = book, site, site.field.ground
        self._title = partial(book.words.title, book.tables, language=language)

    def traps(self) -> Iterator[Mark]:
        for trap in self._site.traps:
            name = self._title(trap.key)
            if self._is_mapped(trap.square):
                yield Mark(trap.square, name, "trap")
            for square in filter(self._is_mapped, trap.triggers):
                if square != trap.square:
                    yield Mark(square, self._title("caption.trigger").format(name), "trigger")

    def piles(self) -> Iterator[Mark]:
        for square in sorted(self._site.floor, key=reading_order):
            names = list(dict.fromkeys(self._title(item.key) for item in self._site.floor[square]))
            if len(names) > _MOST_NAMED:
                names[_MOST_NAMED - 1 :] = [f"+{len(names) - _MOST_NAMED + 1}"]
            if names:
                yield Mark(square, ", ".join(names), "item")

    def locks(self, whole: Site) -> Iterator[Mark]:
        """Anyone who sees a lock can tell its metal, though not its level."""
        for square, lock in whole.locks.items():
            if lock.key and self._book.tile(self._ground[square]).unlocks:
                name = self._title(f"caption.lock.{lock.key}")
                yield Mark(square, name, "key", _METALS.get(lock.key, _METALS["iron"]))

    def passages(self) -> Iterator[Mark]:
        for square in self._site.secrets:
            yield Mark(square, self._title("caption.secret"), "passage")

    def _is_mapped(self, square: Square) -> bool:
        return self._ground[square] is not UNKNOWN
