"""A game on the practice board, with a clock that tests move by hand."""

import json
import shutil
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from moderator.daemon.lookups import sight
from moderator.daemon.rounds import Round
from moderator.daemon.waiting import waiting_for
from moderator.engine.dice import Dice
from moderator.engine.orders import VOTE
from moderator.hosting.authority import TERMINAL
from moderator.hosting.clock.deadlines import GRACE
from moderator.hosting.commands import catalogue
from moderator.hosting.desk import desk_for
from moderator.hosting.errors import Unchecked
from moderator.hosting.forums import stations
from moderator.hosting.members import Directory
from moderator.hosting.options import Options
from moderator.hosting.record import archive
from moderator.hosting.record.seals import SEAL
from moderator.hosting.seats import dealing, signups
from moderator.hosting.status import status
from moderator.hosting.threads import side_threads
from scrapers.markup import parse, plain_text
from scrapers.practice import PracticeBoard
from state.tables import Errand

NAMES = [
    *["Ann", "Bob", "Cyril", "Deedee", "Evelyn", "Fay", "Gus", "Halcyon", "Ivo", "Juniper and Ash"],
    *["Kit_9", "Lou", "Marla", "Marlo", "Ned", "Osk", "Пётр", "Quill", "Rue"],
]
START = datetime(2030, 3, 1, 20, 0, tzinfo=UTC)
THREAD = "1"


def text_of(item):
    return plain_text(parse(item.body))


class Clock:
    def __init__(self):
        self.now = START

    def __call__(self):
        return self.now

    def advance(self, **length):
        self.now += timedelta(**length)

    async def sleep(self, seconds):
        self.advance(seconds=seconds)


