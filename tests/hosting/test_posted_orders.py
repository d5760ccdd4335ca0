"""Orders in the thread, and the post that answers them all."""

import asyncio

import pytest

from moderator.hosting.home import Home
from tests.rehearsal import Rehearsal, text_of

NAMES = ["Ann", "Bob", "Cyril"]
YARD = """
.........
.........
.........
########+
.........

start: A1 A2 A3
villager: I1
gate south: I5
"""


def besieged(home, **options):
    return Rehearsal(home, rules="siege", settings={"map": YARD, "waves": 1}, **options)


@pytest.fixture(scope="module")
def mustered(tmp_path_factory):
    siege = asyncio.run(besieged(Home(tmp_path_factory.mktemp("siege"))).start(NAMES))
    siege.home.close()
    return siege


@pytest.fixture
def siege(home, mustered):
    return Rehearsal(home, copy_of=mustered)


def receipts(siege):
    return [text for text in map(text_of, siege.bot_posts()) if text.startswith("Orders for")]


def queue(siege):
    with siege.desk() as desk:
        return [desk.roster[order.seat] for order in desk.orders()]


async def test_one_post_answers_a_round_of_orders_with_their_final_squares(siege):
    siege.post("Ann", "Onward! [b]Move E2[/b]")
    siege.post("Cyril", "Good luck, everyone.")
    await siege.sync()
    siege.post("Bob", "right 3")
    await siege.sync()
    (post,) = receipts(siege)
    assert "C1" in post
    assert "D2" in post
    assert "Nothing posted by Cyril" in post
    assert [len(siege.inbox(name)) for name in NAMES] == [1, 1, 1]


async def test_buried_receipts_are_posted_anew(siege):
    siege.post("Ann", "Move E2")
    await siege.sync()
    for _ in range(15):
        siege.post("Cyril", "What a day.")
    siege.post("Bob", "Move E3")
    await siege.sync()
    _, latest = receipts(siege)
    assert "C1" in latest


async def test_a_private_order_replaces_a_posted_one_and_never_shows_in_the_thread(siege):
    siege.post("Ann", "Move E2")
    await siege.sync()
    siege.pm("Ann", "Move to C2")
    await siege.sync()
    assert "C2" in siege.inbox("Ann")[-1]
    siege.post("Ann", "[b]Move to Z99[/b]")
    await siege.sync()
    assert "not accepted" in receipts(siege)[-1]
    assert "C2" not in receipts(siege)[-1]
    assert "C2" in siege.inbox("Ann")[-1]
    assert "C2" in siege.standing(votes=False)["Ann"]


async def test_an_order_queues_from_its_last_change_but_not_from_a_mended_story(siege):
    post = siege.post("Ann", "Onwrad! [b]Move E2[/b]")
    siege.post("Bob", "[b]Move E1[/b]")
    await siege.sync()
    siege.edit("Ann", post, "Onward! [b]Move E2[/b]")
    await siege.sync()
    assert queue(siege) == ["Ann", "Bob"]
    siege.edit("Ann", post, "[s][b]Move E2[/b][/s] EDIT: [b]Move E3[/b]")
    await siege.sync()
    assert queue(siege) == ["Bob", "Ann"]
    assert "D1" in receipts(siege)[-1]


@pytest.mark.parametrize("how", ["struck", "deleted"])
async def test_an_order_that_is_taken_out_of_the_thread_is_withdrawn(siege, how):
    post = siege.post("Ann", "[b]Move E2[/b]")
    await siege.sync()
    if how == "struck":
        siege.edit("Ann", post, "[s][b]Move E2[/b][/s]")
    else:
        siege.delete("Ann", post)
    await siege.sync()
    assert queue(siege) == []
    assert "no order" in receipts(siege)[-1]


async def test_quoted_orders_and_onlookers_order_nothing(siege):
    siege.post("Bob", "[quote=Ann][b]Move E2[/b][/quote] Good plan.")
    siege.post("Passer-by", "[b]Move E2[/b]")
    await siege.sync()
    assert (queue(siege), receipts(siege)) == ([], [])


async def test_a_question_is_answered_and_leaves_the_order_standing(siege):
    siege.pm("Ann", "Move E2")
    siege.pm("Ann", "can I see Bob?")
    await siege.sync()
    assert "your question" in siege.board.inbox_of("Ann")[-1].subject
    assert queue(siege) == ["Ann"]


async def test_a_late_order_is_answered_and_late_talk_is_not(siege):
    siege.clock.now = siege.deadline
    siege.post("Ann", "[b]Move E2[/b]")
    siege.post("Bob", "Just missed it.")
    await siege.sync()
    assert (siege.turn, queue(siege)) == (2, [])
    assert "had ended" in siege.inbox("Ann")[-1]
    assert len(siege.inbox("Bob")) == 1


async def test_maps_can_be_text(home):
    opening = (await besieged(home, maps="text").start(NAMES)).bot_posts()[-1]
    assert not opening.images
    assert "<code>" in opening.body
    assert "<img" not in opening.body
