"""`mod game new`"""

from collections.abc import Sequence
from pathlib import Path

import click
from sqlalchemy import select

from moderator.cli import choices, common, progress
from moderator.cli.option_flags import option_flags
from moderator.daemon import errands
from moderator.engine.ruleset import BadSetting
from moderator.hosting.errors import Declined
from moderator.hosting.forums import forecast, settings, stations
from moderator.hosting.forums.settings import PRACTICE
from moderator.hosting.members import Directory
from moderator.hosting.options import Options, dials
from moderator.hosting.seats import signups
from scrapers.forum import Account
from state.tables import Station


@click.command(
    epilog="Example: mod game new hall --rules mafia --forum myboard --host Hilda "
    '--deadline "daily 21:00 Europe/Moscow"'
)
@click.argument("name", metavar="GAME")
@choices.rules_option
@click.option("--forum", default=PRACTICE, show_default=True, help="Its name in settings.toml.")
@click.option(
    "--thread", metavar="URL", help="The thread to host in, if not the forum's usual one."
)
@click.option(
    "--host",
    "host_names",
    metavar="NAME",
    multiple=True,
    help="An account that may command the bot, besides those in settings.toml. Repeat it for more.",
)
@choices.rules_settings_options
@option_flags(dials.dials().values())
def new(
    name: str,
    rules: str,
    forum: str,
    thread: str | None,
    host_names: tuple[str, ...],
    settings_file: Path | None,
    assignments: tuple[str, ...],
    typed: dict[str, str],
) -> None:
    """Open sign-ups. A player joins by posting /in.

    The options from --language on can be changed later, with mod game set.
    """
    home, station = common.home(), stations.station_name(forum, name)
    with common.explained():
        rules, rules_settings = choices.chosen(rules, settings_file, assignments)
        usual, usual_hosts = _usual(forum)
        options, thread_id = dials.turned(usual, typed), stations.thread_id(home, forum, thread)
        accounts = {one.id: one for one in [*usual_hosts, *_accounts(station, host_names)]}
        signups.open_game(
            home,
            name,
            rules=rules,
            station=station,
            thread=thread_id,
            now=stations.utc_now(),
            rules_settings=rules_settings,
            options=options,
            first_hosts=list(accounts.values()),
            least_characters=stations.least_characters(home, station),
        )
        _announce(name)
    click.echo(f"Sign-ups for {name} are open. When enough have posted /in: mod game start {name}")
    if accounts:
        click.echo(f"Hosts by private message: {', '.join(one.name for one in accounts.values())}")
        click.echo('They can send the bot "start" instead, and "help" for all else.')
    with common.desk(name) as desk:
        if finding := forecast.worth_saying(desk):
            click.echo(f"{finding.detail} {finding.fix}".rstrip())


def _usual(forum: str) -> tuple[Options, list[Account]]:
    if forum == PRACTICE:
        return Options(), []
    named = settings.forum(common.home(), forum)
    accounts = [Account(account_id, name) for name, account_id in named.hosts.items()]
    return Options(zone=named.zone or "UTC"), accounts


def _accounts(station_name: str, names: Sequence[str]) -> list[Account]:
    """Before the game is opened, so that a mistyped name leaves nothing behind."""
    if not names:
        return []
    with common.home().store.transaction() as session:
        station = session.scalar(select(Station).filter_by(name=station_name))
        session.add(station := station or Station(name=station_name))
    with progress.working("Looking the hosts up"):
        directory = Directory(errands.look_up(common.home(), station.id, names))
    return [directory.account(name) for name in names]


def _announce(name: str) -> None:
    """A game that the forum has seen nothing of is forgotten, so that the command can be mended."""
    with common.desk(name) as desk:
        game = desk.game
    try:
        common.ask(game, "sync")
    except (BadSetting, Declined) as error:
        with common.desk(name) as desk:
            fate = "was not opened" if signups.discard_if_unseen(desk) else "is open"
        raise type(error)(f"{name} {fate}: {error}") from None
