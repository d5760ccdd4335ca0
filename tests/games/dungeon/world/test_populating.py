import json
from collections import Counter

import pytest

from moderator import games
from moderator.engine.dice import Dice
from moderator.engine.ruleset import BadSetting
from moderator.games.dungeon.effects import covering
from moderator.games.dungeon.round import arrivals, health, opening
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.site import Lock, Sea
from moderator.games.dungeon.vocabulary import MOB_TYPES
from moderator.games.dungeon.world import loot
from moderator.games.dungeon.world.entries import Destination, Loot
from moderator.games.dungeon.world.flaws import of_plan
from moderator.games.dungeon.world.populating import open_map, populate, scars
from moderator.grid.board import Square
from moderator.grid.sight import in_sight

at = Square.parse
BOOK = games.load("dungeon").rulebook
MAPS = BOOK.all(Destination)
CRYPT = """\
###########
#@..L....C#
#C..#.....#
#...%.....#
###########
key iron: B3
lock iron 9: E2
goal: J2
"""


def dice(turn=1):
    return Dice(b"test", "map", turn)


def entry(plan, **more):
    return MAPS["drowned_abbey"].model_copy(update={"plan": plan, "tier": 1, "monsters": ()} | more)


def kinds(site):
    return Counter(unit.kind for unit in site.field.living())


@pytest.mark.parametrize("key", MAPS)
def test_a_map_opens_with_monsters_and_none_in_sight_of_the_portal(key):
    site = open_map(BOOK, key, dice())
    watched = in_sight(site.field.ground, Round(BOOK, site, dice()).squares("portal"))

    assert len(site.field.units) >= 6
    assert not site.field.units_in(watched)
    assert (site.sea is None, site.objective is None) == (
        MAPS[key].type == "crawl",
        MAPS[key].type == "raid",
    )
    assert not MAPS[key].plan or list(of_plan(BOOK, MAPS[key])) == []


def test_the_bestiary_has_every_type_and_a_champion_for_each_tier():
    hostile = [kind for kind in BOOK.monsters.values() if kind.xp]

    assert {one for kind in hostile for one in kind.types} == set(MOB_TYPES)
    assert sorted(kind.tier for kind in hostile if kind.champion) == [1, 2, 3]


def test_the_places_of_a_plan_become_locks_keys_and_traps():
    site = populate(BOOK, entry(""), CRYPT + "trap darts: C1 C2 C3", dice(), {})

    assert site.locks == {at("E2"): Lock(9, "iron")}
    assert site.chests[at("B3")].key == "iron"
    assert site.objective.open == (at("J2"),)
    [trap] = site.traps
    assert (trap.key, trap.square, trap.triggers) == ("darts", at("C1"), (at("C2"), at("C3")))


@pytest.mark.parametrize(
    ("rows", "side"),
    [("@......", "E"), ("......@", "W"), ("...@...\n.......", "S"), (".......\n...@...", "N")],
)
def test_the_sea_comes_from_the_side_far_from_the_portal(rows, side):
    assert populate(BOOK, entry("", type="raid", timer=4), rows, dice(), {}).sea == Sea(side, 4)


def test_a_lair_gets_what_fits_it():
    text = "@#w#.#\nmonster: C1 E1"
    sites = [populate(BOOK, entry("", tier=3), text, dice(turn), {}) for turn in range(12)]
    units = [unit for site in sites for unit in site.field.living()]

    assert {unit.size for unit in units} == {1}
    assert all(("aquatic" in unit.types) for unit in units if unit.square == at("C1"))
    assert {BOOK.monsters[unit.kind].tier for unit in units} == {2, 3}


