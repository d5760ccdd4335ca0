"""`mod letters`"""

import click

from moderator.cli import common
from moderator.cli.output import json_option, print_json
from moderator.hosting import letters as post_room


@click.group()
def letters() -> None:
    """List, approve and refuse anonymous letters."""


@letters.command("list")
@common.game_argument
@json_option
def list_(name: str | None, as_json: bool) -> None:
    """Show the letters that wait for you, as of the last read. Their senders are not shown."""
    with common.desk(name) as desk:
        waiting = [
            {"id": letter.id, "to": desk.ruleset.title(letter.address, "en"), "text": letter.text}
            for letter in post_room.waiting(desk)
        ]
    if as_json:
        print_json(waiting)
        return
    for letter in waiting:
        click.echo(
            f"Letter {letter['id']}, to {letter['to']}:\n{common.printable(letter['text'])}\n"
        )
    if not waiting:
        click.echo("No letters are waiting.")


@letters.command()
@click.argument("arguments", metavar="[GAME] ID", nargs=-1)
def approve(arguments: tuple[str, ...]) -> None:
    """Let a letter go out with the next newspaper."""
    name, number = _game_and_id(arguments)
    with common.desk(name) as desk:
        post_room.approve(desk, number)
    click.echo(f"Letter {number} will go out with the next newspaper.")


@letters.command()
@click.argument("arguments", metavar="[GAME] ID", nargs=-1)
@click.option("--reason", default="", help="What to tell the sender.")
def refuse(arguments: tuple[str, ...], reason: str) -> None:
    """Turn a letter down. Its sender may write another."""
    name, number = _game_and_id(arguments)
    with common.desk(name) as desk:
        post_room.refuse(desk, number, reason)
    click.echo(f"Letter {number} is refused, and its sender will be told.")


def _game_and_id(arguments: tuple[str, ...]) -> tuple[str | None, int]:
    name, number = common.game_and(arguments, "ID")
    return name, common.ID(number)
