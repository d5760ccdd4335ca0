"""The passing of time: as the party votes at the close, or as the host orders at once."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.engine.orders import Illegal, Note, Order, Unreadable
from moderator.engine.ruleset import Roster
from moderator.games.d100 import annals
from moderator.games.d100.book import DAY_OF_REST, LONG_REST, SHORT_REST
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.interlude import needs, recovery
from moderator.games.d100.orders.phrasing import Found, match, spelt
from moderator.games.d100.orders.request import Request
from moderator.games.d100.pursuits import Pursuit
from moderator.games.d100.state import Fighter, State

TRAVEL, MARCH, TOWN, WILDS = "travel", "march", "town", "wilds"

_RESTS = (SHORT_REST, LONG_REST, DAY_OF_REST)
_LONGEST = 60  # days at a time
_WEEK = 7


class Spell(NamedTuple):
    """Of time."""

    kind: str
    days: int

    @classmethod
    def read(cls, kind: str, found: Found) -> "Spell":
        days = int(found.get("days") or 1) * (_WEEK if found.get("weeks") else 1)
        if not 1 <= days <= _LONGEST:
            raise Illegal("many_days", most=_LONGEST)
        return cls(kind, 0 if kind in (SHORT_REST, TOWN, WILDS) else days)


class Camp(Pursuit):
    key = "camp"

    def read(self, request: Request) -> None:
        state = request.state
        is_vague = request.take("vague_rest")
        written = list(request.each(*_RESTS))
        request.is_meant |= bool(written) and not request.sentences
        votes = {Spell.read(kind, found) for kind, found in written}
        if len(votes) > 1 or (is_vague and not votes):
            raise Unreadable("which_rest")
        for spell in votes:
            if state.is_prologue:
                raise Illegal("fresh")
            if annals.of(state).timed == state.field.round:
                raise Illegal("time_is_set")
            provided = needs.days_provided(self.book, state)
            request.stand(self.key, spell._asdict())
            if provided is not None and spell.days > provided:
                request.notes.append(
                    Note("stores" if provided else "no_stores", {"days": provided})
                )

    def read_host(self, request: Request) -> None:
        insists = match("anyway", request.rest)
        if insists:
            request.sentences = [insists["rest"]]
        for kind, found in request.each(*_RESTS, TRAVEL, MARCH, TOWN, WILDS):
            if not request.state.resting:
                raise Illegal("in_fight")
            spell = Spell.read(kind, found)
            need = needs.is_wasting(self.book, request.state, spell.days, kind != MARCH)
            if need and not insists:
                raise Illegal("wasting", kind=need)
            request.at_once(self.key, spell._asdict())

    def spell(self, order: Order, roster: Roster, language: str) -> str:
        spell = Spell(**order.data or {})
        return spelt(spell.kind, language, days=spell.days)

    def act(self, fray: Fray, order: Order) -> None:
        spell = Spell(**order.data or {})
        if spell.kind in (TOWN, WILDS):
            annals.write(fray.state, in_town=spell.kind == TOWN)
            fray.log.new_line()
            fray.log.tell("time", None, how=spell.kind, days=0)
        else:
            self._spend(fray, spell)

    def play(self, fray: Fray, orders: Sequence[Order]) -> None:
        """The most votes win, and of equals the shortest rest. No vote outlasts the stores."""
        state = fray.state
        if state.is_prologue or annals.of(state).timed == state.field.round:
            return
        votes = Counter(Spell(**order.data) for order in orders if order.data)
        spell = min(
            votes, key=lambda one: (-votes[one], one.days, _RESTS.index(one.kind)), default=None
        )
        spell, provided = spell or Spell(SHORT_REST, 0), needs.days_provided(self.book, state)
        days = spell.days if provided is None else min(spell.days, max(1, provided))
        self._spend(fray, spell._replace(days=days))

    def improvise(self, state: State, seat: Seat, dice: Dice) -> list[Order]:
        unit = state.field.units[seat]
        is_worn = unit.spent or unit.hp < unit.max_hp
        return [Order(seat, self.key, Spell(LONG_REST, 1)._asdict())] if is_worn else []

    def view(self, state: State, viewer: Seat | None) -> Json:
        kept = annals.of(state)
        return {
            "day": kept.day,
            "in_town": kept.in_town,
            "stores": needs.days_provided(self.book, state),
        }

    def _spend(self, fray: Fray, spell: Spell) -> None:
        state, kept = fray.state, annals.of(fray.state)
        fray.log.new_line()
        fray.log.tell("time", None, how=spell.kind, days=spell.days)
        start, party = len(fray.log.events), [unit for unit in state.players if unit.alive]
        lines = {unit.id: fray.log.new_line() for unit in party}
        for day in range(spell.days or 1):
            for unit in (one for one in party if one.alive):
                fray.log.resume(lines[unit.id])
                self._live(fray, unit, spell, is_last=day == spell.days - 1)
        for unit in (one for one in party if one.alive and spell.days > 1 and spell.kind != MARCH):
            fray.log.resume(lines[unit.id])
            sapped = sum(unit.sapped.values())
            fray.log.tell("rested", unit, hearts=unit.hearts, body=unit.body, sapped=sapped)
        # Over many days, each night's arithmetic would bury the news.
        told = (e for e in fray.log.events[start:] if spell.days <= 1 or e.kind != "healed")
        fray.log.events[start:] = sorted(told, key=lambda event: event.data.get("line", 0))
        turn, sleeps = state.field.round, spell.days and spell.kind != MARCH
        annals.write(
            state, day=kept.day + spell.days, timed=turn, slept=turn if sleeps else kept.slept
        )

    def _live(self, fray: Fray, unit: Fighter, spell: Spell, is_last: bool) -> None:
        """Through a short rest, or one day."""
        rests, sleeps = self.book.rests, spell.kind != MARCH
        if not spell.days:
            recovery.heal(fray, unit, rests[SHORT_REST])
            return
        recovery.tend(fray, unit)
        if unit.alive:
            needs.pass_day(fray, unit, sleeps)
        if unit.alive and sleeps:
            is_idle = spell.kind == DAY_OF_REST
            rest = rests[DAY_OF_REST if is_idle else LONG_REST]
            if is_idle and recovery.is_bedridden(fray, unit):
                rest = rest.model_copy(update={"body": rests[LONG_REST].body, "by_hearts": False})
            recovery.heal(fray, unit, rest)
            if is_last:
                recovery.dress(fray, unit)
            unit.spent, unit.change = (), {}
        if unit.alive:
            recovery.convalesce(fray, unit)
            recovery.settle(fray, unit)
