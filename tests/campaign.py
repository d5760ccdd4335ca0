"""A rehearsal of the dungeon, whose players can think for themselves."""

from datetime import timedelta

from moderator.engine.dice import Dice
from tests.tale import Told

CLOCKS = "guild: daily 21:00; raid: 10h; crawl: 7h"


class Campaign(Told):
    def __init__(self, home, name="delve", **how):
        super().__init__(home, name, rules="dungeon", deadline=timedelta(hours=10), **how)

    async def begin(self, names):
        await self.sync()
        await self.command("game set", key="scene-deadline", value=CLOCKS)
        return await self.start(names)

    def ideas(self, name):
        with self.desk() as desk:
            return ideas(desk, name)


def ideas(desk, name):
    """What a sensible player would order now, in lines."""
    seat = next((seat for seat, holder in desk.roster.items() if holder == name), None)
    dice, rules = Dice(b"players", name, desk.turn.number), desk.ruleset
    orders = rules.improvise(desk.state_at(), seat, dice) if seat else []
    spelt = (rules.spell(order, desk.roster, desk.options.language) for order in orders)
    return [line for words in spelt for line in words.splitlines()]
