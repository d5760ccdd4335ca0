"""The card-and-dice game, behind the interface that every game has."""

from collections.abc import Sequence

from moderator.engine.datafiles import validate
from moderator.engine.dice import Dice
from moderator.engine.events import Event, Json, Seat
from moderator.engine.orders import Heard, Order, Said
from moderator.engine.ruleset import Outcome, Roster, Standing, Victory
from moderator.engine.tables import SETTINGS
from moderator.games.d100 import chronicle, encounters, maps, pursuits, views
from moderator.games.d100.amender import D100Amender
from moderator.games.d100.book import GEOMETRY
from moderator.games.d100.building.building import Building
from moderator.games.d100.combat.going import Going
from moderator.games.d100.dealer import D100Dealer
from moderator.games.d100.interlude.aid import Aid
from moderator.games.d100.interlude.camp import Camp
from moderator.games.d100.interlude.checks import Checks
from moderator.games.d100.interlude.gifts import Gifts
from moderator.games.d100.interlude.pacing import Pacing
from moderator.games.d100.interlude.story import Story
from moderator.games.d100.loading import build_book
from moderator.games.d100.minds import Planner
from moderator.games.d100.orders import stances
from moderator.games.d100.profile import Profile
from moderator.games.d100.pursuits import Pursuit, owner
from moderator.games.d100.settings import Settings
from moderator.games.d100.stage import D100Stage
from moderator.games.d100.state import FOES, PARTY, Fighter, State
from moderator.tactics.field import Field
from moderator.tactics.orders.plan import Plan
from moderator.tactics.pictures import Style
from moderator.tactics.ruleset import GridRuleset
from moderator.tactics.storing import dump_field, load_field

PURSUITS: tuple[type[Pursuit], ...] = (Checks, Story, Pacing, Camp, Gifts, Aid, Building)
"""In the order in which they read and play: cards are slotted only once the party has slept."""

_USUAL_SEATS = 4


class D100(GridRuleset[State, Fighter]):
    name = "d100"
    geometry = GEOMETRY
    places = maps.PLACES

    def __init__(self, settings: Json) -> None:
        chosen = validate(Settings, settings, SETTINGS)
        self.settings = chosen.model_dump(mode="json")
        self._book = book = build_book(chosen)
        self.tables, self.terrains = book.tables, book.terrains
        atlas = maps.Atlas(book)
        self.plan, self.seats = atlas[atlas.itinerary[0]], range(1, atlas.seats + 1)
        self.has_characters = chosen.prologue
        self._pursuits = [pursuit(book) for pursuit in PURSUITS]
        self._course = encounters.Course(book, atlas, self._pursuits)

    @property
    def usual_seats(self) -> int:
        return min(_USUAL_SEATS, self.seats[-1])

    def field_of(self, state: State) -> Field[Fighter]:
        return state.field

    def allowance(self, state: State, unit: Fighter) -> int:
        return Going.of(Profile(self._book, unit)).steps

    def set_up(self, seats: Sequence[Seat], dice: Dice) -> Outcome[State]:
        return self.dealer().deal(seats, {}, dice)

    def read_orders(self, state: State, seat: Seat, said: Said, roster: Roster) -> Heard:
        return pursuits.read(self._book, self._pursuits, state, seat, said, roster)

    def read_host_orders(self, state: State, said: Said, roster: Roster) -> Heard:
        return pursuits.read_host(self._pursuits, state, said, roster)

    def acts_at_once(self, order: Order) -> bool:
        pursuit = owner(self._pursuits, order)
        return pursuit is not None and pursuit.acts_at_once(order)

    def act(self, state: State, order: Order, dice: Dice) -> Outcome[State]:
        return self._course.act(state, order, dice)

    def resolve(self, state: State, orders: Sequence[Order], dice: Dice) -> Outcome[State]:
        return self._course.play(state, orders, dice)

    def victory(self, state: State) -> Victory | None:
        match encounters.ending(self._book, state):
            case "won":
                return Victory(PARTY, tuple(unit.id for unit in state.players if not unit.removed))
            case "lost":
                return Victory(FOES, ())
            case "withdrawn":
                return Victory(None, ())
        return None

    def view(self, state: State, viewer: Seat | None) -> Json:
        you = None if viewer is None else views.sheet(self._book, state.field.units[viewer])
        theirs = {pursuit.key: pursuit.view(state, viewer) for pursuit in self._pursuits}
        return views.view(self._book, state) | theirs | {"you": you}

    def style(self, roster: Roster, language: str) -> Style[Fighter]:
        return views.style(self._book, roster, language)

    def headings(self, state: State, language: str) -> tuple[str, str]:
        place = state.encounter or next(iter(state.coming), "caption.fight")
        moment = "over" if self.victory(state) else "resting" if state.resting else "round"
        subtitle = self.title(f"caption.{moment}", language).format(state.field.round)
        return self.title(place, language), subtitle

    def standings(self, state: State) -> dict[Seat, Standing]:
        return {
            unit.id: Standing(
                unit.alive,
                {
                    "role": self.title(unit.sheet.origin or "adventurer", "en"),
                    "role_key": unit.sheet.origin or "adventurer",
                    "side": PARTY,
                    "hp": unit.hp,
                    "body": unit.body,
                    "hearts": unit.hearts,
                    "fate": unit.fate,
                    "at": str(unit.square),
                },
                unit.removed,
            )
            for unit in state.players
        }

    def book(self, language: str) -> Json:
        return views.reference(self._book, language)

    def title(self, key: str, language: str) -> str:
        return self._book.title(key, language)

    def spell(self, order: Order, roster: Roster, language: str) -> str:
        if pursuit := owner(self._pursuits, order):
            return pursuit.spell(order, roster, language)
        if order.slot.startswith(stances.SLOT) and order.data:
            return stances.spell(order.slot.removeprefix(stances.SLOT), order.data["to"], language)
        return super().spell(order, roster, language)

    def improvise(self, state: State, seat: Seat, dice: Dice) -> list[Order]:
        unit = state.field.units[seat]
        if state.resting and unit.alive:
            return [order for one in self._pursuits for order in one.improvise(state, seat, dice)]
        profile = Profile(self._book, unit)
        if not unit.conscious or profile.stopped("acting"):
            return []
        return [Planner(self._book, state.field, unit, Going.of(profile)).ahead().order(seat)]

    def dump(self, state: State) -> Json:
        return {"field": dump_field(state.field)} | state.course()

    def load(self, stored: Json) -> State:
        return State(
            load_field(stored["field"], self.terrains, GEOMETRY, Fighter),
            stored["encounter"],
            tuple(stored["coming"]),
            stored["resting"],
            stored["opened"],
            tuple(stored["initiative"]),
            {seat: Plan.from_json(plan) for seat, plan in stored["plans"]},
            stored["annals"],
        )

    def explain(self, events: Sequence[Event]) -> list[Json]:
        return chronicle.lines(events)

    def amender(self) -> D100Amender:
        return D100Amender(self._book)

    def dealer(self) -> D100Dealer:
        return D100Dealer(self, self._book, self._course)

    def stage(self) -> D100Stage:
        return D100Stage(self, self._book)
