"""Which of the actions that are still to come may change which."""

from collections.abc import Sequence

from moderator.games.mafia.deed import Deed
from moderator.games.mafia.effects.steering import Attach
from moderator.games.mafia.state import Unit
from moderator.games.mafia.turn.effect import TurnEffect, effects_of
from moderator.games.mafia.turn.traffic import is_swappable
from moderator.games.mafia.turn.turn import Turn
from moderator.games.mafia.world import Scope

Links = dict[Unit, set[Unit]]


class Outlook:
    """Where each of the pending deeds may end up, as far as can be told before any has gone."""

    def __init__(self, turn: Turn, pending: Sequence[Deed]) -> None:
        self._turn, self._pending = turn, pending
        self._of: dict[Unit, list[Deed]] = {}
        self._piercing: set[Deed] = set()
        self._sure = True  # that what would fail now will fail, since nobody may be empowered
        for deed in pending:
            self._of.setdefault(deed.actor, []).append(deed)
            if deed.action.pierces or turn.kit(deed.actor).piercing:
                self._piercing.add(deed)
            if "attach" in deed.action.does and _empowers(turn, deed):
                self._sure = False
        self._detours: Links = {}  # that may yet be made
        self._swaps: Links = {}
        self._targets: dict[Deed, set[Unit]] = {}
        self._falls: dict[Deed, list[tuple[TurnEffect, set[Unit]]]] = {}
        self._landings: Links = {}
        blocked = turn.traffic.blocked if self._sure else {}
        self._foresee([d for d in pending if d.actor not in blocked or self._pierces(d, "block")])

    def influences(self) -> dict[Deed, list[Deed]]:
        """For each deed, those that it may change."""
        aimed_at: dict[Unit, set[Deed]] = {}
        for deed, falls in self._falls.items():
            further = (us for effect, us in falls if effect.to.name not in ("target", "self"))
            for unit in self._targets[deed].union(*further):
                aimed_at.setdefault(unit, set()).add(deed)
        places = {deed: place for place, deed in enumerate(self._pending)}
        found: dict[Deed, list[Deed]] = {}
        for deed in self._pending:
            changed: set[Deed] = set()
            for effect, units in self._falls.get(deed, ()):
                theirs, aimed = effect.sways(self._turn.book) or (False, False)
                near: set[Deed] = set()
                for unit in units:
                    near.update(self._of.get(unit, ()) if theirs else ())
                    near.update(aimed_at.get(unit, ()) if aimed else ())
                changed.update(other for other in near if self._yields(other, effect.do))
            changed.discard(deed)
            found[deed] = sorted(changed, key=places.__getitem__)
        return found

    def _foresee(self, live: list[Deed]) -> None:
        """Each redirection or swap that may happen widens where the others may go."""
        stale = live
        while stale:
            self._landings.clear()
            for deed in stale:
                self._targets[deed] = self._possible_targets(deed)
                self._falls[deed] = self._possible_falls(deed)
            moved: set[Unit] = set()
            crossed = False
            for deed in stale:
                for effect, units in self._falls[deed]:
                    if effect.do == "swap":
                        for unit in units:
                            crossed |= _widen(self._swaps, unit, units)
                    elif effect.do == "redirect":
                        to = {deed.second or deed.actor}
                        actors = units & self._of.keys()
                        moved.update(unit for unit in actors if _widen(self._detours, unit, to))
            stale = live if crossed else [deed for deed in live if deed.actor in moved]

    def _possible_targets(self, deed: Deed) -> set[Unit]:
        traffic, actor = self._turn.traffic, deed.actor
        turned = actor in traffic.detours or actor in self._detours
        swaps = traffic.swaps or self._swaps
        if not ((turned or swaps) and self._yields(deed, "redirect")):
            return set(deed.chosen)
        aims = {*traffic.detours.get(actor, deed.chosen[:1]), *deed.chosen[1:]}
        aims.update(self._detours.get(actor, ()))
        if not (swaps and is_swappable(deed)):
            return aims
        in_order = sorted(aims, key=lambda unit: unit.seat)
        return set().union(*{id(one): one for one in map(self._landing, in_order)}.values())

    def _landing(self, aim: Unit) -> set[Unit]:
        """It is known, unless a swap that is still to come is linked with the aim."""
        if aim not in self._landings:
            traffic = self._turn.traffic
            linked = traffic.linked(aim, self._swaps)
            if any(unit in self._swaps for unit in linked):
                self._landings |= dict.fromkeys(linked, linked)
            else:
                self._landings[aim] = {traffic.landing(aim)[0]}
        return self._landings[aim]

    def _possible_falls(self, deed: Deed) -> list[tuple[TurnEffect, set[Unit]]]:
        """Each effect that changes actions, with the units on whom it may fall."""
        falls = []
        for effect in effects_of(deed.action):
            if not effect.sways(self._turn.book):
                continue
            units = self._targets[deed]
            if effect.to.name != "target":
                scope = Scope(self._turn, deed.actor, None, deed.action, deed)
                units = set(effect.to.select(scope))
            if effect.do == "swap":
                units = units | (self._targets[deed] if deed.action.targets > 1 else {deed.actor})
            falls.append((effect, {u for u in units if not self._is_sure_to_fail(deed, effect, u)}))
        return falls

    def _pierces(self, deed: Deed, thing: str | None) -> bool:
        return deed in self._piercing and self._turn.piercer(deed, thing) is not None

    def _yields(self, deed: Deed, do: str) -> bool:
        if do not in ("redirect", "swap"):
            return not self._pierces(deed, do)
        movable = bool(deed.chosen) and (do == "redirect" or is_swappable(deed))
        return movable and not self._pierces(deed, "redirect")

    def _is_sure_to_fail(self, deed: Deed, effect: TurnEffect, unit: Unit) -> bool:
        turn, actor = self._turn, deed.actor
        if not self._sure or unit is actor:
            return False
        if unit in turn.traffic.hidden and not self._pierces(deed, "hide"):
            return True
        theirs, mine = turn.kit(unit), turn.kit(actor)
        things = [thing for thing in ("action", effect.do) if thing in theirs.vetoes]
        if not (things or "acting" in mine.vetoes):
            return False
        scope = Scope(turn, unit, actor, deed.action, deed)
        return mine.immune("acting", scope.between(actor, unit)) or any(
            veto.chance is None and not self._pierces(deed, veto.by)
            for thing in things
            for _, veto in theirs.stopping(thing, scope)
        )


def _empowers(turn: Turn, deed: Deed) -> bool:
    attached = (effect.status for effect in deed.action.effects if isinstance(effect, Attach))
    return any(turn.book.held[status].pierces for status in attached)


def _widen(links: Links, unit: Unit, others: set[Unit]) -> bool:
    """Whether any of them is new."""
    known = links.setdefault(unit, set())
    grows = not others <= known
    known |= others
    return grows
