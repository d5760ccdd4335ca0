"""Merged posts, as the daemon's rounds meet them."""

from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from state.tables import Entry
from tests.rehearsal import Rehearsal
from tests.scrapers.mybb.fake import FakeMyBB

NAMES = ["Ann", "Bob", "Cyril", "Deedee", "Дракон"]


class Game(Rehearsal):
    def post(self, name, text):
        self.clock.advance(seconds=1)
        return self.site.add_post(name, text)

    def restart(self):
        """With no flood limit, which would spread the roles over many rounds."""
        self.forum, self.site.flood_seconds = self.site.connect(), 0
        self.forum.limits = replace(self.forum.limits, flood_seconds=0, pm_seconds=0)

    def journalled(self, name):
        with self.desk() as desk:
            entries = desk.session.scalars(select(Entry).filter_by(author_name=name))
            return [(entry.kind, entry.body) for entry in entries][1:]


@pytest.fixture
async def game(home):
    game = Game(home, rules="mafia", votes={"edited": "withdrawn"})
    game.site = FakeMyBB(
        SimpleNamespace(now=lambda: game.clock().timestamp(), sleep=game.clock.sleep)
    )
    game.restart()
    with game.desk() as desk:
        desk.game.thread = "5"
    for name in NAMES[:-1]:
        game.site.add_user(name)
    return await game.start(NAMES)


async def test_merged_votes_are_new_votes_and_each_is_journalled_once(game):
    texts = ["[b]Vote: Bob[/b]", "[b]Vote: Cyril[/b]", "That is final."]
    for text in texts:
        game.clock.advance(minutes=2)
        post = game.post("Ann", text)
        await game.round().read()
        game.restart()
    await game.sync()
    assert post.text.count("[hr]") == 2
    assert game.journalled("Ann") == [
        ("post", "<b>Vote: Bob</b>"),
        ("post", "<b>Vote: Cyril</b>"),
        ("post", "That is final."),
    ]
    assert game.standing(votes=True) == {"Ann": "Cyril"}


async def test_a_merged_vote_meets_or_misses_the_deadline_by_its_own_minute(game):
    deadline = game.deadline
    votes = [
        (-400, "Ann", "Cyril"),
        (-300, "Ann", "Bob"),
        (-10, "Cyril", "Bob"),
        (20, "Cyril", "Ann"),
    ]
    for seconds, name, target in votes:
        game.clock.now = deadline + timedelta(seconds=seconds)
        game.post(name, f"[b]Vote: {target}[/b]")
    await game.sync()
    assert "[b]Bob[/b] (2)" in game.site.posts[-1].text
