"""Nineteen accounts play a whole game on a real FlaskBB, and read it back as they saw it."""

import hashlib
import json
import os
import re
from html import escape

import pytest

from moderator import games
from moderator.engine.orders import VOTE
from tests.processes import daemon
from tests.real_forum.players import desk, gathered, reach_deadline, with_password
from tests.rehearsal import conspire, text_of
from tests.scrapers.flaskbb_server import PASSWORD

NAMES = [
    *["Ann", "Bob", "Cyril", "Deedee", "Evelyn", "Fay", "Gus", "Halcyon", "Ivo", "Juniper"],
    *["Kit_9", "Lou", "Marla", "Marlo", "Ned", "Osk", "Пётр", "Quill", "Rue"],
]
BY_SCHEDULE = (1, 3)


@pytest.fixture
async def players(home, tmp_path):
    async with gathered(home, tmp_path, NAMES, poll_seconds=60) as players:
        yield players


def house_rules(folder):
    """At full health a game takes a dozen nights, of some sixty messages each."""
    roles = (
        [] if os.environ.get("MOD_TEST_DEPTH") else games.load("mythrill").tables.of_kind("role")
    )
    file = folder / "frail.toml"
    file.write_text("".join(f"[house_rules.role.{role}]\nhp = 2\n" for role in roles))
    return file


async def play_night(home, mod, players, turn):
    with desk(home) as game:
        lines = conspire(game)
    for name, slot, words in lines:
        if slot != VOTE:
            await players.pm(name, words)
        elif NAMES.index(name) % 3 == turn % 3:
            await players.post(name, f"I have my reasons.\n<b>Vote: {escape(words)}</b>")
    if turn in BY_SCHEDULE:
        await reach_deadline(home, turn)
    else:
        mod("night", "close", "hall", "--turn", turn)


async def test_a_game_from_sign_up_to_victory(home, mod, players, tmp_path):
    checked = with_password(mod, "doctor", "--thread", players.url, "--json")
    assert "problem" not in {finding["verdict"] for finding in checked}

    # Only the daemon has the password, as under systemd.
    with daemon(MOD_BOARD_PASSWORD=PASSWORD) as process:
        mod(
            *("game", "new", "hall", "--forum", "board", "--thread", players.url),
            *("--settings", house_rules(tmp_path)),
        )
        for name in NAMES:
            await players.post(name, "/in")
        mod("game", "start")
        dealt = {
            p["name"]: p["role"] for p in mod("game", "status", "--secrets", "--json")["players"]
        }
        chief = next(name for name, role in dealt.items() if role == "Chief")
        await players.pm("Lou", "letter to Chief: *mind* the [dwarves]")
        mod("sync")
        mod("letters", "approve", mod("letters", "list", "--json")[0]["id"])
        while (status := mod("game", "status", "--json"))["stage"] == "playing":
            await play_night(home, mod, players, status["turn"])
    await players.read_inboxes()
    nights = status["turn"]

    with desk(home) as game:
        closers = [turn.closed_by for turn in game.turns[1:]]
    assert closers == ["deadline" if n in BY_SCHEDULE else "host" for n in range(1, nights + 1)]

    posts = await players.bot_posts()
    sealed = [post for post in posts if "seal-" in post.body]
    assert [int(re.search(r"seal-(\d+)", p.body)[1]) for p in sealed] == list(range(nights + 1))
    assert len(await players.maps(sealed)) == len(sealed)
    key = re.search(r"\b[0-9a-f]{64}\b", text_of(posts[-1]))[0]
    assert hashlib.sha256(key.encode()).hexdigest() in posts[0].body
    assert all(name in text_of(posts[-1]) for name in NAMES)
    sides = {
        p["side"] for p in mod("game", "status", "--secrets", "--json")["players"] if p["alive"]
    }
    assert sides == {status["winner"]} - {None} or nights == 20

    for name in NAMES:
        (card,) = players.received(name, "your role")
        assert dealt[name] in text_of(card)
        orders_sent = players.messages_sent[name] - (name == "Lou")
        assert len(players.received(name, "orders accepted")) == orders_sent
        assert not players.received(name, "NOT accepted") + players.received(name, "not counted")
        reports = [message.subject.split("#")[0] for message in players.received(name, "report")]
        assert len(reports) == len(set(reports)) >= 1
    survivors = [player["name"] for player in status["players"] if player["alive"]]
    assert all(players.received(name, f"report of night {nights}") for name in survivors)
    if letters := players.received(chief, "anonymous letter"):
        assert "*mind* the [dwarves]" in text_of(letters[0])
        assert "Lou" not in text_of(letters[0])
    mod("game", "export", "--out", tmp_path)
    after_night_1 = json.loads((tmp_path / "archive.json").read_text())["turns"][1]["state"]
    with desk(home) as game:
        standings = game.ruleset.standings(game.ruleset.load(after_night_1))
    assert len(letters) == standings[str(NAMES.index(chief) + 1)].alive

    verdict = with_password(mod, "verify", tmp_path / "archive.json", "--forum", "board")
    assert "every seal" in verdict
    assert not any(role in process.log for role in dealt.values())
    for file in filter(lambda path: path.is_file(), home.path.rglob("*")):
        assert PASSWORD.encode() not in file.read_bytes()
        assert file.name == "settings.toml" or file.stat().st_mode & 0o077 == 0
