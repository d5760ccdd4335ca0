"""The rules applied to a state: what holds for certain, with no dice."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from moderator.engine.effects import Modifier
from moderator.engine.events import Seat
from moderator.engine.kit import Kit
from moderator.engine.vocabulary import unmet
from moderator.games.mythrill.book import Book, Sheet
from moderator.games.mythrill.deed import Deed
from moderator.games.mythrill.entries import Action, Entry, Held
from moderator.games.mythrill.state import Delayed, State, Unit, Worn


@dataclass(slots=True)
class Scope:
    """What conditions and effects see: who is concerned, and what is happening to them."""

    world: "World"
    me: Unit  # who holds the rule; for an event, its nominee
    other: Unit | None = None
    rule: Entry | None = None  # the one that is acting
    source: Unit | None = None  # who answers for it; nobody does for an event
    origin: str = "passive"
    deed: Deed | None = None
    targets: tuple[Unit, ...] = ()
    type: str = "none"  # of the damage
    amount: int = 0  # of the damage
    late: Delayed | None = None  # it has already been put off once

    def between(self, me: Unit, other: Unit | None) -> "Scope":
        """The same happening, seen by another or aimed at another."""
        return Scope(
            self.world, me, other, self.rule, self.source, self.origin,
            self.deed, self.targets, self.type, self.amount, self.late,
        )  # fmt: skip

    def onto(self, target: Unit) -> "Scope":
        scope = self.between(self.me, target)
        scope.targets = (target,)
        return scope

    @property
    def key(self) -> str:
        return self.rule.key if self.rule else ""

    @property
    def in_person(self) -> bool:
        """Whether this is a player's own action, which alone their bonuses improve."""
        return self.origin == "action" and not (self.deed and self.deed.double)


