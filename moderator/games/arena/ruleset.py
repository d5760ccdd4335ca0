"""The arena, behind the interface that every game has."""

from collections.abc import Sequence
from dataclasses import replace

from moderator.engine.datafiles import mistake, validate
from moderator.engine.dice import Dice
from moderator.engine.events import Event, Json, Seat
from moderator.engine.orders import Heard, Order, Said
from moderator.engine.ruleset import Outcome, Roster, Standing, Victory
from moderator.engine.tables import SETTINGS
from moderator.games.arena import actions, arena_map, deal, forecast, ground, rounds, views
from moderator.games.arena.amender import ArenaAmender
from moderator.games.arena.book import Book, own_map
from moderator.games.arena.dealer import ArenaDealer
from moderator.games.arena.improviser import Improviser
from moderator.games.arena.settings import Settings
from moderator.games.arena.stage import ArenaStage
from moderator.games.arena.state import Fighter, State
from moderator.grid.picture import Picture
from moderator.tactics.field import Field
from moderator.tactics.orders import reader
from moderator.tactics.orders.plan import Plan, in_force
from moderator.tactics.pictures import Style, draw
from moderator.tactics.ruleset import GridRuleset

_MOST = 12


class Arena(GridRuleset[State, Fighter]):
    name = "arena"
    terrains = ground.TERRAINS
    geometry = ground.GEOMETRY
    places = ground.PLACES

    def __init__(self, settings: Json) -> None:
        chosen = validate(Settings, settings, SETTINGS)
        self.settings = chosen.model_dump(mode="json")
        self._book = Book(chosen)
        self.tables = self._book.tables
        self.plan = self.read_map(chosen.map or own_map())
        red, blue = map(set, deal.gates_of(self.plan).values())
        if red & blue:
            raise mistake(SETTINGS, ["map"], f"{min(red & blue)} is in the gates of both teams")
        self.seats = range(2, min(_MOST, 2 * len(red), 2 * len(blue)) + 1)

    @property
    def usual_seats(self) -> int:
        return min(8, self.seats[-1])

    def field_of(self, state: State) -> Field[Fighter]:
        return state.field

    def allowance(self, state: State, unit: Fighter) -> int:
        return unit.stride

    def set_up(self, seats: Sequence[Seat], dice: Dice) -> Outcome[State]:
        return Outcome(deal.deal(self._book, self.plan, seats, dice), [])

    def read_orders(self, state: State, seat: Seat, said: Said, roster: Roster) -> Heard:
        fighter = state.field.units[seat]
        heard = reader.read(actions.hearing(self._book, state, fighter), said, roster)
        plan = in_force({}, heard.orders).get(seat, Plan())
        notes = [*heard.notes, *forecast.catches(self._book, state, fighter, plan)]
        return replace(heard, notes=notes)

    def resolve(self, state: State, orders: Sequence[Order], dice: Dice) -> Outcome[State]:
        return rounds.play(self._book, state, orders, dice)

    def victory(self, state: State) -> Victory | None:
        settings, fighters = self._book.settings, state.field.units.values()
        left = {fighter.side for fighter in state.field.living()}
        won = max(state.score.values(), default=0) >= settings.goal_for(len(fighters))
        if len(left) > 1 and not won and state.field.round <= settings.last_round:
            return None
        merits = {
            team: (team in left, points, sum(one.dealt for one in fighters if one.side == team))
            for team, points in state.score.items()
        }
        best = [team for team, merit in merits.items() if merit == max(merits.values())]
        winner = best[0] if len(best) == 1 else None
        winners = (one.id for one in fighters if one.side == winner and not one.removed)
        return Victory(winner, tuple(winners))

    def view(self, state: State, viewer: Seat | None) -> Json:
        you = viewer and views.own_view(self._book, state, state.field.units[viewer])
        return views.public_view(self._book, state) | {"you": you}

    def style(self, roster: Roster, language: str) -> Style[Fighter]:
        return arena_map.style(self._book, ground.TEAMS, roster, language)

    def headings(self, state: State, language: str) -> tuple[str, str]:
        return arena_map.headings(self._book, state, language, over=bool(self.victory(state)))

    def picture(self, state: State, roster: Roster, language: str) -> Picture:
        """A scenario may have teams of its own."""
        style = arena_map.style(self._book, state.score, roster, language)
        return draw(state.field, None, style, *self.headings(state, language))

    def standings(self, state: State) -> dict[Seat, Standing]:
        return {
            seat: Standing(
                one.alive,
                {
                    "role": self.title(one.role, "en"),
                    "role_key": one.role,
                    "side": one.side,
                    "hp": one.hp,
                    "at": str(one.square),
                    "score": state.score[one.side],
                    "dealt": one.dealt,
                    "knockouts": one.knockouts,
                    "falls": one.falls,
                },
                one.removed,
            )
            for seat, one in state.field.units.items()
        }

    def book(self, language: str) -> Json:
        return views.reference(self._book, language)

    def title(self, key: str, language: str) -> str:
        return self._book.title(key, language)

    def improvise(self, state: State, seat: Seat, dice: Dice) -> list[Order]:
        fighter = state.field.units[seat]
        if not fighter.alive:
            return []
        return [Improviser(self._book, state, fighter, dice).plan().order(seat)]

    def dump(self, state: State) -> Json:
        return state.dump()

    def load(self, stored: Json) -> State:
        return State.load(stored)

    def explain(self, events: Sequence[Event]) -> list[Json]:
        return views.paragraphs(events)

    def doubts(self) -> list[str]:
        return list(self._book.doubts())

    def amender(self) -> ArenaAmender:
        return ArenaAmender(self._book)

    def dealer(self) -> ArenaDealer:
        return ArenaDealer(self, self._book)

    def stage(self) -> ArenaStage:
        return ArenaStage(self, self._book)
