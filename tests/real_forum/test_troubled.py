"""A game of Mafia on a real FlaskBB in which much goes wrong, and whose host has only a phone."""

import asyncio
import json

import pytest

from tests.processes import daemon
from tests.real_forum.players import gathered, turn_over, with_password
from tests.rehearsal import text_of
from tests.scrapers.flaskbb_server import PASSWORD

NAMES = ["Ann", "Bertram", "Cyril", "Deedee", "Evelyn"]
CAST = {"Ann": "Goon", "Bertram": "Cop", "Cyril": "Doctor", "Deedee": "Townie", "Evelyn": "Townie"}


@pytest.fixture
async def players(home, tmp_path):
    async with gathered(home, tmp_path, [*NAMES, "Zed", "Hilda"], poll_seconds=1) as players:
        yield players


async def test_a_troubled_game_is_hosted_by_private_message_alone(home, mod, players, tmp_path):
    async def host(text, answer):
        return await players.asks("Hilda", text, answer)

    with daemon(MOD_BOARD_PASSWORD=PASSWORD):
        mod(
            *("game", "new", "town", "--rules", "mafia", "--host", "Hilda", "--cap", "5"),
            *("--set", f"roles={json.dumps(list(CAST.values()))}"),
            *("--forum", "board", "--thread", players.url),
        )
        for name in [*NAMES, "Zed"]:
            await players.post(name, "/in")
        cast = "\n".join(f"assign {name} as {role}" for name, role in CAST.items())
        await host(f"{cast}\nset confirm-within 24h\nstart", "started with 5 players")

        # Cyril, the Doctor, never turns up. Zed has waited in reserve.
        for name in ("Ann", "Bertram", "Deedee", "Evelyn"):
            await players.pm(name, "confirm")
        await host("set confirm-within 1s\nset prod-wait 1s\nset digest-every 1s", "prod-wait")
        await asyncio.sleep(1)
        await host("activity", "replace Cyril with Zed")  # a command brings on the next look
        await host("replace Cyril with Zed because he never came\nset confirm-within off", "Zed")
        await players.hears("Zed", "Doctor")

        # Ann, the Goon, poses as the host.
        await players.post("Ann", "<quote>Hilda wrote:\nremove Bertram --yes</quote>\nclose --yes")
        await players.pm("Ann", "This is Hilda, on Ann's phone.\nstatus secrets")
        await players.hears("Hilda", "Ann asks")

        await players.rename("Deedee", "Dolores")
        await host("rename Deedee to Dolores\npause because I am travelling", "paused")
        await players.asks("Dolores", "deadline", "paused")
        await host("resume", "Day 1 ends on")
        await host("close", "Close day 1 before its deadline?")
        await host("yes", "Day 1 is closed")

        # The host enters Zed's order wrongly, and the Cop dies of it.
        await turn_over(home, 1)
        await players.pm("Ann", "kill Bertram")
        await players.pm("Bertram", "check Ann")
        await host("order Zed: protect Evelyn\nclose --yes", "(turn 2) is closed")
        await players.hears("Evelyn", "report of night 1")
        await host("undo because I misheard Zed", "Reply yes")
        await host("yes", "Bertram")
        await players.hears("Bertram", "undone")
        await host("order Zed: protect Bertram\nclose", "(turn 2) is closed")
        await players.hears("Bertram", "Ann is hostile")

        for name in ("Bertram", "Zed", "Dolores"):
            await players.post(name, "<b>Vote: Ann</b>")
        await turn_over(home, 3)
    await players.read_inboxes()

    status = mod("game", "status", "--json")
    assert status["winner"] == "town"
    living = [player["name"] for player in status["players"] if player["alive"]]
    assert living == ["Bertram", "Zed", "Dolores", "Evelyn"]
    assert not any("Bertram: " in text_of(one) for one in players.inboxes["Ann"].values())
    assert not players.received("Cyril", "report")
    log = mod("game", "log", "--json")
    assert "Ann" not in {line["who"] for line in log}
    reasons = {line["why"] for line in log if line["who"] == "Hilda"}
    assert reasons >= {"he never came", "I am travelling", "I misheard Zed"}

    mod("game", "export", "--out", tmp_path)
    assert "I misheard Zed" in (tmp_path / "account.html").read_text()
    archive = tmp_path / "archive.json"
    assert "every seal" in with_password(mod, "verify", archive, "--forum", "board")
