"""A player who follows the crowd, acts on a whim, and never harms a known friend."""

from collections.abc import Sequence

from moderator.engine.dice import Dice
from moderator.engine.orders import VOTE, Order
from moderator.games.mafia.deed import OWN, TEAM, abstention, order_for, slot_of
from moderator.games.mafia.entries import Action
from moderator.games.mafia.orders.legality import open_targets
from moderator.games.mafia.state import Unit
from moderator.games.mafia.world import World

_FOLLOWS = 85  # per cent of votes go to the day's suspect
_BETRAYS = 25  # per cent of those that would fall on a friend do so
_HOLDS_FIRE = 60  # per cent of the times that one who is not hostile could kill
_KIND = frozenset({"protect", "guard"})
_LETHAL = frozenset({"kill", "die"})


class Improviser:
    """It knows only its own role and circles."""

    def __init__(self, world: World, me: Unit, dice: Dice) -> None:
        self._world, self._me, self._dice = world, me, dice
        known = [key for key in world.circles(me) if world.book.circles[key].shows != "name"]
        self._friends = [me] + [
            unit
            for unit in (world.living() if known else ())
            if unit is not me and unit.side == me.side and set(known) & set(world.circles(unit))
        ]

    def orders(self) -> list[Order]:
        world, me = self._world, self._me
        slots: dict[str, list[Action]] = {}
        for action in world.ready(me):
            slots.setdefault(slot_of(action), []).append(action)
        if TEAM in slots and self._shared_lot(self._friends, "performer") is not me:
            del slots[TEAM]
        if TEAM in slots and not world.settings.multitasking:
            slots = {TEAM: slots[TEAM]}
        chosen = [self._dice.pick(actions, "action", me.seat) for actions in slots.values()]
        orders = [order for action in chosen if (order := self._order(action))]
        if world.phase.kind == "day":
            return [*orders, Order(me.seat, VOTE, {"target": self._nominee().seat})]
        idle = OWN in slots and not any(order.slot == OWN for order in orders)
        compelled = OWN in slots and world.book.character(me.role).compulsive
        return [*orders, abstention(me.seat)] if (idle or not orders) and not compelled else orders

    def _order(self, action: Action) -> Order | None:
        world, me = self._world, self._me
        eager = world.book.sides[me.side].hostile or world.book.character(me.role).compulsive
        hesitates = action.phase == "day" or (action.does & _LETHAL and not eager)
        if hesitates and self._dice.chance(_HOLDS_FIRE, "hold fire", me.seat):
            return None
        among = open_targets(world, me, action)
        wanted = [u for u in among if (u in self._friends) == bool(action.does & _KIND)]
        among = wanted if len(wanted) >= action.targets else among
        if len(among) < action.targets:
            return None
        seats = [unit.seat for unit in among]
        named = [
            seats.pop(seats.index(self._dice.pick(seats, "target", me.seat)))
            for _ in range(action.targets)
        ]
        return order_for(me.seat, action, named)

    def _nominee(self) -> Unit:
        me, dice, living = self._me, self._dice, self._world.living()
        suspect = self._shared_lot(living, "suspect")
        follows = _FOLLOWS if suspect not in self._friends else 0 if suspect is me else _BETRAYS
        if dice.chance(follows, "follow", me.seat):
            return suspect
        strangers = [unit for unit in living if unit not in self._friends]
        return dice.pick(strangers or living, "nominee", me.seat)

    def _shared_lot(self, units: Sequence[Unit], purpose: str) -> Unit:
        """It falls alike for all who draw it, and so stands for their talk."""
        return self._dice.twin().pick(sorted(units, key=lambda unit: unit.seat), purpose)
