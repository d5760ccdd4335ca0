"""Random walks through a game with scenes: `python -m tests.soak.scenes [WALKS]`

Players order, edit, come and go, while the host closes, extends, pauses and undoes. No read may
fail, no order may vanish while its scene waits, and each game must end and verify.
"""

import asyncio
import logging
import random
import sys
import tempfile
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

import pytest

from moderator.engine.ruleset import BadSetting
from moderator.hosting.errors import Declined
from moderator.hosting.home import Home
from moderator.hosting.record import exporting
from tests.tale import Told, furnish, install

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve"]
LINES = ["walk", "walk", "set out", "toast a", "toast b", "cancel", "roll", "wish gold", "name Zed"]
STEPS = 90


class Faults(logging.Handler):
    def emit(self, record):
        if record.exc_info:
            raise record.exc_info[1]


def a_command(game, luck):
    scene = luck.choice([*game.rounds(), "all"])
    return luck.choice(
        [
            ("night extend", {"time": luck.choice(["3h", "-1h"]), "scene": scene}),
            ("night preview", {"scene": scene}),
            ("night undo", {"fresh_dice": luck.random() < 0.3}),
            ("night approve", {}),
            ("game pause", {}),
            ("game resume", {}),
            ("game resume", {}),
            ("game set", {"key": "approval", "value": luck.choice(["off", "2h"])}),
            ("order host", {"text": luck.choice(["storm", "gift Ann"])}),
            ("order set", {"player": "Ann", "text": luck.choice(LINES)}),
            ("seat replace", {"player": "Cy", "newcomer": "Fay"}),
        ]
    )


async def step(game, luck, posts):
    name, kind = luck.choice(NAMES), luck.random()
    if kind < 0.25:
        posts.append((name, game.order(name, *luck.sample(LINES, luck.randint(1, 2)))))
    elif kind < 0.35:
        game.pm(name, luck.choice([*LINES, "status", "role", "icon\nrg"]))
    elif kind < 0.42 and posts:
        game.edit(*luck.choice(posts[-6:]), f"[b]{luck.choice(LINES)}[/b]")
    elif kind < 0.52:
        game.post(name, luck.choice(["/in", "/in", "/out"]))
    elif kind < 0.75:
        command, given = a_command(game, luck)
        with suppress(Declined, BadSetting):
            await game.command(command, **given)
    else:
        await pass_time(game, luck)


async def pass_time(game, luck):
    await game.ask("sync")  # a whole read, which finds every edit
    inn, toasts = game.rounds()["inn"][0], toasts_of(game)
    if luck.random() < 0.3:
        await game.ask("close", game.turn, {"scenes": [luck.choice(list(game.rounds()))]})
    else:
        game.clock.advance(hours=luck.choice([1, 4, 11]))
        await game.sync()
    if game.rounds()["inn"][0] == inn:
        assert toasts_of(game) == toasts
    with game.desk() as desk:
        assert not desk.game.station.trouble
        assert desk.turn.deadline == min(one.deadline for one in desk.rounds)
        scenes = desk.ruleset.scenes(desk.state_at())
        assert {(s.key, s.round) for s in scenes} == {(r.scene, r.number) for r in desk.rounds}


def toasts_of(game):
    with game.desk() as desk:
        return [order for order in desk.orders() if order.slot == "toast"]


async def walk(folder, seed):
    luck, posts = random.Random(seed), []
    furnish(home := Home(folder))
    language = luck.choice(["en", "ru"])
    game = Told(home, "tale", rules="tale", deadline=timedelta(hours=10), language=language)
    await game.start(NAMES[:3])
    game.post("Fay", "Watching.")
    for _ in range(STEPS):
        await step(game, luck, posts)
    await game.sync()
    await game.command("game end")
    assert game.mismatches() == []
    with game.desk() as desk:
        exporting.export(desk, folder)
    home.close()


def main(seeds):
    logger = logging.getLogger("moderator")
    logger.setLevel(logging.DEBUG)
    logger.addHandler(Faults())
    with pytest.MonkeyPatch.context() as patch:
        install(patch)
        for seed in seeds:
            print(f"walk {seed}", flush=True)
            with tempfile.TemporaryDirectory() as folder:
                asyncio.run(walk(Path(folder), seed))


if __name__ == "__main__":
    main(range(int(sys.argv[1]) if sys.argv[1:] else 100))
