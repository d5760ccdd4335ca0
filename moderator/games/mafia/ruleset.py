"""Classic Mafia, behind the interface that every game has."""

from collections.abc import Sequence
from functools import cached_property

from moderator.engine.datafiles import validate
from moderator.engine.dice import Dice
from moderator.engine.events import Event, Json, Seat
from moderator.engine.orders import VOTE, Heard, Illegal, Order, Said
from moderator.engine.ruleset import Circle, Outcome, Phase, Roster, Ruleset, Standing, Victory
from moderator.engine.storing import dump_state, load_state
from moderator.engine.tables import SETTINGS
from moderator.engine.votes import NO_NICKNAMES, Nicknames, vote
from moderator.games.mafia import doubts, explanation, victory, views
from moderator.games.mafia.amender import MafiaAmender
from moderator.games.mafia.dealer import MafiaDealer
from moderator.games.mafia.deed import DAY, TEAM
from moderator.games.mafia.improviser import Improviser
from moderator.games.mafia.loading import build_book
from moderator.games.mafia.orders.message import Message
from moderator.games.mafia.orders.spelling import spell
from moderator.games.mafia.orders.words import Phrasebook, Players
from moderator.games.mafia.reference import reference
from moderator.games.mafia.settings import Settings
from moderator.games.mafia.setups import chosen_deck
from moderator.games.mafia.stage import MafiaStage
from moderator.games.mafia.state import State
from moderator.games.mafia.turn import day, night
from moderator.games.mafia.world import World, phase_of
from moderator.reading.ballots import Choice, nominee
from moderator.reading.vote_words import KEYWORD

_USUAL_SEATS = 13


class Mafia(Ruleset[State]):
    name = "mafia"
    has_votes = True
    reads_thread = True

    def __init__(self, settings: Json) -> None:
        chosen = validate(Settings, settings, SETTINGS)
        self.settings = chosen.model_dump(mode="json")
        self._book = build_book(chosen)
        self._deck = chosen_deck(self._book)
        self._phrasebook = Phrasebook(self._book)
        self._players = Players({})
        self.seats = self._deck.seats
        self.tables = self._book.tables

    @property
    def usual_seats(self) -> int:
        return min(self.seats, key=lambda seats: abs(seats - _USUAL_SEATS))

    def doubts(self) -> list[str]:
        return doubts.doubts(self._book, self._deck)

    def phase(self, turn: int) -> Phase:
        return phase_of(turn, self._book.settings)

    def set_up(self, seats: Sequence[Seat], dice: Dice) -> Outcome[State]:
        return self.dealer().deal(seats, {}, dice)

    def read_orders(self, state: State, seat: Seat, said: Said, roster: Roster) -> Heard:
        world, players = World(self._book, state), self._named(roster)
        return Message(world, state.units[seat], said, self._phrasebook, players).read()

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
        if self.phase(state.turn).kind == "night":
            raise Illegal("night")
        exact = self._named(roster).exactly(text)
        if not exact and (keyword := KEYWORD.fullmatch(text.strip())) and keyword["unvote"]:
            return Order(seat, VOTE, None)
        choice = Choice(exact) if exact else nominee(text, roster, nicknames, seat)
        if choice.key is None and not self._book.settings.no_elimination:
            raise Illegal("must_eliminate")
        if choice.key is not None and not state.units[choice.key].alive:
            raise Illegal("dead_target", seat=choice.key)
        return vote(seat, {"target": choice.key}, choice.guessed)

    def acts_at_once(self, order: Order) -> bool:
        return order.slot.startswith(DAY)

    def act(self, state: State, order: Order, dice: Dice) -> Outcome[State]:
        return day.act(self._book, state, order, dice)

    def is_over(self, state: State, orders: Sequence[Order]) -> bool:
        world = World(self._book, state)
        return (day.is_over if world.phase.kind == "day" else night.is_over)(world, orders)

    def resolve(self, state: State, orders: Sequence[Order], dice: Dice) -> Outcome[State]:
        play = day.play if self.phase(state.turn).kind == "day" else night.play
        return play(self._book, state, [order for order in orders if order.data], dice)

    def victory(self, state: State) -> Victory | None:
        return victory.victory(World(self._book, state))

    def view(self, state: State, viewer: Seat | None) -> Json:
        world = World(self._book, state)
        you = None if viewer is None else views.own_view(world, state.units[viewer])
        return views.public_view(world, self._deck) | {"you": you}

    def confidants(self, state: State, order: Order) -> list[Seat]:
        """Only those who know the sender, since a side need not know its own."""
        world, sender = World(self._book, state), state.units[order.seat]
        circle = self._book.sides[sender.side].circle
        if order.slot != TEAM or circle is None:
            return []
        team = world.team(sender)
        return [u.seat for u in world.living() if u is not sender and world.team(u) == team]

    def circles(self, state: State) -> dict[str, Circle]:
        return views.circles(World(self._book, state))

    def circle_keys(self) -> list[str]:
        traits = views.foreseeable_traits(self._book, self._deck, self.seats[-1])
        return list(dict.fromkeys(trait.circle for trait in traits if trait.circle))

    def standings(self, state: State) -> dict[Seat, Standing]:
        return {
            seat: Standing(
                unit.alive,
                {
                    "role": self.title(unit.role, "en"),
                    "role_key": unit.role,
                    "side": unit.side,
                    "dealt_role": unit.dealt[0],
                    "dealt_side": unit.dealt[1],
                },
                unit.removed,
            )
            for seat, unit in state.units.items()
        }

    def book(self, language: str) -> Json:
        return reference(self._book, language)

    def title(self, key: str, language: str) -> str:
        return self._book.title(key, language)

    def spell(self, order: Order, roster: Roster, language: str) -> str:
        return spell(self._book, order, roster, language)

    def improvise(self, state: State, seat: Seat, dice: Dice) -> list[Order]:
        unit = state.units[seat]
        return Improviser(World(self._book, state), unit, dice).orders() if unit.alive else []

    def dump(self, state: State) -> Json:
        return dump_state(state)

    def load(self, stored: Json) -> State:
        return load_state(stored, State)

    def explain(self, events: Sequence[Event]) -> list[Json]:
        return explanation.paragraphs(events)

    def amender(self) -> MafiaAmender:
        return MafiaAmender(self._book)

    def dealer(self) -> MafiaDealer:
        return MafiaDealer(self._book, self._deck)

    def stage(self) -> MafiaStage:
        return self._stage

    @cached_property
    def _stage(self) -> MafiaStage:
        return MafiaStage(self._book)

    def _named(self, roster: Roster) -> Players:
        if not self._players.serves(roster):
            self._players = Players(roster)
        return self._players
