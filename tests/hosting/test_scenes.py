"""The inn's rounds end at hours 24, 48, 72; those of Ann's road at 34, 44, 54."""

from datetime import timedelta

import pytest

from moderator.engine.ruleset import BadSetting
from moderator.hosting.errors import Declined
from moderator.hosting.play import previews
from moderator.hosting.record import exporting


async def test_each_scene_is_posted_with_its_own_round_and_deadline(tale):
    assert tale.rounds() == {"inn": (2, 48), "road-1": (1, 34)}
    [opened] = tale.said("It opens")
    assert opened.startswith("Road No. 1, round 1")
    assert "3 March 2030, 07:00" in opened
    tale.order("Ann", "walk")
    await tale.until(hours=34)
    assert tale.rounds() == {"inn": (2, 48), "road-1": (2, 44)}
    [paper] = tale.said("1: walk")
    assert paper.startswith("Road No. 1, round 1")
    assert "3 March 2030, 17:00" in paper
    tale.order("Ann", "walk")
    await tale.until(hours=44)
    assert tale.rounds() == {"inn": (2, 48)}
    assert "It is over" in tale.said("Road No. 1, round 2\n")[-1]
    assert "Inn round 2 ends on" in tale.said("How the game stands")[0]


async def test_orders_wait_for_their_scene_with_their_places_edits_and_cancels(tale):
    cy = tale.order("Cy", "toast one")
    bob = tale.order("Bob", "toast two")
    tale.order("Ann", "walk", "toast three")
    tale.pm("Bob", "set out")
    await tale.until(hours=34)
    assert "toast" not in tale.said("1: walk")[0]
    tale.edit("Cy", cy, "A typo mended. [b]toast one[/b]")
    tale.edit("Bob", bob, "[b]toast four[/b]")
    tale.pm("Bob", "cancel")
    await tale.until(hours=44)
    await tale.until(hours=48)
    [paper] = tale.said("3: toast one")
    assert [line for line in paper.splitlines() if "toast" in line or "set out" in line] == [
        "3: toast one",
        "1: toast three",
        "2: toast four",
    ]
    assert len(tale.said("Orders for Inn round 2")) == 1


async def test_an_order_is_late_only_by_its_own_scenes_deadline(tale):
    tale.clock.advance(hours=10, minutes=1)
    tale.order("Bob", "toast early")
    tale.order("Ann", "walk", "toast mine")
    await tale.sync()
    assert "had ended" in tale.inbox("Ann")[-1]
    assert not any("had ended" in message for message in tale.inbox("Bob"))
    assert tale.standing(votes=False) == {"Bob": "toast early", "Ann": "toast mine"}
    assert tale.guest("1")["steps"] == 0


async def test_an_edit_that_is_late_for_one_scene_still_counts_for_the_other(tale):
    post = tale.order("Ann", "walk", "toast old")
    await tale.until(hours=34)
    tale.edit("Ann", post, "[b]walk[/b]\n[b]toast new[/b]")
    await tale.sync()
    assert tale.standing(votes=False) == {"Ann": "toast new"}
    assert not any("had ended" in message for message in tale.inbox("Ann"))


async def test_scenes_that_end_together_share_a_turn_and_one_seal(tale):
    await tale.command("night extend", time="14h", scene="road")
    assert "Road No. 1 round 1 is extended" in tale.said("is extended")[0]
    tale.order("Ann", "walk")
    tale.order("Bob", "toast both")
    await tale.until(hours=48)
    assert (tale.turn, tale.rounds()) == (3, {"inn": (3, 72), "road-1": (2, 58)})
    [inn], [road] = tale.said("2: toast both"), tale.said("1: walk")
    assert (inn[:12], road[:19]) == ("Inn, round 2", "Road No. 1, round 1")
    assert len(tale.said("seal-2-")) == 1


async def test_scenes_that_end_together_are_posted_as_they_were_played(tale):
    await tale.command("night extend", time="14h", scene="road")
    tale.order("Ann", "walk")
    tale.order("Bob", "toast her")
    await tale.until(hours=48)
    [inn], [road], posts = tale.said("2: toast her"), tale.said("1: walk"), tale.said("")
    assert posts.index(road) < posts.index(inn)


async def test_a_host_names_the_scene_to_extend_preview_or_close(tale, mod):
    with pytest.raises(Declined, match=r"say which scene.*inn, road-1, or all"):
        await tale.command("night extend", time="1h")
    with pytest.raises(Declined, match="'cellar' is not an open scene"):
        await tale.command("night extend", time="1h", scene="cellar")
    tale.order("Ann", "walk")
    tale.order("Bob", "toast now")
    await tale.command("host add", member="Hilda")
    with tale.desk() as desk:
        shown = previews.preview(desk, "inn")
    assert shown.phase == "Inn round 2"
    assert "toast now" in shown.drafts[0].body
    tale.pm("Hilda", "close --scene inn --yes")
    await tale.sync()
    assert "Inn round 2 (turn 2) is closed" in "".join(tale.inbox("Hilda"))
    assert tale.rounds()["road-1"] == (1, 34)
    assert tale.standing(votes=False) == {"Ann": "walk"}
    status = mod("game", "status", "tale", "--json")
    assert [one["scene"] for one in status["players"]] == ["road-1", "inn", "inn"]
    assert [one["players"] for one in status["scenes"]] == [["Ann"], ["Bob", "Cy"]]


