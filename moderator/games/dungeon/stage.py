"""A dungeon's scenario files: one map, and who is on it."""

import re
from abc import abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict, replace
from typing import TypeVar, get_args

from pydantic import ValidationError

from moderator.engine.datafiles import blaming, known, mistake, validate
from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.engine.storing import adapter
from moderator.games.dungeon import pack
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.casting import FAMILIARS, Casting
from moderator.games.dungeon.creatures import ATTRIBUTES, MONSTERS, PARTY, Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.round import chronicle, zones
from moderator.games.dungeon.round.course import END
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.site import Chest, Lock, Sea, Site, Trap
from moderator.games.dungeon.tableau import CreatureTable, SiteTable, TrapTable
from moderator.games.dungeon.vocabulary import PURPOSES, STATS, BlowKind
from moderator.grid.board import Square
from moderator.grid.fog import Fog
from moderator.grid.plans import Plan
from moderator.grid.regions import spell_region
from moderator.grid.walking import Halt
from moderator.tactics.field import Field
from moderator.tactics.position import PLAYERS
from moderator.tactics.ruleset import GridRuleset
from moderator.tactics.stage import GridStage
from moderator.tactics.storing import dump_unit

State = TypeVar("State")

_PLAIN_WORDS = (*get_args(Halt), *get_args(BlowKind), *STATS, PARTY, MONSTERS, END, *"NESW")
_OF_EVERY_EVENT = ("part", "unit", "variant")
_PLACED = ("id", "square", "hp", "max_hp", "size", "height", "number", "name", "removed")


