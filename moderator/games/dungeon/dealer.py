"""A campaign that a host takes over, between two maps."""

from collections.abc import Mapping, Sequence

from moderator.engine.datafiles import mistake
from moderator.engine.dealer import Dealer
from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.engine.ruleset import Outcome, Ruleset
from moderator.games.dungeon.state import State


class DungeonDealer(Dealer[State]):
    def __init__(self, rules: Ruleset[State]) -> None:
        self._rules = rules

    def deal(self, seats: Sequence[Seat], roles: Mapping[Seat, str], dice: Dice) -> Outcome[State]:
        if roles:
            raise ValueError("the dungeon has no roles: each player makes a character")
        return self._rules.set_up(seats, dice)

    def position(self, tables: Json, dice: Dice, source: str) -> State:
        if "map" in tables:
            problem = "a campaign is taken over between maps, with everyone in the guild"
            raise mistake(source, ["map"], problem)
        return self._rules.stage().position(tables, dice, source)[0]
