"""What befalls one scene must not cost another its orders or its time.

The inn's rounds end at hours 24, 48, 72; those of Ann's road at 34, 44, 54.
"""

from datetime import timedelta

import pytest

from moderator.hosting.record import explaining
from scrapers.errors import Refused, Unreachable
from tests import restores
from tests.daemon.faults import Faulty
from tests.tale import BEGAN, HOUR, Told, furnish, install


async def test_an_edit_does_not_add_to_the_words_that_it_replaces(tale):
    tale.order("Bob", "toast wine")
    post = tale.order("Bob", "also women")
    await tale.sync()
    tale.edit("Bob", post, "[b]also song[/b]")
    await tale.sync()
    assert tale.standing(votes=False) == {"Bob": "toast wine and song"}


async def test_a_slip_in_one_scenes_part_of_an_edit_costs_neither_its_order(tale):
    post = tale.order("Ann", "toast first", "walk")
    tale.order("Bob", "toast second")
    await tale.sync()
    tale.edit("Ann", post, "[b]toast first[/b]\n[b]wlak[/b]")
    await tale.sync()
    with tale.desk() as desk:
        assert [one.data["line"] for one in desk.orders()] == [
            "toast first",
            "walk",
            "toast second",
        ]
    assert "Road No. 1 round 1" in tale.inbox("Ann")[-1]
    assert "Refused" in tale.inbox("Ann")[-1]


async def test_newcomers_do_not_start_the_first_round_anew(home, monkeypatch):
    install(monkeypatch)
    furnish(home)
    game = await Told(home, "tale", rules="tale").start(["Ann"])
    game.clock.advance(hours=10)
    game.post("Bob", "/in")
    game.post("Cy", "/in")
    await game.sync()
    await game.sync()
    assert game.rounds() == {"inn": (1, 24)}


async def test_a_scene_whose_post_is_stuck_does_not_close_with_another(tale):
    await tale.command("night extend", time="14h", scene="road")
    await tale.command("game set", key="scene-deadline", value="road: 24h")
    tale.forum = Faulty(tale.board)
    tale.forum.fail("post", Refused("no"), times=9, when=lambda *sent: "<h>Road" in sent[1])
    for hours in (48, 72):
        await tale.until(hours=hours)
    assert tale.rounds() == {"inn": (3, 72), "road-1": (2, 72)}


async def test_an_outage_is_made_up_to_one_scene_while_another_waits_for_approval(tale):
    await tale.command("game set", key="approval", value="20h")
    await tale.until(hours=34)
    tale.forum = Faulty(tale.board)
    tale.forum.fail("read_inbox", Unreachable("down"), times=4)
    for hours in (45, 46, 47, 48, 49):
        await tale.until(hours=hours)
    assert tale.rounds() == {"road-1": (1, 34), "inn": (2, pytest.approx(52, abs=0.02))}


@pytest.mark.parametrize("is_undone", [False, True])
async def test_no_scene_waits_for_the_host_in_place_of_one_that_has_ended(tale, is_undone):
    await tale.command("game set", key="approval", value="off" if is_undone else "2h")
    await tale.until(hours=34)
    if is_undone:
        await tale.command("night undo")
    tale.order("Bob", "toast on")
    await tale.command("order host", text="recall")
    assert tale.standing(votes=False) == {"Bob": "toast on"}
    if is_undone:
        await tale.command("game resume")
    assert tale.rounds() == {"inn": (2, pytest.approx(48, abs=0.02))}


async def test_no_scene_is_closed_in_place_of_one_that_has_ended(tale):
    await tale.command("order host", text="recall")
    await tale.ask("close", tale.turn, {"scenes": ["road-1"]})
    assert tale.rounds() == {"inn": (2, 48)}


