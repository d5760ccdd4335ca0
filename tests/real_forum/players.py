"""People on a real FlaskBB. All that they do and see goes over HTTP."""

import asyncio
import os
from collections import Counter
from contextlib import asynccontextmanager
from html import escape
from io import BytesIO
from unittest import mock

import httpx
from PIL import Image

from moderator.daemon.errands import sync_all
from moderator.hosting import unsent
from moderator.hosting.clock import deadlines
from moderator.hosting.desk import desk_for
from moderator.hosting.forums.stations import utc_now
from scrapers.engines import connect
from scrapers.forum import Account
from tests.processes import PATIENCE, eventually
from tests.rehearsal import text_of
from tests.scrapers.flaskbb_server import PASSWORD, flaskbb_board

BOT = Account("modbot", "modbot")


class Players:
    def __init__(self, board, thread, names):
        self.board, self.thread, self.url = board, thread, f"{board.url}topic/{thread}"
        self.forums = {name: connect("flaskbb", board.url, board.login(name)) for name in names}
        self.inboxes = {name: {} for name in names}
        self.messages_sent, self._heard = Counter(), set()

    async def post(self, name, body, thread=None):
        return await self.forums[name].post(thread or self.thread, body)

    async def pm(self, name, text):
        await self.forums[name].send(BOT, "orders", escape(text))
        self.messages_sent[name] += 1

    async def read_inboxes(self, *names):
        for name in names or self.forums:
            inbox = await self.forums[name].read_inbox(self.inboxes[name])
            self.inboxes[name] |= {message.id: message for message in inbox.new}

    async def hears(self, name, words):
        """Waits for a message with these words that no earlier call has returned."""
        for _ in range(PATIENCE * 2):
            await self.read_inboxes(name)
            for key, message in self.inboxes[name].items():
                text = f"{message.subject}\n{text_of(message)}"
                if words in text and (name, key) not in self._heard:
                    self._heard.add((name, key))
                    return text
            await asyncio.sleep(0.5)
        raise AssertionError([text_of(message) for message in self.inboxes[name].values()][-3:])

    async def asks(self, name, text, answer):
        await self.pm(name, text)
        return await self.hears(name, answer)

    async def rename(self, name, new):
        self.board.rename(name, new)
        await self.forums.pop(name).close()
        self.forums[new] = connect("flaskbb", self.board.url, self.board.login(new))
        self.inboxes[new] = self.inboxes.pop(name)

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
async def gathered(home, folder, names, poll_seconds=3):
    """A board that the home knows as "board", with a thread that Ann has started."""
    with flaskbb_board(folder / "board", [*names, BOT.name]) as board:
        (home.folder() / "settings.toml").write_text(
            f'[forums.board]\nengine = "flaskbb"\nurl = "{board.url}"\n'
            f'username = "{BOT.name}"\npoll_seconds = {poll_seconds}\n'
        )
        players = Players(board, await board.new_thread("Ann", "Our game"), names)
        yield players
        await asyncio.gather(*(forum.close() for forum in players.forums.values()))


def with_password(mod, *arguments):
    """For a command that goes to the forum itself, and not through the daemon."""
    with mock.patch.dict(os.environ, MOD_BOARD_PASSWORD=PASSWORD):
        return mod(*arguments)


def desk(home):
    return desk_for(home, None, utc_now())


async def reach_deadline(home, turn):
    """However slow the machine, the deadline comes just after the last order."""
    with desk(home) as game:
        deadlines.put(game, game.now)
    sync_all(home)  # the daemon learns of it, and sets its alarm
    await turn_over(home, turn)


async def turn_over(home, turn):
    await eventually(lambda: _has_gone_out(home, turn))


def _has_gone_out(home, turn):
    with desk(home) as game:
        return game.last_closed.number >= turn and not unsent.listing(game.session)
