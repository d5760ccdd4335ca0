"""The deal or the whole game is given up, and the log tells of all that hosts have done."""

import json
from pathlib import Path

import pytest

from moderator.hosting.errors import Declined
from moderator.hosting.record import verifying
from tests.hosting.test_undo import checked, thread_of
from tests.rehearsal import text_of


def roles(town):
    return {player["name"]: player["role"] for player in town.status()["players"]}


async def test_a_redeal_voids_the_old_roles_and_can_wait_for_new_seats(town):
    first = roles(town)
    town.vote("Ann", *town.others("Ann")[:5])
    town.post("Zed", "Room for one more?")
    await town.sync()
    await town.command("seat replace", player="Bob", newcomer="Zed")
    await town.command("game redeal", why="a role was leaked")
    assert (town.turn, town.dead(), town.votes()) == (1, [], {})
    assert sorted(roles(town).values()) == sorted(first.values())
    assert list(roles(town).values()) != list(first.values())
    for name, role in roles(town).items():
        assert town.told(name).startswith("This is a new deal.")
        assert role in town.told(name)

    await town.command("seat remove", player=town.player("Townie"))
    with pytest.raises(Declined, match="7 players are left, and it needs 8"):
        await town.command("game redeal")
    await town.command("game redeal", signups=True)
    town.post("Yan", "/in")
    await town.ask("start")
    assert len(roles(town)) == 8
    assert "Yan" in roles(town)

    archive = await checked(town)
    assert [turn["number"] for turn in archive["withdrawn"]] == [0, 1, 0]
    parsed = verifying.parse(json.dumps(archive).encode(), "archive.json")
    assert verifying.unconfirmed_signups(parsed, thread_of(town)) == []


async def test_an_abort_reveals_only_when_asked_and_the_log_keeps_secrets(town, mod, tmp_path):
    cop = town.player("Cop")
    town.vote("Ann", *town.others("Ann")[:5])
    await town.sync()
    await town.command("order set", player=cop, text="investigate Marlo", why="the Cop phoned")
    await town.command("game pause", why="holiday")
    log = mod("game", "log", "--json")
    assert [(row["turn"], row["who"], row["command"], row["why"]) for row in log] == [
        (0, "host", "game start", ""),
        (2, "host", "order set …", "…"),
        (2, "host", "game pause", "holiday"),
    ]
    assert cop in mod("game", "log", "--secrets", "--json")[1]["command"]

    assert "for good" in mod("game", "abort", status=1, stdin="n\n")
    await town.command("game abort")
    assert town.status()["stage"] == "aborted"
    assert not any(secret in town.bot_posts()[-1].body for secret in ("Cop", "test key"))
    for command, refusal in (("night undo", "was aborted"), ("game redeal", "is over")):
        with pytest.raises(Declined, match=refusal):
            await town.command(command)
    await town.command("game abort", reveal=True)
    assert f"{cop}: Cop" in text_of(town.bot_posts()[-1])
    assert "test key" in town.bot_posts()[-1].body
    with pytest.raises(Declined, match="aborted already"):
        await town.command("game abort", reveal=True)

    archive = await checked(town)
    assert archive["afterword"]["journal"][0]["text"] == "game abort --reveal"
    mod("game", "export", "--out", tmp_path)
    assert "The host aborted the game in turn 2." in mod("verify", tmp_path / "archive.json")


def test_an_archive_of_the_first_format_still_checks_out(mod):
    assert "replay exactly" in mod("verify", Path(__file__).with_name("archive_of_format_1.json"))
