"""`mod run`"""

import asyncio
import gc
import logging

import click

from moderator.cli import common
from moderator.daemon.service import Daemon


@click.command(epilog="Example: MOD_MYBOARD_PASSWORD=... mod run")
def run() -> None:
    """Run the daemon: read the forums, close nights at their deadlines and send the outbox."""
    log = logging.getLogger("moderator")
    log.setLevel(min(log.getEffectiveLevel(), logging.INFO))
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    gc.set_threshold(20_000)  # at its usual pace the collector would slow a crowd of closes
    with common.explained():
        asyncio.run(Daemon(common.home()).run())
