"""On a real FlaskBB, the bot knows its own words again after the forum has typeset them."""

from tests.real_forum.players import gathered
from tests.rehearsal import text_of
from tests.scrapers.flaskbb_server import PASSWORD

NAMES = ["Ann", "Kit_9", "Пётр", "Deedee"]


async def test_a_deal_and_a_round_are_replayed_and_not_sent_again(home, mod, tmp_path, monkeypatch):
    monkeypatch.setenv("MOD_BOARD_PASSWORD", PASSWORD)
    async with gathered(home, tmp_path, NAMES) as players:
        mod("game", "new", "pit", "--rules", "arena", "--forum", "board", "--thread", players.url)
        mod("backup", tmp_path / "saved.zip")
        for name in NAMES:
            await players.post(name, "/in")
        mod("game", "start")
        await players.post("Ann", "<b>wait</b>")
        await players.pm("Kit_9", "wait")
        mod("night", "close", "--turn", 1)
        status = mod("game", "status", "--secrets", "--json")
        posts = [post.id for post in await players.bot_posts()]
        await players.read_inboxes()
        received = {name: len(inbox) for name, inbox in players.inboxes.items()}

        home.close()
        mod("restore", tmp_path / "saved.zip", "--yes", "--complete")
        mod("sync")

        *earlier, notice = await players.bot_posts()
        assert "seals in the archive will differ" in text_of(notice), mod("status")
        assert "paused" not in text_of(notice), mod("status")
        assert [post.id for post in earlier] == posts
        assert mod("game", "status", "--secrets", "--json")["players"] == status["players"]
        await players.read_inboxes()
        assert {name: len(inbox) for name, inbox in players.inboxes.items()} == received
