"""Nights for Hypothesis: taken from improvised games, altered, and played again."""

import os
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

from hypothesis import strategies as st

from moderator import games
from moderator.engine.dice import Dice
from moderator.engine.orders import Order, standing
from moderator.engine.rigged import RiggedDice, Rigging
from moderator.games.mythrill.world import World
from moderator.simulation.playing import turns

RULES = games.load("mythrill")
BOOK = RULES._book
DEPTH = int(os.environ.get("MOD_TEST_DEPTH", "1"))
GAMES = 6 * DEPTH


@dataclass(frozen=True)
class Night:
    state: Any
    orders: list
    dice: Dice
    rules: Any = RULES

    def _repr_pretty_(self, printer, cycle):
        """How Hypothesis shows a failing example; the whole state would run to pages."""
        printer.text(f"<night {self.state.turn} with dice {self.dice.key!r}>")

    @cached_property
    def outcome(self):
        self.dice.rewind()
        return self.rules.resolve(self.state, standing(self.orders), self.dice)

    def trace(self, *whats, **data):
        """The host's steps of these kinds that have this data."""
        steps = (event.data for event in self.outcome.events if event.audience == "host")
        return [
            step for step in steps if step.get("what") in whats and data.items() <= step.items()
        ]

    def seats(self, wanted=lambda unit: True):
        return [seat for seat, unit in self.state.units.items() if unit.alive and wanted(unit)]

    def ordering(self, seat, *actions):
        """With no actions, the seat idles."""
        order = Order(seat, "night", {"actions": list(actions)} if actions else None)
        return replace(self, orders=standing([*self.orders, order]))

    def altering(self, seat, **fields):
        unit = replace(self.state.units[seat].copy(), **fields)
        state = replace(self.state, units=self.state.units | {seat: unit})
        World(BOOK, state).refit(unit)
        return replace(self, state=state)

    def rigging(self, falls=None, chance=None):
        falls = {(purpose, "", ""): [fall] for purpose, fall in (falls or {}).items()}
        rigging = Rigging(chance, falls=falls)
        return replace(self, dice=RiggedDice(self.dice.key, "main", self.state.turn, rigging))

    def improvised(self, whim):
        dice = Dice(str(whim).encode(), "players", self.state.turn)
        orders = [o for s in self.state.units for o in self.rules.improvise(self.state, s, dice)]
        return replace(self, orders=orders)


@cache
def _openings(seed):
    """Every third game has fewer than 19 seats."""
    players = 19 if seed % 3 else 10 + seed * 4 // 3 % 9
    return [turn.before for turn in turns(RULES, players, seed) if turn.number]


@st.composite
def nights(draw, last_turn=20):
    """A position that a game reached, with new orders and new dice."""
    chooser = draw(st.randoms(use_true_random=True))
    state = chooser.choice(_openings(chooser.randrange(GAMES))[:last_turn])
    dice = Dice(chooser.randbytes(4).hex().encode(), "main", state.turn)
    return Night(state, [], dice).improvised(dice.key)


@cache
def _house(setting):
    return games.load("mythrill", dict([setting]) if setting else {})


@st.composite
def wild_nights(draw):
    """Under other settings and any execution event, with all inside or all frail, on any luck."""
    night = draw(nights())
    settings = [None, ("deaths", "every_cycle"), ("blocks_stop_own_cycle", True)]
    settings += [("failed_actions_spend", False)]
    ballot = (draw(st.sampled_from(list(BOOK.events))),)
    night = replace(
        night,
        state=replace(night.state, ballot=ballot),
        rules=_house(draw(st.sampled_from(settings))),
    )
    fields = draw(st.sampled_from([{}, {"hp": 1}, {"inside": True}]))
    for seat in night.seats():
        night = night.altering(seat, **fields)
    chance = draw(st.sampled_from([None, "succeed", "fail"]))
    return night.improvised(night.dice.key).rigging(chance=chance)
