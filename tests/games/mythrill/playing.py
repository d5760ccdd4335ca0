"""Positions and whole games for the tests of Mythrill Hall."""

import tomllib
from functools import cache

from moderator import games
from moderator.engine.dice import Dice
from moderator.engine.orders import Said, standing
from moderator.engine.rigged import RiggedDice, Rigging


@cache
def rules():
    return games.load("mythrill")


class Table:
    """A position, from the lines of a scenario's [players], on which every chance fails."""

    def __init__(self, players, start='host = "none"', ruleset=None):
        self.rules = ruleset or rules()
        tables = tomllib.loads(f"[start]\n{start}\n[players]\n{players}")
        self.state, self.roster = self.rules.stage().position(tables, Dice(b"", "main", 0), "test")

    def read(self, seat, text):
        return self.rules.read_orders(self.state, seat, Said(text), self.roster).orders

    def vote(self, seat, text):
        return self.rules.read_vote(self.state, seat, text, self.roster)

    def reading(self, seat, text):
        """How a message was understood, in the words of its receipt."""
        return "; ".join(self.rules.spell(o, self.roster, "en") for o in self.read(seat, text))

    def play(self, votes=None, falls=None, **messages):
        orders = [order for seat, text in messages.items() for order in self.read(seat, text)]
        orders += [self.vote(seat, text) for seat, text in (votes or {}).items()]
        rigging = Rigging("fail", falls={(p, "", ""): [fall] for p, fall in (falls or {}).items()})
        dice = RiggedDice(b"", "main", self.state.turn, rigging)
        outcome = self.rules.resolve(self.state, standing(orders), dice)
        self.state = outcome.state
        return outcome.events


def improvised_turns(seed, seats, ruleset=None):
    """Each turn of a whole game, as its opening state, its orders and its outcome."""
    ruleset, key = ruleset or rules(), str(seed).encode()
    state = ruleset.set_up(seats, Dice(key, "main", 0)).state
    while not ruleset.victory(state):
        whims = Dice(key, "players", state.turn)
        orders = [order for seat in seats for order in ruleset.improvise(state, seat, whims)]
        outcome = ruleset.resolve(state, orders, Dice(key, "main", state.turn))
        yield state, orders, outcome
        state = outcome.state
