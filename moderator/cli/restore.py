"""`mod restore`"""

import sys
from pathlib import Path

import click
from filelock import Timeout

from moderator.cli import common
from moderator.cli.output import Failure
from moderator.daemon.locks import sole_use
from moderator.hosting.recovery import restoring

_BUSY = "a daemon or a command is working the forums; stop it, and restore again"


@click.command(epilog="Example: mod restore mod-20300301-200000.zip")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--complete", is_flag=True, help="mod has not run since the backup, as in a move.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def restore(file: Path, complete: bool, yes: bool) -> None:
    """Bring back a backup. The present database is kept aside.

    The next round replays what the forum shows to have happened since, and posts none of it again.
    """
    with common.explained():
        home, snapshot = common.home(), restoring.examine(file)
        taken = f"{snapshot.taken_at:%Y-%m-%d %H:%M} UTC"
        if not yes:
            question = f"Replace all games with the backup of {taken}?"
            if not sys.stdin.isatty():
                raise Failure(f"{question} To go ahead, add --yes")
            click.confirm(question, abort=True, err=True)
        try:
            with sole_use(home):
                done = restoring.restore(home, snapshot, complete=complete)
        except Timeout:
            raise Failure(_BUSY) from None
    click.echo(f"Restored the backup of {taken}.")
    if done.replaced:
        click.echo(f"What it replaces is kept in {done.replaced}")
    if tops := sorted({name.split("/")[0] for name in done.files}):
        click.echo(f"Missing files were put back: {', '.join(tops)}. A backup holds no password.")
    if done.games:
        click.echo(
            f"Before any other command, let {', '.join(done.games)} catch up: run mod sync, or "
            "start the daemon. Then see what needs you with: mod status"
        )
    if not complete:
        click.echo(
            "Games opened since the backup are lost. Commands typed since may need retyping."
        )
