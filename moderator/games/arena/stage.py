"""The arena's scenario files. docs/arena.md describes their keys."""

import re
from collections.abc import Collection, Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, StrictBool

from moderator.engine.datafiles import Model, blaming, known, listed, validate
from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.games.arena.book import FIXED, GLADIATOR, Book
from moderator.games.arena.deal import fresh, gates_of
from moderator.games.arena.entries import Armoured, Figure, Modifier, Power, Role, Small
from moderator.games.arena.ground import TEAMS
from moderator.games.arena.powers import course
from moderator.games.arena.state import Fighter, State
from moderator.grid.plans import Plan as MapPlan
from moderator.grid.zones import Zone
from moderator.tactics.field import Field as Battlefield
from moderator.tactics.orders.plan import Plan
from moderator.tactics.position import PLAYERS, At, Count, Placed
from moderator.tactics.ruleset import GridRuleset
from moderator.tactics.stage import GridStage

_GLADIATOR = Role(powers=("sword",))
_FIGURES = (
    *("move", "accuracy", "awareness", "evasion", "armour", "max_armour", "mitigation"),
    *("might", "ready", "slowed", "guarding", "dealt", "knockouts", "falls"),
)
_BLOW = ("seat", "power", "target", "roll", "accuracy", "touch", "evasion")


def _powers(written: object) -> object:
    """A list names powers of the rules, and so does an empty table."""
    names = listed(written)
    return {str(name): {} for name in names} if isinstance(names, list) else names


class FighterTable(Armoured, Placed):
    fighter: str | None = None
    team: Annotated[str, BeforeValidator(str)] | None = None
    powers: Annotated[dict[str, Power], BeforeValidator(_powers)] | None = None
    flying: StrictBool = False
    move: Small | None = None
    accuracy: Modifier | None = None
    awareness: Modifier | None = None
    evasion: Modifier | None = None
    armour: Figure | None = None
    max_armour: Figure | None = None
    mitigation: Figure | None = None
    might: Figure | None = None
    ready: dict[str, Count] | None = None
    slowed: Small | None = None
    guarding: StrictBool | None = None
    dealt: Count | None = None
    knockouts: Count | None = None
    falls: Count | None = None


class _Own(Model):
    score: dict[str, Count] = Field(default={})
    gates: dict[str, tuple[At, ...]] = Field(default={})
    standing: dict[str, Json] = Field(default={})  # as an exported round has them


