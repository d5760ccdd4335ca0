"""Between fights."""

from collections.abc import Sequence

from moderator.engine.orders import Order
from moderator.games.d100.combat import harm
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.pursuits import Pursuit
from moderator.games.d100.sums import Sum

_SHORT_REST = 5


class Interlude(Pursuit):
    key = "interlude"

    def play(self, fray: Fray, orders: Sequence[Order]) -> None:
        """A short rest."""
        for unit in fray.state.players:
            profile = fray.of(unit)
            if unit.alive and profile.lost("hearts"):
                rest = Sum.of("", _SHORT_REST).plus("end", profile.bonus("end"))
                fray.log.new_line()
                harm.heal(fray, unit, "hearts", rest.plus("highest_heart", profile.hearts[0].rank))
