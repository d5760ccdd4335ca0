"""A walk, square by square, past whoever threatens it."""

from collections.abc import Sequence
from functools import partial

from moderator.games.d100.combat import reactions, statuses
from moderator.games.d100.combat.defences import heading
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.combat.going import MOVE, Going
from moderator.games.d100.state import Fighter
from moderator.grid.board import Square


def walk(fray: Fray, unit: Fighter, squares: Sequence[Square], going: Going) -> None:
    field = fray.field
    walker = field.walker(unit)
    route = walker.follow(unit.square, squares, going.steps)
    walked, halt = [unit.square], str(route.halt or "")
    only_step = len(route.squares) == 2 and MOVE not in going.spent
    for square in route.squares[1:]:
        into_cover = partial(_is_hidden, fray, square) if only_step else None
        reactions.provoke(fray, unit, "moving", spared=into_cover)
        if not unit.conscious or fray.of(unit).stopped("moving"):
            halt = "stopped"
            break
        unit.facing = heading(unit.square, square)
        field.move(unit, [square])
        walked.append(square)
    while len(walked) > 1 and not walker.can_stop(walked[-1]):  # it was stopped on a friend
        walked.pop()
    field.move(unit, walked)
    going.walk(walker.measure(walked).cost)
    if unit.alive and (halt or len(walked) > 1):
        fray.log.tell("move", unit, how=halt, square=str(unit.square))
        tiles = (fray.book.tiles[field.ground[square].name] for square in walked[1:])
        statuses.cure(fray, unit, [key for tile in tiles for key in tile.cures])
        statuses.loosen(fray)


def _is_hidden(fray: Fray, square: Square, foe: Fighter) -> bool:
    return not fray.field.has_line(foe, square)
