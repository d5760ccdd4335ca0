"""What the host of a siege can put right, besides hp and squares."""

from collections.abc import Iterator
from dataclasses import replace

from moderator.engine.amender import ADD, CLEAR, REMOVE, STOCK, Change, Lever, Timed
from moderator.engine.events import Seat
from moderator.games.siege import darkness, growth
from moderator.games.siege.book import Book
from moderator.games.siege.state import Fighter, Lasting, State
from moderator.tactics.amender import GridAmender, figure
from moderator.tactics.field import Field


class SiegeAmender(GridAmender[State, Fighter]):
    def __init__(self, book: Book) -> None:
        self._book = book

    def field_of(self, state: State) -> Field[Fighter]:
        return state.field

    def copied(self, state: State, without: Seat | None = None) -> State:
        plans = {seat: plan for seat, plan in state.plans.items() if seat != without}
        return replace(state, field=state.field.copy(), plans=plans)

    def own_levers(self, state: State, unit: Fighter) -> Iterator[Lever]:
        book = self._book
        if unit.max_mp:
            yield figure(word="mp", value=unit.mp, most=unit.max_mp)
        earned = max(book.figures.levels[: unit.level - 1], default=0)  # no level is taken back
        yield figure(word="xp", value=unit.xp, least=min(earned, unit.xp), most=99_999)
        for key in book.items:
            yield figure(word=STOCK, key=key, value=unit.items.count(key), most=99)
        for key, status in book.statuses.items():
            yield Timed(key=key, turns=max(status.rounds, 1), known_to="everybody")
            if unit.has(key):
                yield Lever(word=CLEAR, key=key, known_to="everybody")

    def pull(self, state: State, unit: Fighter, change: Change) -> None:
        match change:
            case Change("mp", _, int(mp)):
                unit.mp = mp
            case Change("xp", _, int(xp)):
                unit.xp = xp
                while unit.level < growth.level_for(self._book, xp):
                    growth.rise(self._book, unit)
            case Change(word, key, int(count)) if word == STOCK:
                unit.items = (*(item for item in unit.items if item != key), *[key] * count)
            case Change(word, key, rounds) if word in (ADD, CLEAR):
                stacks = word == ADD and self._book.statuses[key].stacks
                unit.statuses = tuple(one for one in unit.statuses if stacks or one.status != key)
                if isinstance(rounds, int):
                    unit.statuses += (Lasting(key, state.field.round + rounds - 1),)
            case Change(word) if word == REMOVE:
                unit.statuses = ()
        darkness.look(self._book, state.field)
