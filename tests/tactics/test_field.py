import json
from dataclasses import dataclass, field

from hypothesis import given, settings
from hypothesis import strategies as st

from moderator.grid.fog import Fog
from moderator.grid.zones import Zone, aged, hazards
from moderator.tactics.field import Field, Move, Strike
from moderator.tactics.storing import dump_field, load_field
from moderator.tactics.units import Unit
from tests.grid.sketch import DEPTH, TERRAINS, TOWN, at, ground, grounds, names, squares


@dataclass(kw_only=True)
class Fighter(Unit):
    items: dict[str, int] = field(default_factory=dict)


def hero(name, square, **more):
    return Fighter(id=name, side="us", square=at(square), hp=5, max_hp=5, **more)


def slime(name, square, /, **more):
    return Fighter(id=name, side="them", square=at(square), hp=5, max_hp=5, kind="slime", **more)


def lit(rows, *units):
    return Field(ground(rows), TOWN, units)


def dark(rows, *units, **fog):
    made = lit(rows, *units)
    made.fogs["us"] = Fog.over(made.ground, **fog)
    made.look()
    return made


def test_a_copy_can_be_altered_and_leave_the_first_alone():
    first = dark("..+.", hero("Ann", "A1", items={"herb": 1}))
    before, second = dump_field(first), first.copy()

    second.units["Ann"].items["herb"] = 0
    second.move(second.units["Ann"], squares("A1 B1"))
    second.batter(at("C1"), 99)
    second.look()

    assert dump_field(first) == before
    assert (first.unit_at(at("A1")).id, second.unit_at(at("A1"))) == ("Ann", None)


def test_a_barrier_takes_damage_until_it_breaks():
    made = lit(".+#")

    assert (made.batter(at("B1"), 4), made.durability(at("B1"))) == (4, 6)
    assert (made.batter(at("B1"), 20), made.board[at("B1")], made.wear) == (6, "rubble", {})
    assert (made.batter(at("C1"), 20), made.board[at("C1")]) == (0, "wall")


def test_blows_and_steps_and_range_are_counted_apart():
    ann, foe = hero("Ann", "A1"), slime("S", "B2")
    made = lit(".. ..", ann, foe)

    assert made.adjacent(ann, foe)
    assert made.distance(ann, foe) == 2
    assert set(made.walker(ann).reach(ann.square, 1)) == set(squares("A1 B1 A2"))
    assert not lit(".# #.", ann, foe).adjacent(ann, foe)


def test_a_large_unit_is_met_by_its_nearest_square_and_counted_once():
    ann, golem = hero("Ann", "D1"), slime("G", "A1", size=2)
    made = lit(".... .... ....", ann, golem)

    assert made.distance(ann, golem) == 2
    assert made.units_in(squares("A1-D2")) == [golem, ann]
    assert set(made.beside(golem)) == set(squares("C1-C3 A3-B3"))
    assert set(made.beside(at("C3"), size=2)) >= set(squares("A1 A2 B1 C1"))


def test_the_fallen_are_in_nobodys_way():
    ann, foe = hero("Ann", "A1"), slime("S", "B1")
    made = lit("...", ann, foe)
    assert made.walker(ann).route(ann.square, [at("C1")]) is None

    foe.hp = 0

    assert made.walker(ann).route(ann.square, [at("B1")]).cost == 1


def test_allies_march_together_past_those_who_stay():
    made = lit(".....", hero("Ann", "A1"), hero("Bob", "B1"), hero("Cy", "C1"), slime("S", "E1"))

    made.march({"Ann": (squares("B1 C1"), 4), "Bob": (squares("C1-E1"), 4)})

    assert [unit and unit.id for unit in map(made.unit_at, squares("A1-D1"))] == [
        *(None, "Ann", "Cy", "Bob")
    ]
    assert made.moves == [Move("Ann", (*squares("A1 B1"),)), Move("Bob", (*squares("B1-D1"),))]


def test_zones_last_for_their_rounds_and_only_different_ones_stack():
    def zone(name, rounds, damage):
        return Zone(name, frozenset([at("A1")]), rounds, damage)

    zones = [zone("fire", 1, 3), zone("fire", 2, 2), zone("thorns", None, 1)]

    assert hazards(zones) == [({at("A1")}, 3), ({at("A1")}, 1)]
    assert aged(zones) == ([zone("fire", 1, 2), zones[2]], [zone("fire", 0, 3)])


def test_a_side_knows_nothing_behind_a_shut_door():
    made = dark("..+.~", hero("Ann", "A1"), slime("Near", "B1"), slime("Far", "D1"))

    known = made.known_to("us")

    assert (known.ground.text(), list(known.units)) == (["..+??"], ["Ann", "Near"])
    assert made.known_to("them") is made


def test_a_room_shows_all_its_walls():
    made = dark(" ".join(["#" * 9, *["#.......#"] * 7, "#" * 9]), hero("Ann", "B2"))

    assert made.known_to("us").ground == made.ground