class Rehearsal:
    def __init__(
        self,
        home,
        name="hall",
        *,
        rules="mythrill",
        settings=None,
        beside=None,
        copy_of=None,
        quota=None,
        key="test key",
        **options,
    ):
        """`beside` is another rehearsal whose board and account this one shares.

        `copy_of` is one, with its home closed, that this one takes up where it stands.
        """
        self.home, self.name = home, name
        self.clock = beside.clock if beside else Clock()
        self.station = beside.station if beside else stations.station_name("practice", name)
        self.thread = name if beside else THREAD
        path = home.folder("practice") / f"{name}.sqlite"
        self.board = beside.board if beside else PracticeBoard(path, now=self.clock, quota=quota)
        self.forum = self.board  # what the bot sees; a test may put faults in between
        if copy_of:
            self.clock.now = copy_of.clock()
            shutil.copytree(copy_of.home.path, home.path, dirs_exist_ok=True)
            return
        signups.open_game(
            home,
            name,
            rules=rules,
            rules_settings=settings,
            station=self.station,
            thread=self.thread,
            now=self.clock(),
            options=Options(**options),
            dice_key=key,
        )

    def desk(self):
        return desk_for(self.home, self.name, self.clock())

    def round(self):
        with self.desk() as desk:
            station_id = desk.game.station_id
        return Round(self.home, station_id, self.forum, self.clock, self.clock.sleep)

    async def sync(self):
        self.clock.advance(seconds=1)
        await self.round().make()

    async def start(self, names=NAMES):
        await self.sync()
        for name in names:
            self.post(name, "/in")
        await self.sync()
        self.clock.now = self.clock.now.replace(minute=0, second=0) + timedelta(hours=1)
        with self.desk() as desk:
            dealing.start(desk)
        await self.sync()
        return self

    async def ask(self, kind, turn=None, details=None):
        """What a command does. Returns its errand, answered."""
        with self.desk() as desk:
            game = desk.game
        errand = Errand(station_id=game.station_id, game_id=game.id, kind=kind, turn=turn)
        errand.details = details
        with waiting_for(self.home, errand):
            await self.sync()
            with self.home.store.transaction() as session:
                return session.get_one(Errand, errand.id)

    async def command(self, command, /, why="", **given):
        """A host's command, as from the terminal with --yes. Returns its reply."""
        self.clock.advance(seconds=1)
        directory = Directory()
        while True:
            try:
                with self.desk() as desk:
                    desk.by, desk.directory = replace(TERMINAL, why=why, sure=True), directory
                    reply = catalogue()[command].carry_out(desk, given)
                break
            except Unchecked as error:
                directory |= await sight(self.forum, error.names)
        await self.sync()
        return reply

    async def close(self):
        return await self.ask("close", self.turn)

    async def reach_deadline(self):
        self.clock.now = self.deadline + GRACE
        await self.round().make()

    async def play_out(self):
        while self.status()["stage"] == "playing":
            with self.desk() as desk:
                lines = conspire(desk)
            for name, slot, words in lines:
                if slot == VOTE:
                    self.post(name, f"[b]Vote: {words}[/b]")
                else:
                    self.pm(name, words)
            await self.reach_deadline()

    def add_thread(self, purpose):
        with self.desk() as desk:
            side_threads.add(desk, purpose, None)
            return side_threads.find(desk, purpose).thread

    def post(self, name, text, thread=None):
        self.clock.advance(seconds=1)
        return self.board.post_as(name, thread or self.thread, text)

    def delete(self, name, post):
        self.clock.advance(seconds=1)
        self.board.delete_as(name, self.thread, post)

    def edit(self, name, post, text):
        self.clock.advance(seconds=1)
        self.board.edit_as(name, self.thread, post, text)

    def pm(self, name, text, subject=""):
        self.clock.advance(seconds=1)
        self.board.pm_as(name, text, subject)

    def status(self):
        with self.desk() as desk:
            return status(desk, secrets=True)

    @property
    def turn(self):
        return self.status()["turn"]

    @property
    def deadline(self):
        return datetime.fromisoformat(self.status()["deadline"])

    def player(self, role):
        return next(p["name"] for p in self.status()["players"] if p["role"] == role)

    def hp(self, role):
        return next(p["hp"] for p in self.status()["players"] if p["role"] == role)

    def events(self):
        """The names of those on the ballot."""
        with self.desk() as desk:
            return ballot(desk)

    def standing(self, *, votes):
        with self.desk() as desk:
            return {
                desk.roster[order.seat]: desk.ruleset.spell(order, desk.roster, "en")
                for order in desk.orders()
                if (order.slot == VOTE) == votes and order.seat in desk.roster
            }

    def bot_posts(self):
        return [post for post in self.board.posts(self.thread) if post.author.name == "mod"]

    def newspapers(self):
        return [post for post in self.bot_posts() if SEAL.search(post.body)][1:]

    def inbox(self, name):
        return [text_of(message) for message in self.board.inbox_of(name)]

    def archive(self):
        with self.desk() as desk:
            return json.loads(json.dumps(archive.archive(desk)))


def conspire(desk, tries=6):
    """Legal votes and messages that hurry the game to its end, as (name, slot, words).

    Each seat improvises a few times, and keeps what best serves the side that is furthest ahead.
    """
    ruleset, chosen = desk.ruleset, {}

    def resistance(orders):
        standing = [order for theirs in orders.values() for order in theirs]
        after = ruleset.resolve(desk.state, standing, desk.dice(desk.turn)).state
        sides = Counter()
        for one in ruleset.standings(after).values():
            sides[one.secrets["side"]] += one.alive * (one.secrets["hp"] + 2)
        return sides.total() - max(sides.values())

    for seat in desk.roster:
        dice = Dice(b"players", seat, desk.turn.number)
        ideas = [ruleset.improvise(desk.state, seat, dice) for _ in range(tries)]
        if any(ideas):
            chosen[seat] = min(ideas, key=lambda idea: resistance(chosen | {seat: idea}))
    lines = []
    for seat, orders in chosen.items():
        spelled = {VOTE: [], "orders": []}
        for order in orders:
            words = ruleset.spell(order, desk.roster, desk.options.language)
            spelled[VOTE if order.slot == VOTE else "orders"].append(words)
        name = desk.roster[seat]
        lines += [(name, slot, "\n".join(words)) for slot, words in spelled.items() if words]
    return lines


def ballot(desk):
    return [desk.ruleset.title(key, "en") for key in desk.ruleset.view(desk.state, None)["ballot"]]
