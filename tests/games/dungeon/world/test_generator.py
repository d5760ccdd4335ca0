import pytest

from moderator import games
from moderator.games.dungeon.world.entries import Destination
from moderator.games.dungeon.world.generator import generate
from moderator.games.dungeon.world.generator.recipe import Recipe
from moderator.games.dungeon.world.populating import plan_of
from tests.games.dungeon.world.checker import Chart, faults, idle_locks

BOOK = games.load("dungeon").rulebook
RICH = Recipe(locks=2, runes=2, champion=True, water=50, traps=50, vaults=3)
EXTREMES = [
    RICH,
    Recipe(width=21, height=21, locks=4, vaults=9, caves=100, water=100, champion=True),
    Recipe(width=21, height=36, locks=4, caves=0, loops=100, runes=10, altars=10, monsters=600),
]
CELL = "#######\n#@.L.C#\n#C#####\n#######\ngoal: F2\nlock iron: D2\n"


@pytest.mark.parametrize("recipe", EXTREMES)
def test_a_party_with_no_tools_can_complete_it_and_needs_every_key(recipe):
    for seed in range(2):
        text = generate(recipe, seed, BOOK.terrains)

        assert [*faults(text), *idle_locks(text)] == []


@pytest.mark.parametrize(("key", "seed"), [("deep_foundry", 298), ("brood_hollow", 572)])
def test_no_chest_walls_in_a_pit(key, seed):
    assert list(faults(plan_of(BOOK, BOOK.entries[key], seed))) == []


def test_the_seed_alone_decides_the_map():
    one, again, other = (generate(EXTREMES[1], seed, BOOK.terrains) for seed in (1, 1, 2))

    assert one == again
    assert Chart(one).rows != Chart(other).rows


def test_a_recipe_gets_what_it_asks_for():
    chart = Chart(generate(RICH, 5, BOOK.terrains, ["nauvas"]))

    assert (len(chart.rows[0]), len(chart.rows)) == (40, 28)
    assert len(chart.marked("key")) == len(chart.having("rR")) == 2
    assert len(chart.marked("champion")) == 1
    assert list(chart.marked("altar").values()) == ["nauvas"]
    assert chart.marked("trap")
    assert chart.having("w")


@pytest.mark.parametrize("key", [key for key, one in BOOK.all(Destination).items() if one.plan])
def test_the_drawn_maps_pass_the_same_checker(key):
    text = BOOK.entries[key].plan

    assert [*faults(text, champion_size=2), *idle_locks(text)] == []


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (CELL + "key iron: F2", "a key cannot be had before its lock"),
        (CELL.replace("L", "%").replace("lock iron: D2\n", ""), "the goal cannot be opened"),
        (CELL.replace("L", "#").replace("lock iron: D2\n", ""), "something is sealed in"),
        (CELL + "key iron: B3\nchampion: E2", "the champion has no room"),
    ],
)
def test_the_checker_itself_finds_what_is_wrong(text, fault):
    assert list(faults(CELL + "key iron: B3")) == []
    assert fault in faults(text)
