"""Mythrill Hall for the scenario runner."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import asdict, replace
from functools import lru_cache
from typing import get_args

from moderator.engine.datafiles import validate
from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.engine.ruleset import Victory
from moderator.engine.stage import Stage
from moderator.games.mythrill import views
from moderator.games.mythrill.book import Book
from moderator.games.mythrill.deed import Result
from moderator.games.mythrill.entries import Entry
from moderator.games.mythrill.loading import build_book
from moderator.games.mythrill.night import course
from moderator.games.mythrill.night.chronicle import PRIVATE, PUBLIC
from moderator.games.mythrill.night.deeds import STEALTH
from moderator.games.mythrill.night.effect import does
from moderator.games.mythrill.night.luck import LOTS
from moderator.games.mythrill.odds import SUCCESS, addresses
from moderator.games.mythrill.scenarios import export
from moderator.games.mythrill.scenarios.position import Position
from moderator.games.mythrill.scenarios.tables import (
    Naming,
    PositionTables,
    TurnKeys,
)
from moderator.games.mythrill.settings import Settings
from moderator.games.mythrill.state import State, Unit
from moderator.games.mythrill.wording import WORDS
from moderator.games.mythrill.world import World
from moderator.reading.names import fold

_LOT_LABELS = {
    "one_visitor": ("visitor",),
    "one_attacker": ("attacker",),
    "one_killer": ("killer",),
    "draw": ("outcome",),
    "stray": ("target",),
    "find_artifact": ("artifact",),
    "maim": ("action", "passive"),
}
"""The lots of an entry that has these selectors or effects are called ENTRY/LABEL."""


class MythrillStage(Stage[State]):
    position_keys = tuple(PositionTables.model_fields)
    turn_keys = tuple(TurnKeys.model_fields)

    def __init__(self, book: Book, victory: Callable[[State], Victory | None]) -> None:
        self._book, self._victory = book, victory
        self._naming, self.purposes = _names(
            book.settings.model_dump_json(include={"rules_files", "house_rules"})
        )
        self.events = (
            PUBLIC | PRIVATE | {"mind": ("seat", "role", "team", "hp", "max_hp", "inside")}
        )

    def position(self, tables: Json, dice: Dice, source: str) -> tuple[State, dict[Seat, str]]:
        position = Position(self._book, self._naming, tables, dice, source)
        return position.state(), position.roster

    def open_turn(self, state: State, keys: Json, source: str, number: int) -> State:
        offer = validate(TurnKeys, keys, source, "turns", number, context=self._naming).offer
        if offer is None:
            return state
        return replace(state, ballot=tuple(key for key in offer if key in self._book.events))

    def meanings(self, word: str) -> Collection[str]:
        entries = self._naming.book.entries
        if word in get_args(Result):
            return [word]
        keys = [word] if word in entries else self._naming.keys.get(fold(word), [])
        return keys + [entries[key].name for key in keys if entries[key].kind == "role"]

    def game(self, state: State) -> Json:
        victory = self._victory(state)
        return {
            "turn": state.turn,
            "host": state.host,
            "altar": state.altar,
            "offer": list(state.ballot),
            "happened": list(state.happened),
            "winner": victory and (victory.side or "draw"),
            "winners": list(victory.seats) if victory else [],
        }

    def units(self, state: State) -> dict[Seat, Json]:
        world, dusk = World(self._book, state), course.dusk(self._book, state)
        return {
            seat: self._unit(world, unit, views.own_view(dusk, dusk.state.units[seat]))
            for seat, unit in state.units.items()
        }

    def _unit(self, world: World, unit: Unit, view: Json) -> Json:
        book, actions = self._book, world.actions(unit).values()
        artifacts = [
            key for key in unit.gained if self._naming.book.entries[key].kind == "artifact"
        ]
        return {
            "hp": unit.hp,
            "alive": unit.alive,
            "inside": unit.inside,
            "max_hp": unit.max_hp,
            "role": book.roles[unit.role].name,
            "team": unit.team,
            "form": unit.form and unit.form.key,
            "seen": unit.seen if unit.alive else "dead",
            "named": unit.named,
            "sneaked": unit.sneaked,
            "statuses": [asdict(worn) for worn in unit.statuses],
            "delayed": [delayed.rule for delayed in unit.delayed],
            "doubles": dict.fromkeys(book.of_kind("double"), 0)
            | {d.key: d.hp for d in unit.doubles},
            "charges": dict.fromkeys(unit.gifts, 0)
            | {a.key: world.charges(unit, a) for a in actions if a.charges},
            "cooldowns": {action.key: world.wait(unit, action) for action in actions},
            "resources": {key: world.resource(unit, key) for key in world.sheet(unit).resources},
            "artifacts": artifacts,
            "gained": [key for key in unit.gained if key not in artifacts],
            "lost": list(unit.lost),
            "odds": dict(unit.odds),
            "knows": dict(unit.knows),
            "questions": [question["kind"] for question in view["questions"]],
            "legal": {order["action"]: not order["why_not"] for order in view["orders"]},
        }

    def tables(self, state: State, roster: Mapping[Seat, str]) -> Json:
        return export.tables(state, roster)


@lru_cache(maxsize=8)
def _names(house_rules: str) -> tuple[Naming, Collection[str]]:
    """The entries and rolls that a file may name, even if its settings leave them out."""
    whole = build_book(Settings.model_validate_json(house_rules))
    keys: dict[str, list[str]] = {}
    for key in whole.entries:
        for folded in dict.fromkeys(map(fold, WORDS.names(whole.tables, key))):
            keys.setdefault(folded, []).append(key)
    rolls = (purpose for entry in whole.entries.values() for purpose in _purposes(entry))
    return Naming(whole, keys, {}), dict.fromkeys([STEALTH, SUCCESS, *LOTS, *rolls])


def _purposes(entry: Entry) -> Iterator[str]:
    yield from addresses(entry)
    if does(entry, "one_of", "any_event", "polymorph", "madness", "reroll_odds"):
        yield entry.key
    for effect in entry.all_effects:
        if getattr(effect, "up_to", None):
            yield effect.address(entry.key)
        about = getattr(effect, "about", None)
        for name in (effect.do, effect.to.name, about.name if about else ""):
            yield from (f"{entry.key}/{label}" for label in _LOT_LABELS.get(name, ()))
