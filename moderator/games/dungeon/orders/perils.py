"""Whether an order would be the end of its character.

It is played out on a copy of what the party knows, while nobody else stirs, so that no entry needs
a warning of its own and nothing hidden can show in one.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from moderator.engine.dice import Dice
from moderator.engine.orders import Note
from moderator.games.dungeon.actions.base import BASICS
from moderator.games.dungeon.actions.offering import Outlook
from moderator.games.dungeon.creatures import PARTY, Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.round import turns, zones
from moderator.games.dungeon.round.play import Round
from moderator.grid.board import Square
from moderator.grid.terrain import UNKNOWN
from moderator.grid.zones import Zone
from moderator.tactics.orders.aiming import label
from moderator.tactics.orders.plan import Plan


@dataclass(frozen=True)
class Trial:
    fate: str  # as a creature's
    loss: int  # of HP
    victims: list[Creature]  # of its own side


def warnings(delve: Delve, outlook: Outlook, plan: Plan) -> Iterator[Note]:
    tried = trials(delve, outlook, plan)
    fates = [trial.fate for trial in tried]
    if fate := next(filter(None, fates), ""):
        yield Note(f"{'will' if all(fates) else 'may'}_be_{fate}")
    elif loss := max((trial.loss for trial in tried), default=0):
        yield Note("may_lose", {"damage": loss, "hp": outlook.unit.hp})
    for victim in {one.id: one for trial in tried for one in trial.victims}.values():
        yield Note("hits_friend", {"unit": label(victim)})


def trials(delve: Delve, outlook: Outlook, plan: Plan) -> list[Trial]:
    """None where nothing could go wrong, or where all depends on what is in the fog."""
    ground = outlook.known.ground
    targets = [deed.target for branch in plan.branches for deed in branch.deeds]
    if _is_calm(outlook, plan) or any(
        isinstance(target, Square) and ground[target] is UNKNOWN for target in targets
    ):
        return []
    return [_trial(delve, outlook, plan, _Loaded(high)) for high in (False, True)]


def _is_calm(outlook: Outlook, plan: Plan) -> bool:
    """Most orders are, and a trial costs as much as a turn."""
    delve, unit = outlook.delve, outlook.unit
    if delve.field.zones or delve.site.traps or any(delve.site.harm.values()):
        return False
    if any(source.entry.kit.triggers for source in delve.sources(unit)):
        return False
    actions = {deed.action for branch in plan.branches for deed in branch.deeds}
    moves = any(branch.move for branch in plan.branches)
    pressed = moves or any(delve.field.adjacent(unit, foe) for foe in delve.foes(unit))
    unarmed = "attack" in actions and not delve.is_armed(unit)
    provokes = unarmed or (pressed and "shoot" in actions)
    return actions <= BASICS.keys() and not provokes


def _trial(delve: Delve, outlook: Outlook, plan: Plan, dice: Dice) -> Trial:
    site = outlook.delve.site.copy()
    site.field.fogs = {}  # it holds only what is known
    site.field.zones = [_with_strength(delve, zone) for zone in site.field.zones]
    for lasting in (one for unit in site.field.living() for one in unit.statuses):
        if (status := delve.book.statuses.get(lasting.key)) and status.secret:
            lasting.rounds = None  # or a warning would tell that it is about to end
    play = Round(delve.book, site, dice, [item.copy() for item in delve.storage])
    unit = site.field.units[outlook.unit.id]
    turns.begin(play, unit)
    turns.obey(play, unit, plan)
    turns.end(play, unit)
    for moment in ("players_end", "round_end"):
        if turns.is_here(play, unit):
            play.set_off(moment, unit)
        zones.age(play, moment)
    victims = [
        one
        for one in outlook.known.living(PARTY)
        if one.id != unit.id and unit.id in play.wounders.get(one.id, ())
    ]
    return Trial(unit.fate, max(0, outlook.unit.hp - unit.hp), victims)


def _with_strength(delve: Delve, seen: Zone) -> Zone:
    """Whoever sees a fire can tell how hot it is."""
    whole = (z for z in delve.field.zones if z.name == seen.name and seen.squares <= z.squares)
    return replace(seen, data=next(whole, seen).data)


class _Loaded(Dice):
    """They fall on their lowest faces or on their highest, and tell nothing of the game's own."""

    def __init__(self, high: bool) -> None:
        super().__init__(b"", "", 0)
        self._high = high

    def _face(self, sides: int, purpose: str, actor: str, target: str) -> int:
        return sides if self._high else 1
