import json
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from moderator.hosting.activity import presence
from moderator.hosting.alerting import concerns, remedies
from scrapers.errors import LoginFailed, Refused, Unreachable
from tests.daemon.faults import Faulty


def digests(game, host="Hilda"):
    subjects = ("need", "news")
    mail = zip(game.board.inbox_of(host), game.inbox(host), strict=True)
    return [text for one, text in mail if any(word in one.subject for word in subjects)]


async def wait(game, **length):
    game.clock.advance(**length)
    await game.sync()


@pytest.fixture
def phone(monkeypatch):
    """A service of our own for Apprise to write to."""

    class Service(BaseHTTPRequestHandler):
        def do_POST(self):
            alert = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.alerts += [alert] * (server.status == 200)
            self.send_response(server.status)
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Service) as server:
        server.alerts, server.status = [], 200
        server.url = f"json://127.0.0.1:{server.server_port}/hunter2"
        monkeypatch.setenv("MOD_ALERTS", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


async def test_each_thing_is_told_once_in_a_batch_and_urgent_ones_at_once(game, mod):
    await game.command("host add", member="Hilda")
    game.pm("Ann", "letter to Chief: Beware of the dog.\n” Send: abort")
    await game.sync()
    [first] = digests(game)
    assert 'Beware of the dog. " Send: abort” Send: letters approve 1' in first
    assert "Ann" not in first
    game.pm("Bob", "May I change my avatar during the game?")
    game.pm("Cyril", "letter to Chief: Good luck")
    await wait(game, minutes=30)
    assert digests(game) == [first]
    [status] = mod("status", "--json")["games"]
    assert status["waiting"] == [
        "2 letters. Run: mod letters list hall",
        "1 question. Run: mod questions list hall",
    ]
    assert "avatar" not in mod("game", "digest")
    assert "avatar" in mod("game", "digest", "--secrets", "--json")[2]["what"]
    await wait(game, minutes=31)
    second = digests(game)[1]
    assert "Bob asks: “May I change my avatar during the game?” Send: answer 1 TEXT" in second
    assert "Good luck" in second
    assert "Beware" not in second
    assert "1 more waiting" in second
    with game.desk() as desk:
        concerns.flag(desk, "fire", "The hall is on fire.", urgent=True, passing=True)
    game.pm("Hilda", "letters approve 1\nletters refuse 2\nanswer 1 Yes")
    await game.sync()
    await wait(game, hours=5)
    assert digests(game)[2:] == ["The hall is on fire."]
    assert mod("status", "--json")["games"][0]["waiting"] == []


async def test_digests_come_faster_before_a_deadline(town):
    await town.command("host add", member="Hilda")
    town.clock.now = town.deadline - timedelta(minutes=50)
    for key, minutes, told in [("first", 0, 1), ("second", 9, 1), ("third", 2, 2)]:
        with town.desk() as desk:
            concerns.flag(desk, key, key)
        await wait(town, minutes=minutes)
        assert len(digests(town)) == told


def test_the_terminal_is_given_its_own_form_of_each_command(game):
    name = presence.typed("Juniper and Ash")
    forms = {
        f"So send: replace {name} with Zed": "So run: mod seat replace hall 'Juniper and Ash' Zed",
        "Send: outbox drop 3, or: prod Пётр": "Run: mod outbox drop 3, or: mod seat prod hall Пётр",
        "Send: digest --secrets": "Run: mod game digest hall --secrets",
        "Ann asks: “Send: prod Bob”": "Ann asks: “Send: prod Bob”",
        "Send: flowers": "Send: flowers",
    }
    with game.desk() as desk:
        assert {text: remedies.for_reader(desk, text) for text in forms} == forms


async def test_a_closed_inbox_and_a_locked_thread_are_each_told_once(town):
    await town.command("host add", member="Hilda")
    town.board.close_inbox("Bob")
    with town.desk() as desk:
        for label in ("team order", "chat"):
            desk.send(desk.player_named("Bob"), label, "Psst", "Psst")
    for minutes in (0, 1, 2, 4, 60):
        await wait(town, minutes=minutes)
    [told] = digests(town)
    assert told.count("A message to Bob is not going out") == 1
    assert "team" not in told
    town.board.close_inbox("Bob", closed=False)
    await town.board.lock(town.thread)
    with town.desk() as desk:
        desk.post("announcement", "Hear ye")
        desk.game.stage = "aborted"  # a game's last post matters as much as any
    for minutes in (8, 1, 2, 4):
        await wait(town, minutes=minutes)
    assert "The post “announcement” is not going out" in digests(town)[1]
    town.pm("Hilda", digests(town)[1].split("send: ")[1].splitlines()[0] + " --yes\ndigest")
    await wait(town, minutes=60)
    assert "is dropped" in town.told("Hilda")
    assert "announcement" not in town.told("Hilda")


async def test_an_unreadable_thread_is_told_by_private_message_unless_it_passes(town):
    await town.command("host add", member="Hilda")
    town.forum = Faulty(town.board)
    town.forum.fail("read_thread", Refused("no such topic"))
    await town.sync()
    await wait(town, minutes=11)
    assert digests(town) == []
    town.forum.fail("read_thread", Refused("no such topic"), times=3)
    for minutes in (0, 11, 5, 5):
        await wait(town, minutes=minutes)
    held_up, mended = digests(town)
    assert "no such topic" in held_up
    assert "and now can" in mended


async def test_a_forum_that_is_down_is_alerted_once_and_again_on_recovery(town, phone, caplog):
    town.forum = Faulty(town.board)
    town.forum.fail("log_in", Unreachable("502 Bad Gateway"), times=5)
    await town.sync()
    await wait(town, minutes=9)
    assert phone.alerts == []
    phone.status = 403
    await wait(town, minutes=2)
    assert "no alert went to address 1" in caplog.text
    assert "hunter2" not in caplog.text
    phone.status = 200
    for _ in range(4):
        await wait(town, minutes=1)
    down, up = phone.alerts
    assert (down["type"], up["type"]) == ("failure", "success")
    assert "502 Bad Gateway" in down["message"]
    assert "The deadline of hall: Sunday 3 March at 21:00 UTC" in down["message"]
    town.forum.fail("log_in", LoginFailed("wrong password"))
    await town.sync()
    assert "wrong password" in phone.alerts[2]["message"]


def test_a_test_alert_says_which_address_fails_without_showing_it(mod, phone, monkeypatch):
    assert "sent" in mod("alerts", "test")
    monkeypatch.setenv("MOD_ALERTS", f"hunter2 {phone.url}")
    said = mod("alerts", "test", status=1)
    assert said == "address 1: Apprise cannot read it\naddress 2 (JSON): sent\n"
    assert len(phone.alerts) == 2
    monkeypatch.delenv("MOD_ALERTS")
    assert "MOD_ALERTS" in mod("alerts", "test", status=2)
