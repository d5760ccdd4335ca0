"""Mafia for the scenario runner. docs/mafia-rulings.md describes its keys."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Annotated

from pydantic import BeforeValidator, Field, NonNegativeInt, PositiveInt, StrictBool

from moderator.engine.datafiles import Model, blaming, known, mistake, validate
from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.engine.stage import Stage
from moderator.games.mafia.book import Book
from moderator.games.mafia.entries import Status, Words
from moderator.games.mafia.events import PRIVATE, PUBLIC, VALUES
from moderator.games.mafia.role_names import Calling, parts_of
from moderator.games.mafia.setups import calling_named
from moderator.games.mafia.state import Death, State, Unit, Worn
from moderator.games.mafia.turn.closing import turn_the_page
from moderator.games.mafia.turn.luck import LOTS
from moderator.games.mafia.victory import victory
from moderator.games.mafia.world import World, phase_of
from moderator.reading.names import fold


def _or_just(key: str) -> BeforeValidator:
    return BeforeValidator(lambda given: {key: given} if isinstance(given, str) else given)


class _Worn(Model):
    key: str
    first: PositiveInt = 1
    last: PositiveInt | None = None
    source: str | None = None


class _Player(Model):
    role: str
    side: str | None = None
    modifiers: Words = ()
    alive: StrictBool = True
    died: PositiveInt | None = None  # the turn
    removed: StrictBool = False
    won: StrictBool = False
    votes: NonNegativeInt | None = None
    spare: dict[str, int] = Field(default={})
    statuses: tuple[Annotated[_Worn, _or_just("key")], ...] = ()
    used: dict[str, tuple[PositiveInt, ...]] = Field(default={})
    aimed: dict[str, Words] = Field(default={})
    seat: str | None = None


class _Start(Model):
    turn: PositiveInt = 1
    last_death: NonNegativeInt | None = None


class _Position(Model):
    start: _Start = _Start()
    players: dict[str, Annotated[_Player, _or_just("role")]]


class MafiaStage(Stage[State]):
    position_keys = tuple(_Position.model_fields)
    turn_keys = ()
    events = PUBLIC | PRIVATE

    def __init__(self, book: Book) -> None:
        self._book = book
        rolls = (
            piece.address(key)
            for key, entry in book.entries.items()
            for piece in entry.pieces
            if piece.chance is not None
            or any(getattr(piece, key, None) for key in ("pick", "once"))
        )
        self.purposes = dict.fromkeys([*LOTS, *rolls])
        self._keys: dict[str, list[str]] = {}
        for key in book.entries:
            for name in {fold(key), *map(fold, book.names(key))}:
                self._keys.setdefault(name, []).append(key)

    def position(self, tables: Json, dice: Dice, source: str) -> tuple[State, dict[Seat, str]]:
        position = validate(_Position, tables, source)
        seats = {name: player.seat or name for name, player in position.players.items()}
        if len(set(seats.values())) < len(seats):
            raise mistake(source, ["players"], "two players have the same seat")
        units = {}
        for name, player in position.players.items():
            with blaming(source, "players", name):
                units[seats[name]] = self._unit(seats[name], player, seats)
        turn, last_death = position.start.turn, position.start.last_death
        state = State(units, turn, turn - 1 if last_death is None else last_death)
        return state, {seat: name for name, seat in seats.items()}

    def _unit(self, seat: Seat, player: _Player, seats: Mapping[str, Seat]) -> Unit:
        book, calling = self._book, self._calling(player)
        statuses = [key for key, held in book.held.items() if isinstance(held, Status)]

        def seat_of(name: str) -> Seat:
            return seats[known(name, seats, "player")]

        def key_of(name: str, among: Collection[str], what: str) -> str:
            found = [key for key in self._keys.get(fold(name), ()) if key in among]
            return known(name if name in among or not found else found[0], among, what)

        unit = Unit(seat, calling.role, calling.side, calling, won=player.won)
        if player.died or player.removed or not player.alive:
            unit.death = Death(player.died or 1, "removed" if player.removed else "night")
        unit.votes = player.votes
        unit.spare = {key_of(rule, book.entries, "entry"): n for rule, n in player.spare.items()}
        unit.statuses = tuple(
            Worn(key_of(w.key, statuses, "status"), w.first, w.last, w.source and seat_of(w.source))
            for w in player.statuses
        )
        for rule, turns in player.used.items():
            name, slash, rest = rule.partition("/")
            unit.used[key_of(name, book.entries, "entry") + slash + rest] = turns
        for action, names in player.aimed.items():
            unit.aimed[key_of(action, book.actions, "action")] = tuple(map(seat_of, names))
        return unit

    def _calling(self, player: _Player) -> Calling:
        book = self._book
        side = None if player.side is None else book.role_names.side(player.side)
        if side in book.sides and not player.modifiers and self._is_a_key(player.role):
            book.sheet(player.role, side, ())
            return Calling(player.role, side)
        return calling_named(book, " ".join([*player.modifiers, player.role]), side)

    def _is_a_key(self, role: str) -> bool:
        """As an exported turn gives it, since a host's names need not be unique."""
        with suppress(ValueError):
            parts = parts_of(role)
            held = all(part.key in self._book.held for part in parts)
            return held and any(self._book.entries[part.key].kind == "role" for part in parts)
        return False

    def tables(self, state: State, roster: Mapping[Seat, str]) -> Json:
        def player(unit: Unit) -> Json:
            rest = {
                "statuses": [
                    {k: v for k, v in asdict(w).items() if v}
                    | ({"source": roster[w.source]} if w.source else {})
                    for w in unit.statuses
                ],
                "used": {key: list(turns) for key, turns in unit.used.items()},
                "aimed": {key: [roster[s] for s in seats] for key, seats in unit.aimed.items()},
                "won": unit.won,
                "removed": unit.removed,
                "spare": unit.spare,
            }
            table = {"seat": unit.seat, "role": unit.role, "side": unit.side}
            return (
                table
                | ({"alive": False, "died": unit.death.turn} if unit.death else {})
                | ({} if unit.votes is None else {"votes": unit.votes})
                | {key: value for key, value in rest.items() if value}
            )

        return {
            "start": {"turn": state.turn, "last_death": state.last_death},
            "players": {roster[seat]: player(unit) for seat, unit in state.units.items()},
        }

    def set_phase(self, state: State, *, voting: bool) -> State:
        """Between two nights a day passes in which nothing happens, and the reverse."""
        if (phase_of(state.turn, self._book.settings).kind == "day") == voting:
            return state
        state = state.copy()
        turn_the_page(state)
        return state

    def open_turn(self, state: State, keys: Json, source: str, number: int) -> State:
        return state

    def game(self, state: State) -> Json:
        world = World(self._book, state)
        won = victory(world)
        return {
            "turn": state.turn,
            "phase": str(world.phase),
            "majority": world.majority(),
            "winner": won and (won.side or "draw"),
            "winners": list(won.seats) if won else [],
        }

    def units(self, state: State) -> dict[Seat, Json]:
        book, world = self._book, World(self._book, state)
        titles = {role: book.title(role, "en") for role in {u.role for u in state.units.values()}}
        return {
            seat: {
                "alive": unit.alive,
                "role": titles[unit.role],
                "side": unit.side,
                "won": unit.won,
                "vote": world.weight(unit),
                "circles": world.circles(unit),
                "statuses": [worn.key for worn in unit.statuses],
                "shots": {
                    trait.key: shots
                    for trait in world.traits(unit)
                    if (shots := world.shots(unit, trait)) is not None
                },
            }
            for seat, unit in state.units.items()
        }

    def meanings(self, word: str) -> Collection[str]:
        if word in VALUES:
            return [word]
        found = list(self._keys.get(fold(word), ()))
        with suppress(ValueError):
            role = self._book.role_names.calling(word).role
            found += [role, self._book.title(role, "en")]
        texts = (getattr(p, "text", "") for e in self._book.entries.values() for p in e.pieces)
        return [*found, word] if word in texts else found
