"""`mod sync`"""

import click

from moderator.cli import common
from moderator.daemon import errands


@click.command(epilog="Example: mod sync")
def sync() -> None:
    """Make one pass of the daemon: read, close what is due, send."""
    with common.explained(), common.sending():
        errands.sync_all(common.home())
