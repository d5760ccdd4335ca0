"""Judges a map from its text alone. It shares no code with the generator or with the game."""

import re

WALKED = ".,H@w/+"  # a party with no tools avoids pits, and cannot dig, pick or count on a search
WITH_TOOLS = WALKED + "L%XO"
USED = "CKArR"
OPEN = ".,Hw"


def square(name):
    letters, number = re.fullmatch(r"([A-Z]+)(\d+)", name).groups()
    column = sum((ord(letter) - 64) * 26**n for n, letter in enumerate(reversed(letters)))
    return column - 1, int(number) - 1


def around(at):
    x, y = at
    return {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}


def flood(starts, passable):
    reached, edge = set(), set(starts)
    while edge:
        reached |= edge
        edge = {near for at in edge for near in around(at)} & passable - reached
    return reached


class Chart:
    def __init__(self, text):
        lines = [line for line in text.splitlines() if line and not line.startswith("//")]
        self.rows = [line for line in lines if ":" not in line]
        self.tiles = {(x, y): t for y, row in enumerate(self.rows) for x, t in enumerate(row)}
        listed = (line.split(":") for line in lines if ":" in line)
        self.places = [(name.split(), square(one)) for name, all_ in listed for one in all_.split()]

    def having(self, tiles):
        return {at for at, tile in self.tiles.items() if tile in tiles}

    def marked(self, kind):
        return {at: " ".join(name[1:]) for name, at in self.places if name[0] == kind}

    def reach(self, keys):
        doors = {at for at, key in self.marked("lock").items() if key in keys}
        return flood(self.having("@"), self.having(WALKED) | doors)

    def keys_in_order(self):
        keys = []
        while True:
            reached = self.reach(keys)
            found = [
                key
                for at, key in self.marked("key").items()
                if self.tiles[at] == "C" and around(at) & reached and key not in keys
            ]
            if not found:
                return keys
            keys += found

    def roaming(self, start, size):
        """Where a body so many squares across can go."""
        floor = self.having(OPEN)
        body = [(east, south) for east in range(size) for south in range(size)]
        fits = {(x, y) for x, y in floor if all((x + e, y + s) in floor for e, s in body)}
        return flood({start} & fits, fits)


def faults(text, champion_size=3):
    chart = Chart(text)
    keys = chart.keys_in_order()
    reached = chart.reach(keys)
    width, height = len(chart.rows[0]), len(chart.rows)
    if any(x in (0, width - 1) or y in (0, height - 1) for x, y in chart.having(WITH_TOOLS + USED)):
        yield "the rim is broken"
    if flood([min(chart.having("@"))], chart.having("@")) != chart.having("@"):
        yield "the portal is in pieces"
    if {key for key in chart.marked("lock").values() if not key.isdigit()} != set(keys):
        yield "a key cannot be had before its lock"
    for at in chart.marked("goal"):
        if chart.tiles[at] != "C" or not around(at) & reached:
            yield "the goal cannot be opened"
    for at in chart.marked("champion"):
        if at not in reached:
            yield "the champion cannot be reached"
        if len(chart.roaming(at, champion_size)) < 20:
            yield "the champion has no room"
    if any(not around(at) & reached for at in chart.having("rR")):
        yield "a rune cannot be reached"
    passable = chart.having(WITH_TOOLS) | set(chart.marked("secret"))
    anywhere = flood(chart.having("@"), passable)
    if anywhere != passable or any(not around(at) & anywhere for at in chart.having(USED)):
        yield "something is sealed in"
    if not chart.having(OPEN).issuperset(chart.marked("monster")):
        yield "a monster has no footing"


def idle_locks(text):
    """Those with a key that one can walk round on the way to the goal."""
    chart = Chart(text)
    keys, aims = set(chart.marked("key").values()), chart.marked("goal") | chart.marked("champion")
    return [key for key in keys if any(around(at) & chart.reach(keys - {key}) for at in aims)]
