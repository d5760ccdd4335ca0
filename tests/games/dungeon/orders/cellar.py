"""Ada's side of a small map. `say` keeps her orders as a host does."""

import tomllib
from functools import cache

from moderator import games
from moderator.engine.dice import Dice
from moderator.engine.orders import Said, standing
from moderator.tactics.orders.plan import PLAN

CELLAR = '''
dark = "K1-T8"
map = """
####################
#.......K#.........#
#........#.........#
#........+.........#
#........#.........#
#........#.........#
#........#.........#
####################
"""
[players.Ada]
at = "F4"
mag = 1
move = 10
range = 6
gear = ["sword", "short_bow"]
items = [
    { item = "arrows", count = 10 }, "lockpick", "powder_bomb", "health_potion",
    { item = "dried_meat", count = 3 }, "sixth_sense", "mending",
]
[players]
Bob = { at = "H3" }
Jane = { at = "D5" }
[monsters]
goblin = { at = "C3", kind = "goblin_cutpurse", number = 3, name = "" }
one = { at = "F6", kind = "bombardier_beetle", number = 1, name = "", hp = 2, max_hp = 9 }
two = { at = "I6", kind = "bombardier_beetle", number = 2, name = "" }
'''


@cache
def rules():
    return games.load("dungeon")


def _laid_over(tables, changes):
    nested = {
        key: _laid_over(tables[key], value)
        for key, value in changes.items()
        if isinstance(value, dict) and key in tables
    }
    return tables | changes | nested


class Cellar:
    def __init__(self, squares=None, ada=None, **changes):
        """`squares` gives other symbols for some of the map's, and `changes` other tables."""
        tables = _laid_over(tomllib.loads(CELLAR), changes)
        tables["players"]["Ada"] |= ada or {}
        rows = [list(row) for row in tables["map"].split()]
        for name, symbol in (squares or {}).items():
            rows[int(name[1:]) - 1][ord(name[0]) - ord("A")] = symbol
        tables["map"] = "\n".join(map("".join, rows))
        self.state, self.roster = rules().stage().position(tables, Dice(b"", "", 0), "cellar")
        self.orders = []

    def say(self, text, **more):
        said = Said(text, standing=standing(self.orders), **more)
        heard = rules().read_orders(self.state, "Ada", said, self.roster)
        self.orders += heard.orders
        return heard

    def post(self, text):
        """In bold."""
        return self.say(text, bold=text, in_thread=True)

    def reading(self, language="en"):
        plans = [order for order in standing(self.orders) if order.slot == PLAN]
        return rules().spell(plans[0], self.roster, language) if plans else None


def notes(heard):
    return {note.kind: note.details for note in heard.notes}
