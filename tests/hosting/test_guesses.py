import pytest

from tests.rehearsal import text_of

FOUR = ["Bob", "Deedee", "Evelyn", "Fay"]


@pytest.fixture
async def held(town):
    """Cyril has five votes, and Ann's, the first of them, is a guess."""
    town.guess = town.vote("Cyr", "Ann")
    town.vote("Cyril", *FOUR)
    await town.sync()
    return town


async def test_a_guess_is_counted_and_its_voter_told_but_the_day_goes_on(held):
    assert (held.votes()["Ann"], held.turn) == ("Cyril", 1)
    assert "“Cyr”, and your vote is counted as Cyril" in held.told("Ann")
    assert "Cyril (5): Ann (?), Bob" in held.counts()[-1]
    assert "The day goes on until" in held.counts()[-1]


@pytest.mark.parametrize(
    ("how", "text"),
    [("pm", "Yes."), ("post", "да"), ("post", "[v]cyr[/v]")],
)
async def test_the_voter_confirms_it(held, how, text):
    getattr(held, how)("Ann", text)
    await held.sync()
    assert held.dead() == ["Cyril"]


async def test_a_guess_counts_at_the_deadline(held):
    await held.reach_deadline()
    assert held.dead() == ["Cyril"]


async def test_five_certain_votes_need_no_confirmation(held):
    held.vote("Cyril", "Marla")
    await held.sync()
    assert held.dead() == ["Cyril"]
    assert "Cyril (5): Bob, Deedee, Evelyn, Fay, Marla" in text_of(held.newspapers()[-1])


async def test_a_yes_makes_no_majority_in_the_past(held):
    held.post("Bob", "[b]Unvote[/b]")
    held.pm("Ann", "yes")
    await held.sync()
    assert held.turn == 1
    assert "Cyril (4): Ann, Deedee" in held.counts()[-1]


async def test_a_yes_does_not_undo_a_vote_posted_before_it(held):
    held.vote("Bob", "Ann")
    held.pm("Ann", "yes")
    await held.sync()
    assert (held.votes()["Ann"], held.turn) == ("Bob", 1)


async def test_nothing_sent_before_the_voter_was_told_confirms(town):
    town.vote("Cyril", *FOUR)
    town.vote("Cyr", "Ann", "Ann")
    town.post("Ann", "yes")
    await town.sync()
    assert town.turn == 1


async def test_a_no_withdraws_it_only_by_message(held):
    held.post("Ann", "No.")
    await held.sync()
    assert "Ann" in held.votes()
    held.pm("Ann", "no")
    await held.sync()
    assert "Ann" not in held.votes()


async def test_a_guess_leaves_no_older_vote_to_end_the_day(town):
    town.vote("Cyril", "Ann")
    town.vote("Dee", "Ann")
    town.vote("Cyril", *FOUR)
    await town.sync()
    assert town.turn == 1


async def test_words_once_confirmed_are_no_guess_for_anyone(town):
    town.vote("Cyr", "Ann")
    await town.sync()
    town.pm("Ann", "yes")
    town.vote("cyr", *FOUR)
    await town.sync()
    assert town.dead() == ["Cyril"]


async def test_a_confirmed_guess_makes_no_nickname_of_the_words_around_its_name(town):
    town.vote("scum, that is Bob", "Ann")
    await town.sync()
    town.pm("Ann", "yes")
    town.vote("scum (Cyril)", "Fay")
    await town.sync()
    assert town.votes() == {"Ann": "Bob", "Fay": "Cyril"}


async def test_an_edit_outlives_the_confirmation_of_what_it_replaced(town):
    post = town.vote("Cyr", "Ann")
    await town.sync()
    town.pm("Ann", "yes")
    await town.sync()
    town.edit("Ann", post, "[b]Vote: Bob[/b]")
    await town.sync()
    assert town.votes() == {"Ann": "Bob"}


async def test_a_nickname_from_the_thread_gives_a_guess(town):
    town.post("Cyril", "Please call me Teapot.")
    town.vote("teapot", "Ann")
    await town.sync()
    assert "Cyril (1): Ann (?)" in town.counts()[-1]


async def test_mythrill_takes_a_guess_without_asking_for_an_answer(game):
    game.post("Ann", f"[b]Vote: Halcy / {game.events()[0]}[/b]")
    await game.sync()
    assert game.standing(votes=True)["Ann"].startswith("Halcyon /")
    assert "counted as Halcyon" in game.inbox("Ann")[-1]
    assert "yes" not in game.inbox("Ann")[-1]
