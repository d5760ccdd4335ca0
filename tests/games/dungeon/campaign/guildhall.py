"""A campaign played by typed orders, with no forum."""

import json
from functools import cache

from moderator import games
from moderator.engine import scenes
from moderator.engine.dice import Dice
from moderator.engine.orders import Said
from moderator.engine.rigged import RiggedDice, Rigging
from moderator.reading.changes import Changes

RULES = games.load("dungeon")

# The smallest of maps: a chest beside the portal, and for the Crawl a champion to kill.
SMALL_MAPS = """
without = [{shipped}]

[map.cupboard]
name = "Cupboard"
type = "raid"
capacity = 2
timer = 5
plan = '''
#######
#@@C..#
#@@...#
#######
'''

[map.attic]
name = "Attic"
type = "crawl"
tier = 2
plan = '''
######
#@@C.#
#@@..#
######
goal: D2
'''
"""


@cache
def with_small_maps(**settings):
    shipped = ", ".join(f'"{key}"' for key in RULES.tables.of_kind("map"))
    files = {"small.toml": SMALL_MAPS.format(shipped=shipped)}
    return games.load("dungeon", {"rules_files": files, **settings})


class Campaign:
    def __init__(self, rules=RULES, **tables):
        """Tables as in a scenario; without players, a new game of Ann, Bob and Cyd."""
        self.rules, self.turn, self.events, dice = rules, 0, [], Dice(b"key", "main", 0)
        if "players" in tables:
            self.state, self.roster = rules.stage().position(tables, dice, "test")
        else:
            self.roster = {name: name for name in ("Ann", "Bob", "Cyd")}
            self.state = rules.set_up(list(self.roster), dice).state

    @property
    def guild(self):
        return self.state.guild

    def __getitem__(self, seat):
        return self.state.character(seat)

    def dice(self):
        return Dice(b"key", "main", self.turn)

    def amend(self, seat, text):
        amender = self.rules.amender()
        changes = Changes(
            amender.levers(self.state, seat), lambda key: [self.rules.title(key, "en")]
        )
        self.state = amender.adjust(self.state, seat, changes.read(text)[1], self.dice()).state

    def hear(self, seat, text, **more):
        return self.rules.read_orders(self.state, seat, Said(text, **more), self.roster)

    def why_not(self, seat, text):
        return self.hear(seat, text).refusal.reason

    def play(self, due=None, chance=None, **texts):
        """Every turn goes through the store, as it does when hosted."""
        orders = [scenes.closing(due)] if due else []
        for seat, text in texts.items():
            heard = self.hear(seat, text)
            assert heard.refusal is None, heard.refusal
            orders += heard.orders
        self.turn += 1
        dice = self.dice()
        if chance:
            dice = RiggedDice(b"key", "main", self.turn, Rigging(chance, [], {}, None, ()))
        outcome = self.rules.resolve(self.state, orders, dice)
        stored = json.dumps(self.rules.dump(outcome.state), sort_keys=True)
        self.state, self.events = self.rules.load(json.loads(stored)), outcome.events
        return self

    def places(self):
        return {scene.key: scene.seats for scene in self.rules.scenes(self.state)}

    def news(self):
        return [
            e.data["variant"] for e in self.events if (e.kind, e.audience) == ("news", "public")
        ]


def guild_with(upgrade, level, /, **ann):
    return Campaign(players={"Ann": ann}, guild={"upgrades": {upgrade: level}})
