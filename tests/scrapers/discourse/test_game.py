"""Games through the daemon's rounds, with players who write as they would in a browser."""

from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import select

from moderator.daemon.rounds import Round
from moderator.daemon.timetable import Timetable
from moderator.hosting.forums.forecast import Forecast
from scrapers.discourse.adapter import Discourse
from state.tables import Entry, Message
from state.tables import Game as Stored
from tests.rehearsal import START, Rehearsal
from tests.scrapers.discourse.fake import FakeDiscourse
from tests.scrapers.discourse.site import Topic

NAMES = ["Ann", "Bob", "Cyril", "Deedee", "Дракон"]


class SharedTime:
    def __init__(self, clock):
        self.clock, self.sleep = clock, clock.sleep

    def now(self):
        return self.clock().timestamp()

    @property
    def seconds(self):
        return self.now()

    @seconds.setter
    def seconds(self, seconds):
        self.clock.advance(seconds=seconds - self.now())


class Game(Rehearsal):
    def take_place(self, site, file):
        self.site, self.forum = site, site.connect(file=file)
        return self

    def post(self, name, text):
        self.site.write(name, self.thread, f"{text}\nThat is all from me.")

    def pm(self, name, text, answers=None):
        self.site.write(name, self.conversation(name).id, text, answers)

    def conversation(self, name):
        [topic] = self.site.conversations_of(name)
        return topic

    async def sync(self):
        """Until the flood limit holds nothing back."""
        for _ in range(5):
            self.clock.advance(seconds=20)
            await super().sync()
            with self.desk() as desk:
                if not desk.session.scalar(select(Message.id).filter_by(status="waiting")):
                    return


@pytest.fixture
def opened(home, tmp_path):
    game = Game(home, rules="mafia")
    site = FakeDiscourse(time=SharedTime(game.clock))
    for name in NAMES[:-1]:
        site.add_user(name)
    return game.take_place(site, tmp_path / "session")


@pytest.fixture
async def game(opened):
    return await opened.start(NAMES)


async def test_a_game_is_played_to_its_end_with_a_restart_and_no_refusal(game, tmp_path):
    site = game.site
    roles = {player["name"]: player["role"] for player in game.status()["players"]}
    goon, cop = game.player("Goon"), game.player("Cop")
    first, second, third = (name for name in NAMES if roles[name] == "Townie")

    async def eliminate(victim, voters):
        for name in voters:
            game.post(name, f"**Vote: {victim}**")
        await game.sync()

    await eliminate(first, [goon, second, third])
    game.take_place(site, tmp_path / "session")
    game.pm(goon, f"Team kill: {second}")
    game.pm(cop, f"Investigate: {goon}")
    game.pm(third, "sleep, good night")
    await game.sync()
    await game.reach_deadline()
    await game.sync()
    assert [p["name"] for p in game.status()["players"] if not p["alive"]] == [first, second]
    assert goon in game.conversation(cop).posts[-1].raw
    await eliminate(goon, [cop, third])

    assert game.status()["stage"] == "over"
    assert site.refusals == []
    for name in NAMES:
        conversation = game.conversation(name)
        assert [user.name for user in conversation.people] == ["modbot", name]
        assert f"Your role: {roles[name]}" in conversation.posts[0].raw


async def test_a_padded_command_is_long_enough_and_is_read_bare(opened):
    raw = "/in <padding-to-reach-twenty>"
    opened.site.write("Ann", opened.thread, raw)
    assert len(raw) >= Discourse.limits.least_characters
    assert (await opened.forum.read_thread(opened.thread))[-1].body.strip() == "/in"


async def test_an_order_that_is_edited_after_its_receipt_counts_as_edited(game):
    goon = game.player("Goon")
    first, second, third = (p["name"] for p in game.status()["players"] if p["role"] == "Townie")
    for name in (goon, second, third):
        game.post(name, f"**Vote: {first}**")
    await game.sync()
    game.pm(goon, f"Team kill: {second}")
    order = game.conversation(goon).posts[-1]
    await game.sync()
    game.site.rewrite(order, f"Team kill: {third}")
    await game.sync()
    assert third in game.conversation(goon).posts[-1].raw
    await game.reach_deadline()
    await game.sync()
    assert {p["name"] for p in game.status()["players"] if not p["alive"]} == {first, third}


async def test_an_idle_poll_is_three_requests_while_a_conversation_is_unanswered(game):
    with game.desk() as desk:
        station = desk.game.station_id
    timetable = Timetable(poll=timedelta(seconds=60))
    for _ in range(3):
        game.clock.advance(seconds=61)
        game.site.requests.clear()
        clock = game.clock
        await Round(game.home, station, game.forum, clock, clock.sleep, timetable=timetable).make()
    assert [request.url.path for request in game.site.requests] == [
        "/topics/private-messages/modbot.json",
        "/topics/private-messages-sent/modbot.json",
        "/t/1/last.json",
    ]


async def test_a_player_in_two_games_names_one_by_answering_its_message_or_is_asked(game):
    site = game.site
    other = Game(game.home, "manor", rules="mafia", beside=game)
    other.site, other.forum, other.thread = site, game.forum, "77"
    with other.desk() as desk:
        desk.game.thread = "77"
    site.topics[77] = Topic(77, "Another game of Mafia")
    site.write("modbot", 77, "It will be played here.")
    await other.start(NAMES)
    posts = game.conversation("Ann").posts
    assert ["» hall" in posts[0].raw, "» manor" in posts[1].raw] == [True, True]

    game.pm("Ann", "to the host: is it raining?", answers=2)
    game.pm("Ann", "to the host: is it snowing?")
    await game.sync()
    assert all(name in posts[-1].raw for name in ("hall", "manor"))
    game.pm("Ann", "hall <padding>")
    await game.sync()
    with game.desk() as desk:
        query = select(Entry.body, Stored.name).join(Stored, Stored.id == Entry.game_id)
        filed = desk.session.execute(query.where(Entry.kind == "message").order_by(Entry.id)).all()
    assert filed == [
        ("to the host: is it raining?", "manor"),
        ("to the host: is it snowing?", "hall"),
    ]


async def test_with_the_days_conversations_spent_a_player_who_writes_first_has_a_role(opened):
    game, site = opened, opened.site
    game.forum.limits = replace(game.forum.limits, conversations_a_day=4)
    await game.start(NAMES)
    [late] = [name for name in NAMES if not site.conversations_of(name)]
    site.start(late, ["modbot"], "Hello", "help please")
    await game.sync()
    assert any("Your role" in post.raw for post in game.conversation(late).posts)


def test_the_forecast_allows_for_the_wait_between_new_conversations():
    forecast = Forecast.of(Discourse.limits, 19, START)
    assert forecast.deal == timedelta(seconds=5 + 18 * 15)
    assert forecast.reports == timedelta(seconds=19 * 5)
