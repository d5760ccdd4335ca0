import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moderator.grid import maze
from moderator.grid.distances import Distances
from moderator.grid.walking import Walker
from moderator.grid.zones import Hazard
from tests.grid.sketch import DEPTH, EIGHT, FOUR, at, ground, grounds, names, squares


def walker(rows, steps=FOUR, enemies="", allies="", **more):
    return Walker(ground(rows), steps, enemies=squares(enemies), allies=squares(allies), **more)


def way(walking, start, goals, **more):
    route = walking.route(at(start), squares(goals), **more)
    return route and names(route.squares[1:])


def test_forest_and_swamp_cost_two_and_swamp_hurts():
    route = walker("..f~..").follow(at("A1"), squares("B1-E1"), 5)

    assert (route.end, route.cost, route.damage) == (at("D1"), 5, 2)
    assert (route.halt, route.halt_at) == ("too_far", at("E1"))


@pytest.mark.parametrize(
    ("row", "others", "end", "halt"),
    [
        ("....", {}, "D1", None),
        ("...", {}, "C1", "edge"),
        ("..+.", {}, "B1", "terrain"),
        ("....", {"enemies": "C1"}, "B1", "enemy"),
        ("....", {"allies": "B1 C1"}, "D1", None),
        ("....", {"allies": "C1 D1"}, "B1", "occupied"),
        ("...=", {}, "C1", "no_stopping"),
        ("..=#", {"allies": "B1"}, "A1", "terrain"),
    ],
)
def test_a_walk_stops_on_its_last_legal_free_square(row, others, end, halt):
    route = walker(row, **others).follow(at("A1"), squares("B1-D1"))

    assert (str(route.end), route.halt) == (end, halt)


def test_allies_and_counters_are_crossed_but_not_stopped_on():
    assert walker("..=.+.", allies="B1").reach(at("A1"), 6) == {at("A1"): 0, at("D1"): 3}


@pytest.mark.parametrize(
    ("start", "goal", "expected"),
    [("B2", "C1", "B1 C1"), ("B2", "C3", "C2 C3"), ("B2", "A3", "B3 A3"), ("B2", "A1", "B1 A1")],
)
def test_ties_prefer_north_then_east_then_south(start, goal, expected):
    assert way(walker("... ... ..."), start, goal) == expected


def test_a_careful_route_goes_round_harm_if_it_can():
    marsh = walker(".~. .~. ...")

    assert way(marsh, "A1", "C1") == "A2 A3 B3 C3 C2 C1"
    assert way(marsh, "A1", "C1", careful=False) == "B1 C1"
    assert way(walker(".~. .~."), "A1", "C1") == "B1 C1"


@pytest.mark.parametrize(
    ("goal", "expected", "damage"),
    [("E1", "A2 B2 C2 D2 E2 E1", 0), ("D1", "B1 C1 D1", 3)],
)
def test_a_hazard_harms_once_so_a_way_into_it_makes_no_detour(goal, expected, damage):
    gas = Hazard(frozenset(squares("B1-D1")), 3)
    route = walker("..... .....", hazards=[gas]).route(at("A1"), [at(goal)])

    assert (names(route.squares[1:]), route.damage) == (expected, damage)


def test_a_diagonal_step_cannot_squeeze_between_two_walls():
    assert way(walker(".# ..", EIGHT), "A1", "B2") == "B2"
    assert way(walker(".# #.", EIGHT), "A1", "B2") is None
    assert walker(".# #.", EIGHT).follow(at("A1"), [at("B2")]).halt == "terrain"


def test_a_large_unit_needs_room_for_all_of_itself():
    rows = "..... ..#.. ..... ....."

    assert way(walker(rows, size=2), "A1", "D1") == "A2 A3 B3 C3 D3 D2 D1"
    assert way(walker(rows, size=2, enemies="C4"), "A1", "D1") is None
    assert walker("..~ ..~", size=2).follow(at("A1"), [at("B1")]).damage == 2


def test_a_flyer_pays_one_for_any_ground_and_crosses_pits_but_not_walls():
    route = walker(".~fO#.", flying=True).follow(at("A1"), squares("B1-F1"))

    assert (route.end, route.cost, route.damage) == (at("D1"), 3, 0)
    assert way(walker(".O."), "A1", "C1") is None


