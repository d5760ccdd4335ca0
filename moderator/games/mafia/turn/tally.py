"""Counts the votes that stand, in the order that they were cast."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from moderator.engine.orders import VOTE, Order
from moderator.games.mafia.state import Unit
from moderator.games.mafia.world import World


@dataclass
class Pile:
    target: Unit | None  # None is no elimination
    voters: list[Unit] = field(default_factory=list)
    weight: int = 0
    reached: int = 0  # when it came to that weight


class Tally:
    """Votes by and on the dead count for nothing, and so do those after the deciding one."""

    def __init__(self, world: World, orders: Sequence[Order]) -> None:
        self.needed = world.majority()
        self.decided: Pile | None = None
        units, piles = world.state.units, dict[Unit | None, Pile]()
        for place, order in enumerate(orders):
            if order.slot != VOTE or order.data is None:
                continue
            voter, target = units[order.seat], units.get(order.data["target"])
            if not (voter.alive and (target.alive if target else world.settings.no_elimination)):
                continue
            pile = piles.get(target) or piles.setdefault(target, Pile(target))
            pile.voters.append(voter)
            if weight := world.weight(voter):
                pile.weight, pile.reached = pile.weight + weight, place
            if self.needed and pile.weight >= self.needed:
                self.decided = pile
                break
        # By heads, since an order by weight would give a secret weight away.
        self.piles = sorted(piles.values(), key=lambda pile: -len(pile.voters))
