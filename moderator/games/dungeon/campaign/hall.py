"""A campaign while a turn alters it: its dice, its log, and a room in which the rules can act."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from moderator.engine.dice import Dice
from moderator.engine.events import Event
from moderator.engine.scenes import within
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign.entries import GUILD, Charter, Perk, Upgrade
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.round.chronicle import Chronicle, event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.site import GEOMETRY, Site
from moderator.games.dungeon.state import Guild, State
from moderator.grid.board import Board, Square
from moderator.grid.terrain import Ground
from moderator.tactics.field import Field

NEWS = event("news")
"""Its `variant` picks the wording `guild.VARIANT`."""

MOST_AT_HAND = 9

_WIDTH = 3
_MIDDLE = Square(1, 1)


def charter(book: Book) -> Charter:
    return book.all(Charter)[GUILD]


def level(guild: Guild, upgrade: Upgrade) -> int:
    """A host may have taken levels off an upgrade that the guild has."""
    return min(guild.levels.get(upgrade.key, 0), len(upgrade.prices))


def perk(book: Book, guild: Guild, name: Perk) -> int:
    return charter(book).perks.get(name, 0) + sum(
        upgrade.perks[name][level(guild, upgrade) - 1]
        for upgrade in book.all(Upgrade).values()
        if name in upgrade.perks and level(guild, upgrade)
    )


def room(book: Book, *present: Creature) -> Site:
    """Nobody's place is tracked in the guild, so all who take part stand beside the first."""
    ground = book.derived(_floor)
    squares = [_MIDDLE, *(at for at in ground.board if at != _MIDDLE)]
    for unit, square in zip(present, squares, strict=False):
        unit.square = square
    return Site(Field(ground, GEOMETRY, present[:MOST_AT_HAND]), GUILD)


def _floor(book: Book) -> Ground:
    return Ground(Board(((book.terrains.plain.name,) * _WIDTH,) * _WIDTH), book.terrains)


class Hall:
    """It alters the state that it is given. Its log is one part of one scene's post."""

    def __init__(
        self, book: Book, state: State, dice: Dice, scene: str = GUILD, part: str = "before"
    ) -> None:
        self.book, self.state, self.dice, self.guild = book, state, dice, state.guild
        self.charter = charter(book)
        self.log = Chronicle(room(book).field)
        self.log.part, self._scene = part, scene

    @property
    def events(self) -> list[Event]:
        return within(self._scene, self.log.events)

    def perk(self, name: Perk) -> int:
        return perk(self.book, self.guild, name)

    def tell(self, variant: str, unit: Creature | None = None, /, **facts: Any) -> None:
        self.log.announce(NEWS, unit, variant=variant, **facts)

    def on(self, site: Site) -> Round:
        """For what is done on a map between its rounds. It is told in this log."""
        play = Round(self.book, site, self.dice, self.guild.storage)
        play.log.events, play.log.part = self.log.events, self.log.part
        return play

    @contextmanager
    def around(self, unit: Creature, *others: Creature) -> Iterator[Round]:
        """Wherever a character is. In the guild, whatever falls to the floor goes into storage."""
        outing = self.state.outing_of(unit.id)
        play = self.on(outing.site if outing else room(self.book, unit, *others))
        yield play
        if not outing:
            self.guild.storage += [item for pile in play.site.floor.values() for item in pile]