async def test_the_host_sets_the_clock_of_each_kind_of_scene(tale):
    await tale.command("game set", key="scene-deadline", value="road: 3h")
    await tale.command("game set", key="scene-deadline", value="inn daily 09:00")
    assert (
        "Inn: rounds end at 09:00 (UTC), daily. Road: each round lasts 3 hours."
        in (tale.said("has changed how")[-1])
    )
    await tale.until(hours=34)
    assert tale.rounds() == {"inn": (2, 48), "road-1": (2, 37)}
    with pytest.raises(BadSetting, match="did you mean 'road'"):
        await tale.command("game set", key="scene-deadline", value="raod: 3h")


async def test_a_pause_stops_every_clock(tale):
    tale.clock.now -= timedelta(seconds=3)
    await tale.command("game pause")
    assert "Road No. 1 round 1 has 10 hours left" in tale.said("is paused.")[-1]
    tale.clock.advance(hours=30, seconds=-2)
    await tale.command("game resume")
    assert tale.rounds() == {"inn": (2, 78), "road-1": (1, 64)}


async def test_reminders_go_to_the_scene_that_is_about_to_end(tale):
    await tale.command("game set", key="remind-before", value="2h")
    await tale.until(hours=32)
    assert "Road No. 1 round 1 ends on" in tale.inbox("Ann")[-1]
    assert not any("ends on" in message for message in tale.inbox("Bob"))


async def test_one_scene_waits_for_approval_while_another_takes_orders(tale):
    await tale.command("game set", key="approval", value="2h")
    await tale.until(hours=34)
    tale.order("Ann", "walk")
    tale.order("Bob", "toast on")
    await tale.sync()
    assert "waits for the host's approval" in tale.inbox("Ann")[-1]
    await tale.command("night approve")
    assert tale.standing(votes=False) == {"Bob": "toast on"}
    assert tale.rounds()["inn"] == (2, 48)


async def test_an_undo_reopens_its_scene_and_spares_the_others(tale, tmp_path):
    tale.order("Ann", "walk")
    tale.order("Bob", "toast before")
    await tale.until(hours=34)
    tale.order("Cy", "toast after")
    tale.pm("Ann", "set out")
    tale.post("Dee", "/in")
    await tale.sync()
    await tale.command("night undo")
    assert tale.rounds() == {"inn": (2, 48), "road-1": (1, 34)}
    assert tale.standing(votes=False) == {"Ann": "walk", "Bob": "toast before", "Cy": "toast after"}
    assert "set out" in tale.inbox("Ann")[-1]
    assert not any("void" in message for message in tale.inbox("Cy"))
    tale.order("Dee", "toast paused")
    tale.clock.advance(hours=5)
    await tale.command("order cancel", player="Ann")
    await tale.close()
    assert tale.guest("1")["steps"] == 0
    assert tale.rounds()["inn"] == (2, pytest.approx(53, abs=0.02))
    assert set(tale.standing(votes=False)) == {"Bob", "Cy", "Dee"}
    await tale.command("game end")
    assert tale.mismatches() == []
    with tale.desk() as desk:
        account = exporting.export(desk, tmp_path)[1].read_text()
    assert "Round 1 (Road No. 1)" in account


async def test_an_undo_voids_the_orders_of_one_whom_the_turn_had_moved(tale):
    for hours in (34, 44):
        tale.order("Ann", "walk")
        await tale.until(hours=hours)
    tale.order("Ann", "set out")
    await tale.sync()
    await tale.command("night undo")
    assert tale.standing(votes=False) == {"Ann": "walk"}


async def test_undoing_the_close_that_opened_a_scene_takes_the_scene_away(tale):
    await tale.command("night undo", fresh_dice=True)
    await tale.command("game resume")
    assert list(tale.rounds()) == ["inn"]
    tale.pm("Ann", "cancel")
    await tale.reach_deadline()
    assert [(key, number) for key, (number, _) in tale.rounds().items()] == [("inn", 2)]


async def test_it_all_reads_in_russian(tale):
    await tale.command("game set", key="language", value="ru")
    await tale.command("game set", key="scene-deadline", value="road: 3h")
    tale.post("Dee", "/in\n[b]toast мир[/b]")
    await tale.command("game pause")
    await tale.command("game resume")
    assert tale.said("Длительность раунда (Road): 3 часа")
    assert tale.said("Dee присоединяется к игре")
    assert tale.said("Приказы на раунд 2 (Inn)")
    assert tale.said("Раунд 1 (Road No. 1): срок")