class SiteStage(GridStage[State, Creature]):
    """The campaign says how a state holds a map."""

    groups = dict.fromkeys((PLAYERS, FAMILIARS, MONSTERS), CreatureTable)
    own_keys: Collection[str] = tuple(SiteTable.model_fields)
    purposes = PURPOSES
    checks = ("check",)
    loose_keys = ("variant", "reason", "key")

    def __init__(self, rules: GridRuleset[State, Creature], book: Book) -> None:
        super().__init__(rules)
        self.book, self.casting = book, Casting(book)
        self.events = {kind: (*_OF_EVERY_EVENT, *keys) for kind, keys in chronicle.KINDS.items()}
        self._words: dict[str, str] = {}  # that a file may use for units

    @abstractmethod
    def state_with(self, site: Site, storage: list[Item], own: Json, source: str) -> State:
        """`own` holds those of the file's keys that a subclass has added to `own_keys`."""

    @abstractmethod
    def delve_of(self, state: State) -> Delve:
        """Of its one map, with the guild's storage."""

    def position(self, tables: Json, dice: Dice, source: str) -> tuple[State, dict[Seat, str]]:
        self.casting.dice = dice
        return super().position(tables, dice, source)

    def make_unit(self, group: str, name: str, table: CreatureTable) -> Creature:
        return self.casting.creature(group, name, table)

    def unit_table(self, unit: Creature) -> tuple[str, Json]:
        group = PLAYERS if unit.is_player else FAMILIARS if unit.side == PARTY else MONSTERS
        stored = {key: value for key, value in dump_unit(unit).items() if key not in _PLACED}
        return group, {"stored": _without_none(stored), "name": unit.name}

    def make_state(
        self, field: Field[Creature], plan: Plan, own: Json, dice: Dice, source: str
    ) -> State:
        mine = {key: value for key, value in own.items() if key in SiteTable.model_fields}
        table = validate(SiteTable, mine, source)
        field.fogs.setdefault(PARTY, Fog.over(field.ground, (), returns=False))
        for unit in field.units.values():
            self._words[unit.name or unit.id] = unit.id
            if not (unit.alive or unit.fate):
                unit.fate, unit.corpse = "dead", True
            if unit.owner and unit.owner not in field.units and not table.stored:
                raise mistake(source, [FAMILIARS, unit.id, "owner"], "there is no such player")
        site = self._site(field, table, source)
        with blaming(source, "zones"):
            self._fill_zones(Round(self.book, site, dice))
        with blaming(source, "storage"):
            storage = [self.casting.item(one) for one in table.storage]
        rest = {key: value for key, value in own.items() if key not in mine}
        return self.state_with(site, storage, rest, source)

    def _site(self, field: Field[Creature], table: SiteTable, source: str) -> Site:
        try:
            site: Site = adapter(Site).validate_python({**table.stored, "field": field})
        except ValidationError:
            raise mistake(source, ["stored"], "is not as an exported round has it") from None
        if table.stored:
            return site
        item = self.casting.item
        site.tier, site.keys, site.harm = table.tier, list(table.keys), dict(table.harm.items())
        site.secrets, site.altars = sorted(table.secrets), dict(table.altars)
        site.locks = {at: Lock(lock.level, lock.key) for at, lock in table.locks.items()}
        site.sea = Sea(table.sea.side, table.sea.round) if table.sea else None
        with blaming(source, "chests"):
            for at, one in table.chests.items():
                site.chests[at] = Chest(one.loot, one.key, one.gold, list(map(item, one.items)))
        with blaming(source, "floor"):
            site.floor = {at: list(map(item, pile)) for at, pile in table.floor.items() if pile}
        with blaming(source, "traps"):
            site.traps = [self._trap(one, table.tier) for one in table.traps]
        self._check_squares(site, source)
        return site

    def _trap(self, table: TrapTable, tier: int) -> Trap:
        key = self.casting.key(table.trap, self.book.traps, "trap")
        trap = self.book.trap(key, tier, self.casting.dice, table.at, *sorted(table.triggers or ()))
        trap.difficulty = trap.difficulty if table.difficulty is None else table.difficulty
        trap.numbers |= table.numbers
        trap.found, trap.owner = table.found or bool(table.owner), table.owner
        return trap

    def _check_squares(self, site: Site, source: str) -> None:
        ground, tile = site.field.ground, Delve(self.book, site).tile
        snared = [at for trap in site.traps for at in (trap.square, *trap.triggers)]
        for key, squares, fits, what in (
            ("locks", site.locks, lambda at: tile(at).unlocks, "locked door (L) or chest (K)"),
            ("chests", site.chests, lambda at: tile(at).role == "chest", "chest (C or K)"),
            ("altars", site.altars, lambda at: tile(at).role == "altar", "altar (A)"),
            ("secrets", site.secrets, lambda at: tile(at).key == "wall", "wall"),
            ("floor", site.floor, ground.__contains__, "square of the map"),
            ("traps", snared, ground.__contains__, "square of the map"),
        ):
            if wrong := [square for square in squares if not fits(square)]:
                raise mistake(source, [key], f"{wrong[0]} is no {what}")

    def _fill_zones(self, play: Round) -> None:
        """A file need give only a zone's name and squares."""
        for place, zone in enumerate(play.field.zones):
            key = self.casting.key(zone.name, self.book.zones, "zone")
            if "laid" not in zone.data:
                owner = zone.owner and play.field.units[known(zone.owner, play.field.units, "unit")]
                numbers = zone.data.get("numbers", {})
                if not isinstance(numbers, dict) or {*map(type, numbers.values())} - {int}:
                    raise ValueError("a zone's data.numbers should be a table of whole numbers")
                made = zones.make(play, key, zone.squares, zone.rounds, numbers, owner or None)
                data = zone.data | made.data | {"laid": 0}
                play.field.zones[place] = replace(made, data=data, overt=zone.overt)

    def own_tables(self, state: State, roster: Mapping[Seat, str]) -> Json:
        delve = self.delve_of(state)
        stored = {key: value for key, value in delve.site.to_json().items() if key != "field"}
        tables = {"stored": _without_none(stored), "storage": list(map(_item_table, delve.storage))}
        return {key: value for key, value in tables.items() if value}

    def unit_facts(self, state: State, unit: Creature) -> Json:
        delve = self.delve_of(state)
        plain = ("mp", "max_mp", "level", "xp", "points", "gold", "corruption", "number", "owner")
        stats = (
            *ATTRIBUTES,
            *(name for name in STATS if name not in ("max_hp", "max_mp", "height")),
        )
        things = list(pack.everything(unit.items))
        return (
            {name: delve.stat(unit, name) for name in stats}
            | {name: getattr(unit, name) for name in plain}
            | {
                "kind": unit.kind,
                "fate": unit.fate,
                "corpse": unit.corpse,
                "toxin": unit.power("toxin"),
                "gear": [item.key for item in unit.items if item.worn],
                "items": [item.key for item in unit.items if not item.worn],
                "counts": _counts(things),
                "things": {item.key: _item_facts(item) for item in reversed(things)},
                "statuses": [lasting.key for lasting in unit.statuses],
                "rounds": {lasting.key: lasting.rounds for lasting in unit.statuses},
                "powers": {lasting.key: lasting.power for lasting in unit.statuses},
                "marks": unit.marks,
                "mind": _plain(asdict(unit.mind)) | {"idle": unit.mind.idle},
                "faith": _plain(asdict(unit.faith)),
                "seen": delve.field.visible(PARTY, unit),
            }
        )

    def game_facts(self, state: State) -> Json:
        delve = self.delve_of(state)
        site, field = delve.site, delve.field
        covered: dict[str, set[Square]] = {}
        for zone in field.zones:
            covered.setdefault(zone.name, set()).update(zone.squares)
        return {
            "monsters": len(field.living(MONSTERS)),
            "present": [unit.id for unit in site.characters],
            "familiars": [unit.kind for unit in field.living(PARTY) if not unit.is_player],
            "floor": {str(at): [item.key for item in pile] for at, pile in site.floor.items()},
            "lying": _counts(item for pile in site.floor.values() for item in pile),
            "traps": [str(trap.square) for trap in site.traps],
            "found": [str(trap.square) for trap in site.traps if trap.found],
            "secrets": [str(at) for at in site.secrets],
            "keys": site.keys,
            "covered": {name: spell_region(squares) for name, squares in covered.items()},
            "storage": [item.key for item in delve.storage],
        }

    def meanings(self, word: str) -> Collection[str]:
        found = [*self.casting.meanings(word), *filter(None, [self._words.get(word)])]
        if word in _PLAIN_WORDS or re.fullmatch(r"[A-Z]+\d+([- ][A-Z]+\d+)*", word):
            found.append(word)
        return found


def _counts(items: Iterable[Item]) -> Json:
    counts = Counter[str]()
    for item in items:
        counts[item.key] += item.count
    return dict(counts)


def _item_facts(item: Item) -> Json:
    return asdict(item) | {"holds": [held.key for held in item.holds]}


def _item_table(item: Item) -> Json:
    table = asdict(item) | {"item": item.key, "holds": list(map(_item_table, item.holds))}
    return {key: value for key, value in table.items() if value and key not in ("key", "worn")}


def _plain(table: Json) -> Json:
    return {
        key: str(one) if isinstance(one, Square) else list(one) if isinstance(one, tuple) else one
        for key, one in table.items()
    }


def _without_none(table: Json) -> Json:
    """TOML has no such value."""
    return {key: value for key, value in table.items() if value is not None}
