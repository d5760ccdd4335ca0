"""The rules applied to a state: what holds for certain, with no dice."""

from dataclasses import dataclass
from functools import cache

from moderator.engine.events import Seat
from moderator.engine.kit import Kit
from moderator.engine.ruleset import Phase
from moderator.engine.vocabulary import unmet
from moderator.games.mafia.book import Book, Sheet
from moderator.games.mafia.deed import OWN, TEAM, Deed, slot_of
from moderator.games.mafia.entries import Action, Entry, Held
from moderator.games.mafia.settings import Settings
from moderator.games.mafia.state import State, Unit

TURNS_A_DAY = 2  # the day, and its night


def phase_of(turn: int, settings: Settings) -> Phase:
    return _phase(turn, settings.start)


@cache
def _phase(turn: int, start: str) -> Phase:
    is_day = (turn % TURNS_A_DAY == 1) == (start == "day")
    return Phase("day" if is_day else "night", (turn + 1) // TURNS_A_DAY)


@dataclass(slots=True)
class Scope:
    """What conditions and effects see: who is concerned, and what is happening to them."""

    world: "World"
    me: Unit  # who holds the rule
    other: Unit | None = None
    rule: Entry | None = None  # the one that is acting
    deed: Deed | None = None

    def between(self, me: Unit, other: Unit | None) -> "Scope":
        """The same happening, seen by another or aimed at another."""
        return Scope(self.world, me, other, self.rule, self.deed)

    @property
    def key(self) -> str:
        return self.rule.key if self.rule else ""


class World:
    def __init__(self, book: Book, state: State) -> None:
        self.book, self.state, self.settings = book, state, book.settings
        self.phase = phase_of(state.turn, book.settings)
        self.is_night = self.phase.kind == "night"

    def living(self) -> list[Unit]:
        return [unit for unit in self.state.units.values() if unit.death is None]

    def team(self, unit: Unit) -> tuple[str, Seat]:
        """The same for all who win together."""
        return unit.side, unit.seat if self.book.sides[unit.side].loners else ""

    def sheet(self, unit: Unit) -> Sheet:
        if not unit.statuses:
            return self.book.sheet(unit.role, unit.side, ())
        worn = tuple(worn.key for worn in unit.statuses if worn.first <= self.state.turn)
        return self.book.sheet(unit.role, unit.side, worn)

    def traits(self, unit: Unit) -> list[Held]:
        """All that it holds, whether or not its limits let it work now."""
        return self.sheet(unit).traits

    def kit(self, unit: Unit) -> Kit[Held]:
        """What works now."""
        sheet = self.sheet(unit)
        if not sheet.limits:
            return sheet.kit
        return self.book.kit(tuple(t.key for t in sheet.traits if not self.limited(unit, t)))

    def limited(self, unit: Unit, trait: Held) -> str | None:
        """Why a trait does not work now, if it does not."""
        limit = self.book.character(unit.role).limits.get(trait.key)
        if limit is None:
            return None
        if self.shots(unit, trait) == 0:
            return "no_shots"
        if limit.night not in (None, self.phase.number):
            return "not_now"
        return "not_now" if unmet(limit.only, Scope(self, unit, rule=trait)) else None

    def shots(self, unit: Unit, trait: Held, action: Action | None = None) -> int | None:
        """Uses left, of the trait or of one of its actions; None if there is no end to them."""
        left = [
            most + unit.spare.get(key, 0) - len(unit.used.get(key, ()))
            for key, most in self.shot_limits(unit, trait, action).items()
        ]
        return max(min(left), 0) if left else None

    def shot_limits(self, unit: Unit, trait: Held, action: Action | None) -> dict[str, int]:
        limit = self.book.character(unit.role).limits.get(trait.key)
        counts = {trait.key: limit and limit.shots} | ({action.key: action.shots} if action else {})
        return {key: most for key, most in counts.items() if most}

    def actions(self, unit: Unit) -> dict[str, Held]:
        """All that it has, ready or not, with what gives each. Its own come before its side's."""
        sheet = self.sheet(unit)
        if not sheet.limits:
            return sheet.actions
        return {
            key: next((one for one in holders if not self.limited(unit, one)), holders[0])
            for key, holders in sheet.holders.items()
        }

    def why_not(self, unit: Unit, action: Action, holder: Held) -> str | None:
        """It depends on nothing that the player may not know."""
        if self.is_night and action.key in self.sheet(unit).nightly:
            return None
        scope = Scope(self, unit, None, action, Deed(unit, action, holder, ()))
        if holder.key != unit.side and self.kit(unit).immune("orders", scope):
            return "dormant"
        if action.shots and self.shots(unit, holder, action) == 0:
            return "no_shots"
        limited = self.limited(unit, holder)
        if action.phase != self.phase.kind and limited != "no_shots":
            return "wrong_phase"
        if limited:
            return limited
        if self.state.turn in unit.used.get(action.key, ()):
            return "used_today"
        return "not_now" if unmet(action.when, scope) or unmet(holder.when, scope) else None

    def ready(self, unit: Unit) -> list[Action]:
        actions = ((self.book.actions[key], holder) for key, holder in self.actions(unit).items())
        return [action for action, holder in actions if not self.why_not(unit, action, holder)]

    def duties(self, unit: Unit) -> list[Action]:
        """A compulsive player must take one now: their own, or with none at all their side's."""
        if not self.book.character(unit.role).compulsive:
            return []
        slots = {slot_of(self.book.actions[key]) for key in self.actions(unit)}
        slot = OWN if OWN in slots else TEAM
        return [action for action in self.ready(unit) if slot_of(action) == slot]

    def piercer(self, deed: Deed | None, thing: str | None) -> Entry | None:
        """The rule by which an action goes through a thing."""
        if deed is None or not (deed.action.pierces or self.kit(deed.actor).piercing):
            return None
        if thing == "block" and self.settings.blocks_stop_strongman and "kill" in deed.action.does:
            return None
        if thing in deed.action.pierces:
            return deed.action
        scope = Scope(self, deed.actor, None, deed.action, deed)
        return next((t for t in self.kit(deed.actor).piercers(scope) if thing in t.pierces), None)

    def weight(self, unit: Unit) -> int:
        if unit.votes is not None:
            return unit.votes
        kit = self.kit(unit)
        if "vote" not in kit.modifiers:
            return 1
        return max(int(kit.value("vote", 1, Scope(self, unit))), 0)

    def majority(self) -> int | None:
        """Of heads and not of weights, which are secret."""
        return None if self.settings.voting == "plurality" else len(self.living()) // 2 + 1

    def circles(self, unit: Unit) -> list[str]:
        return list(dict.fromkeys(trait.circle for trait in self.traits(unit) if trait.circle))
