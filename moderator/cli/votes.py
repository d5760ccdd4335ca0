"""`mod votes`"""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from moderator.cli import common
from moderator.cli.output import json_option, print_json
from moderator.hosting import counts, deadlines, nicknames, options, overruling
from moderator.hosting.desk import Desk
from moderator.hosting.vote_options import VoteOptions

_SOURCES = {"host": "", "account": " (former name)", "confirmed": " (confirmed)", "thread": " (?)"}


def _length_or_never(text: str) -> timedelta:
    return timedelta() if text.strip().lower() in ("0", "never") else options.duration(text)


_OPTIONS = {
    "edited": click.option(
        "--edited-votes",
        "edited",
        type=click.Choice(["counts", "ignored", "withdrawn"]),
        help="An edit replaces the vote, changes nothing, or withdraws it. [default: counts]",
    ),
    "deleted": click.option(
        "--deleted-votes",
        "deleted",
        type=click.Choice(["stands", "withdrawn"]),
        help="What becomes of a vote whose post is deleted. [default: stands]",
    ),
    "count_every_posts": click.option(
        "--count-every-posts",
        type=click.IntRange(0, 10_000),
        metavar="N",
        help="Post a new vote count this often; 0 is never. [default: 25]",
    ),
    "count_every": click.option(
        "--count-every",
        type=_length_or_never,
        metavar="TIME",
        help="And this often, if anyone has posted. [default: never]",
    ),
    "request_gap": click.option(
        "--count-gap",
        "request_gap",
        type=_length_or_never,
        metavar="TIME",
        help="A count that players ask for waits this long after the last. [default: 10m]",
    ),
}


def vote_options(command: Callable[..., object]) -> Callable[..., object]:
    """Gives the command `votes`, a `VoteOptions` in which only what the host typed is set."""

    @wraps(command)
    def with_options(**arguments: Any) -> None:
        given = {key: arguments.pop(key) for key in _OPTIONS}
        chosen = VoteOptions(**{key: value for key, value in given.items() if value is not None})
        command(votes=chosen, **arguments)

    decorated: Callable[..., None] = with_options
    for option in reversed(_OPTIONS.values()):
        decorated = option(decorated)
    return decorated


@click.group()
def votes() -> None:
    """See how votes were read, and overrule a reading."""


@votes.command("list")
@common.game_argument
@json_option
def list_(name: str | None, as_json: bool) -> None:
    """Show each vote of the open turn, as of the last read, and how it was read."""
    with common.desk(name) as desk:
        rows = overruling.readings(desk)
    if as_json:
        print_json(rows)
    elif not rows:
        click.echo("Nobody has voted yet.")
    else:
        table = Table("Post", "Voter", "Wrote", "Read as", "", "Stands", box=None)
        for row in rows:
            cells = [row[key] or "" for key in ("post", "voter", "written", "read_as", "status")]
            table.add_row(*(Text(common.printable(c)) for c in cells), "yes" * row["stands"])
        Console().print(table)


@votes.command()
@click.argument("arguments", metavar="[GAME] POST", nargs=-1)
def confirm(arguments: tuple[str, ...]) -> None:
    """Confirm a guess, so that it may help to end the day."""
    name, post = common.game_and(arguments, "POST")
    _rule(name, post, lambda desk: overruling.confirm(desk, post))


@votes.command("set")
@click.argument("arguments", metavar="[GAME] POST VOTE", nargs=-1)
def set_(arguments: tuple[str, ...]) -> None:
    """Count a post as VOTE: what would follow the word "vote", or "unvote"."""
    name, post, text = _game_and_two(arguments, "POST VOTE")
    _rule(name, post, lambda desk: overruling.overrule(desk, post, text))


@votes.command()
@click.argument("arguments", metavar="[GAME] POST", nargs=-1)
def strike(arguments: tuple[str, ...]) -> None:
    """Rule that a post holds no vote. Its writer's earlier vote stands again."""
    name, post = common.game_and(arguments, "POST")
    _rule(name, post, lambda desk: overruling.strike(desk, post))


@votes.command()
@common.game_argument
def count(name: str | None) -> None:
    """Post a new vote count, with the next round."""
    with common.desk(name) as desk:
        counts.post_anew(desk)
    click.echo("The count goes out with the daemon's next round, or with mod sync.")


@votes.command()
@click.argument("arguments", metavar="[GAME] PLAYER NICKNAME", nargs=-1)
def nickname(arguments: tuple[str, ...]) -> None:
    """Let votes from now on call a player by a nickname."""
    name, player, text = _game_and_two(arguments, "PLAYER NICKNAME")
    with common.desk(name) as desk:
        bearer = nicknames.give(desk, player, text).name
    click.echo(common.printable(f"From now on, a vote for {text} is one for {bearer}."))


@votes.command()
@click.argument("arguments", metavar="[GAME] NICKNAME", nargs=-1)
def forget(arguments: tuple[str, ...]) -> None:
    """Drop a nickname, whoever gave it."""
    name, text = common.game_and(arguments, "NICKNAME")
    with common.desk(name) as desk:
        bearer = nicknames.take_away(desk, text).name
    click.echo(common.printable(f"{text} is no longer a nickname of {bearer}."))


@votes.command("nicknames")
@common.game_argument
@json_option
def nicknames_(name: str | None, as_json: bool) -> None:
    """Show the nicknames. One marked (?) comes from the thread, and makes a vote a guess."""
    with common.desk(name) as desk:
        rows = [
            {"player": player.name, "nickname": held.text, "source": held.source}
            for player in desk.game.players
            for held in nicknames.held(player)
        ]
    if as_json:
        print_json(rows)
        return
    for row in rows:
        click.echo(common.printable(f"{row['player']}: {row['nickname']}{_SOURCES[row['source']]}"))
    if not rows:
        click.echo("Nobody has a nickname yet.")


@votes.command("options")
@common.game_argument
@vote_options
def options_(name: str | None, votes: VoteOptions) -> None:
    """Show or change what edits and deletions mean, and when counts are posted."""
    with common.desk(name) as desk:
        chosen = overruling.change_options(desk, votes)
    click.echo(f"--edited-votes {chosen.edited}\n--deleted-votes {chosen.deleted}")
    click.echo(f"--count-every-posts {chosen.count_every_posts}")
    for flag, length in (("count-every", chosen.count_every), ("count-gap", chosen.request_gap)):
        minutes, seconds = divmod(int(length.total_seconds()), 60)
        click.echo(
            f"--{flag} " + ((f"{minutes}m" * bool(minutes) + f"{seconds}s" * bool(seconds)) or "0")
        )


def _rule(name: str | None, post: str, ruling: Callable[[Desk], str]) -> None:
    with common.desk(name) as desk:
        counts_as = ruling(desk)
        decided = deadlines.deciding(desk) is not None
    click.echo(
        common.printable(f"Post {post} now counts as: {counts_as}. Its writer will be told.")
    )
    if decided:
        click.echo("That makes a majority, and the day will end with the next read.")


def _game_and_two(arguments: tuple[str, ...], what: str) -> tuple[str | None, str, str]:
    name, first = common.game_and(arguments[:-1], what)
    return name, first, arguments[-1]
