"""`mod outbox`"""

import sys

import click

from moderator.cli import common
from moderator.cli.output import json_option, print_json
from moderator.engine.events import Json
from moderator.hosting import unsent
from moderator.hosting.desk import Desk
from moderator.hosting.forums import forecast

_id_argument = click.argument("number", metavar="ID", type=common.ID)


@click.group()
def outbox() -> None:
    """See and settle messages that have not gone out."""


@outbox.command("list", epilog="Example: mod outbox list --json")
@json_option
def list_(as_json: bool) -> None:
    """Show what the forum does not show yet, and why."""
    with common.explained(), common.home().store.transaction() as session:
        messages = unsent.listing(session)
    if as_json:
        print_json(messages)
    else:
        click.echo("\n".join(map(_line, messages)) or "Everything has gone out.")


@outbox.command(epilog="Example: mod outbox retry 57")
@_id_argument
def retry(number: int) -> None:
    """Send a failed message, or a post that a moderator has rejected, again."""
    with common.explained(), common.home().store.transaction() as session:
        unsent.retry(session, number)
    click.echo(f"Message {number} will be tried in the next round.")


@outbox.command(epilog="Example: mod outbox drop 57")
@_id_argument
@click.option("--yes", is_flag=True, help="Do not ask first. A script is never asked.")
def drop(number: int, yes: bool) -> None:
    """Give up on a message, so that those behind it can go."""
    if not yes and sys.stdin.isatty():
        click.confirm(f"Give up on message {number}? It will never be sent.", abort=True, err=True)
    with common.explained(), common.home().store.transaction() as session:
        unsent.drop(session, number)
    click.echo(f"Message {number} is dropped.")


def warn_of_unsent(desk: Desk) -> None:
    for message in unsent.listing(desk.session, desk.game.id):
        if message["error"]:
            click.echo(f"Not sent: {_line(message)}", err=True)
    if backlog := forecast.backlog(desk):
        click.echo(backlog, err=True)


def _line(message: Json) -> str:
    line = "{id}  {game}: {what} to {}, {status}".format(message["to"] or "the thread", **message)
    if message["not_before"] and message["status"] == "waiting":
        line += f" for the forum's allowance, until {message['not_before']} or later"
    return common.printable(f"{line}: {message['error']}" if message["error"] else line)
