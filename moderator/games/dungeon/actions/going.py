"""Out of a pit, from rune to rune, and home by the portal."""

from collections.abc import Iterator

from moderator.engine.orders import Illegal, Note
from moderator.games.dungeon.actions.base import Basic, basic, is_at_hand
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.round import arrivals, statuses, walking
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.grid.board import Square, reading_order
from moderator.tactics.orders.situation import Act, Action

CLIMB = event("climb", "square")
ACTIVATE = event("activate", "square")
TRAVEL = event("travel", "square")


@basic
class Climb(Basic):
    key, verb = "climb", "climb"

    def offer(self, delve: Delve, unit: Creature) -> Action:
        return self.action(delve, aim="square", at="anyone")

    def check(self, delve: Delve, unit: Creature, act: Act) -> None:
        if not delve.in_pit(unit):
            raise Illegal("not_in_pit")
        square = self.beside(delve, unit, act)
        if not delve.is_free(square):
            raise Illegal("not_open", action=self.key, square=str(square))

    def do(self, play: Round, unit: Creature, act: Act) -> None:
        square, doings = self.beside(play, unit, act), play.doings(unit)
        doings.moved = doings.rooted = True
        play.log.tell(CLIMB, unit, square=square)
        walking.put(play, unit, square)


@basic
class Leave(Basic):
    key, verb = "leave", "leave"

    def check(self, delve: Delve, unit: Creature, act: Act) -> None:
        portal = sorted(delve.squares("portal"), key=reading_order)
        if not any(is_at_hand(delve, unit, square) for square in portal):
            if not portal:
                raise Illegal("no_portal")
            nearest = min(portal, key=lambda square: delve.field.distance(unit, square))
            raise Illegal("not_at_portal", square=str(nearest))

    def do(self, play: Round, unit: Creature, act: Act) -> None:
        arrivals.leave(play, unit)


@basic
class Activate(Basic):
    key = "activate"

    def offer(self, delve: Delve, unit: Creature) -> Action:
        return self.action(delve, aim="square", at="anyone", terrains=_terrains(delve, "rune"))

    def check(self, delve: Delve, unit: Creature, act: Act) -> None:
        if delve.tile(self.beside(delve, unit, act)).role != "rune":
            raise Illegal("no_rune", square=str(act.square or unit.square))

    def do(self, play: Round, unit: Creature, act: Act) -> None:
        square = self.beside(play, unit, act)
        play.field.change(square, _terrains(play, "lit_rune")[0])
        play.look()
        play.log.tell_at(ACTIVATE, unit, square)


@basic
class Travel(Basic):
    """It is aimed at the far rune, or at a square beside that."""

    key = "travel"

    def offer(self, delve: Delve, unit: Creature) -> Action:
        return self.action(delve, aim="square", at="anyone", terrains=_terrains(delve, "lit_rune"))

    def check(self, delve: Delve, unit: Creature, act: Act) -> None:
        if not self._landings(delve, unit, act):
            raise Illegal("not_open", action=self.key, square=str(act.square))

    def warnings(self, delve: Delve, unit: Creature, act: Act) -> Iterator[Note]:
        yield Note("vulnerable", {"action": self.key})

    def do(self, play: Round, unit: Creature, act: Act) -> None:
        """Something unseen may stand there, and then the nearest free square will do."""
        landings = self._landings(play, unit, act)
        square = landings[0] if landings else walking.nearest_free(play, act.square or unit.square)
        play.log.tell(TRAVEL, unit, square=square or unit.square)
        statuses.expose(play, unit)
        walking.put(play, unit, square or unit.square)

    def _landings(self, delve: Delve, unit: Creature, act: Act) -> list[Square]:
        lit = sorted(delve.squares("lit_rune"), key=reading_order)
        near = [rune for rune in lit if is_at_hand(delve, unit, rune)]
        if not near:
            raise Illegal("no_lit_rune")
        aimed, beside = act.square or unit.square, delve.field.beside
        far = [rune for rune in lit if rune != near[0] and aimed in (rune, *beside(rune))]
        if not far:
            raise Illegal("no_far_rune", square=str(aimed))
        if aimed != far[0]:
            return [aimed] if delve.is_free(aimed) else []
        return [at for at in beside(aimed) if delve.is_free(at) and delve.tile(at).role != "pit"]


def _terrains(delve: Delve, role: str) -> list[str]:
    return [key for key, tile in delve.book.tiles.items() if tile.role == role]
