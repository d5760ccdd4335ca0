import pytest

from moderator.hosting.options import tuning
from moderator.hosting.voting import counts, overruling
from tests.daemon.faults import Faulty
from tests.rehearsal import text_of
from tests.town import ROLES, town_of


def choose(town, **options):
    with town.desk() as desk:
        tuning.change(desk, {key.replace("_", "-"): text for key, text in options.items()})


async def test_a_count_links_each_vote_and_gives_the_history(town):
    town.forum = Faulty(town.board)
    town.forum.post_url = lambda thread, post: f"https://example.org/{post}"
    town.vote("Bob", "Ann")
    town.vote("no lynch", "Fay")
    town.vote("Bob", "Marla")
    town.post("Marla", "[b]Unvote[/b]")
    last = town.vote("Cyril", "Bob", "Ann")
    await town.sync()
    assert town.counts()[-1].splitlines()[1:3] == ["Cyril (2): Bob, Ann", "No elimination (1): Fay"]
    assert "Not voting (5): Cyril, Deedee, Evelyn, Marla, and Marlo." in town.counts()[-1]
    history = "Ann → Bob; Fay → No elimination; Marla → Bob; Marla → no vote; Bob → Cyril; Ann →"
    assert history in town.counts()[-1]
    assert f'<a href="https://example.org/{last}">Ann</a>' in town.bot_posts()[-1].body


async def test_a_request_gets_a_new_count_and_the_next_waits(town):
    town.vote("Bob", "Ann")
    await town.sync()
    for asker in ("Bob", "Fay"):
        town.post(asker, "[b]Mod: vote count please[/b]")
        await town.sync()
        assert len(town.counts()) == 2
    town.vote("Fay", "Bob")
    await town.sync()
    assert ["Fay (1)" in count for count in town.counts()] == [False, True]
    for _ in range(2):
        town.clock.advance(minutes=10)
        await town.sync()
        assert len(town.counts()) == 3


async def test_counts_come_at_intervals_but_not_in_a_silent_thread(town):
    choose(town, count_every_posts="3", count_every="1h")
    town.vote("Bob", "Ann")
    await town.sync()
    seen = []
    for posts, hours in [(2, 0), (1, 0), (0, 2), (1, 0)]:
        for _ in range(posts):
            town.post("Fay", "Hm.")
        town.clock.advance(hours=hours)
        await town.sync()
        seen.append(len(town.counts()))
    assert seen == [1, 2, 2, 3]


async def test_the_last_count_ends_at_the_deciding_vote_and_later_votes_are_answered(town):
    victim = town.player("Townie")
    *five, sixth, seventh = town.others(victim)
    town.vote(victim, *five, sixth)
    await town.sync()
    assert f"{victim} (5)" in town.counts()[-1]
    assert "the day is over" in town.counts()[-1]
    assert any("deciding vote" in text for text in town.inbox(sixth))
    town.vote(sixth, seventh, victim)
    town.post(sixth, "[b]Unvote[/b]")
    town.post(sixth, "/count")
    await town.sync()
    assert "not counted" in town.told(seventh)
    assert "not counted" in town.told(victim)
    assert "no vote to withdraw" in town.told(sixth)
    assert (len(town.counts()), town.votes()) == (1, {})


async def test_a_secret_weight_does_not_show(home):
    town = await town_of(home, ["Goon", "Double-voting Townie", "Townie", "Townie", "Townie"])
    town.vote(town.player("Goon"), town.player("Double-voting Townie"))
    await town.sync()
    assert f"{town.player('Goon')} (1)" in town.counts()[-1]


async def test_a_russian_count(home):
    town = await town_of(home, ROLES[:5], language="ru")
    town.post("Ann", "[b]Голосую против Боба[/b]")
    await town.sync()
    count = text_of(town.bot_posts()[-1])
    assert "Bob (1): Ann (?)" in count
    assert "Для казни нужно 3 голоса." in count
    assert "ответьте да" in town.told("Ann")


@pytest.mark.parametrize(
    ("edited", "votes", "told"),
    [("ignored", {"Ann": "Bob"}, "an edit changes no vote"), ("withdrawn", {}, "is withdrawn")],
)
async def test_the_host_sets_what_an_edit_means(town, edited, votes, told):
    choose(town, edited_votes=edited)
    town.vote("Fay", "Ann")
    post = town.vote("Bob", "Ann")
    await town.sync()
    town.edit("Ann", post, "[b]Vote: Bob[/b] who lied")
    await town.ask("sync")
    assert town.votes() == {"Ann": "Bob"}
    town.edit("Ann", post, "[b]Vote: Cyril[/b]")
    await town.ask("sync")
    assert town.votes() == votes
    assert told in town.told("Ann")


async def test_no_edit_undoes_a_ruling_and_an_unchanged_count_is_left_alone(town):
    post = town.vote("Cyril", "Ann")
    await town.sync()
    with town.desk() as desk:
        overruling.strike(desk, post)
    await town.sync()
    count = town.counts()
    town.edit("Ann", post, "[b]Vote: Cyril![/b]")
    with town.desk() as desk:
        counts.revise(desk)  # as after a day action that nobody else sees
    await town.sync()
    assert (town.votes(), town.counts()) == ({}, count)
    assert "has ruled on this post" in town.told("Ann")


async def test_and_what_a_deletion_means(town):
    choose(town, deleted_votes="withdrawn")
    old, last = town.vote("Fay", "Ann"), town.vote("Fay", "Bob")
    town.vote("Bob", "Ann")
    await town.sync()
    town.delete("Ann", old)
    town.delete("Bob", last)
    await town.sync()
    assert town.votes() == {"Ann": "Bob"}
    assert "Bob → no vote (deleted)" in town.counts()[-1]
    assert "is withdrawn" in town.told("Bob")


async def test_a_thread_kept_for_votes(town):
    town.add_thread("votes")
    with town.desk() as desk:
        kept = desk.side_thread("votes").thread
    town.post("Ann", "Cyril", kept)
    town.post("Bob", "I really cannot make up my mind yet", kept)
    town.vote("Cyril", "Fay")
    await town.sync()
    assert town.votes() == {"Ann": "Cyril"}
    assert "found no vote" in town.told("Bob")
    assert "not in the thread for votes" in town.told("Fay")
