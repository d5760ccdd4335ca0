"""Random dungeon campaigns under a host who meddles: `python -m tests.soak.campaign [FIRST LAST]`

The guild and two maps run on unlike clocks, through downtime, outages, undos and restores. No order
may vanish untold, each round is posted once, and each campaign must end and verify.
"""

import asyncio
import logging
import random
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from sqlalchemy import select

from moderator.engine.ruleset import BadSetting
from moderator.hosting.errors import Declined
from moderator.hosting.home import Home
from moderator.hosting.record import exporting
from moderator.hosting.rules import house_rules, rule_changes
from scrapers.errors import Unreachable
from state.tables import Message, Round
from tests import restores
from tests.campaign import Campaign
from tests.daemon.faults import Faulty
from tests.soak.scenes import Faults

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve", "Fay"]
LINES = ["join", "vote for 1", "cancel", "raise END", "also buy a dagger", "wait", "status"]
STEPS = 70


class Walk:
    def __init__(self, folder, seed):
        self.folder, self.luck, self.posts = folder, random.Random(seed), []
        language = self.luck.choice(["en", "ru"])
        self.game = Campaign(Home(folder / "home"), language=language, key=f"key {seed}")

    async def walk(self):
        game = await self.game.begin(NAMES[:4])
        game.post("Gus", "Watching.")
        for name, place in [("Ann", "The Salt Cellars"), ("Bob", "The Drowned Abbey")]:
            await game.command("order host", text=f"open {place}")
            game.order(name, f"join {place}")
        await game.reach_deadline()
        steps = {self.order: 8, self.chatter: 4, self.command: 5, self.wait: 6}
        steps |= {self.restore: 0.7, self.outage: 0.5, self.change_rules: 0.4}
        for step in self.luck.choices(list(steps), list(steps.values()), k=STEPS):
            await step()
        await game.sync()
        await game.command("game end")
        assert game.mismatches() == []
        with game.desk() as desk:
            exporting.export(desk, self.folder)
        game.home.close()

    async def order(self):
        for name in self.luck.sample(NAMES, 3):
            if not (lines := self.game.ideas(name)):
                continue
            if self.luck.random() < 0.3:
                self.game.pm(name, "\n".join(lines))
            else:
                self.posts.append((name, self.game.order(name, *lines)))

    async def chatter(self):
        game, luck = self.game, self.luck
        name, line, kind = luck.choice(NAMES), luck.choice(LINES), luck.random()
        if kind < 0.3 and self.posts:
            game.edit(*luck.choice(self.posts[-6:]), f"[b]{line}[/b]")
        elif kind < 0.6:
            game.post(name, luck.choice(["/in", "/in", "/out"]))
        else:
            game.pm(name, line)

    async def command(self):
        luck = self.luck
        scene, name = luck.choice(list(self.game.rounds())), luck.choice(NAMES)
        decrees = [f"recall {scene}", "token", "open The Old Mine", f"give a sword to {name}"]
        command, given = luck.choice(
            [
                ("night extend", {"time": luck.choice(["3h", "-1h"]), "scene": scene}),
                ("night preview", {"scene": scene}),
                ("night undo", {"fresh_dice": luck.random() < 0.3}),
                ("night approve", {}),
                ("game pause", {}),
                ("game resume", {}),
                ("game resume", {}),
                ("game set", {"key": "approval", "value": luck.choice(["off", "2h"])}),
                ("order host", {"text": luck.choice(decrees)}),
                ("order set", {"player": name, "text": luck.choice(LINES)}),
                ("seat adjust", {"player": name, "change": luck.choice(["hp 1", "gold +30"])}),
                ("seat replace", {"player": "Cy", "newcomer": "Gus"}),
                ("seat remove", {"player": "Dee"}),
            ]
        )
        with suppress(Declined, BadSetting):
            await self.game.command(command, **given)

    async def change_rules(self):
        rules = self.folder / "rules"
        rules.mkdir(exist_ok=True)
        (rules / "mine.toml").write_text(
            f'extends = "dungeon"\n[item.cake]\nname = "Cake"\ntext = "Sweet."\nstocked = true\n'
            f"price = {self.luck.randint(1, 99)}\n"
        )
        await self.game.sync()
        with suppress(Declined), self.game.desk() as desk:
            revised = house_rules.revised(desk.game.rules, desk.game.rules_settings, rules).load()
            change = rule_changes.plan(desk, revised)
            assert not change.broken
            rule_changes.make(desk, change)

    async def wait(self):
        game, luck = self.game, self.luck
        await game.ask("sync")  # a whole read, which finds every edit
        with game.desk() as desk:
            stood, turn = desk.orders(), desk.turn.number
            last = desk.session.scalars(select(Message.id).order_by(Message.id.desc())).first()
        if luck.random() < 0.3:
            await game.ask("close", turn, {"scenes": [luck.choice(list(game.rounds()))]})
        else:
            game.clock.advance(hours=luck.choice([1, 4, 8, 11, 30]))
            await game.sync()
        with game.desk() as desk:
            assert not desk.game.station.trouble
            check_orders(desk, stood, turn, last)
            check_rounds(desk)

    async def outage(self):
        game = self.game
        game.forum = Faulty(game.board)
        game.forum.fail("read_inbox", Unreachable("down"), times=5)
        for _ in range(6):
            game.clock.advance(hours=1)
            await game.sync()
        game.forum = game.board

    async def restore(self):
        """With no command lost, the thread and the inbox must bring everything back."""
        game = self.game
        with game.desk() as desk:
            if desk.options.approval or desk.turn.held_until:
                return  # a close without approval is sealed with the instant of its read
        await game.ask("sync")
        backup = restores.back_up(game)
        for _ in range(3):
            await self.order()
            await game.sync()
            game.clock.advance(hours=self.luck.choice([3, 7, 10]))
            await game.sync()
        for _ in range(3):  # overdue scenes close one at a time
            await game.sync()
        before, posts = restores.played(game), len(game.bot_posts())
        restores.restore(game, backup)
        await game.sync()
        assert not (told := restores.told_to_host(game)), told
        assert restores.played(game)[1] == before[1]
        assert restores.played(game)[2][0] == before[2][0]
        assert len(game.bot_posts()) == posts


def check_orders(desk, stood, turn, last_message):
    played = [order for one in desk.closed_turns if one.number >= turn for order in one.orders]
    told = select(Message.recipient_id).filter_by(label="receipt").where(Message.id > last_message)
    told = set(desk.session.scalars(told))
    for order in stood:
        is_kept = order in desk.orders() or asdict(order) in played
        assert is_kept or desk.seats[order.seat].account_id in told, order


def check_rounds(desk):
    assert desk.turn.deadline == min(one.deadline for one in desk.rounds)
    scenes = desk.ruleset.scenes(desk.state_at())
    assert {(s.key, s.round) for s in scenes} == {(r.scene, r.number) for r in desk.rounds}
    played = desk.session.scalars(select(Round).where(Round.is_due, Round.last_turn > 0)).all()
    assert max(Counter((one.scene, one.number) for one in played).values(), default=1) == 1
    posts = select(Message.id).where(Message.label.startswith("newspaper"))
    assert len(desk.session.scalars(posts).all()) == len(played)


def main(first=0, last=19):
    logger = logging.getLogger("moderator")
    logger.setLevel(logging.DEBUG)
    logger.addHandler(Faults())
    for seed in range(first, last + 1):
        print(f"campaign {seed}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(Walk(Path(folder), seed).walk())


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
