"""Makes the creatures and the things that a scenario's tables describe."""

from collections.abc import Collection
from typing import TypeVar

from pydantic import ValidationError

from moderator.engine.datafiles import known, problems
from moderator.engine.dice import Dice
from moderator.engine.events import Json
from moderator.engine.orders import Illegal
from moderator.engine.storing import adapter
from moderator.games.dungeon import pack
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.creatures import ATTRIBUTES, MONSTERS, PARTY, Creature, Lasting
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.faith.standing import Faith
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.minds.memory import Memory
from moderator.games.dungeon.tableau import CreatureTable, ItemTable, StatusTable
from moderator.games.dungeon.vocabulary import MOB_TYPES
from moderator.tactics.position import PLAYERS
from moderator.tactics.storing import load_unit

T = TypeVar("T")

FAMILIARS = "familiars"

_NAMELESS = "plain_monster"
_TOTALS = ("melee", "ranged", "range", "armor", "move", "cap")
_WEAPONS = {"melee": "plain_weapon", "ranged": "plain_bow"}


class Casting:
    def __init__(self, book: Book) -> None:
        self._book, self._delve = book, Delve.apart(book)
        self.dice = Dice(b"", "", 0)
        self._keys = book.derived(_keys_by_name)

    def meanings(self, name: str) -> list[str]:
        return self._keys.get(name.casefold(), [])

    def key(self, name: str, choices: Collection[str], what: str) -> str:
        meant = next((key for key in (name, *self.meanings(name)) if key in choices), name)
        return known(meant, choices, what)

    def item(self, table: ItemTable) -> Item:
        book = self._book
        item = book.item(self.key(table.item, book.wares, "item"), table.tier, self.dice)
        item.numbers |= table.numbers
        item.count, item.broken, item.marks = table.count, table.broken, dict(table.marks)
        item.charges = table.charges or item.charges
        item.holds = [self.item(held) for held in table.holds]
        item.uid = item.uid if table.uid is None else table.uid
        return item

    def creature(self, group: str, name: str, table: CreatureTable) -> Creature:
        """Raises `ValueError`."""
        unit = self._fresh(group, name, table)
        if table.stored:
            try:
                placed = {"id": name, "side": unit.side, "square": str(table.at)}
                return load_unit({"hp": 1, "max_hp": 1} | placed | table.stored, Creature)
            except ValidationError as error:
                raise ValueError(f"stored: {_problem(error)}") from None
        for key in ("level", "xp", "points", "gold", "corruption", "champion"):
            if (value := getattr(table, key)) is not None:
                setattr(unit, key, value)
        for attribute, score in table.attributes.items():
            unit.stats[known(attribute, ATTRIBUTES, "attribute")] = score
        unit.owner, unit.acts, unit.marks = table.owner, table.acts, dict(table.marks)
        unit.traits = tuple(self.key(trait, self._book.traits, "trait") for trait in table.traits)
        if table.types is not None:
            unit.types = tuple(known(one, MOB_TYPES, "mob type") for one in table.types)
        unit.mind, unit.faith = (
            _read(Memory, table.mind, "mind"),
            _read(Faith, table.faith, "faith"),
        )
        if unit.kind == _NAMELESS and (table.ranged, table.range) != (None, None):
            unit.stats["range"] = self._book.numbers(_WEAPONS["ranged"], 1, self.dice)["range"]
            if table.melee is None and "fights" not in table.mind:
                unit.mind.fights = "ranged"
        self._outfit(unit, table)
        self._meet_totals(unit, table)
        unit.statuses = [self._lasting(status) for status in table.statuses]
        unit.statuses += [Lasting("toxin", power=table.toxin)] if table.toxin else []
        self._delve.refresh(unit)
        unit.mp = unit.max_mp if table.mp is None else table.mp
        if unit.mp > unit.max_mp:
            raise ValueError(f"mp is over max_mp, {unit.max_mp}")
        return unit

    def _fresh(self, group: str, name: str, table: CreatureTable) -> Creature:
        """Without a kind, a monster is a plain one, whatever its name."""
        book = self._book
        if group == PLAYERS:
            return book.character(name, table.at)
        kind = book.monsters[self.key(table.kind or _NAMELESS, book.monsters, "kind")]
        return kind.creature(name, table.at, side=PARTY if group == FAMILIARS else MONSTERS)

    def _outfit(self, unit: Creature, table: CreatureTable) -> None:
        book, gear = self._book, [self.item(one) for one in table.gear]
        slots = {pack.slot(book, item) for item in gear}
        wanted = {"melee": (table.melee, table.pattern), "ranged": (table.ranged, table.range)}
        for slot, key in _WEAPONS.items() if unit.is_player else ():
            if slot not in slots and any(value is not None for value in wanted[slot]):
                gear.append(book.item(key, 1, self.dice))
        try:
            pack.equip(book, unit, gear)
        except Illegal:
            raise ValueError("gear: one body slot and two hands, each of its own class") from None
        unit.items = [*gear, *map(self.item, table.items)]
        if table.pattern and (weapon := pack.worn(book, unit, "melee")):
            weapon.marks["pattern"] = table.pattern

    def _meet_totals(self, unit: Creature, table: CreatureTable) -> None:
        totals = {name: getattr(table, name) for name in _TOTALS}
        most_hp, most_mp = self._delve.stat(unit, "max_hp"), self._delve.stat(unit, "max_mp")
        plain = unit.kind == _NAMELESS and table.hp
        totals["max_hp"] = table.max_hp or (table.hp if plain else max(most_hp, table.hp or 0))
        totals["max_mp"] = max(most_mp, table.mp or 0) if table.max_mp is None else table.max_mp
        for name, total in totals.items():
            if total is not None and (gap := total - self._delve.stat(unit, name)):
                weapon = pack.worn(self._book, unit, "ranged" if name == "range" else name)
                numbers = weapon.numbers if weapon else unit.stats
                numbers[name] = numbers.get(name, 0) + gap

    def _lasting(self, table: StatusTable) -> Lasting:
        key = self.key(table.status, self._book.statuses, "status")
        numbers = self._book.numbers(key, 1, self.dice) | table.numbers
        item = self.item(table.item) if table.item else None
        return Lasting(key, table.rounds, table.power, numbers, table.source, table.about, item)


def _keys_by_name(book: Book) -> dict[str, list[str]]:
    keys: dict[str, list[str]] = {}
    for key in book.entries:
        for name in dict.fromkeys(one.casefold() for one in (key, *book.names(key))):
            keys.setdefault(name, []).append(key)
    return keys


def _read(kind: type[T], table: Json, where: str) -> T:
    for key in table:
        known(key, vars(kind)["__dataclass_fields__"], f"key of {where} called")
    try:
        made: T = adapter(kind).validate_python(table)
    except ValidationError as error:
        raise ValueError(f"{where}: {_problem(error)}") from None
    return made


def _problem(error: ValidationError) -> str:
    steps, problem = problems(error)[0]
    return ": ".join([*map(str, steps), problem])
