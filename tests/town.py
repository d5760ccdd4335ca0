"""A hosted game of Mafia, for tests of votes."""

import asyncio

import pytest

from moderator.hosting.home import Home
from tests.rehearsal import Rehearsal, text_of

EIGHT = ["Ann", "Bob", "Cyril", "Deedee", "Evelyn", "Fay", "Marla", "Marlo"]
ROLES = ["Goon", "Cop", "Doctor", "Roleblocker", "Day Shooter", *["Townie"] * 3]


class Town(Rehearsal):
    def vote(self, target, *voters):
        """Returns the last post."""
        return [self.post(voter, f"[b]Vote: {target}[/b]") for voter in voters][-1]

    def votes(self):
        return self.standing(votes=True)

    def counts(self):
        return [text for text in map(text_of, self.bot_posts()) if text.startswith("Vote count")]

    def dead(self):
        return [player["name"] for player in self.status()["players"] if not player["alive"]]

    def others(self, *names):
        players = self.status()["players"]
        return [p["name"] for p in players if p["alive"] and p["name"] not in names]

    def told(self, name):
        return self.inbox(name)[-1]


async def town_of(home, roles, *, settings=(), **options):
    settings = {"roles": roles, **dict(settings)}
    return await Town(home, rules="mafia", settings=settings, **options).start(EIGHT[: len(roles)])


@pytest.fixture(scope="session")
def founded(tmp_path_factory):
    town = asyncio.run(town_of(Home(tmp_path_factory.mktemp("town")), ROLES))
    town.home.close()
    return town


@pytest.fixture
def town(home, founded):
    """Eight players on day 1, so that five votes end it."""
    return Town(home, copy_of=founded)
