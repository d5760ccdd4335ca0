"""`mod votes`"""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

import click

from moderator.cli import common
from moderator.hosting import options, overruling
from moderator.hosting.vote_options import VoteOptions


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
