"""`mod night explain`"""

from dataclasses import asdict
from pathlib import Path

import click

from moderator.cli import common
from moderator.cli.output import json_option, print_json
from moderator.hosting.record import explaining, records, reenacting


@click.command(epilog="Example: mod night explain hall --turn 3 --player Bob")
@common.game_argument
@click.option("--turn", type=int, help="Default: the last closed turn.")
@click.option("--player", metavar="NAME", help="Only what concerns this player.")
@json_option
@click.option(
    "--scenario",
    "file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the whole night as a file for: mod scenario run",
)
def explain(
    name: str | None, turn: int | None, player: str | None, as_json: bool, file: Path | None
) -> None:
    """Show a closed night's orders, rolls and arithmetic, cycle by cycle. It shows secrets."""
    with common.desk(name) as desk:
        night = records.closed_night(desk, turn)
        seat = None if player is None else explaining.seat_named(desk, player)
        meant = seat and desk.roster[seat]
        sections = explaining.explain(desk, night, seat)
        if file:
            reenacting.export(desk, night, file)
            _note(f"Wrote {file}.")
        if meant != player:
            _note(f"Taking {player!r} to mean {meant}.")
        if desk.game.stage != "over":
            _note("This shows roles and other secrets. Cut them out before you pass it on.")
        if as_json:
            heading = {"game": desk.game.name, "turn": night.number, "player": meant}
            print_json(heading | {"sections": [asdict(section) for section in sections]})
            return
    for section in sections:
        click.secho(f"── {common.printable(section.heading)} ──", bold=True)
        click.echo("".join(f"- {common.printable(line)}\n" for line in section.lines))


def _note(text: str) -> None:
    click.echo(common.printable(text), err=True)
