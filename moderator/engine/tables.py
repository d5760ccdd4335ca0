"""A game's rules as tables, `[KIND."KEY"]`: the shipped files, with a host's own laid over them.

A table with a new key is added; one with an old key replaces just the fields that it gives. Each
field remembers where it was written, so that a mistake names that file.
"""

import hashlib
import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple, TypeVar

from pydantic import Field, ValidationError

from moderator.engine.datafiles import (
    REQUIRED,
    M,
    Mistakes,
    Model,
    listed,
    mistake,
    nearest,
    parse_toml,
    problems,
    read_toml,
    suggestion,
    toml_files,
)
from moderator.engine.events import Json
from moderator.engine.ruleset import BadSetting

T = TypeVar("T")

SETTINGS = "settings"
HEADINGS = ("extends", SETTINGS, "without")
"""What a host's file may hold besides tables. The first two are for whoever reads the folder."""


class HouseRules(Model):
    """The settings by which a host changes any game's data. A game's own settings extend it."""

    rules_files: dict[str, str] = Field(default_factory=dict)  # a folder's texts, by file name
    house_rules: dict[str, Any] = Field(default_factory=dict)  # as in a data file
    without: tuple[str, ...] = ()  # keys of entries left out, with all that belongs to them


class Place(NamedTuple):
    source: str
    path: tuple[str, ...]


@dataclass(frozen=True)
class Table:
    kind: str
    key: str
    fields: Json
    place: Place  # where it was last written
    shipped: bool  # the game has one of this key
    changed: Mapping[str, Place] = field(default_factory=dict)  # the fields that a host gave

    @property
    def own(self) -> bool:
        """A host wrote it, or some of it."""
        return bool(self.changed) or not self.shipped

    def validate(self, model: type[M], /, context: object = None, **implied: object) -> M:
        """`implied` are further fields for the model, such as `key`."""
        mistakes = Mistakes()
        for name in self.fields.keys() & implied.keys() & {"key", "kind"}:
            mistakes.add(self.mistake("the table's heading gives this; remove the line", name))
        try:
            made = model.model_validate(implied | self.fields, context=context)
        except ValidationError as error:
            for steps, problem in problems(error):
                mistakes.add(self.mistake(problem, *steps))
        mistakes.refuse()
        return made

    def mistake(self, problem: str, *steps: str | int) -> BadSetting:
        """`steps` lead from the table to the faulty value."""
        source, path = self.changed.get(str(steps[0]), self.place) if steps else self.place
        return mistake(source, [*path, *steps], problem)


class Tables(Mapping[str, Table]):
    """By key, in the order written. No two kinds share a key."""

    def __init__(
        self,
        tables: Mapping[str, Table],
        left_out: Collection[str] = (),
        mistakes: Iterable[str] = (),
    ) -> None:
        self._tables = tables
        self.left_out = tuple(dict.fromkeys(left_out))  # to drop, with what belongs to them
        self._mistakes = tuple(mistakes)

    def __getitem__(self, key: str) -> Table:
        return self._tables[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tables)

    def __len__(self) -> int:
        return len(self._tables)

    def of_kind(self, kind: str) -> list[str]:
        return [key for key, table in self.items() if table.kind == kind]

    def only(self, keys: Iterable[str]) -> "Tables":
        return Tables({key: self[key] for key in keys}, self.left_out)

    def rewritten(self, change: Callable[[str, object], object]) -> "Tables":
        """`change` is given each field's name and value, and returns its new value."""
        tables = {
            key: replace(table, fields={k: change(k, v) for k, v in table.fields.items()})
            for key, table in self.items()
        }
        return Tables(tables, self.left_out, self._mistakes)

    def house_rules(self) -> Json:
        """For templates: the keys of what a host has added, changed and left out."""
        return {
            "added": [key for key, table in self.items() if not table.shipped],
            "changed": [key for key, table in self.items() if table.shipped and table.changed],
            "left_out": list(self.left_out),
        }

    def build(
        self, make: Callable[[Table], T], unchanged: Mapping[str, T] | None = None
    ) -> dict[str, T]:
        """Make an entry of each table, or raise every mistake of the files at once.

        `unchanged` holds entries already made of the shipped tables.
        """
        mistakes, made = Mistakes(self._mistakes), {}
        for key, table in self.items():
            if unchanged and not table.own:
                made[key] = unchanged[key]
                continue
            try:
                made[key] = make(table)
            except BadSetting as error:
                mistakes.add(self._misspelt(table, error) or error)
        mistakes.refuse()
        return made

    def validate(
        self,
        kinds: Mapping[str, type[M]],
        context: object,
        unchanged: Mapping[str, M] | None = None,
    ) -> dict[str, M]:
        """`build` each table as the model of its kind."""
        return self.build(lambda t: t.validate(kinds[t.kind], context, key=t.key), unchanged)

    def clashes(self, name: str, values: Mapping[str, str]) -> Iterator[BadSetting]:
        """Where two tables agree in a field that must differ, the one changed is blamed."""
        first: dict[str, str] = {}
        for key, value in values.items():
            if (other := first.setdefault(value, key)) != key:
                table = self[key if name in self[key].changed else other]
                yield table.mistake(f"{other!r} and {key!r} cannot share a {name}", name)

    def doubts(self) -> list[str]:
        """What is suspect in any game's data."""
        return [
            str(table.mistake(f"chance is in percent: for {c:.0%}, write {c * 100:g}", name))
            for table in self.values()
            for name in table.changed
            for c in _chances({name: table.fields[name]})
            if 0 < c < 1
        ]

    def digest(self) -> str:
        """For `Ruleset.version`."""
        data = json.dumps({key: table.fields for key, table in self.items()}, sort_keys=True)
        return hashlib.sha256(data.encode()).hexdigest()[:12]

    def _misspelt(self, table: Table, error: BadSetting) -> BadSetting | None:
        """A table that was meant to change another lacks fields, if its key is a little off."""
        if table.shipped or "name" in table.fields or REQUIRED not in str(error):
            return None
        meant = nearest(table.key, [key for key in self.of_kind(table.kind) if self[key].shipped])
        if meant is None:
            return None
        return table.mistake(
            f"there is no such {table.kind} to change; did you mean {meant!r}? "
            "A new one needs a name"
        )


