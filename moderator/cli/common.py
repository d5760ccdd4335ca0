"""What the commands that work on a host's data share."""

import os
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Literal

import click
from sqlalchemy import func, select

from moderator.cli import offers, progress
from moderator.cli.output import BadFile, Failure
from moderator.daemon import errands
from moderator.engine.events import Json
from moderator.engine.ruleset import BadSetting
from moderator.hosting.authority import TERMINAL, Authority
from moderator.hosting.desk import Desk, desk_for
from moderator.hosting.errors import Declined
from moderator.hosting.forums.stations import utc_now
from moderator.hosting.home import Home
from scrapers.errors import ForumError
from scrapers.forum import Account
from state.store import StoreError
from state.tables import Game, Message

ID = click.IntRange(1, 2**31)
game_argument = click.argument(
    "name", metavar="[GAME]", required=False, shell_complete=offers.games
)
WHY = "Your reason, for the journal and the archive."
why_option = click.option("--why", default="", help=WHY)


@contextmanager
def explained() -> Iterator[None]:
    """Turns the failures that a host can mend into a message and an exit status."""
    try:
        yield
    except BadSetting as error:
        raise BadFile(str(error)) from None
    except (Declined, ForumError, StoreError) as error:
        raise Failure(str(error)) from None


def home() -> Home:
    """The same one for the whole command."""
    context = click.get_current_context().find_root()
    if context.obj is None:
        context.obj = Home.from_environment()
        context.call_on_close(context.obj.close)
    found: Home = context.obj
    return found


def authority(why: str = "", *, sure: bool = False) -> Authority:
    """Hosts who share a machine tell themselves apart with $MOD_HOST."""
    name = os.environ.get("MOD_HOST", "").strip() or TERMINAL.account.name
    return Authority(Account("", name), why.strip(), sure=sure)


@contextmanager
def desk(name: str | None, by: Authority | None = None) -> Iterator[Desk]:
    with explained(), desk_for(home(), name, utc_now()) as found:
        found.by = by or authority()
        yield found


def game_and(arguments: tuple[str, ...], what: str) -> tuple[str | None, str]:
    """Split "[GAME] WHAT", which click cannot, since the optional part comes first."""
    if len(arguments) not in (1, 2):
        raise click.UsageError(f"expected [GAME] {what}; put quotes round a text with spaces")
    return (arguments[0] if len(arguments) == 2 else None), arguments[-1]


def ask(
    game: Game,
    kind: Literal["sync", "start", "close"],
    turn: int | None = None,
    details: Json | None = None,
) -> None:
    """Have a round made, and wait for it. Raises `BadSetting` or `Declined` if that fails."""
    with sending(game):
        errands.ask(home(), game, kind, turn, details=details)


def sending(game: Game | None = None) -> AbstractContextManager[None]:
    """Shows how far the outbox of a game's station, or of all, has gone."""
    store, query = home().store, select(func.count()).where(Message.status == "waiting")
    if game:
        query = query.where(Message.station_id == game.station_id)

    def left() -> int:
        with store.transaction() as session:
            return session.scalar(query) or 0

    return progress.draining(left)


def printable(text: object) -> str:
    """Players' text without the control characters that a terminal would obey."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\N{REPLACEMENT CHARACTER}", str(text))
