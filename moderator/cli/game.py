"""`mod game`"""

from datetime import timedelta
from pathlib import Path
from typing import Literal

import click

from moderator.cli import choices, common, outbox
from moderator.cli.output import Failure, json_option, print_json
from moderator.cli.tables import print_table
from moderator.cli.votes import vote_options
from moderator.daemon import errands
from moderator.engine.ruleset import BadSetting
from moderator.hosting import exporting, options, side_threads, signups, stations
from moderator.hosting.errors import Declined
from moderator.hosting.options import Options
from moderator.hosting.settings import PRACTICE
from moderator.hosting.status import status as status_of
from moderator.hosting.status import summary
from moderator.hosting.vote_options import VoteOptions


@click.group()
def game() -> None:
    """Open, start, inspect and export games."""


@game.command()
@click.argument("name", metavar="GAME")
@choices.rules_option
@click.option("--forum", default=PRACTICE, show_default=True, help="Its name in settings.toml.")
@click.option("--thread", metavar="URL", help="The thread to host in, on a real forum.")
@choices.language_option
@click.option("--zone", type=options.zone, default="UTC", help="For deadlines: Europe/Moscow.")
@click.option("--turn-length", type=options.duration, default="48h", show_default=True)
@click.option("--night-length", type=options.duration, help="If nights differ from days.")
@click.option(
    "--maps",
    type=click.Choice(["image", "text"]),
    default="image",
    help="With text, maps are drawn in letters, for a forum that takes no images.",
)
@click.option(
    "--outage",
    type=options.duration,
    default="30m",
    show_default=True,
    help="Extend a deadline if the forum is down this long before it.",
)
@click.option(
    "--letters",
    type=click.Choice(["approve", "auto"]),
    default="approve",
    help="With auto, a letter that passes the screen needs no approval.",
)
@vote_options
@choices.rules_settings_options
def new(
    name: str,
    rules: str,
    forum: str,
    thread: str | None,
    language: str,
    zone: str,
    turn_length: timedelta,
    night_length: timedelta | None,
    maps: Literal["image", "text"],
    outage: timedelta,
    letters: Literal["approve", "auto"],
    votes: VoteOptions,
    settings_file: Path | None,
    assignments: tuple[str, ...],
) -> None:
    """Open sign-ups. A player joins by posting /in."""
    home = common.home()
    with common.explained():
        rules, settings = choices.chosen(rules, settings_file, assignments)
        signups.open_game(
            home,
            name,
            rules=rules,
            station=stations.station_name(forum, name),
            thread=stations.thread_id(home, forum, thread),
            now=stations.utc_now(),
            rules_settings=settings,
            options=Options(
                language=language,
                zone=zone,
                turn_length=turn_length,
                night_length=night_length,
                maps=maps,
                outage=outage,
                letters=letters,
                votes=votes,
            ),
        )
        with common.desk(name) as desk:
            opened = desk.game
        try:
            errands.ask(home, opened, "sync", on_delay=common.patience)
        except (BadSetting, Declined) as error:
            with common.desk(name) as desk:
                fate = "was not opened" if signups.discard_if_unseen(desk) else "is open"
            raise type(error)(f"{name} {fate}: {error}") from None
    click.echo(f"Sign-ups for {name} are open. When enough have posted /in: mod game start {name}")


@game.command()
@common.game_argument
def start(name: str | None) -> None:
    """Close sign-ups, deal the roles and open the first turn."""
    with common.desk(name) as desk:
        started = desk.game
    if started.stage != "signups":
        raise Failure(f"{started.name} has started already")
    with common.explained():
        errands.ask(common.home(), started, "start", on_delay=common.patience)
    with common.desk(started.name) as desk:
        click.echo(f"{started.name} has started with {len(desk.seats)} players.")
        click.echo(summary(desk))
        outbox.warn_of_unsent(desk)


@game.command()
@common.game_argument
@click.option("--for", "purpose", required=True, help="votes, or a team, such as mafia.")
@click.option("--thread", "address", metavar="URL", help="On a real forum. The bot must see it.")
@click.option("--drop", is_flag=True, help="Stop reading it.")
def thread(name: str | None, purpose: str, address: str | None, drop: bool) -> None:
    """Give a game a thread kept for votes, or a team its private topic."""
    home = common.home()
    with common.desk(name) as desk:
        game = desk.game
        if drop:
            side_threads.drop(desk, purpose)
        else:
            side_threads.add(desk, purpose, address)
    with common.explained():
        try:
            errands.ask(home, game, "sync", on_delay=common.patience)
        except Declined as error:
            if drop:
                raise
            undo = f"mod game thread {game.name} --for {purpose} --drop"
            raise Declined(
                f"{error}\nNo turn closes until the bot can read that thread; to give it up: {undo}"
            ) from None
    click.echo(f"{game.name} {'no longer reads' if drop else 'now reads'} the {purpose} thread.")


@game.command()
@click.argument("name", metavar="GAME")
@click.confirmation_option(prompt="Cancel the game, and say so in its thread?")
def cancel(name: str) -> None:
    """Call off a game that has not started."""
    with common.desk(name) as desk:
        signups.cancel(desk)
    click.echo(f"{name} is cancelled.")
    with common.explained():
        errands.ask(common.home(), desk.game, "sync", on_delay=common.patience)


@game.command()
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


@game.command()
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
