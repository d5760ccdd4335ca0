from tests import restores
from tests.soak import scenes


async def test_a_restore_finds_which_scene_each_turn_played(tale):
    backup = restores.back_up(tale)
    tale.order("Bob", "toast kept")
    tale.post("Dee", "/in")
    await tale.until(hours=34)
    tale.order("Ann", "walk")
    await tale.sync()
    await tale.ask("close", tale.turn, {"scenes": ["inn"]})
    played, shown, rounds = restores.played(tale), restores.shown(tale), tale.rounds()
    restores.restore(tale, backup)
    await tale.sync()
    assert (restores.played(tale), tale.rounds()) == (played, rounds)
    assert restores.shown(tale)[1] == shown[1]
    assert len(tale.said("2: toast kept")) == 1


async def test_a_random_walk_through_scenes_ends_and_verifies(tale, tmp_path):
    await scenes.walk(tmp_path / "walk", seed=1)
