from dataclasses import replace
from datetime import timedelta

import pytest

from moderator.daemon.timetable import LAST_LOOK
from tests.daemon.faults import Faulty
from tests.rehearsal import text_of


@pytest.fixture
def vote(game):
    event = game.events()[0]
    return lambda target: f"[b]Vote: {target} / {event}[/b]"


def targets(game):
    return {name: words.split(" /")[0] for name, words in game.standing(votes=True).items()}


def closed_votes(game):
    return [order for order in game.archive()["turns"][1]["orders"] if order["slot"] == "vote"]


async def test_the_last_vote_stands_and_one_count_shows_it(game, vote):
    before = len(game.bot_posts())
    game.post("Ann", vote("Bob"))
    await game.sync()
    game.post("Ann", vote("Gus"))
    game.post("Fay", f"[b]Unvote[/b] {vote('Gus')}")
    game.post("Ivo", vote("Gus"))
    game.post("Ivo", "[b]Unvote[/b]")
    await game.sync()
    assert targets(game) == {"Ann": "Gus", "Fay": "Gus"}
    (count,) = game.bot_posts()[before:]
    assert count.edited
    assert all(name in text_of(count) for name in ("Ann", "Fay", "Gus"))


async def test_a_quoted_vote_does_not_count(game, vote):
    game.post("Ann", f"[quote=Bob]{vote('Gus')}[/quote] Why him?")
    await game.sync()
    assert targets(game) == {}
    assert len(game.inbox("Ann")) == 1


async def test_the_count_shows_no_weight(game, vote):
    counts = []
    for role in ("Regis", "Wulfgar"):  # Regis's vote counts twice
        name = game.player(role)
        game.post(name, vote(game.player("Chief")))
        await game.sync()
        counts.append([word for word in text_of(game.bot_posts()[-1]).split() if word.isdigit()])
        game.post(name, "[b]Unvote[/b]")
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("[b]Vote: Marl / {}[/b]", "Marlo"),
        ("[b]Vote: Nobody Here / {}[/b]", "not counted"),
        ("[b]Vote: Gus / Tea party[/b]", "not counted"),
        ("vote: Gus / {}", "not in bold"),
        ("[b]Vote: Gus / {}[/b][/quote] Why?", "broken quote"),
    ],
)
async def test_a_vote_that_is_not_counted_is_answered(game, vote, text, told):
    game.post("Ann", vote("Bob"))
    game.post("Ann", text.format(game.events()[0]))
    await game.sync()
    assert targets(game) == {"Ann": "Bob"}
    assert told in game.inbox("Ann")[-1]


async def test_an_outsider_changes_nothing_and_cannot_use_up_the_bot(game, vote):
    for _ in range(5):
        game.post("Zed", vote("Bob"))
    await game.sync()
    assert targets(game) == {}
    assert ["not playing" in text for text in game.inbox("Zed")] == [True, True]


async def test_an_edit_replaces_the_votes_of_its_post_but_not_later_ones(game, vote):
    first, second = game.post("Ann", vote("Bob")), game.post("Fay", vote("Bob"))
    third = game.post("Ivo", vote("Bob"))
    game.post("Fay", vote("Lou"))
    await game.sync()
    game.edit("Ann", first, vote("Gus"))
    game.edit("Fay", second, vote("Gus"))
    game.edit("Ivo", third, f"[s]{vote('Bob')}[/s]")
    await game.sync()
    assert targets(game) == {"Ann": "Gus", "Fay": "Lou"}


async def test_a_deleted_vote_stands_and_is_journalled(game, vote):
    post = game.post("Ann", vote("Bob"))
    await game.sync()
    game.board.delete_as("Ann", game.thread, post)
    game.post("Fay", vote("Gus"))
    await game.close()
    assert len(closed_votes(game)) == 2
    kinds = [entry["kind"] for entry in game.archive()["turns"][1]["journal"]]
    assert kinds.count("deletion") == 1


async def test_a_vote_at_the_deadline_counts_and_one_a_second_later_is_answered(game, vote):
    game.clock.now = game.deadline - timedelta(seconds=1)
    game.post("Ann", vote("Bob"))
    game.post("Fay", vote("Bob"))
    await game.reach_deadline()
    assert [order["seat"] for order in closed_votes(game)] == ["1"]
    assert any("after the deadline" in text for text in game.inbox("Fay"))
    assert targets(game) == {}


@pytest.mark.parametrize("marked", [True, False])
async def test_an_edit_after_the_deadline_changes_nothing(game, vote, marked):
    if not marked:
        game.forum = Faulty(game.board)
        game.forum.after("read_thread", lambda posts: [replace(p, edited=None) for p in posts])
    post = game.post("Ann", vote("Bob"))
    await game.sync()
    game.clock.now = game.deadline - timedelta(hours=1)
    game.edit("Ann", post, vote("Gus"))
    game.clock.now = game.deadline - LAST_LOOK
    await game.sync()
    game.clock.now = game.deadline
    game.edit("Ann", post, vote("Lou"))
    with game.desk() as desk:
        gus = desk.orders()[0].data
    assert targets(game) == {"Ann": "Gus"}
    await game.reach_deadline()
    assert [order["data"] for order in closed_votes(game)] == [gus]
    assert any("edited a vote" in text for text in game.inbox("Ann"))


async def test_a_vote_cast_while_the_count_is_going_out_is_in_the_next(game, vote):
    game.post("Ann", vote("Bob"))
    this = game.round()
    await this.read()
    game.post("Fay", vote("Gus"))
    await this.send()
    await game.sync()
    assert targets(game) == {"Ann": "Bob", "Fay": "Gus"}


async def test_votes_follow_the_account_through_a_change_of_name(game, vote):
    game.post("Ann", vote("Bob"))
    await game.sync()

    def renamed(post):
        is_bob = post.author.id == "Bob"
        return replace(post, author=replace(post.author, name="Rob")) if is_bob else post

    game.forum = Faulty(game.board)
    game.forum.after("read_thread", lambda posts: [renamed(post) for post in posts])
    game.post("Bob", vote("Ann"))
    await game.sync()
    assert targets(game) == {"Ann": "Rob", "Rob": "Ann"}


async def test_an_edit_that_cannot_be_counted_leaves_the_vote_as_its_notice_says(game, vote):
    post = game.post("Ann", vote("Bob"))
    await game.sync()
    game.edit("Ann", post, vote("Zzzzq"))
    await game.sync()
    assert "still stands" in game.inbox("Ann")[-1]
    assert targets(game) == {"Ann": "Bob"}


async def test_a_post_full_of_bad_votes_gets_one_notice_after_the_reports(game, vote):
    game.post("Ann", "\n".join(vote(f"Nobody{n}") for n in range(30)))
    await game.close()
    _role, _report, notice = game.inbox("Ann")
    assert "not counted" in notice
