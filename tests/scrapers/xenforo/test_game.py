"""Games through the daemon's rounds, with players who write as they would in a browser."""

from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from moderator.daemon.rounds import Round
from moderator.daemon.timetable import Timetable
from state.tables import Entry, Message
from state.tables import Game as Stored
from tests.rehearsal import Rehearsal
from tests.scrapers.xenforo.fake import THREAD, FakeXenForo

NAMES = ["Ann", "Bob", "Cyril", "Deedee", "Дракон"]


class Game(Rehearsal):
    def move_to(self, site, forum, thread=THREAD):
        self.site, self.forum, self.thread = site, forum, thread
        with self.desk() as desk:
            desk.game.thread = thread
        return self

    def post(self, name, text):
        self.clock.advance(seconds=1)
        self.site.post_as(name, text, thread=self.thread)

    def pm(self, name, text):
        self.clock.advance(seconds=1)
        self.site.reply_as(name, self.site.conversations_of(name)[0], text)

    def told(self, name):
        [conversation] = self.site.conversations_of(name)
        return [each["message"] for each in conversation.messages if each["username"] == "modbot"]

    async def sync(self):
        """Until the flood limit holds nothing back."""
        for _ in range(30):
            self.clock.advance(seconds=35)
            await super().sync()
            with self.desk() as desk:
                if not desk.session.scalar(select(Message.id).filter_by(status="waiting")):
                    return
        raise AssertionError("The outbox does not empty.")


@pytest.fixture
def game(home, tmp_path):
    game = Game(home, rules="mafia")
    site = FakeXenForo(
        SimpleNamespace(now=lambda: game.clock().timestamp(), sleep=game.clock.sleep)
    )
    return game.move_to(site, site.connect("modbot", tmp_path / "session"))


async def idle_poll(game):
    """The paths that it asks for."""
    with game.desk() as desk:
        station = desk.game.station_id
    clock, timetable = game.clock, Timetable(poll=timedelta(seconds=60))
    for _ in range(3):
        clock.advance(seconds=61)
        game.site.requests.clear()
        await Round(game.home, station, game.forum, clock, clock.sleep, timetable=timetable).make()
    return [request.url.path.removeprefix("/community/api/") for request in game.site.requests]


async def test_a_game_is_played_to_its_end_with_cheap_polls_and_a_restart(game):
    await game.start(NAMES)
    roles = {player["name"]: player["role"] for player in game.status()["players"]}
    goon, cop = game.player("Goon"), game.player("Cop")
    first, second, third = (name for name in NAMES if roles[name] == "Townie")

    async def eliminate(victim, voters):
        for name in voters:
            game.post(name, f"[B]Vote: [USER=3]@{victim}[/USER][/B]")
        await game.sync()

    assert await idle_poll(game) == ["conversations/", "threads/7/posts"]
    await eliminate(first, [goon, second, third])
    game.forum = game.site.connect("modbot")
    game.pm(goon, f"Team kill: {second}")
    game.pm(cop, f"Investigate: {goon}")
    await game.reach_deadline()
    await game.sync()
    assert [p["name"] for p in game.status()["players"] if not p["alive"]] == [first, second]
    assert goon in game.told(cop)[-1]
    await eliminate(goon, [cop, third])

    assert game.status()["stage"] == "over"
    with game.desk() as desk:
        assert not desk.session.scalar(select(Message.id).filter(Message.error.is_not(None)))
    for name in NAMES:
        assert f"Your role: {roles[name]}" in game.told(name)[0]


async def test_a_player_in_two_games_names_one_by_quoting_it_or_is_asked(game):
    game.site.flood_seconds = 0
    game.forum.limits = replace(game.forum.limits, flood_seconds=0, pm_seconds=0)
    await game.start(NAMES)
    game.site.post_as("warden", "Another game.", thread="8")
    other = Game(game.home, "manor", rules="mafia", beside=game)
    await other.move_to(game.site, game.forum, "8").start(NAMES)
    hall, manor = (told for told in game.told("Ann") if "Your role: " in told)

    game.pm("Ann", f'[QUOTE="modbot, convMessage: 1"]\n{hall}\n[/QUOTE]\nto the host: rain?')
    game.pm("Ann", "to the host: snow?")
    await game.sync()
    assert "» manor" in manor
    assert all(name in game.told("Ann")[-1] for name in ("hall", "manor"))
    game.pm("Ann", "manor")
    await game.sync()
    with game.desk() as desk:
        query = select(Entry.body, Stored.name).join(Stored, Stored.id == Entry.game_id)
        filed = desk.session.execute(query.where(Entry.kind == "message").order_by(Entry.id)).all()
    assert [(body[-5:], name) for body, name in filed] == [("rain?", "hall"), ("snow?", "manor")]
