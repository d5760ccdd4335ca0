"""Searching, opening, and the three kinds of work that leave a character Vulnerable."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from moderator.engine.orders import Illegal, Note
from moderator.games.dungeon.actions.base import Basic, basic, keys, usable
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.entries.ground import Tile
from moderator.games.dungeon.round import barriers, belongings, opening, statuses, traps
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.site import Trap
from moderator.grid.board import Square
from moderator.tactics.orders.aiming import label
from moderator.tactics.orders.situation import Act, Action

_ROLL = ("square", "face", "bonus", "total")
PICK_LOCK = event("pick_lock", *_ROLL, "against", "passed")
DISARM = event("disarm", *_ROLL, "against", "passed", "trap")
DIG = event("dig", *_ROLL)

TRAP = "trap"
"""What orders call the squares of any trap that has been found."""


@basic
class Search(Basic):
    key, verb = "search", "search"

    def do(self, play: Round, unit: Creature, act: Act) -> None:
        opening.search(play, unit)


@basic
class Open(Basic):
    key, verb = "open", "open"

    def offer(self, delve: Delve, unit: Creature) -> Action:
        terrains = _terrains(delve, lambda tile: tile.opens or tile.unlocks)
        free = delve.doings(unit).picked is not None
        return self.action(delve, aim="square", at="anyone", terrains=terrains, free=free)

    def check(self, delve: Delve, unit: Creature, act: Act) -> None:
        square = self.beside(delve, unit, act)
        tile, picked = delve.tile(square), delve.doings(unit).picked
        if picked not in (None, square):
            raise Illegal("one_action")
        if tile.unlocks and not opening.has_key(delve, square):
            raise Illegal("locked", square=str(square))
        if not (tile.opens or tile.unlocks or picked):  # a picked chest has opened by itself
            raise Illegal("cannot_open", square=str(square))

    def warnings(self, delve: Delve, unit: Creature, act: Act) -> Iterator[Note]:
        for trap in delve.site.traps:
            if act.square in trap.triggers:
                yield Note("trapped", {"kind": trap.key, "square": str(act.square)})

    def do(self, play: Round, unit: Creature, act: Act) -> None:
        play.doings(unit).picked = None
        opening.open_(play, unit, self.beside(play, unit, act))


@basic
class Close(Basic):
    key, verb = "close", "close"

    def offer(self, delve: Delve, unit: Creature) -> Action:
        terrains = _terrains(delve, lambda tile: tile.shuts)
        return self.action(delve, aim="square", at="anyone", terrains=terrains)

    def check(self, delve: Delve, unit: Creature, act: Act) -> None:
        square = self.beside(delve, unit, act)
        if not delve.tile(square).shuts:
            raise Illegal("cannot_close", square=str(square))
        if act.unit:
            raise Illegal("in_the_way", square=str(square), unit=label(delve.field.units[act.unit]))

    def do(self, play: Round, unit: Creature, act: Act) -> None:
        opening.shut(play, unit, self.beside(play, unit, act))


class _Work(Basic):
    """A d10, an attribute and the bonus of a tool."""

    tag: ClassVar[str]
    attribute: ClassVar[str] = "int"

    def terrains(self, delve: Delve) -> list[str]:
        raise NotImplementedError

    def fits(self, delve: Delve, square: Square) -> bool:
        return delve.tile(square).key in self.terrains(delve)

    def settle(self, play: Round, unit: Creature, square: Square, roll: dict[str, int]) -> None:
        raise NotImplementedError

    def offer(self, delve: Delve, unit: Creature) -> Action:
        tools = keys(usable(delve, unit, self.tag))
        terrains = self.terrains(delve)
        return self.action(delve, aim="square", at="anyone", terrains=terrains, wares=tools)

    def check(self, delve: Delve, unit: Creature, act: Act) -> None:
        self.tool(delve, unit, act, self.tag)
        if not self.fits(delve, act.square or unit.square):
            raise Illegal(f"cannot_{self.key}", square=str(act.square or unit.square))
        self.beside(delve, unit, act)

    def warnings(self, delve: Delve, unit: Creature, act: Act) -> Iterator[Note]:
        yield Note("vulnerable", {"action": self.key})

    def do(self, play: Round, unit: Creature, act: Act) -> None:
        square, tool = self.beside(play, unit, act), self.tool(play, unit, act, self.tag)
        bonus = play.stat(unit, self.attribute) + tool.numbers.get("bonus", 0)
        face = play.d10(unit, "check", str(square))
        statuses.expose(play, unit)
        self.settle(play, unit, square, {"face": face, "bonus": bonus, "total": face + bonus})
        if unit.alive:
            belongings.strain(play, unit, tool, face)
            belongings.spend(play, unit, tool)


@basic
class PickLock(_Work):
    key, verb, tag = "pick_lock", "lockpick", "lockpick"

    def terrains(self, delve: Delve) -> list[str]:
        return _terrains(delve, lambda tile: tile.unlocks)

    def settle(self, play: Round, unit: Creature, square: Square, roll: dict[str, int]) -> None:
        level = opening.lock(play, square).level
        play.log.tell_at(PICK_LOCK, unit, square, **roll, **_verdict(roll, level))
        play.doings(unit).picked = square
        if roll["total"] >= level:
            opening.unlock(play, square)
            if play.tile(square).role == "chest":
                opening.open_(play, unit, square)


@basic
class Disarm(_Work):
    key, verb, tag = "disarm", "disarm", "disarming"

    def terrains(self, delve: Delve) -> list[str]:
        return [TRAP]

    def fits(self, delve: Delve, square: Square) -> bool:
        return _trap_on(delve, square) is not None

    def settle(self, play: Round, unit: Creature, square: Square, roll: dict[str, int]) -> None:
        trap = _trap_on(play, square)
        assert trap
        verdict = _verdict(roll, trap.difficulty)
        rest = () if square == trap.square else tuple(at for at in trap.triggers if at != square)
        verdict |= {"variant": "trigger"} if rest and verdict["passed"] else {}
        play.log.tell_at(DISARM, unit, square, trap=trap.key, **roll, **verdict)
        if verdict["passed"]:
            trap.triggers = rest
            if not rest:
                traps.remove(play, trap)


@basic
class Excavate(_Work):
    key, verb, tag, attribute = "excavate", "dig", "digging", "atk"

    def terrains(self, delve: Delve) -> list[str]:
        return _terrains(delve, lambda tile: tile.hp)

    def settle(self, play: Round, unit: Creature, square: Square, roll: dict[str, int]) -> None:
        play.log.tell_at(DIG, unit, square, **roll)
        barriers.batter(play, None, square, roll["total"], exceed=not play.tile(square).attackable)
        play.set_off("noise", unit, square=square, amount=play.book.figures.digging_noise)


def _terrains(delve: Delve, fits: Callable[[Tile], object]) -> list[str]:
    return [key for key, tile in delve.book.tiles.items() if fits(tile)]


def _trap_on(delve: Delve, square: Square) -> Trap | None:
    found = (trap for trap in delve.site.traps if trap.found and not trap.owner)
    return next((trap for trap in found if square in (trap.square, *trap.triggers)), None)


def _verdict(roll: dict[str, int], against: int) -> dict[str, object]:
    passed = roll["total"] >= against
    return {"against": against, "passed": passed, "variant": "passed" if passed else "failed"}
