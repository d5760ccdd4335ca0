"""Which of the actions that are still to come may change which."""

from collections.abc import Iterator, Sequence

from moderator.games.mafia.deed import Deed
from moderator.games.mafia.effects.steering import Attach
from moderator.games.mafia.state import Unit
from moderator.games.mafia.turn.effect import Sway, TurnEffect, effects_of
from moderator.games.mafia.turn.traffic import is_swappable
from moderator.games.mafia.turn.turn import Turn
from moderator.games.mafia.world import Scope

_MOVES = ("redirect", "swap")


def influences(turn: Turn, pending: Sequence[Deed]) -> dict[Deed, list[Deed]]:
    """For each deed, those that it may change, wherever the others may yet send it."""
    return _Outlook(turn, pending).influences()


class _Outlook:
    def __init__(self, turn: Turn, pending: Sequence[Deed]) -> None:
        self._turn, self._pending = turn, pending
        self._of: dict[Unit, list[Deed]] = {}
        for deed in pending:
            self._of.setdefault(deed.actor, []).append(deed)
        # While someone may yet be given the power to pierce, nothing is sure to fail.
        self._sure = not any(
            isinstance(effect, Attach) and turn.book.held[effect.status].pierces
            for deed in pending
            for effect in deed.action.effects
        )
        self._live = [deed for deed in pending if not self._is_doomed(deed)]
        self._detours: dict[Unit, set[Unit]] = {}  # that may yet be made
        self._swaps: dict[Unit, set[Unit]] = {}
        self._targets: dict[Deed, set[Unit]] = {}
        self._foresee()

    def influences(self) -> dict[Deed, list[Deed]]:
        falls = {deed: list(self._falls(deed)) for deed in self._live}
        aimed_at: dict[Unit, list[Deed]] = {}
        for deed, its_falls in falls.items():
            for unit in self._targets[deed].union(u for _, u in its_falls if u is not deed.actor):
                aimed_at.setdefault(unit, []).append(deed)
        places = {deed: place for place, deed in enumerate(self._pending)}
        found: dict[Deed, list[Deed]] = {deed: [] for deed in self._pending}
        for deed, its_falls in falls.items():
            changed: set[Deed] = set()
            for effect, unit in its_falls:
                sway = effect.sways(self._turn.book)
                theirs = self._of.get(unit, []) if Sway.THEIRS in sway else []
                aimed = aimed_at.get(unit, []) if Sway.AIMED_AT_THEM in sway else []
                changed.update(o for o in theirs + aimed if self._yields(o, effect.do))
            found[deed] = sorted(changed - {deed}, key=places.__getitem__)
        return found

    def _foresee(self) -> None:
        """Each redirection or swap that may happen widens where the others may go."""
        movers = [deed for deed in self._live if not deed.action.does.isdisjoint(_MOVES)]
        stale = movers
        while stale:
            moved: set[Unit] = set()
            crossed = False
            for deed in stale:
                self._targets[deed] = self._possible_targets(deed)
                for effect, unit in self._falls(deed):
                    if effect.do == "redirect":
                        if _widen(self._detours, unit, {deed.second or deed.actor}):
                            moved.add(unit)
                    elif effect.do == "swap":
                        ends = self._ends(deed) | {unit}
                        for end in ends:
                            crossed |= _widen(self._swaps, end, ends)
            stale = movers if crossed else [deed for deed in movers if deed.actor in moved]
        for deed in self._live:
            self._targets[deed] = self._possible_targets(deed)

    def _ends(self, swap: Deed) -> set[Unit]:
        return self._targets[swap] | (set() if swap.action.targets > 1 else {swap.actor})

    def _possible_targets(self, deed: Deed) -> set[Unit]:
        traffic = self._turn.traffic
        if not deed.chosen or not self._yields(deed, "redirect"):
            return set(deed.chosen)
        aims = {*traffic.detours.get(deed.actor, deed.chosen[:1]), *deed.chosen[1:]}
        aims.update(self._detours.get(deed.actor, ()))
        if not (is_swappable(deed) and (traffic.swaps or self._swaps)):
            return aims
        targets: set[Unit] = set()
        for aim in sorted(aims, key=lambda unit: unit.seat):
            linked = traffic.linked(aim, self._swaps)
            settled = not any(unit in self._swaps for unit in linked)
            targets.update([traffic.landing(aim)[0]] if settled else linked)
        return targets

    def _falls(self, deed: Deed) -> Iterator[tuple[TurnEffect, Unit]]:
        """Each effect that changes actions, with each unit on whom it may fall."""
        scope = Scope(self._turn, deed.actor, None, deed.action, deed)
        for effect in effects_of(deed.action):
            if effect.sways(self._turn.book):
                aimed = effect.to.name == "target"
                units = self._targets[deed] if aimed else effect.to.select(scope)
                for unit in self._ends(deed).union(units) if effect.do == "swap" else units:
                    if not self._fails(deed, effect, unit):
                        yield effect, unit

    def _is_doomed(self, deed: Deed) -> bool:
        blocked = deed.actor in self._turn.traffic.blocked
        return self._sure and blocked and not self._turn.piercer(deed, "block")

    def _yields(self, deed: Deed, do: str) -> bool:
        if do in _MOVES:
            movable = deed.chosen and (do != "swap" or is_swappable(deed))
            return bool(movable) and not self._turn.piercer(deed, "redirect")
        return not self._turn.piercer(deed, do)

    def _fails(self, deed: Deed, effect: TurnEffect, unit: Unit) -> bool:
        """Whether it is sure to."""
        turn, actor = self._turn, deed.actor
        if not self._sure or unit is actor:
            return False
        if unit in turn.traffic.hidden and not turn.piercer(deed, "hide"):
            return True
        theirs, mine = turn.kit(unit), turn.kit(actor)
        if not (theirs.vetoes or mine.vetoes):
            return False
        scope = Scope(turn, unit, actor, deed.action, deed)
        return mine.immune("acting", scope.between(actor, unit)) or any(
            veto.chance is None and not turn.piercer(deed, veto.by)
            for thing in ("action", effect.do)
            for _, veto in theirs.stopping(thing, scope)
        )


def _widen(links: dict[Unit, set[Unit]], unit: Unit, others: set[Unit]) -> bool:
    """Whether any of them is new."""
    known = links.setdefault(unit, set())
    grows = not others <= known
    known |= others
    return grows