def test_what_is_out_of_sight_is_remembered_as_it_was_and_monsters_vanish():
    ann = hero("Ann", "C1")
    made = dark("....+", ann, slime("S", "D1"), radius=2)
    made.batter(at("E1"), 3)
    made.look()
    made.move(ann, squares("C1 B1 A1"))
    made.look()

    made.batter(at("E1"), 7)
    made.look()

    known = made.known_to("us")
    assert (known.ground.text(), known.durability(at("E1"))) == (["....+"], 7)
    assert list(known.units) == ["Ann"]


def test_darkness_may_lift_for_good():
    ann = hero("Ann", "C1")
    made = dark(".....", ann, slime("S", "D1"), radius=1, returns=False)

    made.move(ann, squares("C1 B1 A1"))
    made.look()

    assert names(sorted(made.fogs["us"].visible)) == "A1 B1 C1 D1"
    assert "S" in made.known_to("us").units


def test_what_is_passed_on_the_way_is_mapped_but_not_watched():
    made = dark("...... ......", hero("Ann", "A1"), slime("S", "F2"), radius=1)

    made.look({"us": [at("F1")]})

    assert made.explored("us", at("F2"))
    assert not made.visible("us", made.units["S"])


def test_a_route_keeps_to_what_is_explored_and_a_blind_walk_halts_at_the_dark():
    known = dark("... ... ...", hero("Ann", "A1"), radius=1).known_to("us")
    walker = known.walker(known.units["Ann"])

    assert walker.route(at("A1"), [at("C1")]) is None
    assert walker.follow(at("A1"), squares("B1 C1")).halt == "unknown"


def test_only_the_seen_part_of_a_move_a_strike_or_a_zone_is_known():
    foe = slime("S", "F1")
    made = dark("......", hero("Ann", "A1"), foe, slime("Mage", "E1"), radius=2)
    made.move(foe, squares("F1 E1 D1 C1 B1"))
    made.strikes.append(Strike("bolt", frozenset(squares("C1 D1")), "them", at("E1")))
    made.zones.append(Zone("gas", frozenset(squares("C1-E1")), owner="Mage", data={"from": "E1"}))

    known = made.known_to("us")

    assert known.moves == [Move("S", (at("C1"), at("B1")))]
    assert known.strikes == [Strike("bolt", frozenset([at("C1")]), "them")]
    assert known.zones == [Zone("gas", frozenset([at("C1")]))]


@settings(max_examples=25 * DEPTH, deadline=None)
@given(grounds("....#+", 8), st.data())
def test_nothing_that_happens_out_of_sight_changes_what_a_side_knows(land, data):
    made = dark(" ".join(land.text()), hero("Ann", "A1"), radius=4)
    before = dump_field(made.known_to("us"))

    for number, square in enumerate(sorted(set(land.board) - made.fogs["us"].visible)):
        made.add(slime(f"S{number}", str(square)))
        made.batter(square, 1)
        made.strikes.append(Strike("bolt", frozenset([square]), "them", square))
        if data.draw(st.booleans()):
            made.change(square, "swamp" if land[square].see else "wall")
    made.look()

    assert dump_field(made.known_to("us")) == before


def test_a_field_comes_back_whole_from_json():
    ann = hero("Ann", "A1", items={"herb": 2}, height=1)
    made = dark("..+. ..#.", ann, slime("S", "D2", number=7, name="Грязь"), radius=3)
    made.round = 4
    made.move(ann, squares("A1 B1"))
    made.batter(at("C1"), 3)
    made.zones.append(Zone("gas", frozenset(squares("A1-B2")), 2, 1, "Ann", data={"grown": 1}))
    made.strikes.append(Strike("heal", frozenset([at("B1")]), "us", at("B1"), helpful=True))
    made.look()

    stored = json.loads(json.dumps(dump_field(made)))

    assert load_field(stored, TERRAINS, TOWN, Fighter) == made
    assert (stored["map"], stored["wear"]) == (["..+.", "..#."], {"C1": 3})


def test_what_a_side_knows_keeps_up_with_the_field():
    foe = slime("S", "B1")
    made = dark("....", hero("Ann", "A1"), foe, radius=2)
    assert made.known_to("us").unit_at(at("B1")) is foe

    made.move(foe, squares("B1 C1"))
    assert made.known_to("us").moves == [Move("S", (at("B1"), at("C1")))]
    made.moves.clear()
    assert made.known_to("us").moves == []
    made.move(foe, [at("D1")])
    assert "S" not in made.known_to("us").units
    made.fogs["us"] = Fog.over(made.ground, dark=())
    assert "S" in made.known_to("us").units


def test_a_flyer_goes_round_only_the_zones_that_reach_it():
    bird = hero("Ann", "A1", height=2)
    made = lit("..... .....", bird)
    made.zones.append(Zone("fire", frozenset([at("B1")]), damage=3))
    made.zones.append(Zone("gas", frozenset([at("D1")]), damage=3, ceiling=2))

    assert names(made.walker(bird).route(at("A1"), [at("E1")]).squares) == "A1 B1 C1 C2 D2 E2 E1"
