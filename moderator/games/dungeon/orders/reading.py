"""Hears a character on a map. In the thread, only what is in bold is an order."""

from collections.abc import Iterator
from dataclasses import replace

from moderator.engine.events import Seat
from moderator.engine.orders import Heard, Note, Said
from moderator.engine.ruleset import Roster
from moderator.games.dungeon.actions import offering
from moderator.games.dungeon.actions.means import means
from moderator.games.dungeon.actions.offering import Outlook
from moderator.games.dungeon.creatures import Lasting
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.effects.general import Attach
from moderator.games.dungeon.orders import cautions, perils
from moderator.grid.board import Square
from moderator.tactics.orders import reader
from moderator.tactics.orders.plan import PLAN, Plan

_TOO_MUCH = ("one_action", "split_move")


def read(delve: Delve, seat: Seat, said: Said, roster: Roster) -> Heard:
    outlook = _with_things_lying(offering.situation(delve, delve.field.units[seat]))
    heard = reader.read(outlook, said, roster, wants_bold=True)
    if heard.refusal and heard.refusal.reason in _TOO_MUCH:
        heard = _as_if_hasted(outlook, said, roster) or heard
    notes = cautions.without_weights(heard.notes)
    for order in heard.orders:
        if order.slot == PLAN and order.data is not None:
            plan = Plan.from_json(order.data)
            notes = [*perils.warnings(delve, outlook, plan), *cautions.added(outlook, plan, notes)]
    return replace(heard, notes=notes)


def _with_things_lying(outlook: Outlook) -> Outlook:
    """So that one may "go to the spear"."""
    lying: dict[str, list[Square]] = {}
    for square, pile in outlook.delve.site.floor.items():
        for item in pile:
            lying.setdefault(item.key, []).append(square)
    names = {key: outlook.labels.get(key, ()) for key in lying}
    return replace(
        outlook, landmarks={**lying, **outlook.landmarks}, names={**names, **outlook.names}
    )


def _as_if_hasted(outlook: Outlook, said: Said, roster: Roster) -> Heard | None:
    """Haste lasts one turn, so whoever is to get it from a friend must order ahead of it."""
    delve, unit = outlook.delve, outlook.unit
    for key in _statuses_on_offer(outlook):
        spans = delve.book.statuses[key].numbers
        numbers = {name: span.at(delve.site.tier)[0] for name, span in spans.items()}
        hasted = replace(unit, statuses=[*unit.statuses, Lasting(key, numbers=numbers)])
        deeds, moves = delve.stat(hasted, "actions"), delve.stat(hasted, "moves")
        if deeds > outlook.most_deeds:
            hoped = replace(outlook, most_deeds=deeds, most_moves=moves)
            heard = reader.read(hoped, said, roster, wants_bold=True)
            return replace(heard, notes=[Note("if_hasted", {"kind": key}), *heard.notes])
    return None


def _statuses_on_offer(outlook: Outlook) -> Iterator[str]:
    for friend in outlook.delve.site.characters:
        for use, _, _ in means(outlook.delve, friend) if friend.id != outlook.unit.id else ():
            yield from (one.status for one in use.effects if isinstance(one, Attach))
