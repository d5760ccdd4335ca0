"""What a game adds to the scenario runner: its positions, and what can be expected of them."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from typing import Generic, TypeVar

from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat

State = TypeVar("State")


class Stage(ABC, Generic[State]):
    """`source` is the scenario's file, for the `BadSetting` that a wrong table raises."""

    position_keys: Collection[str]  # of the file's top level
    turn_keys: Collection[str]
    events: Mapping[str, Collection[str]]  # the kinds that players get, with their keys
    loose_keys: Collection[str] = ()  # of events: their values are in no list to spell them by
    purposes: Collection[str]  # of the rolls that a scenario may rig
    checks: Collection[str] = ()  # of those, dice that pass when high, which `chance` decides too
    low_checks: Collection[str] = ()  # and those that pass when low

    @abstractmethod
    def position(self, tables: Json, dice: Dice, source: str) -> tuple[State, dict[Seat, str]]:
        """The state that the file describes, and the name of each seat's player."""

    @abstractmethod
    def tables(self, state: State, roster: Mapping[Seat, str]) -> Json:
        """The reverse of `position`: the state, whole, as a scenario would write it."""

    @abstractmethod
    def open_turn(self, state: State, keys: Json, source: str, number: int) -> State:
        """The state with what a turn's own keys change. `number` counts the file's turns from 0."""

    def set_phase(self, state: State, *, voting: bool) -> State:
        """For games in which a turn with `votes` is a day, and one without a night."""
        return state

    @abstractmethod
    def game(self, state: State) -> Json:
        """All that can be expected of the game as a whole. It includes the open "turn"."""

    def in_brief(self, before: Json, after: Json) -> Json:
        """What is worth printing of the `game` after a turn."""
        return after

    @abstractmethod
    def units(self, state: State) -> dict[Seat, Json]:
        """All that can be expected of each unit."""

    @abstractmethod
    def meanings(self, word: str) -> Collection[str]:
        """The keys, or other values of events, that a word in a scenario may stand for."""
