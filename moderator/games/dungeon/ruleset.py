"""The dungeon crawl, behind the interface that every game has."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from types import MappingProxyType

from moderator.engine.datafiles import validate
from moderator.engine.dice import Dice
from moderator.engine.events import Event, Json, Seat
from moderator.engine.orders import Heard, Order, Said
from moderator.engine.ruleset import Outcome, Roster, Standing, Victory
from moderator.engine.scenes import Scene
from moderator.engine.tables import SETTINGS
from moderator.games.dungeon import improviser, pictures, views
from moderator.games.dungeon.amender import DungeonAmender
from moderator.games.dungeon.campaign import course, decrees
from moderator.games.dungeon.campaign.door import Door
from moderator.games.dungeon.campaign.doubts import doubts
from moderator.games.dungeon.campaign.entries import GUILD
from moderator.games.dungeon.campaign.hall import room
from moderator.games.dungeon.campaign.improviser import Shopper
from moderator.games.dungeon.campaign.orders import reading
from moderator.games.dungeon.campaign.orders.requests import SLOTS, as_orders
from moderator.games.dungeon.campaign.orders.spelling import Speller
from moderator.games.dungeon.campaign.stage import CampaignStage
from moderator.games.dungeon.creatures import PARTY, Creature
from moderator.games.dungeon.dealer import DungeonDealer
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.loading import build_book
from moderator.games.dungeon.settings import Settings
from moderator.games.dungeon.site import GEOMETRY, Site
from moderator.games.dungeon.state import State
from moderator.games.dungeon.world.blueprint import PLACES
from moderator.games.dungeon.world.entries import Destination
from moderator.games.dungeon.world.populating import plan_of
from moderator.grid.icons import Icon
from moderator.grid.picture import Picture
from moderator.grid.plans import Plan
from moderator.tactics import chronicle
from moderator.tactics.field import Field
from moderator.tactics.pictures import Style
from moderator.tactics.ruleset import GridRuleset

_USUAL_SEATS = 4
_ROLE = "adventurer"


class Dungeon(GridRuleset[State, Creature]):
    name = "dungeon"
    seats = range(1, 61)
    geometry = GEOMETRY
    places = PLACES
    public_side = PARTY
    has_characters = True
    has_icons = True
    scene_kinds: Mapping[str, int | None] = MappingProxyType(
        {GUILD: 24, "raid": None, "crawl": None}
    )
    finite_settings: Mapping[str, object] = MappingProxyType({"maps": 1})

    def __init__(self, settings: Json) -> None:
        chosen = validate(Settings, settings, SETTINGS)
        self.settings = chosen.model_dump(mode="json")
        self.rulebook = build_book(chosen)
        self.tables = self.rulebook.tables
        self.terrains = self.rulebook.terrains

    @cached_property
    def plan(self) -> Plan:  # type: ignore[override]
        """For the commands that show and copy a map: the host's own, or the first that is drawn."""
        drawn = (one.plan for one in self.rulebook.all(Destination).values() if one.plan)
        return self.read_map(self.rulebook.settings.map or next(drawn, ""))

    def maps(self) -> Mapping[str, Callable[[int], str]]:
        destinations = self.rulebook.all(Destination).items()
        return {key: partial(plan_of, self.rulebook, entry) for key, entry in destinations}

    @property
    def usual_seats(self) -> int:
        return _USUAL_SEATS

    def set_up(self, seats: Sequence[Seat], dice: Dice) -> Outcome[State]:
        return Outcome(course.found(self.rulebook, seats, dice), [])

    def read_orders(self, state: State, seat: Seat, said: Said, roster: Roster) -> Heard:
        return reading.read(self.rulebook, state, seat, said, roster)

    def spell(self, order: Order, roster: Roster, language: str) -> str:
        if order.slot in SLOTS:
            return Speller(self.rulebook, roster, language).order(order)
        if self.acts_at_once(order):
            return decrees.spell(order, roster)
        return super().spell(order, roster, language)

    def resolve(self, state: State, orders: Sequence[Order], dice: Dice) -> Outcome[State]:
        events: list[Event] = []
        for decree in filter(self.acts_at_once, orders):
            done = self.act(state, decree, dice)
            state, events = done.state, events + done.events
        played = course.play_turn(self.rulebook, state, orders, dice)
        return Outcome(played.state, events + played.events)

    def read_host_orders(self, state: State, said: Said, roster: Roster) -> Heard:
        return decrees.read(self.rulebook, state, said, roster)

    def acts_at_once(self, order: Order) -> bool:
        return order.slot.startswith(decrees.SLOT)

    def act(self, state: State, order: Order, dice: Dice) -> Outcome[State]:
        return decrees.enact(self.rulebook, state, order, dice)

    def scenes(self, state: State) -> list[Scene]:
        return course.scenes_of(state)

    def scene_of(self, state: State, order: Order) -> str:
        return course.scene_of(state, order)

    def victory(self, state: State) -> Victory | None:
        if not state.concluded:
            return None
        return Victory(GUILD, tuple(member.seat for member in state.present))

    def view(self, state: State, viewer: Seat | None) -> Json:
        return views.view(self.rulebook, state, viewer)

    def standings(self, state: State) -> dict[Seat, Standing]:
        return {
            member.seat: Standing(
                not member.absence,
                {"role": self.title(_ROLE, "en"), "role_key": _ROLE, "side": GUILD}
                | ({} if member.absence else _whereabouts(state, member.seat)),
                member.absence == "removed",
            )
            for member in state.members
        }

    def book(self, language: str) -> Json:
        return views.reference(self.rulebook, language)

    def title(self, key: str, language: str) -> str:
        return self.rulebook.words.title(self.tables, key, language)

    def improvise(self, state: State, seat: Seat, dice: Dice) -> list[Order]:
        book = self.rulebook
        if state.member(seat).absence or not state.character(seat).alive:
            return []
        orders = as_orders(seat, Shopper(book, state, seat, dice).requests())
        if outing := state.outing_of(seat):
            delve = Delve(book, outing.site, state.guild.storage)
            orders.append(improviser.plan(delve, seat, dice).order(seat))
        return orders

    def dump(self, state: State) -> Json:
        return state.to_json()

    def load(self, stored: Json) -> State:
        return State.from_json(stored, self.terrains)

    def with_icon(self, state: State, seat: Seat, icon: Icon | None) -> State:
        changed = state.copy(sites=False)
        changed.member(seat).icon = str(icon) if icon else ""
        return changed

    def scene_picture(
        self, state: State, key: str, roster: Roster, language: str
    ) -> Picture | None:
        outing = state.outing(key)
        return self._picture(state, outing.site, roster, language) if outing else None

    def picture(self, state: State, roster: Roster, language: str) -> Picture:
        return self._picture(state, self._site(state), roster, language)

    def field_of(self, state: State) -> Field[Creature]:
        return self._site(state).field

    def allowance(self, state: State, unit: Creature) -> int:
        return Delve(self.rulebook, self._site(state)).move(unit)

    def style(self, roster: Roster, language: str) -> Style[Creature]:
        return pictures.style(self.rulebook, roster, language)

    def headings(self, state: State, language: str) -> tuple[str, str]:
        return pictures.headings(self.rulebook, self._site(state), language)

    def doubts(self) -> list[str]:
        return list(doubts(self.rulebook))

    def explain(self, events: Sequence[Event]) -> list[Json]:
        return chronicle.lines(events)

    def amender(self) -> DungeonAmender:
        return DungeonAmender(self.rulebook)

    def dealer(self) -> DungeonDealer:
        return DungeonDealer(self)

    def doorkeeper(self) -> Door:
        return Door(self.rulebook)

    def stage(self) -> CampaignStage:
        return CampaignStage(self, self.rulebook)

    def _site(self, state: State) -> Site:
        return state.first_site or room(self.rulebook)

    def _picture(self, state: State, site: Site, roster: Roster, language: str) -> Picture:
        icons = {one.seat: Icon.from_text(one.icon) for one in state.members if one.icon}
        return pictures.picture(self.rulebook, site, roster, language, icons)


def _whereabouts(state: State, seat: Seat) -> Json:
    unit, outing = state.character(seat), state.outing_of(seat)
    at = f"{outing.scene} {unit.square}" if outing else GUILD
    return {"character": unit.name, "level": unit.level, "hp": unit.hp, "at": at}
