"""Who may command the bot."""

from moderator.hosting import hosts
from moderator.hosting.command import Listing, command
from moderator.hosting.desk import Desk
from scrapers.forum import Account


@command("host list", short="hosts", example="mod host list hall")
def list_(desk: Desk) -> Listing:
    """Show the accounts that may command the bot by private message."""
    rows = [{"name": host.name, "account": host.account_id} for host in desk.game.hosts]
    return Listing(rows, "Nobody hosts by private message; name yourself with: mod host add NAME")


@command("host add MEMBER", example="mod host add hall Hilda")
def add(desk: Desk, member: Account) -> str:
    """Let a forum account command the bot in this game, and see all of its secrets."""
    hosts.appoint(desk, member)
    return f"{member.name} is now a host of {desk.game.name}, and is told how to give commands."


@command("host remove NAME", confirms=True, example="mod host remove hall Hilda")
def remove(desk: Desk, name: str) -> str:
    """Take a host's authority away."""
    return f"{hosts.dismiss(desk, name)} is no longer a host of {desk.game.name}."
