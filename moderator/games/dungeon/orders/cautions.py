"""What a receipt says of the ground that a move crosses, and of what an action lays one open to."""

from collections.abc import Iterator, Sequence

from moderator.engine.orders import Note, OrderError
from moderator.games.dungeon.actions import offering
from moderator.games.dungeon.actions.offering import Outlook
from moderator.grid.terrain import UNKNOWN
from moderator.tactics.orders import review
from moderator.tactics.orders.aiming import aim
from moderator.tactics.orders.plan import Deed, Plan, Stride


def without_weights(notes: Sequence[Note]) -> list[Note]:
    """A hazard's "damage" is here only what a route will pay to go round it."""
    return [note for note in notes if note.kind not in ("harm", "shortcut")]


def added(outlook: Outlook, plan: Plan, notes: Sequence[Note]) -> list[Note]:
    """To the reader's own notes, of which some are then beside the point."""
    more: list[Note] = []
    for branch in plan.branches:
        for now, part in review.rehearse(outlook, branch):
            assert isinstance(now, Outlook)
            more += _of_deed(now, part) if isinstance(part, Deed) else _of_move(now, part)
    kinds = {note.kind for note in more}
    outdone = {"halts_too_far"} if "halts_water" in kinds else set()
    outdone |= {"unexplored", "nobody_yet"} if "blind" in kinds else set()
    kept = [note for note in notes if note.kind not in outdone]
    if not outlook.points and any(branch.move for branch in plan.branches):
        kept = [note for note in kept if note.kind != "halts_too_far"]
        more = [_held(outlook), *more]
    return list({repr(note): note for note in (*kept, *more)}.values())


def _held(outlook: Outlook) -> Note:
    delve, unit = outlook.delve, outlook.unit
    if delve.in_pit(unit):
        return Note("held_in_pit")
    status = delve.stopped(unit, "moving")
    return Note("held", {"kind": status}) if status else Note("no_move")


def _of_deed(now: Outlook, deed: Deed) -> Iterator[Note]:
    try:
        act = aim(now, deed, now.unit.square)
    except OrderError:
        return iter(())  # the reader has said why
    return offering.warnings(now.delve, now.unit, act)


def _of_move(now: Outlook, stride: Stride) -> Iterator[Note]:
    delve, unit, route = now.delve, now.unit, review.walk(now, stride.legs)
    ahead = route.squares[1:]
    if dark := next((at for at in ahead if delve.field.ground[at] is UNKNOWN), None):
        yield Note("blind", {"square": str(dark)})
    for zone in delve.field.zones:
        cloud = delve.book.zones.get(zone.name)
        met = [at for at in ahead if at in zone.squares]
        if met and cloud and cloud.danger and (cloud.airborne or not unit.height):
            yield Note("crosses", {"kind": zone.name, "square": str(met[0])})
    for trap in delve.site.traps:
        snare = delve.book.traps.get(trap.key)
        met = [at for at in ahead if at in trap.triggers]
        if met and snare and (snare.airborne or not unit.height):
            yield Note("crosses", {"kind": trap.key, "square": str(met[0])})
    if ahead and not unit.height and delve.tile(route.end).role == "pit":
        yield Note("falls", {"square": str(route.end)})
    wet = next((at for at in ahead if delve.wades(unit, at)), None)
    if wet and route.halt == "too_far" and len(ahead) < now.points:
        yield Note("halts_water", {"cause": str(wet), "square": str(route.end)})
