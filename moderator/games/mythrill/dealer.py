"""Mythrill Hall, as the host arranges it."""

from collections.abc import Mapping, Sequence

from moderator.engine.datafiles import suggestion
from moderator.engine.dealer import Dealer
from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.engine.ruleset import Outcome
from moderator.engine.stage import Stage
from moderator.games.mythrill import deal
from moderator.games.mythrill.book import Book
from moderator.games.mythrill.orders.phrases import Phrasebook
from moderator.games.mythrill.state import State


class MythrillDealer(Dealer[State]):
    def __init__(self, book: Book, phrasebook: Phrasebook, stage: Stage[State]) -> None:
        self._book, self._phrasebook, self._stage = book, phrasebook, stage

    def deal(self, seats: Sequence[Seat], roles: Mapping[Seat, str], dice: Dice) -> Outcome[State]:
        assigned = {seat: self._role(name) for seat, name in roles.items()}
        rosters = deal.rosters(self._book, self._phrasebook)
        return deal.deal(self._book, rosters, seats, dice, assigned)

    def position(self, tables: Json, dice: Dice, source: str) -> State:
        return self._stage.position(tables, dice, source)[0]

    def _role(self, name: str) -> str:
        roles = self._book.roles
        if role := name if name in roles else self._phrasebook.role_names.exact(name):
            return role
        hint = suggestion(name, (role.name for role in roles.values()))
        raise ValueError(f"there is no role {name!r}; {hint}")
