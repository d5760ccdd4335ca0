"""`mod backup`"""

from pathlib import Path

import click

from moderator.cli import common
from moderator.hosting.recovery import backups


@click.command(epilog="Example: mod backup /mnt/safe/")
@click.argument("file", required=False, type=click.Path(path_type=Path))
def backup(file: Path | None) -> None:
    """Save all games, settings, templates and practice boards in one file.

    The daemon may go on running. FILE may be a folder, and is by default one in $MOD_HOME/backups.
    The file holds every role and dice key, but no password.
    """
    with common.explained():
        saved = backups.back_up(common.home(), file)
    games = saved.rows["games"]
    click.echo(f"Saved {games} game{'s' * (games != 1)} in {saved.file}")
    click.echo("It holds every role and dice key. Keep it private, and a copy on another disk.")
