from tests.walk import Walk


async def test_a_short_random_walk_goes_on_sends_nothing_twice_and_verifies(home):
    """tests/soak/desk.py takes long ones, in every ruleset."""
    await Walk(home, "mafia", seed=0).walk(steps=8)