@pytest.mark.parametrize(("breach", "expected"), [(2, "B1 C1"), (9, "A2 A3 B3 C3 C2 C1")])
def test_a_plan_may_go_through_a_barrier_at_a_price(breach, expected):
    assert way(walker(".+. .#. ...", breach=breach), "A1", "C1") == expected


def test_one_search_leads_everyone_to_their_nearest_goal():
    distances = Distances(walker(".f...#."), squares("A1 E1"))

    assert [distances[one] for one in squares("A1-H1")] == [0, 1, 2, 1, 0, None, None, None]
    assert names(distances.downhill(at("C1"))) == "D1 E1"


def test_a_step_that_is_no_step_is_a_fault_of_the_caller():
    with pytest.raises(ValueError, match="C1 is not one step from A1"):
        walker("...").follow(at("A1"), [at("C1")])


def best_by_brute_force(walking, start, careful):
    """For each square: least damage, then cost, then the earliest directions. By relaxation."""
    land, size = walking.ground, walking.size

    def fits(square):
        return all(land[part].enter for part in square.block(size))

    best, changed = {start: (0, 0, ())}, True
    while changed:
        changed = False
        for here, (harm, cost, turns) in list(best.items()):
            for turn, (east, south) in enumerate(walking.steps.steps):
                there = here.offset(east, south)
                body = there.block(size)
                sides = here.offset(east, 0), here.offset(0, south)
                if not fits(there) or set(body) & set(walking.enemies):
                    continue
                if east and south and not any(map(fits, sides)):
                    continue
                hurt = max(land[part].damage for part in body) if careful else 0
                offer = harm + hurt, cost + max(land[p].cost for p in body), (*turns, turn)
                if there not in best or offer < best[there]:
                    best[there], changed = offer, True
    return best


@pytest.mark.parametrize("by_tcod", [False, True])
@settings(max_examples=30 * DEPTH, deadline=None)
@given(grounds(".......f~=#", 7), st.sampled_from([FOUR, EIGHT]), st.booleans(), st.data())
def test_routes_reach_and_distances_are_what_brute_force_finds(by_tcod, land, steps, careful, data):
    anywhere = st.sampled_from(list(land.board))
    start, size = data.draw(anywhere), data.draw(st.sampled_from([1, 1, 2]))
    enemies = data.draw(st.sets(anywhere, max_size=2)) - set(start.block(size))
    walking = Walker(land, steps, size, enemies)
    best, cheapest = (best_by_brute_force(walking, start, care) for care in (careful, False))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(maze.TOIL, "price", 0 if by_tcod else 10**18)
        patch.setattr(maze, "_TCOD_START", 0)
        routes = {goal: walking.route(start, [goal], careful) for goal in land.board}
        goal = data.draw(st.sampled_from(list(cheapest)))
        distances = Distances(walking, [goal])

    assert {goal for goal in routes if routes[goal]} == set(best)
    for end, (_, cost, turns) in best.items():
        walked = [start]
        for turn in turns:
            walked.append(walked[-1].offset(*steps.steps[turn]))
        assert (routes[end].squares, routes[end].cost) == (tuple(walked), cost)
    assert walking.reach(start, 4) == {
        end: cost
        for end, (_, cost, _) in cheapest.items()
        if not cost or (cost <= 4 and all(land[part].stop for part in end.block(size)))
    }
    if all(land[part].enter for part in start.block(size)):
        assert distances[start] == cheapest[goal][1]


def test_tolls_too_great_for_tcod_are_still_counted_exactly(monkeypatch):
    monkeypatch.setattr(maze.TOIL, "price", 0)
    fire = Hazard(frozenset(squares("A2-AN40")), 200)
    route = walker(" ".join(["." * 40] * 40), hazards=[fire]).route(at("A1"), [at("AN40")])

    assert (route.cost, route.damage) == (78, 200)


def test_tcod_is_loaded_only_once_searching_without_it_has_cost_as_much(monkeypatch):
    monkeypatch.setattr(maze, "TOIL", toil := maze.Toil(price=12))

    for _ in range(3):
        Distances(walker("... ..."), [at("A1")])

    assert toil.searched == 12
