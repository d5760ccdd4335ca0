"""What a basic action is: how it is offered, what forbids it, and the doing of it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, TypeVar

from moderator.engine.orders import Illegal, Note
from moderator.games.dungeon import pack
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.round.play import Round
from moderator.grid.board import Square
from moderator.tactics.orders.situation import Act, Action, Verb


class Basic(ABC):
    """Its names are in the entry `[action.KEY]`.

    A `Delve` that it is given is as the party knows it, and the unit is where it will stand.
    """

    key: ClassVar[str]
    verb: ClassVar[Verb] = ""
    in_guild: ClassVar[bool] = False
    attacks: ClassVar[bool] = False

    def offer(self, delve: Delve, unit: Creature) -> Action:
        return self.action(delve)

    def check(self, delve: Delve, unit: Creature, act: Act) -> None:  # noqa: B027
        """Raises `Illegal`."""

    def warnings(self, delve: Delve, unit: Creature, act: Act) -> Iterator[Note]:
        return iter(())

    @abstractmethod
    def do(self, play: Round, unit: Creature, act: Act) -> None: ...

    def action(self, delve: Delve, **fields: Any) -> Action:
        return Action(self.key, delve.book.names(self.key), self.verb, **fields)

    def beside(self, delve: Delve, unit: Creature, act: Act) -> Square:
        """The square that it is aimed at, which must be its own or adjacent."""
        square = act.square or unit.square
        if not is_at_hand(delve, unit, square):
            raise Illegal("not_adjacent", action=self.key, square=str(square))
        return square

    def tool(self, delve: Delve, unit: Creature, act: Act, tag: str) -> Item:
        """The one that is named, or else the best."""
        tools = usable(delve, unit, tag)
        if act.wares:
            return chosen(tools, act)
        if not tools:
            raise Illegal(f"no_{tag}")
        return max(tools, key=lambda item: item.numbers.get("bonus", 0))


BASICS: dict[str, Basic] = {}

B = TypeVar("B", bound=type[Basic])


def basic(kind: B) -> B:
    BASICS[kind.key] = kind()
    return kind


def is_at_hand(delve: Delve, unit: Creature, square: Square) -> bool:
    return square in unit.squares or delve.field.adjacent(unit, square)


def usable(delve: Delve, unit: Creature, tag: str) -> list[Item]:
    found = pack.tagged(delve.book, pack.working(delve.book, unit), tag)
    return [item for item in found if delve.can_work(unit, item)]


def chosen(items: Iterable[Item], act: Act, place: int = 0) -> Item:
    if item := pack.named(items, act.wares[place]):
        return item
    raise Illegal("not_owned", action=act.wares[place].key)


def keys(items: Iterable[Item]) -> list[str]:
    return list(dict.fromkeys(item.key for item in items))
