"""What the host of an arena can put right, besides hp and squares."""

from collections.abc import Iterator

from moderator.engine.amender import REVIVE, Change, Lever
from moderator.engine.events import Seat
from moderator.games.arena.book import Book
from moderator.games.arena.state import Fighter, State
from moderator.tactics.amender import GridAmender, figure
from moderator.tactics.field import Field


class ArenaAmender(GridAmender[State, Fighter]):
    def __init__(self, book: Book) -> None:
        self._book = book

    def field_of(self, state: State) -> Field[Fighter]:
        return state.field

    def copied(self, state: State, without: Seat | None = None) -> State:
        twin = state.copy()
        twin.plans = {seat: plan for seat, plan in state.plans.items() if seat != without}
        return twin

    def may_return(self, state: State) -> bool:
        return self._book.settings.returns

    def own_levers(self, state: State, unit: Fighter) -> Iterator[Lever]:
        if unit.max_armour:
            yield figure(word="armour", value=unit.armour, most=unit.max_armour)
        yield figure(word="slowed", value=unit.slowed, most=unit.move)
        yield figure(word="might", value=unit.might)
        yield figure(word="points", value=state.score[unit.side])
        for key in self._book.powers_of(unit):
            yield figure(word="cooldown", key=key, value=unit.wait(key, state.field.round), most=99)

    def pull(self, state: State, unit: Fighter, change: Change) -> None:
        match change:
            case Change("armour" | "slowed" | "might" as name, _, int(value)):
                setattr(unit, name, value)
            case Change("points", _, int(points)):
                state.score[unit.side] = points
            case Change("cooldown", key, int(rounds)):
                unit.ready[key] = state.field.round + rounds
            case Change(word) if word == REVIVE:
                unit.refresh()
