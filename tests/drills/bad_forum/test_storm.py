from tests.drills.bad_forum.storms import play

NAMES = ["Ann", "Bertram", "Cyril", "Deedee", "Пётр"]
ROLES = {"roles": ["Goon", "Cop", "Doctor", "Townie", "Townie"]}


def script(game):
    """A townie is voted out, the Doctor saves the Cop, and then the Goon is voted out."""
    goon, cop, doctor, townie = map(game.player, ["Goon", "Cop", "Doctor", "Townie"])
    if game.turn == 2:
        orders = {goon: f"kill {cop}", doctor: f"protect {cop}", cop: f"check {goon}"}
        return [(name, False, words) for name, words in orders.items()]
    if game.turn == 1:
        return [(name, True, townie) for name in (goon, cop, doctor)]
    return [(name, True, goon) for name in NAMES if name not in (goon, townie)]


async def test_with_three_requests_in_ten_failing_a_game_ends_as_with_none(tmp_path):
    calm = await play(tmp_path / "calm", NAMES, "mafia", ROLES, script)
    rough = await play(tmp_path / "rough", NAMES, "mafia", ROLES, script, share=0.3, seed=1)

    assert (calm.status["winner"], len(calm.deadlines), calm.faults) == ("town", 3, [])
    assert len(rough.faults) > 0.15 * rough.requests
    assert {method for method, _ in rough.faults} == {"GET", "POST"}
    assert rough.thread == calm.thread
    assert rough.inboxes == calm.inboxes
    assert rough == calm