class ArenaStage(GridStage[State, Fighter]):
    groups: Mapping[str, type[Placed]] = {PLAYERS: FighterTable}
    own_keys = tuple(_Own.model_fields)
    purposes = ("accuracy", "turn_order")
    checks = ("accuracy",)
    events: Mapping[str, Collection[str]] = {
        "held": ("seat", "ordered"),
        "moved": ("seat", "start", "to", "halt", "halt_at"),
        "guarded": ("seat",),
        "used": ("seat", "power", "squares", "target"),
        "fizzled": ("seat", "power", "reason", "details"),
        "above": ("seat", "power", "target"),
        "missed": _BLOW,
        "hit": (*_BLOW, "absorbed", "guarded", "damage", "armour", "hp"),
        "healed": ("seat", "power", "target", "amount", "hp"),
        "slowed": ("seat", "power", "target", "move"),
        "pushed": ("target", "start", "to"),
        "scorched": ("target", "square", "terrain", "damage", "hp"),
        "fell": ("target", "teams", "points"),
        "battered": ("square", "terrain", "damage", "left"),
        "built": ("squares", "terrain"),
        "wasted": ("power",),
        "looms": ("power", "round"),
        "lasts": ("power", "round"),
        "caught": ("power", "target", "square"),
        "recycle": (),
        "landed": ("seat", "power", "square"),
        "grew": ("seat", "power", "squares"),
        "faded": ("seat", "power"),
        "dais": ("squares", "team", "points"),
        "contested": ("squares",),
        "returned": ("seat", "square"),
        "restored": ("square",),
        "lapsed": (),
    }

    def __init__(self, rules: GridRuleset[State, Fighter], book: Book) -> None:
        super().__init__(rules)
        self._book = book
        self._keys = {
            name.casefold(): key
            for key in (*FIXED, *book.tables)
            for name in (key, *book.names(key))
        }
        self._coined: set[str] = set()  # the teams and powers that the file names

    def make_unit(self, group: str, name: str, table: FighterTable) -> Fighter:
        key = self._key(table.fighter, self._book.roles, "fighter") if table.fighter else GLADIATOR
        team = table.team or name
        team = team.casefold() if team.casefold() in TEAMS else team
        fighter = fresh(key, self._book.roles.get(key, _GLADIATOR), name, team, table.at)
        if table.powers is not None:
            own = {key: power for key, power in table.powers.items() if power.model_fields_set}
            fighter.own_powers = own
            fighter.powers = [
                key if key in own else self._key(key, self._book.powers, "power")
                for key in table.powers
            ]
        for figure in _FIGURES:
            if (value := getattr(table, figure)) is not None:
                setattr(fighter, figure, value)
        fighter.max_armour = max(fighter.max_armour, fighter.armour)
        fighter.height = fighter.height or int(table.flying)
        for key in fighter.ready:
            known(key, [*fighter.powers, *self._book.powers], "power")
        self._coined |= {team, *fighter.own_powers}
        return fighter

    def unit_table(self, unit: Fighter) -> tuple[str, Json]:
        table: Json = {name: getattr(unit, name) for name in _FIGURES}
        table |= {
            "team": unit.side,
            "fighter": unit.role if unit.role in self._book.roles else None,
        }
        table["powers"] = {
            key: power.model_dump(mode="json", exclude_unset=True) if key in unit.own_powers else {}
            for key, power in self._book.powers_of(unit).items()
        }
        return PLAYERS, {key: value for key, value in table.items() if value is not None}

    def make_state(
        self, field: Battlefield[Fighter], plan: MapPlan, own: Json, dice: Dice, source: str
    ) -> State:
        given = validate(_Own, own, source)
        score = dict.fromkeys([*given.score, *(one.side for one in field.units.values())], 0)
        for number, zone in enumerate(field.zones):
            with blaming(source, "zones", number):
                self._check_zone(field, zone)
        with blaming(source, "standing"):
            plans = {
                known(seat, field.units, "seat"): Plan.from_json(stored)
                for seat, stored in given.standing.items()
            }
        as_listed = "turn_order" not in self._book.settings.model_fields_set
        return State(field, score | given.score, gates_of(plan) | given.gates, plans, as_listed)

    def own_tables(self, state: State, roster: Mapping[Seat, str]) -> Json:
        return {
            "score": state.score,
            "gates": {team: list(map(str, gate)) for team, gate in state.gates.items()},
            "standing": {seat: plan.to_json() for seat, plan in state.carried.items()},
        }

    def unit_facts(self, state: State, unit: Fighter) -> Json:
        waits = {key: unit.wait(key, state.field.round) for key in unit.powers}
        facts = {name: getattr(unit, name) for name in _FIGURES if name != "ready"}
        return facts | {"armor": unit.armour, "team": unit.side, "cooldowns": waits}

    def game_facts(self, state: State) -> Json:
        return {"score": state.score}

    def meanings(self, word: str) -> Collection[str]:
        if word in self._coined or re.fullmatch(r"[A-Z]+\d+|[a-z]+(_[a-z]+)+", word):
            return (word,)
        if word in ("edge", "terrain", "enemy", "occupied", "cooling", "solid"):
            return (word,)
        return (self._keys[word.casefold()],) if word.casefold() in self._keys else ()

    def _key(self, word: str, entries: Mapping[str, Any], what: str) -> str:
        key = self._keys.get(word.casefold(), word)
        return known(key if key in entries else word, entries, what)

    def _check_zone(self, field: Battlefield[Fighter], zone: Zone) -> None:
        if zone.owner is None:
            raise ValueError("give its owner: the fighter who laid it")
        owner = field.units[known(zone.owner, field.units, "seat")]
        powers = self._book.powers | owner.own_powers
        area = powers[known(zone.name, [k for k in powers if powers[k].area], "area power")].area
        if zone.pending or (area and area.growth):
            if not all(isinstance(zone.data.get(key), str) for key in ("from", "to")):
                raise ValueError('what falls or grows needs data = { from = "A1", to = "C4" }')
            origin, aim = course(zone)
            if not (aim and all(square in field.ground for square in (origin, *aim))):
                raise ValueError("its data names a square off the map, or none")
