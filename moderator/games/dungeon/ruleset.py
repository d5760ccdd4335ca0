"""The dungeon crawl, behind the interface that every game has."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from moderator.engine.datafiles import validate
from moderator.engine.dice import Dice
from moderator.engine.events import Event, Json, Seat
from moderator.engine.orders import Heard, Order, Said
from moderator.engine.ruleset import Outcome, Roster, Standing, Victory
from moderator.engine.scenes import Scene
from moderator.engine.tables import SETTINGS
from moderator.games.dungeon import pictures
from moderator.games.dungeon.campaign import course, outings
from moderator.games.dungeon.campaign.door import Door
from moderator.games.dungeon.campaign.entries import GUILD
from moderator.games.dungeon.campaign.hall import room
from moderator.games.dungeon.campaign.orders import reading
from moderator.games.dungeon.campaign.orders.requests import SLOTS
from moderator.games.dungeon.campaign.orders.spelling import Speller
from moderator.games.dungeon.campaign.stage import CampaignStage
from moderator.games.dungeon.creatures import PARTY, Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.loading import build_book
from moderator.games.dungeon.round import chronicle
from moderator.games.dungeon.settings import Settings
from moderator.games.dungeon.site import GEOMETRY, Site
from moderator.games.dungeon.state import State
from moderator.games.dungeon.world.blueprint import PLACES
from moderator.grid.icons import Icon
from moderator.grid.picture import Picture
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
        return super().spell(order, roster, language)

    def resolve(self, state: State, orders: Sequence[Order], dice: Dice) -> Outcome[State]:
        return course.play_turn(self.rulebook, state, orders, dice)

    def scenes(self, state: State) -> list[Scene]:
        return course.scenes_of(state)

    def scene_of(self, state: State, order: Order) -> str:
        return course.scene_of(state, order)

    def victory(self, state: State) -> Victory | None:
        if not outings.is_over(self.rulebook, state):
            return None
        return Victory(GUILD, tuple(member.seat for member in state.present))

    def view(self, state: State, viewer: Seat | None) -> Json:
        return {"living": [member.seat for member in state.present]}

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
        return {}

    def title(self, key: str, language: str) -> str:
        return self.rulebook.words.title(self.tables, key, language)

    def improvise(self, state: State, seat: Seat, dice: Dice) -> list[Order]:
        return []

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
        return outing and self._picture(state, outing.site, roster, language)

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

    def explain(self, events: Sequence[Event]) -> list[Json]:
        return chronicle.lines(events)

    def doorkeeper(self) -> Door:
        return Door(self.rulebook)

    def stage(self) -> CampaignStage:
        return CampaignStage(self, self.rulebook)

    def _site(self, state: State) -> Site:
        """For tools that know of one map: the oldest that has been entered."""
        entered = (one.site for one in state.outings if one.stage != "waiting")
        return next(entered, None) or room(self.rulebook)

    def _picture(self, state: State, site: Site, roster: Roster, language: str) -> Picture:
        icons = {one.seat: Icon.from_text(one.icon) for one in state.members if one.icon}
        return pictures.picture(self.rulebook, site, roster, language, icons)


def _whereabouts(state: State, seat: Seat) -> Json:
    unit, outing = state.character(seat), state.outing_of(seat)
    at = f"{outing.scene} {unit.square}" if outing else GUILD
    return {"character": unit.name, "level": unit.level, "hp": unit.hp, "at": at}
