"""Whole games, lost at many moments and restored from a backup of an earlier one.

With MOD_TEST_DEPTH over 1, the games are longer, and every pair of moments is tried.
"""

import os
from contextlib import closing

import pytest

from moderator.engine.dice import Dice
from moderator.engine.orders import VOTE
from moderator.hosting.seats import dealing
from tests.rehearsal import NAMES, Rehearsal
from tests.restores import back_up, fork, played, restore, shown, told_to_host

DEPTH = int(os.environ.get("MOD_TEST_DEPTH", "1"))
PLAYERS = {"mafia": 7, "mythrill": 19, "siege": 4, "arena": 4}


def improvised(game):
    with game.desk() as desk:
        for seat, name in desk.roster.items():
            dice = Dice(b"players", seat, desk.turn.number)
            orders = desk.ruleset.improvise(desk.state, seat, dice)
            for is_vote in (True, False):
                chosen = [order for order in orders if (order.slot == VOTE) == is_vote]
                if words := [desk.ruleset.spell(order, desk.roster, "en") for order in chosen]:
                    yield name, is_vote, "\n".join(words)


async def moments(game, players, turns):
    """Plays, and stops after each round to say whether it was the last."""
    await game.sync()
    yield False
    for name in NAMES[:players]:
        game.post(name, "/in")
    await game.sync()
    game.clock.advance(hours=1)
    with game.desk() as desk:
        dealing.start(desk)
    await game.sync()
    yield False
    while game.status()["stage"] == "playing" and (turn := game.turn) <= turns:
        for name, is_vote, words in list(improvised(game)):
            if is_vote:
                game.post(name, f"[b]Vote: {words}[/b]")
            else:
                game.pm(name, words)
        await game.sync()
        yield False
        if game.status()["stage"] == "playing" and game.turn == turn:
            await game.reach_deadline()
            yield False
    yield True


@pytest.mark.parametrize("rules", PLAYERS)
async def test_a_restored_game_is_the_undisturbed_one(home, tmp_path, rules):
    game, saved = Rehearsal(home, rules=rules), []
    turns = 40 if rules == "mafia" else DEPTH
    async for is_last in moments(game, PLAYERS[rules], turns):
        saved.append(back_up(game))
        for file in saved if DEPTH > 1 else saved[-2::-2] * is_last:
            lost = fork(game, tmp_path / "lost")
            restore(lost, file)
            with closing(lost.home):
                await lost.sync()
                await lost.sync()
                assert played(lost) == played(game), (saved.index(file), len(saved))
                (posts, inboxes), (ours, theirs) = shown(lost), shown(game)
                assert inboxes == theirs
                assert posts[: len(ours)] == ours
                # The one new post that there may be is the notice of new seals.
                added = [post.body for post in lost.bot_posts()[len(ours) :]]
                assert len(added) == ("the seals differ" in told_to_host(lost)), added
                assert all("restored from a backup" in body for body in added)
    assert len(saved) >= 5
