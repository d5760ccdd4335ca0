"""Three defenders hold a town on a real FlaskBB, ordering in its thread and by message."""

from html import escape

import pytest

from moderator.engine.dice import Dice
from tests.processes import daemon
from tests.real_forum.players import desk, gathered, reach_deadline, with_password
from tests.rehearsal import text_of
from tests.scrapers.flaskbb_server import PASSWORD

NAMES = ["Ann", "Kit_9", "Пётр"]


@pytest.fixture
async def players(home, tmp_path):
    async with gathered(home, tmp_path, NAMES) as players:
        yield players


def sensible_orders(home):
    with desk(home) as game:
        dice, rules = Dice(b"players", "", game.turn.number), game.ruleset
        return [
            (name, rules.spell(order, game.roster, "en"))
            for seat, name in game.roster.items()
            for order in rules.improvise(game.state, seat, dice)
        ]


async def test_a_siege_from_sign_up_to_its_rewards(home, mod, players, tmp_path):
    posted_in = set()
    with daemon(MOD_BOARD_PASSWORD=PASSWORD):
        mod(
            *("game", "new", "town", "--rules", "siege", "--set", "waves=1"),
            *("--forum", "board", "--thread", players.url),
        )
        for name in NAMES:
            await players.post(name, "/in")
        mod("game", "start")
        await players.pm("Ann", "where can I reach?")
        while (status := mod("game", "status", "--json"))["stage"] == "playing":
            turn = status["turn"]
            for name, words in sensible_orders(home):
                if name == "Kit_9":
                    await players.pm(name, words)
                else:
                    await players.post(name, f"For the town!\n<b>{escape(words)}</b>")
                    posted_in.add(turn)
            if turn == 1:
                await reach_deadline(home, turn)
            else:
                mod("night", "close", "--turn", turn)
    await players.read_inboxes()

    posts = await players.bot_posts()
    sealed = [post for post in posts if "seal-" in post.body]
    maps = await players.maps(sealed)
    assert len(set(maps)) == len(sealed) == status["turn"] + 1
    assert max(map(len, maps)) <= 120_000
    receipts = [text for text in map(text_of, posts) if text.startswith("Orders for round")]
    assert len(receipts) == len(posted_in) > 1
    assert not any("not accepted" in text or "Kit_9:" in text for text in receipts)
    assert len(players.received("Kit_9", "orders accepted")) == players.messages_sent["Kit_9"]
    assert len(players.received("Ann", "your question")) == 1
    assert all(name in text_of(posts[-1]) for name in NAMES)

    mod("game", "export", "--out", tmp_path)
    archive = tmp_path / "archive.json"
    assert "every seal" in with_password(mod, "verify", archive, "--forum", "board")
