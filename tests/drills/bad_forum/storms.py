"""One game, played on a board of its own while a share of the bot's requests fail."""

import re
from contextlib import closing
from dataclasses import dataclass, field
from datetime import timedelta
from html import escape
from random import Random

from moderator.hosting.home import Home
from tests.drills.bad_forum.games import proxied_game
from tests.drills.bad_forum.proxy import storm
from tests.rehearsal import text_of
from tests.scrapers.flaskbb_server import flaskbb_board

# A reference is random, the port is the board's own, and waiting out a fault takes time.
_VARYING = re.compile(r"#[b-z2-9]{8}\b|(?<=127\.0\.0\.1:)\d+|\([^()]* left[^()]*\)")


@dataclass
class Outcome:
    status: dict
    deadlines: list
    thread: list
    inboxes: dict
    requests: int = field(compare=False)
    faults: list = field(compare=False)


async def play(folder, names, rules, settings, script, *, share=0.0, seed=0, **options):
    """`script` gives the turn's moves, as (name, is a vote, words). Returns how all has ended."""
    skew = timedelta(minutes=Random(seed).choice([-47, 47]) if share else 0)
    with (
        flaskbb_board(folder / "board", [*names, "modbot"], moderators=["warden"]) as board,
        closing(Home(folder / "home")) as home,
    ):
        async with proxied_game(
            home, board, "modbot", rules, settings, skew=skew, **options
        ) as game:
            game.proxy.weather = storm(Random(seed), share)
            await game.start(names)
            await game.settle()
            deadlines = []
            while game.status()["stage"] == "playing":
                deadlines.append(game.deadline)
                await _play_turn(game, script)
            return Outcome(
                game.status(),
                deadlines,
                [
                    (post.author.name, _steady(text_of(post)), len(post.images))
                    for post in await game.posts()
                ],
                {name: list(map(_steady, await game.inbox(name))) for name in names},
                len(game.proxy.seen),
                game.proxy.faults,
            )


async def _play_turn(game, script):
    turn, deadline = game.turn, game.deadline
    game.clock.now = deadline - timedelta(hours=20)
    for name, is_vote, words in script(game):
        words = escape(words)
        await (game.post(name, f"<b>Vote: {words}</b>") if is_vote else game.pm(name, words))
    await game.settle()
    if game.turn == turn and game.status()["stage"] == "playing":
        await game.reach_deadline()


def _steady(text):
    return _VARYING.sub("", text)
