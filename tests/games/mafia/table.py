"""A table of players, at which a test sends messages and ends turns."""

import json
from functools import cache

from moderator import games
from moderator.engine.dice import Dice
from moderator.engine.orders import Said, standing
from moderator.engine.sitting import Sitting


@cache
def _rules(settings):
    return games.load("mafia", json.loads(settings))


def rules(**settings):
    return _rules(json.dumps(settings))


class Table:
    """Each seat is its player's name. It opens at night, unless `day` is set."""

    def __init__(self, players, *, day=False, **settings):
        self.rules = rules(**settings)
        stage = self.rules.stage()
        state, self.roster = stage.position({"players": players}, Dice(b"", "main", 0), "test")
        self._open(stage.set_phase(state, voting=day))

    def _open(self, state):
        self.opening, self.dice = state, Dice(b"key", "main", state.turn)
        self.sitting = Sitting(self.rules, state, self.dice)

    @property
    def state(self):
        return self.sitting.state

    def send(self, seat, text, **how):
        given = [order for order in self.sitting.standing if order.seat == seat]
        heard = self.rules.read_orders(
            self.state, seat, Said(text, standing=standing(given), **how), self.roster
        )
        self.sitting.take(heard.orders)
        return heard

    def vote(self, seat, text):
        self.sitting.take([self.rules.read_vote(self.state, seat, text, self.roster)])

    def spelled(self, seat, language="en"):
        orders = (order for order in self.sitting.standing if order.seat == seat)
        return [self.rules.spell(order, self.roster, language) for order in orders]

    def close(self):
        outcome = self.rules.resolve(self.opening, self.sitting.standing, self.dice)
        self._open(outcome.state)
        return outcome.events