async def test_closing_another_scene_is_not_taken_for_a_repeat(tale):
    await tale.command("host add", member="Hilda")
    await tale.until(hours=34)
    for scene in ("road", "inn"):
        tale.pm("Hilda", f"close --scene {scene} --yes")
        await tale.sync()
    assert [number for number, _ in tale.rounds().values()] == [2, 3]


async def test_undoing_the_end_gives_each_scene_the_time_that_it_had_left(tale):
    await tale.command("game end")
    tale.clock.advance(hours=30)
    await tale.command("night undo", fresh_dice=True)
    await tale.command("game resume")
    assert tale.rounds()["inn"] == (2, pytest.approx(78, abs=0.04))


async def test_a_scene_that_an_undo_brings_back_does_not_close_at_once(tale):
    await tale.ask("close", tale.turn, {"scenes": ["inn"]})
    await tale.command("order host", text="recall")
    await tale.until(hours=40)
    await tale.command("night undo", fresh_dice=True)
    await tale.command("game resume")
    assert tale.rounds()["road-1"] == (1, pytest.approx(50, abs=0.02))


async def test_an_undo_keeps_a_spared_scenes_receipts_true_and_in_one_post(tale):
    await tale.until(hours=34)
    tale.order("Ann", "toast void")
    tale.order("Bob", "toast kept")
    await tale.sync()
    await tale.command("night undo")
    [receipts] = tale.said("Orders for Inn round 2")
    assert "toast kept" in receipts
    assert "toast void" not in receipts


async def test_an_undo_does_not_cancel_a_spared_orders_receipt(tale):
    await tale.until(hours=34)
    tale.pm("Bob", "toast kept")
    await tale.round().read()
    await tale.command("night undo")
    assert "toast kept" in tale.inbox("Bob")[-1]


@pytest.mark.parametrize(
    ("language", "rounds"),
    [("en", ["Inn round 2", "Road No. 1 round 1"]), ("ru", ["2 (Inn)", "1 (Road No. 1)"])],
)
async def test_a_restore_asks_every_scene_for_what_may_be_lost(tale, language, rounds):
    await tale.command("game set", key="language", value=language)
    tale.pm("Cy", "toast known")
    await tale.sync()
    backup = restores.back_up(tale)
    tale.pm("Bob", "toast lost")
    await tale.sync()
    await tale.board.make_room({one.id for one in (await tale.board.read_inbox(set())).new})
    restores.restore(tale, backup)
    tale.clock.now = BEGAN + 30 * HOUR + timedelta(minutes=1)
    await tale.sync()
    [asking] = tale.said("backup" if language == "en" else "резервной")
    assert all(one in asking for one in rounds)


async def test_a_restore_seals_alike_a_post_and_a_message_that_one_poll_had_found(tale):
    backup = restores.back_up(tale)
    tale.order("Ann", "walk")
    tale.pm("Bob", "toast after")
    await tale.sync()
    await tale.until(hours=34)
    before = restores.played(tale), restores.shown(tale)
    restores.restore(tale, backup, complete=True)
    await tale.sync()
    assert restores.told_to_host(tale) == ""
    assert (restores.played(tale), restores.shown(tale)) == before


async def test_a_turn_is_explained_without_those_whose_scene_it_did_not_play(tale):
    await tale.until(hours=34)
    with tale.desk() as desk:
        [steps] = explaining.explain(desk, desk.last_closed)
    assert steps.lines == ["1"]


async def test_a_move_takes_every_scene_and_its_orders_to_the_new_thread(tale):
    tale.order("Bob", "toast kept")
    await tale.until(hours=34)
    await tale.command("host add", member="Hilda")
    tale.post("Cy", "First!", thread="new")
    tale.pm("Hilda", "move new")
    await tale.sync()
    tale.thread = "new"
    assert tale.said("Road No. 1, round 1")
    assert "toast kept" in tale.said("Orders for Inn round 2")[0]
    for hours in (44, 48):
        await tale.until(hours=hours)
    assert len(tale.said("2: toast kept")) == 1
