"""`mod votes`"""

from datetime import timedelta

import click

from moderator.cli import common
from moderator.cli.option_flags import option_flags
from moderator.hosting.errors import Declined
from moderator.hosting.options import tuning
from moderator.hosting.options.dials import dials

_DIALS = [dial for dial in dials().values() if dial.path[0] == "votes"]


@click.group()
def votes() -> None:
    """See how votes were read, and overrule a reading."""


@votes.command("options", epilog="Example: mod votes options hall --count-every 6h")
@common.game_argument
@option_flags(_DIALS)
@common.why_option
def options(name: str | None, typed: dict[str, str], why: str) -> None:
    """Show or change what edits and deletions mean, and when counts are posted."""
    with common.desk(name, common.authority(why)) as desk:
        if not desk.ruleset.has_votes:
            raise Declined(f"there are no votes in {desk.game.name}")
        changed = tuning.change(desk, typed)
    for dial in _DIALS:
        value = dial.value(desk.options)
        click.echo(f"--{dial.key} {_in_minutes(value) if isinstance(value, timedelta) else value}")
    if any(dial.key in tuning.PUBLIC for dial in changed):
        with common.explained():
            common.ask(desk.game, "sync")


def _in_minutes(length: timedelta) -> str:
    minutes, seconds = divmod(int(length.total_seconds()), 60)
    return (f"{minutes}m" * bool(minutes) + f"{seconds}s" * bool(seconds)) or "0"
