"""Holds a played turn against what its scenario expects."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from moderator.engine.datafiles import mistake, suggestion
from moderator.engine.events import Event, Json, Seat, private, public
from moderator.engine.matching import Matcher
from moderator.engine.orders import OrderError
from moderator.engine.scenario_file import Patterns, Turn
from moderator.engine.stage import Stage


@dataclass(frozen=True)
class Played:
    """What came of a turn. Units and refusals go by their players' names."""

    units: dict[str, Json]
    game: Json
    refusals: dict[str, OrderError]
    events: list[Event]
    seconds: float


@dataclass(frozen=True)
class Mismatch:
    subject: str
    expected: object
    found: object
    implied: bool = False  # the file says nothing of it, and so expects the usual


class Expectations:
    """Of one turn. One that could never be met, or never fail, is a mistake in the file."""

    def __init__(
        self, turn: Turn, stage: Stage[Any], roster: Mapping[Seat, str], source: str, number: int
    ) -> None:
        self._turn, self._stage = turn, stage
        self._seats = {name: seat for seat, name in roster.items()}
        self._matcher = Matcher(roster, stage.meanings)
        self._source, self._path = source, ("turns", number)
        for key in ("orders", "votes", "refused", "reasons", "told", "not_told"):
            for name in getattr(turn, key):
                self._check(name, self._seats, "player", key)

    def mismatches(self, played: Played) -> Iterator[Mismatch]:
        turn = self._turn
        reasons = {name: error.reason for name, error in played.refusals.items()}
        if {*turn.refused, *turn.reasons} != reasons.keys():
            implied = not {"refused", "reasons"} & turn.model_fields_set
            yield Mismatch("refused", sorted({*turn.refused, *turn.reasons}), reasons, implied)
        for name, reason in turn.reasons.items():
            if reasons.get(name, reason) != reason:
                yield Mismatch(f"why {name} was refused", reason, reasons[name])
        for name, expected in turn.expect.items():
            self._check(name, played.units, "unit", "expect")
            yield from self._facts(f"{name}'s", expected, played.units[name], "expect", name)
        yield from self._facts("the game's", turn.after, played.game, "after")
        news = public(played.events)
        yield from self._events("the public", turn.shows, news, "shows", wanted=True)
        yield from self._events("the public", turn.omits, news, "omits", wanted=False)
        for key, wanted in (("told", True), ("not_told", False)):
            for name, patterns in getattr(turn, key).items():
                report = private(played.events, self._seats[name])
                yield from self._events(name, patterns, report, key, name, wanted=wanted)

    def _facts(self, whose: str, expected: Json, found: Json, *path: str) -> Iterator[Mismatch]:
        for key, value in expected.items():
            self._check(key, found, "key", *path)
            if not self._matcher.matches(value, found[key]):
                yield Mismatch(f"{whose} {key}", value, _as_asked(value, found[key]))

    def _events(
        self, reader: str, patterns: Patterns, events: list[Event], *path: str, wanted: bool
    ) -> Iterator[Mismatch]:
        told = [{"kind": event.kind} | event.data for event in events]
        for pattern in patterns:
            self._check_pattern(pattern, *path, wanted=wanted)
            alike = [event for event in told if self._matcher.matches(pattern, event)]
            if wanted and not alike:
                found = [event for event in told if event["kind"] == pattern["kind"]]
                yield Mismatch(f"what {reader} is told", pattern, found)
            elif alike and not wanted:
                yield Mismatch(f"what {reader} is not told", pattern, alike)

    def _check_pattern(self, pattern: Json, *path: str, wanted: bool) -> None:
        kind = str(pattern.get("kind", ""))
        self._check(kind, self._stage.events, "kind of event", *path)
        for key, value in pattern.items():
            if key != "kind":
                self._check(key, self._stage.events[kind], f"key in {kind!r} called", *path)
                if key in self._stage.loose_keys:
                    if wanted:
                        continue  # misspelt, it is not found, which shows
                    problem = f"a misspelt {key!r} would pass unnoticed here; leave that key out"
                    raise mistake(self._source, [*self._path, *path], problem)
                for word in value if isinstance(value, list) else [value]:
                    if isinstance(word, str) and not self._matcher.understands(word):
                        problem = f"{word!r} is neither a player nor anything in the rules"
                        raise mistake(self._source, [*self._path, *path], problem)

    def _check(self, word: str, choices: Collection[str], what: str, *path: str) -> None:
        if word not in choices:
            problem = f"there is no {what} {word!r}; {suggestion(word, choices)}"
            raise mistake(self._source, [*self._path, *path], problem)


def _as_asked(expected: object, found: object) -> object:
    """Of a table, which may be a whole map, only the keys that were expected."""
    if isinstance(expected, dict) and isinstance(found, dict) and expected.keys() <= found.keys():
        return {key: found[key] for key in expected} or found
    return found
