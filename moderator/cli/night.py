"""`mod night`"""

import sys

import click

from moderator.cli import common, outbox
from moderator.cli.explain import explain
from moderator.cli.output import BadFile
from moderator.daemon import errands
from moderator.hosting import closing
from moderator.hosting.status import summary
from scrapers.markup import parse, plain_text


@click.group()
def night() -> None:
    """Close, preview and explain nights, days and rounds."""


night.add_command(explain)


@night.command()
@common.game_argument
@click.option("--turn", type=int, help="The turn to close. If it is closed, only finish sending.")
def close(name: str | None, turn: int | None) -> None:
    """Read the forum, resolve the open night, day or round, and send what it brings."""
    with common.desk(name) as desk:
        game, number = desk.game, closing.night_meant(desk, turn)
        called = closing.turn_name(desk, number).capitalize()
        closed_before = number <= desk.last_closed.number
    try:
        with common.explained():
            errands.ask(common.home(), game, "close", number, on_delay=common.patience)
    finally:
        with common.desk(game.name) as desk:
            if closed_before:
                hint = (
                    "" if turn or desk.game.stage == "over" else " To close the next, give --turn."
                )
                click.echo(f"{called} was closed already.{hint}")
            else:
                state = "is closed" if number <= desk.last_closed.number else "is still open"
                click.echo(f"{called} {state}.")
            click.echo(summary(desk))
            outbox.warn_of_unsent(desk)


@night.command()
@common.game_argument
def preview(name: str | None) -> None:
    """Show all that a close would send, given the orders read so far. It shows secrets."""
    with common.desk(name) as desk:
        for heading, body in closing.preview(desk):
            click.secho(f"── {heading} ──", bold=True)
            click.echo(f"{plain_text(parse(body))}\n")


@night.command()
@click.argument("arguments", metavar="[GAME] TEXT", nargs=-1)
def editorial(arguments: tuple[str, ...]) -> None:
    """Put your own words in the next newspaper. TEXT is BBCode; - reads it, and "" removes it."""
    name, text = common.game_and(arguments, "TEXT")
    if text == "-":
        try:
            text = sys.stdin.buffer.read().decode("utf-8-sig")
        except UnicodeDecodeError:
            raise BadFile("the editorial is not UTF-8; save it as UTF-8") from None
    with common.desk(name) as desk:
        if name is None and text == desk.game.name:
            raise click.UsageError("give the editorial's text after the game's name")
        closing.set_editorial(desk, text)
        has = "has your" if desk.turn.editorial else "has no"
        click.echo(f"The newspaper of {desk.phase} {has} editorial.")
