"""A host who sends any command at any moment, amid players, outages and a daemon that is late."""

import logging
import re
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from random import Random

from sqlalchemy import select

from moderator.engine.dice import Dice
from moderator.engine.orders import VOTE
from moderator.hosting.clock.deadlines import GRACE
from moderator.hosting.command import Document
from moderator.hosting.commands import catalogue
from moderator.hosting.errors import Declined
from moderator.hosting.play import previews
from moderator.hosting.record import exporting, verifying
from moderator.hosting.threads import side_threads
from scrapers.errors import Unreachable, Unsure
from state.tables import Game, Letter, Message, Reading, Turn
from tests.daemon.faults import Faulty
from tests.meddling import meddle
from tests.rehearsal import NAMES, Rehearsal

PLAYERS = {"mythrill": 10, "mafia": 9, "siege": 3, "arena": 4, "dungeon": 3}
HOSTS = ["Hilda", "Igor"]
SPARES = [f"Zed{letter}" for letter in "abcdefgh"]

# A command that is not listed is sent as its example has it.
PHRASES = {
    "game abort": ["abort", "abort reveal"],
    "game move": ["move {thread}"],
    "game pause": ["pause", "pause 3h", "pause until tomorrow 9pm"],
    "game redeal": ["redeal", "redeal signups"],
    "game resume": ["resume", "resume", "resume 5h"],
    "game set": [
        *["set approval 2h", "set approval off", "set deadline 24h", "set language ru"],
        *["set deadline daily 21:00, skip weekends", "set post cap 3", "set letters auto"],
    ],
    "host remove": ["host remove Igor"],
    "host add": ["host add Igor"],
    "letters approve": ["letters approve {small}"],
    "letters refuse": ["letters refuse {small}"],
    "night deadline": ["deadline", "deadline 10m", "deadline tomorrow"],
    "night extend": ["extend 2h", "extend 1d"],
    "night undo": ["undo", "undo", "undo fresh dice"],
    "order cancel": ["order cancel {player}"],
    "order host": ["gm token", "gm recall", "gm open old mine", "gm give a sword to {player}"],
    "order set": ["order {order}"],
    "order vote": ["vote {vote}", "vote {player} for unvote"],
    "questions answer": ["answer {small} Yes."],
    "questions dismiss": ["dismiss {small}"],
    "seat add": ["add {spare}"],
    "seat adjust": ["adjust {change}"],
    "seat adjustable": ["adjustable {player}"],
    "seat away": ["away {player} 3d"],
    "seat back": ["back {player}"],
    "seat confirm": ["confirmed {player}"],
    "seat drop": ["drop {spare}"],
    "seat prod": ["prod {player}"],
    "seat remove": ["remove {player}"],
    "seat replace": ["replace {player} with {spare}", "replace {player}"],
    "seat tell": ["tell {player}: Please post."],
    "votes confirm": ["votes confirm {post}"],
    "votes nickname": ["nickname {player}: Chief"],
    "votes set": ["votes set {post}: {player}"],
    "votes strike": ["strike {post}"],
}
WEIGHTS = {
    **dict.fromkeys(["night undo", "night close", "game resume", "seat adjust", "order set"], 14),
    **dict.fromkeys(["game pause", "night extend", "night approve", "order vote", "game set"], 7),
    **dict.fromkeys(["seat replace", "seat remove", "order cancel", "night deadline"], 5),
    **dict.fromkeys(["game move", "votes strike", "votes set"], 3),
    "game abort": 0.3,
}


