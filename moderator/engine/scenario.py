"""Plays a scenario: a position, orders as typed, and what must follow."""

import gc
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from moderator.engine.datafiles import mistake, suggestion, validate
from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.engine.expectations import Expectations, Mismatch, Played
from moderator.engine.matching import Matcher
from moderator.engine.orders import Heard, Order, OrderError, Said, standing
from moderator.engine.rigged import Fall, RiggedDice, Rigging
from moderator.engine.ruleset import BadSetting, Ruleset
from moderator.engine.scenario_file import Falls, Scenario, Turn, common_keys, game_keys
from moderator.engine.scenes import closing
from moderator.engine.sitting import Sitting

Load = Callable[[str, Json], Ruleset[Any]]
"""Gives the rules of a game, by its name and settings."""

_ROLL = re.compile(r"(?P<purpose>\S*)(?: by (?P<actor>.+?))?(?: on (?P<target>.+))?")


@dataclass(frozen=True)
class Report:
    """Of one turn."""

    played: Played
    mismatches: list[Mismatch]
    after: Json  # the game, in brief


def play(document: Json, source: str, load: Load, clock: Callable[[], float]) -> list[Report]:
    """`source` names the file in the `BadSetting` of a wrong one. `clock` times each turn."""
    return list(turn_by_turn(document, source, load, clock))


def turn_by_turn(
    document: Json, source: str, load: Load, clock: Callable[[], float]
) -> Iterator[Report]:
    """As `play`, but no turn is played until it is asked for."""
    scenario = validate(Scenario, common_keys(document, Scenario), source)
    try:
        rules = load(scenario.game, scenario.settings)
    except BadSetting as error:
        raise BadSetting(f"{source}: {error}") from None
    return _Performance(document, scenario, rules, source, clock).turns()


class _Performance:
    def __init__(
        self,
        document: Json,
        scenario: Scenario,
        rules: Ruleset[Any],
        source: str,
        clock: Callable[[], float],
    ) -> None:
        self._scenario, self._rules, self._source, self._clock = scenario, rules, source, clock
        self._stage = stage = rules.stage()
        tables = game_keys(document, Scenario, stage.position_keys, source)
        self._state, self._roster = stage.position(
            tables, Dice(scenario.key, scenario.scene, 0), source
        )
        self._seats = {name: seat for seat, name in self._roster.items()}
        self._faces = scenario.rolls
        self._falls = self._read_falls(scenario.dice, "dice")

    def turns(self) -> Iterator[Report]:
        stage, source = self._stage, self._source
        for number, table in enumerate(self._scenario.turns):
            keys = game_keys(table, Turn, stage.turn_keys, source, "turns", number)
            turn = validate(Turn, common_keys(table, Turn), source, "turns", number)
            expectations = Expectations(turn, stage, self._roster, source, number)
            state = stage.set_phase(self._state, voting="votes" in table)
            self._state = stage.open_turn(state, keys, source, number)
            opening = stage.game(self._state)
            played = self._play(turn, number, opening)
            brief = stage.in_brief(opening, played.game)
            yield Report(played, list(expectations.mismatches(played)), brief)

    def _play(self, turn: Turn, number: int, opening: Json) -> Played:
        dice = self._dice(turn, number, opening)
        gc.collect(1)  # or the turn's time would include sweeping up after the file's loading
        started = self._clock()
        try:
            sitting = Sitting(self._rules, self._state, dice)
            refusals = self._read_orders(turn, sitting) | self._read_votes(turn, sitting)
            orders = [*sitting.standing, *self._closing(turn, sitting.state)]
            outcome = self._rules.resolve(self._state, orders, dice)
        except BadSetting as error:  # the dice were rigged to fall as they cannot
            raise mistake(self._source, ["turns", number], str(error)) from None
        seconds = self._clock() - started
        self._state, self._faces = outcome.state, self._faces[dice.faces_used :]
        units = self._stage.units(self._state)
        named = {self._roster.get(seat, seat): unit for seat, unit in units.items()}
        return Played(named, self._stage.game(self._state), refusals, outcome.events, seconds)

    def _closing(self, turn: Turn, state: object) -> list[Order]:
        keys = [scene.key for scene in self._rules.scenes(state)] if turn.scenes else []
        for key in turn.scenes:
            if key not in keys:
                raise BadSetting(f"scenes: no scene {key!r} is open; {suggestion(key, keys)}")
        return [closing(turn.scenes)] if turn.scenes else []

    def _read_orders(self, turn: Turn, sitting: Sitting[Any]) -> dict[str, OrderError]:
        refusals = {}
        for name, texts in turn.orders.items():
            seat = self._seats[name]
            given: list[Order] = []
            for text in texts:
                said = Said(text, standing=standing(given))
                try:
                    heard = self._rules.read_orders(sitting.state, seat, said, self._roster)
                except OrderError as error:
                    heard = Heard(refusal=error)
                if heard.refusal:
                    refusals[name] = heard.refusal
                given += heard.orders
                sitting.take(heard.orders)
        return refusals

    def _read_votes(self, turn: Turn, sitting: Sitting[Any]) -> dict[str, OrderError]:
        refusals = {}
        for name, texts in turn.votes.items():
            for text in texts:
                try:
                    vote = self._rules.read_vote(
                        sitting.state, self._seats[name], text, self._roster
                    )
                except OrderError as error:
                    refusals[name] = error
                else:
                    # As in a thread, a vote that follows the deciding one changes nothing.
                    if not sitting.is_over:
                        sitting.take([vote])
        return refusals

    def _dice(self, turn: Turn, number: int, opening: Json) -> RiggedDice:
        scenario = self._scenario
        rigging = Rigging(
            turn.chance or scenario.chance,
            self._faces,
            self._falls | self._read_falls(turn.dice, "turns", number, "dice"),
            Matcher(self._roster, self._stage.meanings).matches,
            self._stage.checks,
            self._stage.low_checks,
        )
        return RiggedDice(scenario.key, scenario.scene, opening["turn"], rigging)

    def _read_falls(self, falls: Falls, *path: str | int) -> dict[tuple[str, str, str], list[Fall]]:
        """Each key is "PURPOSE", with perhaps "by PLAYER" and "on PLAYER"."""
        read = {}
        for key, value in falls.items():
            values, roll = value if isinstance(value, list) else [value], _ROLL.fullmatch(key)
            if not (roll and values and all(isinstance(one, Fall) for one in values)):
                usage = '"PURPOSE by PLAYER on PLAYER" = true, false, a number or a name'
                raise mistake(self._source, [*path, key], f"write, with the quotes: {usage}")
            if roll["purpose"] not in self._stage.purposes:
                hint = suggestion(roll["purpose"], self._stage.purposes)
                raise mistake(self._source, [*path, key], f"no roll has this purpose; {hint}")
            actor, target = (self._seat(roll[part], *path, key) for part in ("actor", "target"))
            read[roll["purpose"], actor, target] = values
        return read

    def _seat(self, name: str | None, *path: str | int) -> Seat:
        if name and name not in self._seats:
            problem = f"there is no player {name!r}; {suggestion(name, self._seats)}"
            raise mistake(self._source, path, problem)
        return self._seats[name] if name else ""
