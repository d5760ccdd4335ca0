"""`mod alerts`"""

import click

from moderator.cli import common
from moderator.daemon.alerts import send_test


@click.group()
def alerts() -> None:
    """Check the alerts that reach you when a forum is down."""


@alerts.command(epilog="Example: MOD_ALERTS=ntfys://my-topic mod alerts test")
@click.argument("forum", required=False)
def test(forum: str | None) -> None:
    """Send a test alert to each of FORUM's Apprise URLs, or to those for all forums."""
    with common.explained():
        deliveries = send_test(common.home(), forum)
    for one in deliveries:
        click.echo(f"{one.address}: {one.failure or 'sent'}")
    if any(one.failure for one in deliveries):
        raise click.exceptions.Exit(1)
