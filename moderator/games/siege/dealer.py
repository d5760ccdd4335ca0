"""The start of a siege, by the dice or as the host arranges it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from moderator.engine.datafiles import known
from moderator.engine.dealer import Dealer
from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.engine.ruleset import Outcome
from moderator.games.siege import darkness, town, waves
from moderator.games.siege.battle import Battle
from moderator.games.siege.book import Book
from moderator.games.siege.loading import WORDS
from moderator.games.siege.state import Fighter, State
from moderator.tactics import dealer
from moderator.tactics.ruleset import GridRuleset


class SiegeDealer(Dealer[State]):
    def __init__(self, rules: GridRuleset[State, Fighter], book: Book) -> None:
        self._rules, self._book = rules, book

    def deal(self, seats: Sequence[Seat], roles: Mapping[Seat, str], dice: Dice) -> Outcome[State]:
        book, plan = self._book, self._rules.plan
        assigned = {seat: self._calling(name) for seat, name in roles.items()}
        state = town.founded(book, plan, seats, dice, assigned)
        battle = Battle(book, state.field, dice)
        waves.arrive(battle, plan.squares("gate"), state)
        darkness.look(book, state.field)
        return Outcome(state, battle.log.events)

    def position(self, tables: Json, dice: Dice, source: str) -> State:
        """Unless the file lists them, the waves to come are those of later rounds."""
        state = dealer.position(self._rules, tables, ("calling",), dice, source)
        if "waves" in tables:
            return state
        coming = (key for key, wave in self._book.waves.items() if wave.round > state.field.round)
        return replace(state, waves=tuple(coming))

    def _calling(self, name: str) -> str:
        callings = self._book.callings
        for key in callings:
            if name.casefold() in map(str.casefold, (key, *WORDS.names(self._book.tables, key))):
                return key
        return known(name, [self._rules.title(key, "en") for key in callings], "calling")
