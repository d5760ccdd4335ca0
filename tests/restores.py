"""Losing a rehearsal's database, and bringing a backup back."""

import shutil

from moderator.hosting.alerting import concerns
from moderator.hosting.home import Home
from moderator.hosting.recovery import backups, restoring


def back_up(game):
    return backups.back_up(game.home).file


def restore(game, file, **how):
    game.home.close()
    for lost in game.home.path.glob("mod.sqlite*"):
        lost.unlink()
    game.home = Home(game.home.path)
    return restoring.restore(game.home, restoring.examine(file), **how)


def fork(game, path):
    """The same game and board, to go another way."""
    game.home.close()
    shutil.rmtree(path, ignore_errors=True)
    return type(game)(Home(path), copy_of=game)


def shown(game):
    """All that the forum shows of the bot: which posts there are, and everyone's inbox."""
    names = [player["name"] for player in game.status()["players"]]
    return [post.id for post in game.bot_posts()], {name: game.inbox(name) for name in names}


def played(game):
    with game.desk() as desk:
        turns = [(turn.number, turn.orders, turn.events, turn.result) for turn in desk.closed_turns]
        is_playing = desk.game.stage == "playing"
        open_turn = is_playing and (desk.orders(), desk.turn.deadline, desk.game.paused_at)
        return desk.game.stage, turns, open_turn


def told_to_host(game):
    with game.desk() as desk:
        return "".join(one.text for one in concerns.current(desk) if one.key == "restore")
