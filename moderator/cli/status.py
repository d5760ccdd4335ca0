"""`mod status`"""

import click
from sqlalchemy import select

from moderator.cli import common
from moderator.cli.output import json_option, print_json
from moderator.cli.tables import print_table
from moderator.daemon.locks import is_daemon_running
from moderator.engine.events import Json
from moderator.hosting import overview
from moderator.hosting.desk import Desk
from moderator.hosting.forums.stations import utc_now
from moderator.hosting.outgoing import UNSETTLED
from state.tables import LIVE, Game, Message


@click.command(epilog="Example: mod status hall --secrets")
@common.game_argument
@click.option("--all", "ended_too", is_flag=True, help="Show games that have ended, too.")
@click.option("--secrets", is_flag=True, help="Show roles and health.")
@json_option
def status(name: str | None, ended_too: bool, secrets: bool, as_json: bool) -> None:
    """Show each game's deadline, who has acted, what waits and the outbox, as of the last read."""
    if name:
        with common.desk(name) as desk:
            reports = [overview.overview(desk, secrets=secrets)]
    else:
        reports = _of_all_games(ended_too=ended_too, secrets=secrets)
    running = is_daemon_running(common.home())
    if as_json:
        print_json({"daemon": running, "games": reports})
        return
    for report in reports:
        click.secho(report["game"], bold=True, nl=False)
        click.echo(f"  {report['rules']}, on {report['forum']}")
        for line in overview.lines(report):
            alarming = line.startswith(("Waiting", "Trouble"))
            indented = f"  {common.printable(line)}".replace("\n", "\n    ")
            click.secho(indented, fg="yellow" if alarming else None)
        if secrets:
            print_table(report["players"], indent=2)
        click.echo()
    if not reports:
        click.echo("No game is running. Open one with mod game new, or see mod status --all.")
    elif not running:
        click.echo("The daemon is not running, so no deadline will close a turn: mod run")


def _of_all_games(*, ended_too: bool, secrets: bool) -> list[Json]:
    home, query = common.home(), select(Game).where(Game.stage != "cancelled").order_by(Game.name)
    if not ended_too:
        unsent = select(Message.game_id).where(Message.status.in_(UNSETTLED))
        query = query.where(Game.stage.in_(LIVE) | Game.id.in_(unsent))
    with common.explained(), home.store.transaction() as session:
        desks = [Desk(home, session, game, utc_now()) for game in session.scalars(query)]
        return [overview.overview(desk, secrets=secrets) for desk in desks]
