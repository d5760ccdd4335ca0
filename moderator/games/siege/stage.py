"""A siege's scenario files. docs/siege.md lists the keys."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import asdict, replace
from typing import Annotated, get_args

from pydantic import BeforeValidator, StrictBool

from moderator.engine.datafiles import Model, blaming, known, listed, validate
from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.games.siege import chronicle, darkness, growth, reckoning, town
from moderator.games.siege.battle import PURPOSES
from moderator.games.siege.book import Book
from moderator.games.siege.entries import Body
from moderator.games.siege.loading import WORDS
from moderator.games.siege.state import DEFENDERS, HORDE, Fighter, Lasting, State
from moderator.grid.board import Square
from moderator.grid.fog import Fog
from moderator.grid.plans import Plan as Map
from moderator.grid.regions import spell_region
from moderator.grid.terrain import Ground
from moderator.grid.walking import Halt
from moderator.tactics.field import Field
from moderator.tactics.orders.plan import Plan
from moderator.tactics.position import PLAYERS, Count, Placed, Positive, Region
from moderator.tactics.ruleset import GridRuleset
from moderator.tactics.stage import GridStage

VILLAGERS, MONSTERS = "villagers", "monsters"

_NUMBERS = ("attack", "defence", "agi", "xp", "level", "kills")
_PLAIN_WORDS = (*get_args(Halt), *get_args(reckoning.Ending), DEFENDERS, HORDE, "end", "+", "x")
_EVENTS = {kind: ("part", "unit", *keys) for kind, keys in chronicle.KINDS.items()}
_NAMELESS = "monster"  # the kind of one that is of none in the rules
_AMPLE_MP = 30  # for a player who is given neither a calling nor MP


def _counted(given: object) -> object:
    """One name, a list of them, or a table of how many of each."""
    if isinstance(given, dict) and all(type(n) is int and 0 <= n < 100 for n in given.values()):
        return list(Counter(given).elements())
    return listed(given)


Names = Annotated[tuple[str, ...], BeforeValidator(_counted)]


class _Worn(Model):
    status: str
    until: Positive | None = None  # by default, as if gained in the round before
    source: str = ""


class _Table(Placed):
    kind: str | None = None
    calling: str | None = None
    mp: Count | None = None
    max_mp: Count | None = None
    attack: Count | None = None
    defence: Count | None = None
    agi: Count | None = None
    xp: Count | None = None
    level: Positive | None = None
    kills: Count | None = None
    spells: Names | None = None
    items: Names | None = None
    hearts: Names | None = None
    traits: Names | None = None
    statuses: Annotated[
        tuple[
            Annotated[_Worn, BeforeValidator(lambda s: {"status": s} if isinstance(s, str) else s)],
            ...,
        ],
        BeforeValidator(listed),
    ] = ()
    acts: StrictBool = True


class _Siege(Model):
    waves: Names = ()
    structures: Region | None = None
    plans: tuple[tuple[str, Json], ...] = ()  # last round's, as an export writes them


class SiegeStage(GridStage[State, Fighter]):
    groups = dict.fromkeys((PLAYERS, VILLAGERS, MONSTERS), _Table)
    own_keys = tuple(_Siege.model_fields)
    events = _EVENTS
    purposes = PURPOSES

    def __init__(self, rules: GridRuleset[State, Fighter], book: Book) -> None:
        super().__init__(rules)
        self._book = book
        self._words: dict[str, str] = {}  # that a file may use for units and squares
        self._keys = {
            name.casefold(): key
            for key in reversed(list(book.entries))
            for name in (*WORDS.names(book.tables, key), key)
        }

    def make_unit(self, group: str, name: str, table: _Table) -> Fighter:
        book = self._book
        unit = town.recruit(book, self._body(group, name, table), name, table.at)
        if group == PLAYERS and table.calling is None:
            self._equip_fully(unit)
        unit.xp = unit.xp if table.xp is None else table.xp
        while unit.is_player and unit.level < (table.level or growth.level_for(book, unit.xp)):
            growth.rise(book, unit)
        for key in _NUMBERS:
            if (value := getattr(table, key)) is not None:
                setattr(unit, key, value)
        unit.max_mp = max(unit.max_mp, table.mp or 0) if table.max_mp is None else table.max_mp
        unit.mp = unit.max_mp if table.mp is None else table.mp
        if unit.mp > unit.max_mp:
            raise ValueError(f"mp is over max_mp, {unit.max_mp}")
        if table.spells is not None:
            unit.spells = self._all(table.spells, book.spells, "spell")
        if table.items is not None or table.hearts is not None:
            things = (*book.items, *book.hearts, *book.materials)
            unit.items = self._all(table.items or (), things, "item")
            unit.items += self._all(table.hearts or (), book.hearts, "Monster Heart")
        if table.traits is not None:
            unit.traits = self._all(table.traits, book.traits, "trait")
            unit.height = town.height(book, unit.traits)
        unit.statuses = tuple(
            Lasting(self._key(worn.status, book.statuses, "status"), worn.until or 0, worn.source)
            for worn in table.statuses
        )
        unit.acts = table.acts
        return unit

    def _body(self, group: str, name: str, table: _Table) -> Body:
        """Without a kind, a unit is of the one that its name mentions, or else like the first."""
        book = self._book
        kinds: dict[str, Mapping[str, Body]] = {
            PLAYERS: book.callings,
            VILLAGERS: book.villagers,
            MONSTERS: book.monsters,
        }
        bodies, given = kinds[group], table.calling or table.kind
        if given and (group, given) != (MONSTERS, _NAMELESS):
            return bodies[self._key(given, bodies, "calling" if group == PLAYERS else "kind")]
        words = () if group == PLAYERS or given else (name.casefold(), *name.casefold().split())
        for key in filter(None, map(self._keys.get, words)):
            if key in bodies:
                return bodies[key]
        first = next(iter(bodies.values()))
        return first.model_copy(update={"key": _NAMELESS}) if group == MONSTERS else first

    def _equip_fully(self, unit: Fighter) -> None:
        """So that a case about one spell or item need list nothing."""
        book = self._book
        unit.max_mp = _AMPLE_MP
        unit.spells = tuple(book.spells)
        unit.items = (*book.items, *book.hearts, *book.materials)

    def _all(self, names: Names, choices: Collection[str], what: str) -> tuple[str, ...]:
        return tuple(self._key(name, choices, what) for name in names)

    def _key(self, name: str, choices: Collection[str], what: str) -> str:
        key = self._keys.get(name.casefold(), name)
        return known(key if key in choices else name, choices, what)

    def unit_table(self, unit: Fighter) -> tuple[str, Json]:
        group = PLAYERS if unit.is_player else VILLAGERS if unit.is_villager else MONSTERS
        table: Json = {"calling": unit.calling} if unit.is_player else {"kind": unit.kind}
        table |= {key: getattr(unit, key) for key in ("mp", "max_mp", *_NUMBERS)}
        table |= {key: list(getattr(unit, key)) for key in ("spells", "items", "traits")}
        table["statuses"] = [asdict(lasting) for lasting in unit.statuses]
        return group, table if unit.acts else table | {"acts": False}

    def make_fog(self, ground: Ground, dark: Collection[Square]) -> Fog:
        return Fog.over(ground, dark, self._book.settings.sight)

    def make_state(
        self, field: Field[Fighter], plan: Map, own: Json, dice: Dice, source: str
    ) -> State:
        book, siege = self._book, validate(_Siege, own, source)
        for unit in field.units.values():
            self._words[unit.name or unit.id] = unit.id
            unit.statuses = tuple(
                replace(one, until=one.until or field.round + book.statuses[one.status].rounds - 1)
                for one in unit.statuses
            )
        darkness.look(book, field)
        with blaming(source, "waves"):
            waves = self._all(siege.waves, book.waves, "wave")
        with blaming(source, "plans"):
            plans = {seat: Plan.from_json(plan) for seat, plan in siege.plans}
            for seat in plans:
                known(seat, field.units, "seat")
        structures = town.structures(field.ground) if siege.structures is None else siege.structures
        return State(field, structures, waves, plans)

    def own_tables(self, state: State, roster: Mapping[Seat, str]) -> Json:
        return {
            "waves": list(state.waves),
            "structures": spell_region(state.structures),
            "plans": [[seat, plan.to_json()] for seat, plan in state.plans.items()],
        }

    def unit_facts(self, state: State, unit: Fighter) -> Json:
        book = self._book
        return {
            "mp": unit.mp,
            "max_mp": unit.max_mp,
            "attack": book.attack(unit),
            "defence": book.defence(unit),
            "agi": book.agi(unit),
            "move": book.move(unit),
            "xp": unit.xp,
            "level": unit.level,
            "kills": unit.kills,
            "spells": list(unit.spells),
            "items": [key for key in unit.items if key not in book.hearts],
            "hearts": [key for key in unit.items if key in book.hearts],
            "statuses": [lasting.status for lasting in unit.statuses],
            "seen": state.field.visible(DEFENDERS, unit),
            "number": unit.number,
        }

    def game_facts(self, state: State) -> Json:
        reward = reckoning.reward(self._book, state)
        return {
            "ending": reckoning.ending(self._book, state),
            "monsters": len(state.field.living(HORDE)),
            "ruins": reward.ruins,
            "reward": {"percent": reward.percent, "xp": reward.xp, "gold": reward.gold},
        }

    def meanings(self, word: str) -> Collection[str]:
        found = {self._keys.get(word.casefold()), self._words.get(word)}
        if word in _PLAIN_WORDS or re.fullmatch(r"[A-Z]+\d+", word):
            found.add(word)
        return {meaning for meaning in found if meaning}