class Walk(Rehearsal):
    def __init__(self, home, rules, seed):
        self.random = Random(f"{rules} {seed}")
        approval = self.random.choice([None, 7200])
        super().__init__(home, rules=rules, key=f"key {seed}", approval=approval, maps="text")
        self.rules, self.forum, self.trail = rules, Faulty(self.board), []
        self.posted, self.threads = ["1"], [self.thread]

    async def walk(self, steps):
        with _faults_raised():
            for name in [*NAMES[:7], "Gus the Elder", *SPARES]:
                self.board.post_as(name, "lobby", "Hello.")
            if self.random.random() < 0.25:
                await self.sync()
                await self.command("game takeover", file=_position(self.rules))
            else:
                await self.start(NAMES[: PLAYERS[self.rules]])
            for name in HOSTS:
                await self.command("host add", member=name)
            moves = {self.host_writes: 10, self.players_act: 6, self.time_passes: 3}
            moves |= {self.forum_fails: 1, self.side_thread: 0.3}
            for _ in range(steps):
                await self.random.choices(list(moves), list(moves.values()))[0]()
                if self.random.random() < 0.75:  # otherwise it is all read late
                    await self.sync()
                    self.check_preview()
            await self.check_it_goes_on()
            if self.status()["stage"] == "playing":
                await self.command("game abort")
            self.check_nothing_went_twice()
            self.check_archive()

    async def sync(self):
        await super().sync()
        with self.desk() as desk:
            self.thread = desk.game.thread
        self.threads += [self.thread] * (self.thread not in self.threads)

    def note(self, what):
        self.trail.append(f"{self.clock():%d %H:%M:%S} {what}")

    async def host_writes(self):
        stage, names = self.status()["stage"], sorted(catalogue())
        count = self.random.choice([1, 1, 1, 1, 2, 3])
        chosen = self.random.choices(names, [WEIGHTS.get(name, 1) for name in names], k=count)
        way_back = {"signups": "game start", "over": "night undo"}.get(stage)
        if way_back and self.random.random() < 0.5:
            chosen = [way_back]
        if stage == "signups":  # an abort would cancel the game, and leave nothing to check
            chosen = ["game start" if name == "game abort" else name for name in chosen]
        host, is_sure = self.random.choice(HOSTS), self.random.random() < 0.8
        text = "\n".join(self.line(name) + " --yes" * is_sure for name in chosen)
        self.note(f"{host}: {text!r}")
        self.pm(host, text)
        if not is_sure:
            await self.sync()
            if self.random.random() < 0.3:
                await self.time_passes()
            self.note(f"{host}: yes")
            self.pm(host, "yes")

    def line(self, name):
        example = re.sub(r" (--json|hall|town)\b", "", catalogue()[name].example)
        pick = self.random.choice
        with self.desk() as desk:
            player = pick([player.name for player in desk.game.players])
            words = {"order": f"{player}: idle", "vote": f"{player} for {player}"}
            words["change"] = f"{player}: revive"
            if desk.game.stage == "playing":
                for who, slot, text in self.ideas(desk, 3):
                    key, link = ("vote", " for") if slot == VOTE else ("order", ":")
                    words[key] = f"{who}{link} {'; '.join(text.splitlines())}"
                if (found := meddle(desk.ruleset, desk.state_at(), self.random)) and found[1]:
                    words["change"] = f"{desk.roster[found[0]]}: {found[1]}"
        return pick(PHRASES.get(name, [example])).format(
            player=player,
            spare=pick(SPARES),
            small=pick([1, 2, 3]),
            post=pick(self.posted[-6:]),
            thread=pick(["1", "2", "3"]),
            **words,
        )

    def ideas(self, desk, most):
        seats, state = list(desk.roster), desk.state_at()
        return [
            (desk.roster[seat], order.slot, desk.ruleset.spell(order, desk.roster, "en"))
            for seat in self.random.sample(seats, min(most, len(seats)))
            for order in desk.ruleset.improvise(state, seat, Dice(b"walk", seat, len(self.trail)))
        ]

    async def players_act(self):
        with self.desk() as desk:
            if desk.game.stage != "playing":
                return
            ideas, votes = self.ideas(desk, self.random.randint(1, 9)), desk.side_thread("votes")
            in_thread = desk.ruleset.answers_in_thread
        cast = [words for _, slot, words in ideas if slot == VOTE]
        wagon = cast[0] if cast and self.random.random() < 0.6 else None
        for name, slot, words in ideas:
            self.note(f"{name}: {(wagon if slot == VOTE else None) or words!r}")
            if slot == VOTE:
                text = f"[b]Vote: {wagon or words}[/b]"
                self.posted.append(self.post(name, text, votes and votes.thread))
            elif in_thread:
                self.post(name, words)
            else:
                self.pm(name, words)
        if ideas and self.random.random() < 0.3:
            words = self.random.choice(["Is this right?", "letter to Butler: Beware.", "cancel"])
            self.note(f"{ideas[0][0]}: {words!r}")
            self.pm(ideas[0][0], words)

    async def time_passes(self):
        status = self.status()
        end = status["held_until"] or status["deadline"]
        if end and self.random.random() < 0.7:
            self.clock.now = max(self.clock(), self.clock().fromisoformat(end) + GRACE)
        else:
            self.clock.advance(hours=self.random.choice([1, 5, 30]))
        self.note("time passes")

    async def forum_fails(self):
        call = self.random.choice(["any", "read_thread", "post", "send"])
        took_effect = call in ("post", "send") and self.random.random() < 0.5
        if (status := self.status())["deadline"] and self.random.random() < 0.5:
            self.clock.now = max(self.clock(), self.deadline - GRACE * 1500)
        self.note(f"{call} fails in {status['phase']}" + ", but takes effect" * took_effect)
        error = Unsure("timed out") if took_effect else Unreachable("down")
        self.forum.fail(call, error, times=200, took_effect=took_effect)
        for _ in range(3):
            await self.sync()
            if call != "any":
                await self.host_writes()
            self.clock.advance(minutes=25)
        self.forum = Faulty(self.board)
        self.note("the forum is back")

    async def side_thread(self):
        purpose = self.random.choice(["votes", "mafia"])
        self.note(f"thread for {purpose}")
        try:
            with self.desk() as desk:
                if desk.side_thread(purpose):
                    side_threads.drop(desk, purpose)
                else:
                    side_threads.add(desk, purpose, None)
        except Declined:
            self.note("which is declined")

    def check_preview(self):
        if self.status()["stage"] == "playing" and self.random.random() < 0.25:
            before = self.rows()
            with self.desk() as desk:
                assert previews.preview(desk).drafts
            assert self.rows() == before, "a preview has changed something"

    def rows(self):
        with self.home.store.transaction() as session:
            tables = (one.__table__ for one in (Game, Turn, Reading, Letter, Message))
            return [session.execute(select(one).order_by(one.c.id)).all() for one in tables]

    async def check_it_goes_on(self):
        """With no more help than a `resume`, the open turn closes and everything goes out."""
        self.clock.advance(hours=1)
        await self.sync()
        if self.status()["paused"]:
            await self.command("game resume")
        turn = self.turn
        for _ in range(5):
            if self.status()["stage"] != "playing" or self.turn > turn:
                break
            self.clock.now = max(self.clock(), self.deadline)
            self.clock.advance(hours=3)
            await self.sync()
        await self.sync()
        status = self.status()
        assert status["stage"] != "playing" or self.turn > turn, "the game is stuck"
        assert (status["unsent"], status["trouble"]) == (0, None)

    def bots_posts(self):
        posts = (post for thread in self.threads for post in self.board.posts(thread))
        return sorted((post for post in posts if post.author.name == "mod"), key=lambda p: p.time)

    def check_nothing_went_twice(self):
        with self.home.store.transaction() as session:
            labels = session.scalars(select(Message.label)).all()
        shown = self.bots_posts(), *map(self.board.inbox_of, [*NAMES, *SPARES, *HOSTS])
        # Each bears its reference, so that two are alike only if one was sent again.
        seen = Counter((getattr(one, "subject", ""), one.body) for some in shown for one in some)
        seen.update(label for label in labels if label.startswith(("newspaper", "finale")))
        assert not (twice := [one for one, times in seen.items() if times > 1]), twice

    def check_archive(self):
        if self.status()["stage"] == "signups":
            return
        with self.desk() as desk:
            archive, _ = exporting.export(desk, self.home.path / "export")
        parsed = verifying.parse(archive.read_bytes(), "archive")
        shown = [verifying.Shown(post.key, post.author.id, post.body) for post in self.bots_posts()]
        mismatches = [*verifying.replay(parsed), *verifying.against_thread(parsed, shown)]
        assert not mismatches, mismatches


def _position(rules):
    """The manual's own."""
    page = (Path(__file__).parents[1] / "docs" / "taking-over.md").read_text()
    return Document("position", re.search(f'game = "{rules}"[^`]*', page)[0].encode())


@contextmanager
def _faults_raised():
    """The daemon logs a fault and carries on."""

    class Raiser(logging.Handler):
        def emit(self, record):
            if record.exc_info:
                faults.append(record.exc_info[1])

    faults, handler, log = [], Raiser(), logging.getLogger("moderator")
    level = log.level
    log.addHandler(handler)
    log.setLevel(logging.DEBUG)
    try:
        yield
    finally:
        log.removeHandler(handler)
        log.setLevel(level)
        if faults:
            raise faults[0]
