"""The course of a game: encounters, with an interlude between each and the next."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from typing import Literal

from moderator.engine.dice import Dice
from moderator.engine.orders import Order
from moderator.engine.ruleset import Outcome
from moderator.games.d100 import recruiting
from moderator.games.d100.book import GEOMETRY, Book
from moderator.games.d100.combat import rounds
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.entries.people import Encounter
from moderator.games.d100.maps import FOE, START, Atlas
from moderator.games.d100.orders import stances
from moderator.games.d100.pursuits import Pursuit, owner
from moderator.games.d100.state import FOES, PARTY, Fighter, State
from moderator.grid.plans import Plan as Map
from moderator.tactics.chronicle import label
from moderator.tactics.field import Field
from moderator.tactics.orders.plan import in_force

Ending = Literal["won", "lost", "withdrawn"]


def ending(book: Book, state: State) -> Ending | None:
    if not any(unit.conscious for unit in state.players):
        return "lost"
    if state.resting:
        return None
    if not any(unit.conscious for unit in state.monsters):
        return "won" if state.monsters and not state.coming else None
    return "withdrawn" if state.field.round - state.opened >= book.settings.last_round else None


class Course:
    def __init__(self, book: Book, atlas: Atlas, pursuits: Sequence[Pursuit]) -> None:
        self._book, self._atlas, self._pursuits = book, atlas, pursuits

    def open(self, players: Sequence[Fighter], dice: Dice) -> Outcome[State]:
        keys = self._atlas.itinerary
        state = State(_deployed(self._atlas[keys[0]], players, 1), coming=keys, resting=True)
        fray = Fray(self._book, state, dice)
        if self._book.settings.prologue:
            for pursuit in self._pursuits:
                pursuit.open(fray)
        else:
            self._begin(fray)
        return Outcome(fray.state, fray.log.events)

    def act(self, state: State, order: Order, dice: Dice) -> Outcome[State]:
        fray, pursuit = Fray(self._book, state, dice), owner(self._pursuits, order)
        assert pursuit
        _act(pursuit, fray, order)
        return Outcome(fray.state, fray.log.events)

    def play(self, state: State, orders: Sequence[Order], dice: Dice) -> Outcome[State]:
        fray = Fray(self._book, state, dice)
        theirs = [(one, order) for order in orders if (one := owner(self._pursuits, order))]
        for pursuit, order in theirs:
            if pursuit.acts_at_once(order):
                _act(pursuit, fray, order)
        # Each player has had their private news of those already.
        fray.log.events = [e for e in fray.log.events if e.audience in ("public", "host")]
        for unit in fray.state.players:
            unit.stance = stances.adopted(unit.stance, (o for o in orders if o.seat == unit.id))
        if not state.resting:
            self._fight(fray, orders, rounds.is_decided(state))
            return Outcome(fray.state, fray.log.events)
        for pursuit in self._pursuits:
            own = [o for one, o in theirs if one is pursuit and not one.acts_at_once(o)]
            pursuit.play(fray, own)
        fray.field.round += 1
        detained = any(pursuit.detains(fray.state) for pursuit in self._pursuits)
        if fray.state.coming and not (detained or ending(self._book, fray.state)):
            self._begin(fray)
        return Outcome(fray.state, fray.log.events)

    def _fight(self, fray: Fray, orders: Sequence[Order], was_decided: bool) -> None:
        state, field = fray.state, fray.field
        state.plans = in_force(state.carried, orders)
        rounds.play(fray, state.plans)
        for seat, plan in state.plans.items():
            if plan.until == field.round and field.units[seat].alive:
                fray.log.whisper("lapsed", field.units[seat])
        field.round += 1
        if rounds.is_decided(state) and any(unit.conscious for unit in state.players):
            if not was_decided:
                _reward(fray)
            if state.coming:
                _pause(fray)

    def _begin(self, fray: Fray) -> None:
        state = fray.state
        encounter, plan = self._book.encounters[state.coming[0]], self._atlas[state.coming[0]]
        state.field = _deployed(plan, state.players, state.field.round)
        for monster in self._monsters(encounter, plan, len(state.field.living(PARTY))):
            state.field.add(monster)
            sees = any(state.field.has_line(monster, one) for one in state.field.living(PARTY))
            monster.awake = sees or encounter.ambush == FOES
        state.encounter, state.coming = encounter.key, state.coming[1:]
        state.resting, state.opened = False, state.field.round
        state.initiative = rounds.initiative(fray, encounter.ambush)
        fray.log.new_line()
        fray.log.tell("encounter", None, what=encounter.key, how=encounter.ambush or "")
        units = (state.field.units[name] for name in state.initiative)
        order = [[label(unit), fray.of(unit).initiative] for unit in units if unit.alive]
        fray.log.tell("initiative", None, order=order)

    def _monsters(self, encounter: Encounter, plan: Map, party: int) -> Iterator[Fighter]:
        posts = zip(encounter.monsters, plan.squares(FOE), strict=False)
        due = ((foe, square) for foe, square in posts if foe.players <= party)
        for number, (foe, square) in enumerate(due, 1):
            kind = self._book.monsters[foe.kind]
            monster = recruiting.recruit(self._book, kind, f"{kind.key} {number}", square)
            monster.number = number
            yield monster


def _act(pursuit: Pursuit, fray: Fray, order: Order) -> None:
    """The thread hears of it at once, so the round's post must know to leave it out."""
    told = len(fray.log.events)
    pursuit.act(fray, order)
    for event in fray.log.events[told:]:
        if event.audience == "public":
            event.data["at_once"] = True


def _deployed(plan: Map, players: Sequence[Fighter], turn: int) -> Field[Fighter]:
    placed = zip(players, cycle(plan.squares(START)))
    field = Field(plan.ground, GEOMETRY, (replace(unit, square=at) for unit, at in placed))
    field.round = turn
    return field


def _reward(fray: Fray) -> None:
    """The monsters' XP is divided among the living."""
    living = fray.field.living(PARTY)
    share = sum(unit.sheet.xp for unit in fray.field.units.values() if unit.side == FOES)
    share //= len(living)
    for unit in living:
        unit.sheet = replace(unit.sheet, xp=unit.sheet.xp + share)
    fray.log.new_line()
    fray.log.tell("won", None, xp=share)


def _pause(fray: Fray) -> None:
    """What belonged to the fight ends with it, and the unconscious are brought round."""
    state, statuses = fray.state, fray.book.statuses
    state.resting, state.opened, state.plans = True, state.field.round, {}
    for unit in fray.field.living(PARTY):
        kept = (one for one in unit.statuses if one.status in statuses)
        unit.statuses = tuple(
            replace(one, source="", clock="") for one in kept if statuses[one.status].persists
        )
        unit.sheet = replace(unit.sheet, spare=(*unit.sheet.spare, *unit.dropped))
        unit.dropped, unit.blood, unit.facing = (), {}, ""
        unit.owed_steps = unit.owed_attacks = unit.channelled = 0
        unit.channelling = ""
        unit.body = max(unit.body, 1)
        fray.of(unit).refit()
