"""What a role with its modifiers comes to: its traits, and the limits on them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from moderator.engine.vocabulary import Condition
from moderator.games.mafia.entries import Held, Qualifier, Role
from moderator.games.mafia.role_names import Part, RoleNames, parts_of

NOTHING_TO_LIMIT = "it has a limit, and no ability to limit"


@dataclass
class Limit:
    """When an ability works."""

    shots: int | None = None
    night: int | None = None
    only: tuple[Condition, ...] = ()


class Character:
    def __init__(self, role: str, entries: Mapping[str, Held], names: RoleNames) -> None:
        """Raises `ValueError` if the parts make no sense together."""
        self._entries, self._names = entries, names
        self.parts: list[Part] = []  # with those that its roles always have
        self.traits: dict[str, Held] = {}
        self.limits: dict[str, Limit] = {}  # by trait
        self.limits_side: Held | None = None  # a role with nothing to limit but its side's actions
        self._take(parts_of(role), ())
        traits = self.traits.values()
        self.roles = [trait for trait in traits if isinstance(trait, Role)]
        self.compulsive = any(isinstance(one, Qualifier) and one.compulsive for one in traits)

    @cached_property
    def callings(self) -> frozenset[str]:
        """Its roles that have an action."""
        return frozenset(role.key for role in self.roles if role.actions)

    @cached_property
    def does(self) -> frozenset[str]:
        """The effects of its triggers."""
        return frozenset(do for trait in self.traits.values() for do in trait.does)

    def _take(self, parts: Sequence[Part], within: tuple[str, ...]) -> str | None:
        """Returns the last ability. A limit holds for the next one, or failing that the last."""
        ability: str | None = None
        limits: list[Part] = []
        for part in parts:
            if part.key in within:
                raise ValueError(f"it has itself: {' > '.join([*within, part.key])}")
            entry = self._entries[part.key]
            found = entry.key if _is_ability(entry) else None
            if isinstance(entry, Role) and entry.has:
                had = [one for name in entry.has for one in self._names.parts(name)]
                found = self._take(had, (*within, entry.key))
            self.parts.append(part)
            self.traits[entry.key] = entry
            if isinstance(entry, Qualifier) and entry.is_limit:
                limits.append(part)
            elif found:
                self._limit(found, limits)
                ability, limits = found, []
        if within and _is_ability(self._entries[within[-1]]):
            ability = within[-1]
        if limits and not ability:
            self.limits_side = self._plain([*(part.key for part in parts), *within[-1:]])
            ability = self.limits_side.key
        if ability:
            self._limit(ability, limits)
        return ability

    def _plain(self, keys: Sequence[str]) -> Held:
        for entry in (self._entries[key] for key in keys):
            if isinstance(entry, Role) and entry.is_plain:
                return entry
        raise ValueError(NOTHING_TO_LIMIT)

    def _limit(self, ability: str, parts: Sequence[Part]) -> None:
        for part in parts:
            entry, limit = self._entries[part.key], self.limits.setdefault(ability, Limit())
            assert isinstance(entry, Qualifier)
            limit.only += entry.only
            if entry.number:
                setattr(limit, entry.number, part.number)


def _is_ability(entry: Held) -> bool:
    if isinstance(entry, Qualifier):
        return entry.ability
    # A limit on a Backup's wait would let him act before it is over.
    return not (entry.is_plain or any(veto.stops == "orders" for veto in entry.vetoes))
