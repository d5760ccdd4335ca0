"""Whole games amid faults whose every text is a secret: the log must repeat none of them."""

import logging
import re
from itertools import cycle

import pytest

from moderator import games
from moderator.demo.cast import Cast
from moderator.hosting.play import turns
from scrapers.errors import Refused, Unreachable, Unsure
from tests.daemon.faults import Faulty
from tests.rehearsal import NAMES, Rehearsal

SECRET = "hush-hush"
HASTY = {"map": {"salt_cellars": {"timer": 1}, "old_mine": {"timer": 1}}}
SHORT = {"siege": {"waves": 1}, "dungeon": {"maps": 1, "house_rules": HASTY}}


def tripping(work, when):
    def tripped(*arguments):
        if when(*arguments):
            raise KeyError(SECRET)
        return work(*arguments)

    return tripped


async def play_turn(game, cast, monkeypatch):
    with game.desk() as desk:
        lines = cast.play(desk)
    for line in lines:
        (game.post if line.where == "thread" else game.pm)(line.name, line.bbcode)
    for name in NAMES[:4]:
        game.pm(name, f"trip over {SECRET}" if name == NAMES[0] else "role")
    errors = cycle([Unreachable, Unsure, Unreachable, Refused])
    for _ in range(4):
        game.forum.fail("send", next(errors)(f"{NAMES[1]} was not sent {SECRET}"))
    game.forum.fail("read_thread", Unreachable("The forum is down."))
    await game.sync()
    await game.sync()
    if game.status()["stage"] != "playing":
        return
    turn = game.turn
    with monkeypatch.context() as patch:
        patch.setattr(turns, "close", tripping(turns.close, lambda *_: True))
        await game.reach_deadline()
    game.forum.fail("post", Unsure("No answer came."), took_effect=True)
    while game.status()["stage"] == "playing" and game.turn == turn:
        await game.ask("close", turn)


@pytest.mark.parametrize("rules", games.names())
async def test_the_log_names_no_player_no_role_and_no_key(home, caplog, monkeypatch, rules):
    caplog.set_level(logging.INFO, "moderator")
    override = home.templates / "en" / rules / "report.j2"
    override.parent.mkdir(parents=True)
    override.write_text("{{ view['hush' ~ '-hush'].more }}")
    game = Rehearsal(home, rules=rules, settings=SHORT.get(rules), maps="text", key=SECRET)
    game.forum = Faulty(game.board)
    with game.desk() as desk:
        ruleset = desk.ruleset
    trips = tripping(
        type(ruleset).read_orders, lambda _, state, seat, said, __: SECRET in said.text
    )
    monkeypatch.setattr(type(ruleset), "read_orders", trips)
    names = NAMES[: max(ruleset.seats[0], 4 if rules in ("siege", "arena") else 7)]
    await game.start(names)
    roles = {player["role"] for player in game.status()["players"]}

    cast = Cast("en", 1)
    while game.status()["stage"] == "playing":
        await play_turn(game, cast, monkeypatch)

    assert game.status()["stage"] == "over"
    log = caplog.text.replace(str(home.path), "")
    for fault in ("cannot read a post or message", "has not gone out", "has met a fault"):
        assert fault in log
    for secret in (SECRET, *names, *roles):
        assert not re.search(rf"\b{re.escape(secret)}\b", log, re.IGNORECASE)
