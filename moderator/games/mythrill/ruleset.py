"""Battle for Mythrill Hall, behind the interface that every game has."""

from collections.abc import Sequence

from moderator.engine.datafiles import validate
from moderator.engine.dice import Dice
from moderator.engine.events import Event, Json, Seat
from moderator.engine.orders import Heard, Illegal, Order, Said
from moderator.engine.ruleset import Outcome, Roster, Ruleset, Standing, Victory
from moderator.engine.storing import dump_state, load_state
from moderator.engine.tables import SETTINGS
from moderator.engine.votes import NO_NICKNAMES, Nicknames
from moderator.games.mythrill import deal, doubts, explanation, hall_map, views, wording
from moderator.games.mythrill.amender import MythrillAmender
from moderator.games.mythrill.dealer import MythrillDealer
from moderator.games.mythrill.improviser import Improviser
from moderator.games.mythrill.loading import build_book
from moderator.games.mythrill.night import course
from moderator.games.mythrill.orders import ballot
from moderator.games.mythrill.orders.message import Message
from moderator.games.mythrill.orders.phrases import Phrasebook
from moderator.games.mythrill.orders.players import players
from moderator.games.mythrill.orders.spelling import Speller
from moderator.games.mythrill.reference import reference
from moderator.games.mythrill.scenarios.stage import MythrillStage
from moderator.games.mythrill.settings import Settings
from moderator.games.mythrill.state import State
from moderator.games.mythrill.world import World
from moderator.grid.picture import Picture


class Mythrill(Ruleset[State]):
    name = "mythrill"
    has_votes = True
    has_letters = True

    def __init__(self, settings: Json) -> None:
        chosen = validate(Settings, settings, SETTINGS)
        self.settings = chosen.model_dump(mode="json")
        self._book = build_book(chosen)
        self._phrasebook = Phrasebook(self._book)
        self._rosters = deal.rosters(self._book, self._phrasebook)
        self.seats = range(min(self._rosters), max(self._rosters) + 1)
        self.tables = self._book.tables

    def set_up(self, seats: Sequence[Seat], dice: Dice) -> Outcome[State]:
        return deal.deal(self._book, self._rosters, seats, dice)

    def read_orders(self, state: State, seat: Seat, said: Said, roster: Roster) -> Heard:
        message = Message(course.dusk(self._book, state), seat, self._phrasebook, roster)
        return Heard(message.read(said.text))

    def read_vote(
        self,
        state: State,
        seat: Seat,
        text: str,
        roster: Roster,
        nicknames: Nicknames = NO_NICKNAMES,
    ) -> Order:
        if not state.units[seat].alive:
            raise Illegal("dead")
        world, named = World(self._book, state), players(roster)
        return ballot.read_vote(world, self._phrasebook, named, named.mask(text), seat, nicknames)

    def resolve(self, state: State, orders: Sequence[Order], dice: Dice) -> Outcome[State]:
        night = course.play(self._book, state, orders, dice)
        for reader, read in night.minds:
            if reader.alive:
                world = course.dusk(self._book, night.state)
                card = views.card(world, world.state.units[read.seat])
                night.log.tell(reader.seat, "mind", seat=read.seat, **card)
        return Outcome(night.state, night.log.events())

    def victory(self, state: State) -> Victory | None:
        world, settings = World(self._book, state), self._book.settings
        returning = [state.units[rebirth.seat] for rebirth in state.rebirths]
        sides = {world.side(unit) for unit in world.living() + returning}
        if len(sides) <= 1:
            winner = next(iter(sides), None)
        elif state.turn > settings.last_turn:
            winner = state.host if settings.stalemate == "host" else None
        else:
            return None
        winners = (u for u in state.units.values() if world.side(u) == winner and not u.removed)
        return Victory(winner, tuple(unit.seat for unit in winners))

    def view(self, state: State, viewer: Seat | None) -> Json:
        world = course.dusk(self._book, state)
        you = None if viewer is None else views.own_view(world, world.state.units[viewer])
        return views.public_view(world) | {"you": you}

    def picture(self, state: State, roster: Roster, language: str) -> Picture:
        return hall_map.draw(self.view(state, None), lambda key: self.title(key, language))

    def standings(self, state: State) -> dict[Seat, Standing]:
        world = World(self._book, state)
        return {
            seat: Standing(
                unit.alive,
                {
                    "role": self._book.roles[unit.role].name,
                    "role_key": unit.role,
                    "team": unit.team,
                    "side": world.side(unit),
                    "hp": unit.hp,
                    "inside": unit.inside,
                },
                unit.removed,
            )
            for seat, unit in state.units.items()
        }

    def book(self, language: str) -> Json:
        return reference(self._book, language)

    def title(self, key: str, language: str) -> str:
        return wording.WORDS.title(self.tables, key, language)

    def spell(self, order: Order, roster: Roster, language: str) -> str:
        return Speller(self._book, self._phrasebook, roster, language).spell(order)

    def improvise(self, state: State, seat: Seat, dice: Dice) -> list[Order]:
        if not (state.units[seat].alive or state.questions or state.rebirths):
            return []
        world = course.dusk(self._book, state)
        return Improviser(world, world.state.units[seat], dice).orders()

    def dump(self, state: State) -> Json:
        return dump_state(state)

    def load(self, stored: Json) -> State:
        return load_state(stored, State)

    def read_address(self, state: State, text: str) -> str:
        """Any role in play, or a double-role: to refuse an absent one would tell that it is."""
        address = self._phrasebook.addresses.one(text)
        in_play = {*state.retired.values(), *(unit.role for unit in state.units.values())}
        if address in self._book.roles and address not in in_play:
            raise Illegal("not_in_play", role=address)
        return address

    def addressees(self, state: State, address: str) -> list[Seat]:
        return [
            seat
            for seat, unit in state.units.items()
            if unit.alive and address in (unit.role, *(double.key for double in unit.doubles))
        ]

    def explain(self, events: Sequence[Event]) -> list[Json]:
        return explanation.paragraphs(self._book, events)

    def doubts(self) -> list[str]:
        return doubts.doubts(self._book)

    def amender(self) -> MythrillAmender:
        return MythrillAmender(self._book)

    def dealer(self) -> MythrillDealer:
        return MythrillDealer(self._book, self._phrasebook, self.stage())

    def stage(self) -> MythrillStage:
        return MythrillStage(self._book, self.victory)
