"""The rules in force, indexed. An entry may have been left out, so a key may lead nowhere."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeVar

from moderator.engine.kit import Kit
from moderator.engine.tables import Tables, of_type
from moderator.games.mythrill.entries import (
    EVERYONE,
    Action,
    Body,
    Doer,
    Entry,
    Execution,
    Feature,
    Held,
    Incident,
    Pack,
    Role,
    Status,
    Team,
)
from moderator.games.mythrill.settings import Settings

E = TypeVar("E", bound=Entry)


class Sheet:
    """What a character holds, statuses aside."""

    def __init__(self, entries: list[Entry], locked: list[Feature]) -> None:
        self.entries = {entry.key: entry for entry in entries}
        self.features = [entry for entry in entries if isinstance(entry, Feature)]
        self.actions = {entry.key: entry for entry in entries if isinstance(entry, Action)}
        self.resources = {f.key: f.resource for f in self.features if f.resource}
        self.locked = locked  # waiting to be gained
        self.unlockable = [feature for feature in locked if feature.unlock]


class Book:
    def __init__(self, entries: Iterable[Entry], tables: Tables, settings: Settings) -> None:
        self.settings = settings
        self.tables = tables  # each entry as it was written
        self.entries = {entry.key: entry for entry in entries}
        self.place = {key: place for place, key in enumerate(self.entries)}
        self.teams = of_type(self.entries, Team)
        self.roles = of_type(self.entries, Role)
        self.bodies = of_type(self.entries, Body)
        self.actions = of_type(self.entries, Action)
        self.packs = of_type(self.entries, Pack)
        self.events = of_type(self.entries, Execution)
        self.statuses = of_type(self.entries, Status) | {
            key: doer.status for key, doer in of_type(self.entries, Doer).items() if doer.status
        }
        self.hooks = {i.hook: i for i in of_type(self.entries, Incident).values() if i.hook}
        self.moments = {
            moment
            for held in (*of_type(self.entries, Feature).values(), *self.statuses.values())
            for trigger in held.triggers
            for moment in trigger.on
        }
        self._parts: dict[str | None, list[Entry]] = {}
        for entry in self.entries.values():
            self._parts.setdefault(entry.of, []).append(entry)
        self.root = {
            entry.key: owner
            for owner in (EVERYONE, *(entry.key for entry in self._parts.get(None, ())))
            for entry in self.family(owner)
        }
        self.double_of = {
            key: root
            for key, root in self.root.items()
            if root in self.bodies and self.bodies[root].kind == "double"
        }
        self.sheet = lru_cache(maxsize=2048)(self._sheet)
        self.kit = lru_cache(maxsize=8192)(self._kit)

    def parts(self, key: str, sort: type[E]) -> list[E]:
        return [entry for entry in self._parts.get(key, ()) if isinstance(entry, sort)]

    def family(self, key: str) -> Iterator[Entry]:
        """All that belongs to an entry, however remotely."""
        for part in self._parts.get(key, ()):
            yield part
            yield from self.family(part.key)

    def of_kind(self, kind: str) -> list[str]:
        return [key for key, entry in self.entries.items() if entry.kind == kind]

    def _sheet(
        self,
        role: str | None,
        team: str | None,
        form: str | None,
        gained: tuple[str, ...],
        lost: tuple[str, ...],
    ) -> Sheet:
        """`team` is None for one who has no share in a team's traits; `role`, for a double-role."""
        held: list[Entry] = []
        locked: list[Feature] = []
        defected = role is not None and team != self.roles[role].team

        def take(owner: str) -> None:
            for entry in self._parts.get(owner, ()):
                if entry.key in lost:
                    continue
                if isinstance(entry, Feature) and entry.must_be_gained and entry.key not in gained:
                    locked.append(entry)
                elif isinstance(entry, Action):
                    foreign = entry.racial and defected and owner == role
                    if not (entry.dormant or foreign or (form and owner != form)):
                        held.append(entry)
                        take(entry.key)
                elif not isinstance(entry, Status):
                    held.append(entry)
                    take(entry.key)

        for owner in (form or role, team, role and EVERYONE):
            if owner:
                take(owner)
        if form and role:
            held += self.parts(role, Incident)
        return Sheet(held, locked)

    def _kit(self, sheet: Sheet, statuses: tuple[str, ...]) -> Kit[Held]:
        worn = [self.statuses[key] for key in dict.fromkeys(statuses) if key in self.statuses]
        return Kit([*sheet.features, *worn])
