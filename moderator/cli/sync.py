"""`mod sync`"""

import click
from sqlalchemy import func, select

from moderator.cli import common
from moderator.daemon import errands
from state.tables import Message


@click.command(epilog="Example: mod sync")
def sync() -> None:
    """Make one pass of the daemon: read, close what is due, send."""
    with common.explained(), common.sending():
        errands.sync_all(common.home())
    with common.explained(), common.home().store.transaction() as session:
        postponed = select(func.count()).where(Message.status == "waiting")
        if left := session.scalar(postponed.where(Message.not_before.is_not(None))):
            click.echo(f"Waiting for the forum's allowance: {left}. See: mod outbox list", err=True)
