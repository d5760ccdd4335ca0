"""The start of a game, by the dice or as the host arranges it."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice

from moderator.engine.dealer import Dealer
from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.engine.ruleset import Outcome
from moderator.games.d100 import recruiting
from moderator.games.d100.book import Book
from moderator.games.d100.encounters import Course
from moderator.games.d100.state import Fighter, State
from moderator.grid.board import Square
from moderator.tactics import dealer
from moderator.tactics.ruleset import GridRuleset


class D100Dealer(Dealer[State]):
    def __init__(self, rules: GridRuleset[State, Fighter], book: Book, course: Course) -> None:
        self._rules, self._book, self._course = rules, book, course

    def deal(self, seats: Sequence[Seat], roles: Mapping[Seat, str], dice: Dice) -> Outcome[State]:
        book = self._book
        dealt = {seat: book.key(name, book.characters, "character") for seat, name in roles.items()}
        left = list(islice(cycle(book.settings.characters or book.characters), len(seats)))
        for key in dealt.values():
            if key in left:
                left.remove(key)
        others = dice.shuffled([seat for seat in seats if seat not in dealt], "characters")
        dealt |= dict(zip(others, left, strict=False))
        party = [
            recruiting.recruit(book, book.characters[dealt[s]], s, Square(0, 0)) for s in seats
        ]
        return self._course.open(party, dice)

    def position(self, tables: Json, dice: Dice, source: str) -> State:
        return dealer.position(self._rules, tables, ("character",), dice, source)