class World:
    def __init__(self, book: Book, state: State) -> None:
        self.book, self.state = book, state
        self.cycle = 0
        # One reborn in cycle 1 gives orders, but is still dead to everyone else's.
        self.present = [seat for seat, unit in state.units.items() if unit.alive]
        self._kits: dict[Unit, Kit[Held]] = {}

    def living(self) -> list[Unit]:
        return [unit for unit in self.state.units.values() if unit.alive]

    def members(self, team: str | None) -> list[Unit]:
        return [unit for unit in self.state.units.values() if unit.alive and unit.team == team]

    def unit(self, seat: Seat | None) -> Unit | None:
        return None if seat is None else self.state.units.get(seat)

    def side(self, unit: Unit) -> str:
        return unit.role if self.book.teams[unit.team].loners else unit.team

    def allied(self, unit: Unit, other: Unit) -> bool:
        return unit is not other and self.side(unit) == self.side(other)

    def public_team(self, unit: Unit) -> str:
        """Joining is announced, and defection is not."""
        return unit.team if unit.joined else self.book.roles[unit.role].team

    def sheet(self, unit: Unit) -> Sheet:
        team = None if unit.joined else unit.team
        form = unit.form.key if unit.form else None
        return self.book.sheet(unit.role, team, form, unit.gained, unit.lost)

    def true_sheet(self, unit: Unit) -> Sheet:
        """As if not polymorphed."""
        team = None if unit.joined else unit.team
        return self.book.sheet(unit.role, team, None, unit.gained, unit.lost)

    def kit(self, unit: Unit) -> Kit[Held]:
        """Asked for at every step, and so kept until the unit is refitted or dressed."""
        kit = self._kits.get(unit)
        if kit is None:
            worn = tuple([w.key for w in unit.statuses if not w.wait]) if unit.statuses else ()
            kit = self._kits[unit] = self.book.kit(self.sheet(unit), worn)
        return kit

    def dress(self, unit: Unit, statuses: Iterable[Worn]) -> None:
        """Set its statuses. Two that run at the same time never stack: the later refreshes."""
        kept: dict[tuple[str, int], Worn] = {}
        for worn in statuses:
            old = kept.pop((worn.key, worn.wait), worn)
            longest = replace(worn, turns=old.turns) if old.turns > worn.turns else worn
            kept[worn.key, worn.wait] = longest
        unit.statuses = tuple(kept.values())
        self._kits.pop(unit, None)

    def acting_kit(self, unit: Unit, deed: Deed | None) -> Kit[Held]:
        """A double-role has its owner's team, but none of their own traits."""
        if deed and deed.double:
            team = None if unit.joined else unit.team
            return self.book.kit(self.book.sheet(None, team, None, (), ()), ())
        return self.kit(unit)

    def modifiers(self, scope: Scope, stat: str, of: str = "") -> list[tuple[Held, Modifier]]:
        """Those of `scope.me` whose conditions hold, in the order that they apply."""
        return self.kit(scope.me).modifying(stat, scope, of)

    def value(self, unit: Unit, stat: str, base: float, of: str = "") -> int:
        kit = self.kit(unit)
        return int(kit.value(stat, base, Scope(self, unit), of) if stat in kit.modifiers else base)

    def immune(self, unit: Unit, thing: str) -> bool:
        return self.kit(unit).immune(thing, Scope(self, unit))

    def substitute(self, unit: Unit, thing: str) -> Held | None:
        trait = self.kit(unit).substitutes.get(thing)
        return trait if trait and not unmet(trait.when, Scope(self, unit)) else None

    def substituting(self, unit: Unit, thing: str) -> Worn | None:
        """The status that substitutes a thing, and so says who is to stand in."""
        trait = self.substitute(unit, thing)
        return unit.status(trait.key) if trait else None

    def granting(self, unit: Unit, action: str) -> Worn | None:
        for worn in unit.statuses:
            status = self.book.statuses.get(worn.key)
            if status and not worn.wait and action in status.grants:
                return worn
        return None

    def actions(self, unit: Unit) -> dict[str, Action]:
        """All that it holds, ready or not: its own, those lent to it, and its double-roles'."""
        actions = self.sheet(unit).actions.copy()
        if not unit.form and (unit.gifts or unit.statuses):
            lent = [key for key, charges in unit.gifts.items() if charges]
            for worn in unit.statuses:
                if not worn.wait and worn.key in self.book.statuses:
                    lent += self.book.statuses[worn.key].grants
            actions |= {key: self.book.actions[key] for key in lent if key in self.book.actions}
        for double in unit.doubles:
            actions |= {action.key: action for action in self.book.parts(double.key, Action)}
        return actions

    def charges(self, unit: Unit, action: Action) -> int | None:
        if action.charges is None:
            return None
        gifts = unit.gifts.get(action.key, 0)
        if action.key in unit.gifts and action.key not in self.sheet(unit).entries:
            return gifts
        most = self.value(unit, "charges", action.charges, action.key)
        return max(most - unit.spent.get(action.key, 0), 0) + gifts

    def cooldown(self, unit: Unit, action: Action) -> int:
        """How long the action rests after use."""
        if action.key in self.book.double_of:
            return action.cooldown
        return self.value(unit, "cooldown", action.cooldown, action.key)

    def wait(self, unit: Unit, action: Action) -> int:
        """Turns until the action is ready."""
        left = unit.cooldowns.get(action.key, 0)
        return left if left and self.cooldown(unit, action) else 0

    def together(self, unit: Unit, action: Action) -> bool:
        return action.together or bool(self.value(unit, "together", 0, action.key))

    def resource(self, unit: Unit, key: str) -> int:
        resource = self.sheet(unit).resources.get(key)
        return unit.resources.get(key, resource.start) if resource else 0

    def capacity(self, unit: Unit, key: str) -> int | None:
        resource = self.sheet(unit).resources.get(key)
        if resource is None or resource.max is None:
            return None
        return self.value(unit, "max", resource.max, key)

    def artifacts_left(self, unit: Unit) -> list[str]:
        return [entry.key for entry in self.sheet(unit).locked if entry.kind == "artifact"]

    def refit(self, unit: Unit) -> None:
        """Follow a change of traits or place. Hp goes with its maximum, but never to death."""
        self._kits.pop(unit, None)
        most = self.value(unit, "max_hp", self.book.bodies[unit.face].hp)
        if unit.alive:
            unit.hp = max(unit.hp + most - unit.max_hp, min(unit.hp, 1))
        unit.max_hp = most
        for key, amount in unit.resources.items():
            if (capacity := self.capacity(unit, key)) is not None:
                unit.resources[key] = min(amount, capacity)

    def recruit(self, seat: Seat, role: str) -> Unit:
        """A fresh character."""
        body = self.book.roles[role]
        unit = Unit(seat, role, body.team, body.hp, body.hp)
        if self.immune(unit, "expulsion"):
            unit.inside, unit.seen = True, "inside"
        self.refit(unit)
        return unit
