"""A game whose bot reaches a real FlaskBB through the proxy. Its players reach it directly."""

from contextlib import asynccontextmanager
from datetime import timedelta

from moderator.daemon.rounds import Round
from moderator.hosting import unsent
from moderator.hosting.clock.deadlines import GRACE
from moderator.hosting.options import Options
from moderator.hosting.seats import dealing, signups
from scrapers.engines import connect
from scrapers.flaskbb.adapter import FlaskBB
from scrapers.forum import Account
from state.tables import Station
from tests.drills.bad_forum.clock import ForumClock
from tests.drills.bad_forum.proxy import Impatient, Proxy, serving
from tests.rehearsal import START, Rehearsal, text_of

ROUNDS = 200  # in which all that is due must be done


def through(proxy, login, session_file=None, skew=timedelta()):
    """An adapter on a machine whose clock is `skew` ahead of the forum's."""
    return FlaskBB(
        proxy.url,
        login,
        session_file,
        transport=Impatient(proxy),
        sleep=proxy.clock.sleep,
        now=lambda: (proxy.clock.now + skew).timestamp(),
    )


class ProxiedGame(Rehearsal):
    """Whatever touches the forum is awaited."""

    def __init__(self, home, board, proxy, bot, skew):
        self.home, self.name, self.board, self.proxy = home, "hall", board, proxy
        self.clock, self.skew, self.bot = proxy.clock, skew, Account(bot, bot)
        self.forum = through(proxy, board.login(bot), home.folder("sessions") / "board.json", skew)
        self.members = {}

    def member(self, name):
        if name not in self.members:
            self.members[name] = connect("flaskbb", self.board.url, self.board.login(name))
        return self.members[name]

    def round(self):
        with self.desk() as desk:
            station_id = desk.game.station_id
        return Round(
            self.home, station_id, self.forum, lambda: self.clock.now + self.skew, self.clock.sleep
        )

    def trouble(self):
        with self.desk() as desk:
            return desk.session.get_one(Station, desk.game.station_id).trouble

    def unsent(self):
        with self.desk() as desk:
            return unsent.listing(desk.session)

    async def settle(self):
        """Rounds, until one has met no trouble and left nothing to send."""
        for _ in range(ROUNDS):
            await self.sync()
            if not (self.trouble() or self.unsent()):
                return
            self.clock.advance(seconds=20)
        raise AssertionError((self.trouble(), self.unsent()))

    async def start(self, names):
        """At set hours, since the deal and the deadlines depend on them."""
        await self.settle()
        self.clock.now = START + timedelta(hours=2)
        for name in names:
            await self.post(name, "/in")
        await self.settle()
        self.clock.now = START + timedelta(hours=4)
        with self.desk() as desk:
            dealing.start(desk)

    async def reach_deadline(self):
        self.clock.now = self.deadline + GRACE
        await self.settle()

    async def post(self, name, body):
        self.clock.advance(seconds=1)
        return await self.member(name).post(self.thread, body)

    async def pm(self, name, text):
        self.clock.advance(seconds=1)
        await self.member(name).send(self.bot, "orders", text)

    async def moderate(self, action, post):
        self.clock.advance(seconds=1)
        async with self.board.browser("warden") as warden:
            assert (await warden.post(f"post/{post}/{action}")).is_redirect

    async def posts(self):
        return await self.member("warden").read_thread(self.thread)

    async def bot_posts(self):
        return [text_of(post) for post in await self.posts() if post.author == self.bot]

    async def inbox(self, name):
        messages = (await self.member(name).read_inbox()).new
        return [f"{m.subject}\n{text_of(m)}" for m in messages if m.author == self.bot]


@asynccontextmanager
async def proxied_game(
    home, board, bot, rules, settings=None, *, hosts=(), skew=timedelta(), key="key", **options
):
    with serving(Proxy(board.url, ForumClock())) as proxy:
        game = ProxiedGame(home, board, proxy, bot, skew)
        game.thread = await board.new_thread("warden", "Our game")
        signups.open_game(
            home,
            game.name,
            rules=rules,
            rules_settings=settings,
            station="board",
            thread=game.thread,
            now=game.clock.now,
            options=Options(**options),
            dice_key=key,
            first_hosts=[Account(name, name) for name in hosts],
        )
        try:
            yield game
        finally:
            for forum in (game.forum, *game.members.values()):
                await forum.close()