def of_type(entries: Mapping[str, object], sort: type[T]) -> dict[str, T]:
    return {key: entry for key, entry in entries.items() if isinstance(entry, sort)}


def with_dependants(left_out: Iterable[str], needs: Mapping[str, Iterable[str | None]]) -> set[str]:
    """The keys left out, and those of the entries that need them, however remotely."""
    gone = set(left_out)
    while orphans := {key for key in needs.keys() - gone if not gone.isdisjoint(needs[key])}:
        gone |= orphans
    return gone


def _chances(value: object) -> Iterator[float]:
    if isinstance(value, dict):
        if isinstance(chance := value.get("chance"), float):
            yield chance
        value = list(value.values())
    for part in value if isinstance(value, list) else ():
        yield from _chances(part)


class DataFolder:
    """A game's shipped files, which are read once, in the order of their names."""

    def __init__(self, folder: Traversable, kinds: Collection[str]) -> None:
        self._folder = folder
        self._kinds = kinds

    @cached_property
    def shipped(self) -> Tables:
        pile = _Pile(self._kinds, {})
        for file in toml_files(self._folder):
            pile.lay(read_toml(file), Place(file.name, ()))
        pile.mistakes.refuse()
        return Tables(
            {key: replace(table, shipped=True, changed={}) for key, table in pile.tables.items()}
        )

    def with_house_rules(self, settings: HouseRules) -> Tables:
        """Mistakes wait for `Tables.build`, which adds those within the tables."""
        pile = _Pile(self._kinds, self.shipped)
        unwanted: list[tuple[str, object]] = [(SETTINGS, settings.without)]
        for name, text in sorted(settings.rules_files.items()):
            with pile.mistakes.noted():
                document = parse_toml(text, name)
                unwanted.append((name, listed(document.get("without", ()))))
                pile.lay({k: v for k, v in document.items() if k not in HEADINGS}, Place(name, ()))
        pile.written.clear()  # a setting may override the folder, as the folder does the game
        pile.lay(settings.house_rules, Place(SETTINGS, ("house_rules",)))
        left_out = [key for source, keys in unwanted for key in pile.known(keys, source)]
        return Tables(pile.tables, left_out, pile.mistakes.lines)


class _Pile:
    def __init__(self, kinds: Collection[str], beneath: Mapping[str, Table]) -> None:
        self._kinds = kinds
        self.tables = dict(beneath)
        self.written: dict[str, str] = {}  # which file has each key
        self.mistakes = Mistakes()

    def lay(self, document: Json, place: Place) -> None:
        for kind, tables in document.items():
            path = (*place.path, kind)
            if kind not in self._kinds:
                choices = [*self._kinds, *(() if place.path else HEADINGS)]
                hint = suggestion(kind, choices)
                if not (place.path or isinstance(tables, dict) or nearest(kind, HEADINGS)):
                    hint = "if it is a setting, put it under [settings]"
                elif isinstance(tables, dict) and isinstance(tables.get("name"), str):
                    hint = f"head its lines with [KIND.{kind}]; KIND is: {', '.join(self._kinds)}"
                self._note(place.source, path, f"unknown kind; {hint}")
            elif not isinstance(tables, dict):
                problem = f"should be a table of entries: head each with [{kind}.KEY]"
                self._note(place.source, path, problem)
            else:
                for key, fields in tables.items():
                    self._add(kind, key, fields, Place(place.source, (*path, key)))

    def known(self, keys: object, source: str) -> Iterator[str]:
        if not isinstance(keys, list | tuple):
            self._note(source, ["without"], f"should be a list of keys, not {keys!r}")
            return
        for key in map(str, keys):
            if key in self.tables:
                yield key
            else:
                hint = suggestion(key, self.tables)
                self._note(source, ["without"], f"there is no entry {key!r}; {hint}")

    def _add(self, kind: str, key: str, fields: object, place: Place) -> None:
        old = self.tables.get(key) or Table(kind, key, {}, place, shipped=False)
        if not isinstance(fields, dict):
            self._note(*place, f"should be a table: head its lines with [{kind}.KEY]")
        elif old.kind != kind:
            inner = next((name for name, part in fields.items() if isinstance(part, dict)), None)
            hint = f'; a key with a dot needs quotes: [{kind}."{key}.{inner}"]' if inner else ""
            self._note(*place, f"this key is taken by the {old.kind} {key!r}{hint}")
        elif isinstance(name := fields.get("name"), str) and not name.strip():
            self._note(place.source, (*place.path, "name"), "should not be empty")
        elif key in self.written:
            self._note(*place, f"{self.written[key]} has this key too; keep one of the two")
        else:
            for stray in fields.keys() & {"extends", "without"}:
                self._note(place.source, (*place.path, stray), "put this above the first [table]")
                fields = {name: value for name, value in fields.items() if name != stray}
            self.written[key] = place.source
            changed = {**old.changed, **dict.fromkeys(fields, place)}
            self.tables[key] = Table(kind, key, old.fields | fields, place, old.shipped, changed)

    def _note(self, source: str, path: Iterable[str], problem: str) -> None:
        self.mistakes.add(mistake(source, path, problem))
