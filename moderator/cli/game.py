"""`mod game`"""

from pathlib import Path

import click

from moderator.cli import common, offers, outbox
from moderator.cli.new_game import new
from moderator.cli.output import Failure, json_option, print_json
from moderator.cli.tables import print_table
from moderator.hosting.errors import Declined
from moderator.hosting.play import closing
from moderator.hosting.record import exporting
from moderator.hosting.seats import signups
from moderator.hosting.status import status as status_of
from moderator.hosting.status import summary
from moderator.hosting.threads import side_threads


@click.group(commands=[new])
def game() -> None:
    """Open, start, pause, change, inspect and export games."""


@game.command(epilog="Example: mod game start hall")
@common.game_argument
@click.option("--anyway", is_flag=True, help="Deal even if the bot cannot write to some player.")
@common.why_option
def start(name: str | None, anyway: bool, why: str) -> None:
    """Close sign-ups, deal the roles and open the first turn."""
    with common.desk(name) as desk:
        started = desk.game
        is_dealt = started.stage == "playing" and desk.last_closed is desk.deal
        was_cut_off = is_dealt and closing.is_going_out(desk)
    if started.stage != "signups" and not was_cut_off:
        raise Failure(f"{started.name} has started already")
    by = common.authority(why)
    details = {"who": by.account.name, "why": by.why, "anyway": anyway}
    with common.explained():
        common.ask(started, "sync" if was_cut_off else "start", details=details)
    with common.desk(started.name) as desk:
        click.echo(f"{started.name} has started with {len(desk.seats)} players.")
        click.echo(summary(desk))
        outbox.warn_of_unsent(desk)


@game.command(epilog="Example: mod game thread hall --for mafia --thread URL")
@common.game_argument
@click.option("--for", "purpose", required=True, help="votes, or a team, such as mafia.")
@click.option("--thread", "address", metavar="URL", help="On a real forum. The bot must see it.")
@click.option("--drop", is_flag=True, help="Stop reading it.")
@common.why_option
def thread(name: str | None, purpose: str, address: str | None, drop: bool, why: str) -> None:
    """Give a game a thread kept for votes, or a team its private topic."""
    with common.desk(name, common.authority(why)) as desk:
        game = desk.game
        if drop:
            side_threads.drop(desk, purpose)
        else:
            side_threads.add(desk, purpose, address)
    with common.explained():
        try:
            common.ask(game, "sync")
        except Declined as error:
            if drop:
                raise
            undo = f"mod game thread {game.name} --for {purpose} --drop"
            raise Declined(
                f"{error}\nNo turn closes until the bot can read that thread; to give it up: {undo}"
            ) from None
    click.echo(f"{game.name} {'no longer reads' if drop else 'now reads'} the {purpose} thread.")


@game.command(epilog='Example: mod game cancel hall --why "too few players"')
@click.argument("name", metavar="GAME", shell_complete=offers.games)
@common.why_option
@click.confirmation_option(prompt="Cancel the game, and say so in its thread?")
def cancel(name: str, why: str) -> None:
    """Call off a game that has not started."""
    with common.desk(name, common.authority(why)) as desk:
        signups.cancel(desk)
    click.echo(f"{name} is cancelled.")
    with common.explained():
        common.ask(desk.game, "sync")


@game.command(epilog="Example: mod game status hall --secrets")
@common.game_argument
@click.option("--secrets", is_flag=True, help="Show roles, health and who has sent orders.")
@json_option
def status(name: str | None, secrets: bool, as_json: bool) -> None:
    """Show the turn, the deadline and the players, as of the last read."""
    with common.desk(name) as desk:
        report = status_of(desk, secrets=secrets)
        if as_json:
            print_json(report)
            return
        click.echo(f"{desk.game.name}: {summary(desk)}")
    print_table(report["players"])
    if report["letters_waiting"]:
        click.echo(f"Letters waiting: {report['letters_waiting']}; see mod letters list")
    if report["unsent"]:
        click.echo(f"Messages not sent yet: {report['unsent']}; see mod outbox list")
    if report["trouble"]:
        click.echo(f"Trouble: {report['trouble']}")


@game.command(epilog="Example: mod game export hall --out hall-archive")
@common.game_argument
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Default: ./GAME")
@click.option("--secrets", is_flag=True, help="Export a game that is not over, dice key and all.")
def export(name: str | None, out: Path | None, secrets: bool) -> None:
    """Write archive.json, and account.html with every role, order and roll."""
    with common.desk(name) as desk:
        if desk.game.stage == "playing" and not secrets:
            raise Failure(
                f"{desk.game.name} is not over, and its archive shows every role and all dice to "
                "come; add --secrets to write it anyway"
            )
        for file in exporting.export(desk, out or Path(desk.game.name)):
            click.echo(file)
