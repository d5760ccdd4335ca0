"""The kinds of creature: monsters, familiars, and whatever else stands on a square."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool

from moderator.engine.vocabulary import word
from moderator.games.dungeon.creatures import MONSTERS, Creature
from moderator.games.dungeon.entries.base import Held, StatusKey, TraitKey, Words
from moderator.games.dungeon.minds.memory import Memory
from moderator.games.dungeon.minds.temper import Temper
from moderator.grid.board import Square
from moderator.tactics.position import Count, Positive

_STATS = ("melee", "ranged", "range", "armor", "move", "cap")


class Monster(Held):
    emblem: str = ""  # on its token
    types: tuple[Annotated[str, word("mob type")], ...] = ()
    tags: Words = ()
    tier: Positive = 1
    xp: Count = 0
    hp: Positive
    melee: Count = 0
    ranged: Count = 0
    range: Count = 0  # with none, it does not shoot
    armor: Count = 0
    move: Count = 6
    cap: Count = 0  # with none, its damage has no limit
    size: Annotated[Positive, Field(le=4)] = 1
    pattern: Literal["plain", "spear", "great"] = "plain"
    armed: StrictBool = True  # or else it makes no melee attacks
    champion: StrictBool = False
    yields_to: tuple[StatusKey, ...] = ()  # of the statuses that spare champions
    traits: tuple[TraitKey, ...] = ()
    mind: Temper = Temper()

    def creature(
        self, unit: str, square: Square, number: int = 0, side: str = MONSTERS
    ) -> Creature:
        stats = {name: getattr(self, name) for name in _STATS if getattr(self, name)}
        return Creature(
            id=unit,
            side=side,
            square=square,
            hp=self.hp,
            max_hp=self.hp,
            kind=self.key,
            number=number,
            size=self.size,
            lookout=False,
            stats=stats | {"max_hp": self.hp},
            level=self.tier,
            xp=self.xp,
            types=self.types,
            champion=self.champion,
            mind=Memory(lair=square),
        )
