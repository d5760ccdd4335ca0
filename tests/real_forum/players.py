"""People on a real FlaskBB. All that they do and see goes over HTTP."""

import asyncio
from collections import Counter
from contextlib import asynccontextmanager
from html import escape
from io import BytesIO

import httpx
from PIL import Image

from moderator.hosting.desk import desk_for
from moderator.hosting.stations import utc_now
from moderator.hosting.status import status
from scrapers.engines import connect
from scrapers.forum import Account
from tests.processes import eventually
from tests.scrapers.flaskbb_server import flaskbb_board

BOT = Account("modbot", "modbot")


class Players:
    def __init__(self, board, thread, names):
        self.board, self.thread, self.url = board, thread, f"{board.url}topic/{thread}"
        self.forums = {name: connect("flaskbb", board.url, board.login(name)) for name in names}
        self.inboxes = {name: {} for name in names}
        self.messages_sent = Counter()

    async def post(self, name, body, thread=None):
        return await self.forums[name].post(thread or self.thread, body)

    async def pm(self, name, text):
        await self.forums[name].send(BOT, "orders", escape(text))
        self.messages_sent[name] += 1

    async def read_inboxes(self):
        for name, forum in self.forums.items():
            inbox = await forum.read_inbox(self.inboxes[name])
            self.inboxes[name] |= {message.id: message for message in inbox.new}

    def received(self, name, subject):
        return [message for message in self.inboxes[name].values() if subject in message.subject]

    async def bot_posts(self):
        return [p for p in await self.forums["Ann"].read_thread(self.thread) if p.author == BOT]

    async def maps(self, posts):
        """The PNG that each post has attached, as a guest gets it."""
        async with httpx.AsyncClient(trust_env=False) as guest:
            files = [(await guest.get(post.images[0])).content for post in posts]
        return [file for file in files if Image.open(BytesIO(file)).format == "PNG"]


@asynccontextmanager
async def gathered(home, folder, names):
    """A board that the home knows as "board", with a thread that Ann has started."""
    with flaskbb_board(folder / "board", [*names, BOT.name]) as board:
        (home.folder() / "settings.toml").write_text(
            f'[forums.board]\nengine = "flaskbb"\nurl = "{board.url}"\n'
            f'username = "{BOT.name}"\npoll_seconds = 3\n'
        )
        players = Players(board, await board.new_thread("Ann", "Our game"), names)
        yield players
        await asyncio.gather(*(forum.close() for forum in players.forums.values()))


def desk(home):
    return desk_for(home, None, utc_now())


async def reach_deadline(home, turn):
    """However slow the machine, the deadline comes just after the last order."""
    with desk(home) as game:
        game.turn.deadline = game.now
    await turn_over(home, turn)


async def turn_over(home, turn):
    await eventually(lambda: _has_gone_out(home, turn))


def _has_gone_out(home, turn):
    with desk(home) as game:
        report = status(game, secrets=False)
    return (report["turn"] > turn or report["stage"] == "over") and not report["unsent"]