def test_a_revisit_keeps_the_scars_and_renews_the_rest():
    text = CRYPT.replace("goal: J2", "champion broodmother: G2\nmonster giant rat: J4\nsecret: E3")
    play = Round(BOOK, populate(BOOK, entry(""), text + "trap needle: B3", dice(), {}), dice())
    arrivals.enter(play, ann := BOOK.character("ann"))
    opening.open_(play, ann, at("B3"))
    opening.open_(play, ann, at("E2"))
    play.field.batter(at("E4"), 99)
    covering.cover(play, at("E4"), "ward", 2)
    for monster in play.field.living("monsters"):
        health.kill(play, monster)

    again = open_map(BOOK, "drowned_abbey", dice(2), json.loads(json.dumps(scars(play.site))))

    names = [again.field.ground[at(name)].name for name in ("B3", "E2", "E4", "J2")]
    assert names == ["open_chest", "door", "cave", "chest"]
    assert kinds(again) == {"giant_rat": 1}
    assert (again.traps, again.objective, again.secrets) == ([], None, [at("E3")])
    assert not again.field.explored("party", at("B2"))
    assert scars(again) == scars(play.site)


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("key iron: B3", "key iron: J2", "line 2, column 10: the goal on J2 cannot be opened"),
        ("key iron: B3", "", "no chest holds the iron key"),
        ("key iron: B3", "key iron: B4", "the key on B4 needs a chest there, not floor"),
        ("key iron", "key irn", "there is no key 'irn'; did you mean 'iron'?"),
        ("goal: J2", "", "a Crawl needs an objective"),
        ("goal: J2", "champion broodmother: C2", "no room for broodmother"),
        ("goal: J2", "champion giant rat: G2", "there is no champion 'giant_rat'"),
        ("goal: J2", "goal: J2\ntrap darts: A1", "nothing sets off the trap on A1"),
        ("goal: J2", "goal: J2\nzone: G2", "say which zone is on G2"),
        ("@", ".", "the map has no portal"),
        ("%", "Q", "line 4, column 5: there is no tile 'Q'"),
    ],
)
def test_a_faulty_plan_is_explained(old, new, problem):
    assert list(of_plan(BOOK, entry(CRYPT))) == []
    assert problem in "\n".join(of_plan(BOOK, entry(CRYPT.replace(old, new))))


def test_a_host_s_own_map_and_monster_come_into_play():
    newt = {"name": "Newt", "hp": 3, "xp": 2, "types": ["aquatic"]}
    rules = {"monster": {"newt": newt}, "map": {"own_map": {"monsters": "newt"}}}
    text = f"// The Crypt\n{CRYPT}monster: G2 H3"
    book = games.load("dungeon", {"map": text, "house_rules": rules}).rulebook

    assert (book.entries["own_map"].name, book.entries["own_map"].type) == ("The Crypt", "crawl")
    assert kinds(open_map(book, "own_map", dice())) == {"newt": 2}


def test_rules_with_a_bad_map_or_an_endless_table_are_refused():
    endless = {"loot": {"rare_loot": {"finds": [{"table": "hoard"}]}}}

    with pytest.raises(BadSetting, match=r"(?s)settings: map: .*no portal.*draws from itself"):
        games.load("dungeon", {"map": "...", "house_rules": endless})


@pytest.mark.parametrize("tier", [1, 2, 3])
def test_a_chest_holds_gold_and_things_of_its_tier(tier):
    least, most = BOOK.entries[loot.CHEST].gold.at(tier)
    for turn in range(30):
        haul = loot.roll(BOOK, loot.CHEST, tier, dice(turn), "A1")

        assert least <= haul.gold <= most
        assert 1 <= len(haul.items) <= 2
        for item in haul.items:
            ware = BOOK.ware(item)
            assert ware.tiers[0] <= item.tier <= tier <= ware.tiers[1]
            assert ware.price.at(item.tier) == ware.price.at(tier)
            assert 1 <= item.count <= ware.stack


def test_all_that_has_a_price_can_be_found():
    finds = [find for table in BOOK.all(Loot).values() for find in table.finds]
    found = {
        one.key for find in finds for tier in (1, 2, 3) for one in loot.wares(BOOK, find, tier)
    }

    assert {key for key, ware in BOOK.wares.items() if ware.price.at(3)[0]} == found


def test_a_champion_s_gold_goes_to_everyone_and_its_things_to_the_floor():
    play = Round(BOOK, populate(BOOK, entry(""), CRYPT, dice(), {}), dice())
    party = [BOOK.character(seat) for seat in ("ann", "bob")]
    for one in party:
        arrivals.enter(play, one)

    health.kill(play, arrivals.spawn(play, "broodmother", at("G2")))

    assert 20 <= party[0].gold == party[1].gold <= 30
    assert sum(item.count for item in play.site.floor[at("G2")]) == 2
