"""Times a round of a siege, of one ten times larger, and of a dungeon; and searches beside tcod.

python -m tests.bench.grid
"""

import json
import random
import statistics
import sys
import time
from itertools import cycle
from unittest.mock import patch

import numpy
import tcod

from moderator import games
from moderator.engine.dice import Dice
from moderator.engine.orders import Said, standing
from moderator.games.dungeon.world.generator import generate
from moderator.games.dungeon.world.generator.recipe import Recipe
from moderator.grid import maze
from moderator.grid.board import Square
from moderator.grid.distances import Distances
from moderator.grid.plans import read_plan
from moderator.grid.sight import _view, in_sight
from moderator.grid.walking import Walker
from moderator.press.maps import render

ROUNDS, TARGET_SECONDS, TARGET_GROWTH = 4, 1, 15
SMALL, LARGE = (60, 12, 100), (190, 120, 1000)  # squares across, players, monsters
RULES, DUNGEON = games.load("siege"), games.load("dungeon")
CALLINGS, MONSTERS = (RULES.tables.of_kind(kind) for kind in ("calling", "monster"))


def town(across, lots):
    """Houses, woods and marshes in plots of ten squares, with roads between."""
    rows = [["."] * across for _ in range(across)]
    for top in range(0, across, 10):
        for left in range(0, across, 10):
            kind = lots.choice("###ff~.")
            for row in range(10):
                for column in range(10):
                    rows[top + row][left + column] = plot(kind, column, row, lots)
    return "\n".join(map("".join, rows))


def plot(kind, column, row, lots):
    if not (row and column):
        return ":"
    if kind != "#":
        return kind if lots.random() < 0.5 else "."
    if not (2 <= row <= 8 and 2 <= column <= 8):
        return "."
    return "+" if (column, row) == (5, 8) else "#" if {row, column} & {2, 8} else "_"


