"""How a game stands."""

from typing import Annotated

from moderator.hosting import listings, overview
from moderator.hosting.command import command
from moderator.hosting.desk import Desk


@command("game status", short="status", in_terminal=False, example="status secrets")
def status(desk: Desk, *, secrets: Annotated[bool, "Show roles and health too."] = False) -> str:
    """Show the deadline, who has acted, and what waits for you."""
    report = overview.overview(desk, secrets=secrets)
    players = ["", listings.lines(report["players"])] if secrets and report["players"] else []
    return "\n".join([*overview.lines(report), *players])
