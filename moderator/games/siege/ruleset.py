"""The town siege, behind the interface that every game has."""

from collections.abc import Sequence
from dataclasses import replace

from moderator.engine.datafiles import validate
from moderator.engine.dice import Dice
from moderator.engine.events import Event, Json, Seat
from moderator.engine.orders import Heard, Order, Said
from moderator.engine.ruleset import Outcome, Roster, Standing, Victory
from moderator.engine.tables import SETTINGS
from moderator.games.siege import reckoning, town, views
from moderator.games.siege.amender import SiegeAmender
from moderator.games.siege.book import GEOMETRY
from moderator.games.siege.course import Course
from moderator.games.siege.dealer import SiegeDealer
from moderator.games.siege.deeds import Deeds
from moderator.games.siege.doubts import doubts
from moderator.games.siege.improviser import Improviser
from moderator.games.siege.loading import WORDS, build_book, shipped_town
from moderator.games.siege.settings import Settings
from moderator.games.siege.stage import SiegeStage
from moderator.games.siege.state import DEFENDERS, HORDE, Fighter, State
from moderator.grid.regions import read_region, spell_region
from moderator.tactics import chronicle
from moderator.tactics.field import Field
from moderator.tactics.orders import reader
from moderator.tactics.orders.plan import Plan
from moderator.tactics.orders.situation import Situation
from moderator.tactics.pictures import Style
from moderator.tactics.ruleset import GridRuleset
from moderator.tactics.storing import dump_field, load_field

_USUAL_SEATS = 5


class Siege(GridRuleset[State, Fighter]):
    name = "siege"
    geometry = GEOMETRY
    places = town.PLACES
    public_side = DEFENDERS

    def __init__(self, settings: Json) -> None:
        chosen = validate(Settings, settings, SETTINGS)
        self.settings = chosen.model_dump(mode="json")
        self._book = build_book(chosen)
        self._deeds = Deeds(self._book)
        self.tables = self._book.tables
        self.terrains = self._book.terrains
        self.plan = self.read_map(chosen.map or shipped_town())
        town.survey(self._book, self.plan)
        self.seats = range(1, len(self.plan.squares("start")) + 1)

    @property
    def usual_seats(self) -> int:
        return min(_USUAL_SEATS, self.seats[-1])

    def field_of(self, state: State) -> Field[Fighter]:
        return state.field

    def allowance(self, state: State, unit: Fighter) -> int:
        return self._book.move(unit)

    def set_up(self, seats: Sequence[Seat], dice: Dice) -> Outcome[State]:
        return self.dealer().deal(seats, {}, dice)

    def read_orders(self, state: State, seat: Seat, said: Said, roster: Roster) -> Heard:
        return reader.read(self._situation(state, seat), said, roster)

    def resolve(self, state: State, orders: Sequence[Order], dice: Dice) -> Outcome[State]:
        gates = self.plan.squares("gate")
        return Course(self._book, self._deeds, gates, state, orders, dice).play()

    def victory(self, state: State) -> Victory | None:
        ending = reckoning.ending(self._book, state)
        if ending in reckoning.HELD:
            return Victory(DEFENDERS, tuple(unit.id for unit in state.players if not unit.removed))
        return Victory(HORDE, ()) if ending else None

    def view(self, state: State, viewer: Seat | None) -> Json:
        you = None if viewer is None else views.sheet(self._book, state.field.units[viewer])
        return views.view(self._book, state) | {"you": you}

    def style(self, roster: Roster, language: str) -> Style[Fighter]:
        return views.style(self._book, roster, language)

    def headings(self, state: State, language: str) -> tuple[str, str]:
        title = "caption.own_town" if self._book.settings.map else "caption.town"
        moment = "caption.over" if self.victory(state) else "caption.round"
        return self.title(title, language), self.title(moment, language).format(state.field.round)

    def standings(self, state: State) -> dict[Seat, Standing]:
        return {
            unit.id: Standing(
                unit.alive,
                {
                    "role": self.title(unit.calling, "en"),
                    "role_key": unit.calling,
                    "side": DEFENDERS,
                    "hp": unit.hp,
                    "at": str(unit.square),
                },
                unit.removed,
            )
            for unit in state.players
        }

    def book(self, language: str) -> Json:
        return views.reference(self._book, language)

    def title(self, key: str, language: str) -> str:
        return WORDS.title(self.tables, key, language)

    def improvise(self, state: State, seat: Seat, dice: Dice) -> list[Order]:
        unit = state.field.units[seat]
        if not unit.alive or self._book.veto(unit, "acting"):
            return []
        rally = self.plan.squares("start")[0]
        return [
            Improviser(self._book, self._situation(state, seat), rally, dice).plan().order(seat)
        ]

    def dump(self, state: State) -> Json:
        return {
            "field": dump_field(state.field),
            "structures": spell_region(state.structures),
            "waves": list(state.waves),
            # As pairs, since the oldest order goes first and whoever stores this may sort its keys.
            "plans": [[seat, plan.to_json()] for seat, plan in state.plans.items()],
        }

    def load(self, stored: Json) -> State:
        return State(
            load_field(stored["field"], self.terrains, GEOMETRY, Fighter),
            frozenset(read_region(stored["structures"])),
            tuple(stored["waves"]),
            {seat: Plan.from_json(plan) for seat, plan in stored["plans"]},
        )

    def doubts(self) -> list[str]:
        return doubts(self._book)

    def explain(self, events: Sequence[Event]) -> list[Json]:
        return chronicle.lines(events)

    def amender(self) -> SiegeAmender:
        return SiegeAmender(self._book)

    def dealer(self) -> SiegeDealer:
        return SiegeDealer(self, self._book)

    def stage(self) -> SiegeStage:
        return SiegeStage(self, self._book)

    def _situation(self, state: State, seat: Seat) -> Situation:
        situation = self._deeds.situation(state.field, state.field.units[seat])
        return replace(situation, carried=state.carried.get(seat), previous=state.plans.get(seat))
