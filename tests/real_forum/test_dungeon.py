"""A short campaign on a real FlaskBB: the guild and a Raid side by side, and a newcomer."""

import pytest

from tests.processes import daemon
from tests.real_forum.players import gathered, reach_deadline, with_password
from tests.rehearsal import text_of
from tests.scrapers.flaskbb_server import PASSWORD

NAMES = ["Ann", "Kit_9", "Пётр"]


@pytest.fixture
async def players(home, tmp_path):
    async with gathered(home, tmp_path, NAMES) as players:
        yield players


def rounds(mod):
    return {one["key"]: one["round"] for one in mod("game", "status", "--json")["scenes"]}


async def test_a_campaign_from_sign_up_to_its_finale(home, mod, players, tmp_path):
    with daemon(MOD_BOARD_PASSWORD=PASSWORD):
        mod(
            *("game", "new", "delve", "--rules", "dungeon", "--scene-deadline", "raid: 5h"),
            *("--forum", "board", "--thread", players.url),
        )
        await players.post("Ann", "/in\n<b>Create Brann, END</b>\n<b>Buy a sword</b>\n<b>Join</b>")
        await players.post("Kit_9", "/in")
        mod("game", "start")
        await reach_deadline(home, 1)
        assert rounds(mod) == {"guild": 2, "raid-1": 1}

        await players.pm("Kit_9", "buy a dagger")
        await players.post("Пётр", "/in\n<b>Buy a spear</b>")
        await players.post("Ann", "<b>Wait</b>")
        await reach_deadline(home, 2)
        assert rounds(mod) == {"guild": 2, "raid-1": 2}

        await players.post("Ann", "<b>Leave</b>")
        mod("night", "close", "--scene", "guild")
        assert rounds(mod) == {"guild": 3, "raid-1": 2}
        mod("night", "close", "--scene", "raid")
        assert rounds(mod) == {"guild": 3}
        mod("game", "end", "--yes")
        mod("sync")
    await players.read_inboxes()

    posts = await players.bot_posts()
    texts = list(map(text_of, posts))
    results = [text for text in texts if "seal-" in text][1:]
    assert [text.partition("\n")[0] for text in results] == [
        "Guild: round 1",
        "The Salt Cellars: round 1",
        "Guild: round 2",
        "The Salt Cellars: round 2",
        "The story ends here",
    ]
    assert "Ann buys Sword" in results[0]
    assert "buys" not in results[1]
    assert 0 < results[2].index("Kit_9 buys Dagger") < results[2].index("Пётр buys Spear")
    assert "Ann returns to the guild" in results[3]
    assert len(await players.maps([post for post in posts if post.images])) == 3
    assert sum(text.startswith("Пётр has joined") for text in texts) == 1
    assert all(len(players.received(name, "your role")) == 1 for name in NAMES)
    assert len(players.received("Kit_9", "orders accepted")) == 1

    mod("game", "export", "--out", tmp_path)
    archive = tmp_path / "archive.json"
    assert "every seal" in with_password(mod, "verify", archive, "--forum", "board")