def siege(across, players, monsters):
    """Bands of defenders and villagers, with monsters upon them and more in the dark."""
    lots = random.Random(1)
    text = town(across, lots)
    ground = read_plan(text, RULES.terrains).ground
    free = {at for at in ground.board if ground[at].name in ("grass", "road", "forest")}
    posts = lots.sample(sorted(free), players // 4)

    def place(spread, size=1):
        while True:
            at = lots.choice(posts).offset(*(round(lots.gauss(0, spread)) for _ in range(2)))
            if free.issuperset(at.block(size)):
                free.difference_update(at.block(size))
                return str(at)

    callings, kinds = list(CALLINGS), list(MONSTERS)
    tables = {"map": text, "dark": f"A1-{ground.last}"}
    tables["players"] = {
        f"Player{n}": {"at": place(3), "calling": callings[n % len(callings)], "hp": 400}
        for n in range(players)
    }
    tables["villagers"] = {f"Villager{n}": {"at": place(5)} for n in range(players // 2)}
    tables["monsters"] = {
        f"Monster{n}": {"at": place(10, size=2), "kind": kinds[n % len(kinds)]}
        for n in range(monsters)
    }
    return RULES.stage().position(tables, Dice(b"bench", "main", 0), "bench")


def dungeon(across, players, monsters):
    """Three bands in a generated Crawl, with every monster awake and on the trail of one."""
    lots, book = random.Random(1), DUNGEON.rulebook
    recipe = Recipe(width=across, height=across, caves=60, loops=80, monsters=0, vaults=0)
    plan = read_plan(generate(recipe, 1, book.terrains), book.terrains, DUNGEON.places)
    ground = plan.ground
    free = {at for at in ground.board if ground[at].name in ("floor", "cave")}
    posts = lots.sample(sorted(free), players // 4)

    def place(post, spread, size=1):
        while True:
            at = post.offset(*(round(lots.gauss(0, spread)) for _ in range(2)))
            if free.issuperset(at.block(size)):
                free.difference_update(at.block(size))
                return str(at)

    kinds = [kind for kind in book.monsters.values() if kind.xp]
    kits = [["sword", "buckler", "chain_mail"], ["sling", "dagger", "leather_armor"]]
    tables = {"map": "\n".join(ground.text()), "dark": f"A1-{ground.last}"}
    tables["players"] = {
        f"Player{n}": {"at": place(post, 2), "hp": 400, "gear": kit, "items": ["health_potion"]}
        for n, post, kit in zip(range(players), cycle(posts), cycle(kits))
    }
    tables["monsters"] = {
        f"Monster{n}": {
            "at": place(post, 8, kind.size),
            "kind": kind.key,
            "mind": {"alert": ROUNDS, "lead": str(post)},
        }
        for n, post, kind in zip(range(monsters), cycle(posts), cycle(kinds))
    }
    return DUNGEON.stage().position(tables, Dice(b"bench", "main", 0), "bench")


def play_round(rules, stored, roster, number):
    """All that closing a round does, but for the database and the forum."""
    state, lots = rules.load(json.loads(stored)), Dice(b"players", "main", number)
    orders = [order for seat in roster for order in rules.improvise(state, seat, lots)]
    typed = [(order.seat, Said(rules.spell(order, roster, "en"))) for order in orders]
    _view.cache_clear()
    marks = [time.process_time()]
    state = rules.load(json.loads(stored))
    heard = [rules.read_orders(state, seat, said, roster) for seat, said in typed]
    assert sum(not one.refusal for one in heard) > 0.95 * len(heard)
    marks.append(time.process_time())
    orders = standing(order for one in heard for order in one.orders)
    state = rules.resolve(state, orders, Dice(b"bench", "main", number)).state
    stored = json.dumps(rules.dump(state))
    marks.append(time.process_time())
    png = render(rules.picture(state, roster, "en"))
    marks.append(time.process_time())
    return stored, numpy.diff(marks), len(png)


def rounds(rules, setting, across, players, monsters):
    state, roster = setting(across, players, monsters)
    stored, seconds = json.dumps(rules.dump(state)), []
    for number in range(1, ROUNDS + 1):
        stored, parts, size = play_round(rules, stored, roster, number)
        seconds.append([*parts, sum(parts)])
    medians, worst = numpy.median(seconds, axis=0), max(row[-1] for row in seconds)
    label = f"{rules.name} {across}×{across}, {players} players, {monsters} monsters"
    print(f"{label:>44}", *(f"{one:7.3f}" for one in (*medians, worst)), f"{size // 1000:5} kB")
    return medians[-1], worst


def each_ms(task, cases):
    """The median of three passes."""
    passes = []
    for _ in range(3):
        started = time.process_time()
        answers = [task(*case) for case in cases]
        passes.append(time.process_time() - started)
    return 1000 * statistics.median(passes) / len(cases), answers


def without_tcod(task, cases):
    with patch.object(maze.TOIL, "price", 10**18):
        return each_ms(task, cases)[0]


def line(what, ours, python, theirs, remark):
    print(f"{what:>24} {ours:7.2f} {python:7.2f} {theirs:7.2f}  {remark}")


def costs_of(walker):
    """By row and column, with the rim."""
    return numpy.frombuffer(walker.maze.costs, numpy.uint8).reshape(-1, walker.ground.stride)


def routes(ground, what, pairs):
    walker = Walker(ground, RULES.geometry.steps)
    finder = tcod.path.AStar(costs_of(walker)[1:-1, 1:-1].T.copy(), diagonal=0)

    def route(start, goal):
        return walker.route(start, [goal], careful=False)

    ours, found = each_ms(route, pairs)
    theirs, ways = each_ms(lambda start, goal: finder.get_path(*start, *goal), pairs)
    rightly = [list(one.squares[1:]) if one else [] for one in found]
    other = sum(right != way for right, way in zip(rightly, ways, strict=True))
    remark = (
        f"its A* takes other squares than the rules' on {other} of {len(pairs)}" if other else ""
    )
    line(what, ours, without_tcod(route, pairs), theirs, remark)


def distances(ground, goals):
    walker = Walker(ground, RULES.geometry.steps)
    costs = costs_of(walker)

    def by_tcod(goal):
        left = tcod.path.maxarray(costs.shape)
        left[goal.row + 1, goal.column + 1] = 0
        return tcod.path.dijkstra2d(left, costs, 1, out=left)

    def flood(goal):
        return Distances(walker, [goal])

    times = each_ms(flood, goals)[0], without_tcod(flood, goals), each_ms(by_tcod, goals)[0]
    line("distances to everywhere", *times, "")


def sight(ground, eyes):
    clear = numpy.array([[ground.terrains[name].see for name in row] for row in ground.board.rows])
    ours, seen = each_ms(lambda eye: _view.cache_clear() or in_sight(ground, [eye]), eyes)
    results = []
    for algorithm in range(tcod.constants.FOV_SYMMETRIC_SHADOWCAST + 1):
        theirs, views = each_ms(
            lambda eye, by=algorithm: tcod.map.compute_fov(clear, eye[::-1], algorithm=by), eyes
        )
        wrong = [
            sum(not ground.stops_sight(Square(*at)) for at in exact ^ squares_of(view))
            for exact, view in zip(seen, views, strict=True)
        ]
        results.append((statistics.mean(wrong), theirs))
    wrong, theirs = min(results)
    remark = f"the best of its {len(results)} algorithms errs on {wrong:.0f} open squares a view"
    line("all in sight", ours, ours, theirs, remark)


def squares_of(view):
    return {(column, row) for row, column in numpy.argwhere(view).tolist()}


def searches():
    maze.TOIL.price = 0
    lots = random.Random(2)
    ground = read_plan(town(60, lots), RULES.terrains).ground
    outdoors = [at for at in ground.board if ground[at].name in ("grass", "road")]
    starts = lots.sample(outdoors, 50)
    near = [
        [at for at in outdoors if 3 <= RULES.geometry.steps.distance(s, at) <= 8] for s in starts
    ]
    print(f"\n{'On 60×60, in ms of CPU:':>24}     mod  Python    tcod")
    routes(ground, "a route of one move", list(zip(starts, map(lots.choice, near), strict=True)))
    routes(ground, "a route to anywhere", [(start, lots.choice(outdoors)) for start in starts])
    indoors = [at for at in ground.board if ground[at].name == "floor"]
    routes(
        ground,
        "a route that is barred",
        [lots.sample([lots.choice(indoors), at], 2) for at in starts],
    )
    distances(ground, [(start,) for start in starts])
    sight(ground, [(start,) for start in starts])


def main():
    print(
        f"{f'Median of {ROUNDS} rounds, in s of CPU:':>44}  orders resolve     map   whole   worst"
    )
    (small, worst), (large, _) = rounds(RULES, siege, *SMALL), rounds(RULES, siege, *LARGE)
    worst = max(worst, rounds(DUNGEON, dungeon, *SMALL)[1])
    print(f"Ten times the squares and units cost {large / small:.1f} times as much.")
    searches()
    if worst > TARGET_SECONDS or large > TARGET_GROWTH * small:
        sys.exit(f"The targets are {TARGET_SECONDS} s, and {TARGET_GROWTH} times.")


if __name__ == "__main__":
    main()
