"""The accounts that may command the bot in a game."""

from markupsafe import Markup, escape

from moderator.engine.datafiles import suggestion
from moderator.hosting import journal, spelling
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from scrapers.forum import Account
from state.tables import Host

LABEL = "host"


def appoint(desk: Desk, account: Account) -> None:
    enrol(desk, account)
    journal.record_command(desk, f"host add {account.name}")


def enrol(desk: Desk, account: Account) -> None:
    """A game's first hosts are not journalled, so that a game nobody has seen can be forgotten."""
    game = desk.game
    if desk.host(account.id):
        raise Declined(f"{account.name} is a host of {game.name} already")
    if account.id == game.station.account_id:
        raise Declined(f"{account.name} is the bot's own account")
    if desk.player(account.id) or any(one.account_id == account.id for one in game.reserves):
        raise Declined(f"{account.name} has signed up for {game.name}, and a host sees every role")
    game.hosts.append(host := Host(account_id=account.id, name=account.name, since=desk.now))
    welcome = (
        "Send me commands by private message, one to a line. <b>status</b> shows how the game "
        "stands, and <b>help</b> lists the rest. I will write when something needs you."
    )
    tell(desk, host, "you are a host", Markup(welcome))


def dismiss(desk: Desk, name: str) -> str:
    """Returns the name as the forum spells it."""
    hosts = desk.game.hosts
    host = next((host for host in hosts if host.name.casefold() == name.casefold()), None)
    if host is None:
        hint = suggestion(name, [host.name for host in hosts])
        raise Declined(f"{name!r} is not a host of {desk.game.name}; {hint}")
    if len(hosts) == 1 and desk.by.account.id:
        raise Declined("you are the only host; add another first")
    desk.by.confirm(f"Take away {host.name}'s authority in {desk.game.name}?")
    hosts.remove(host)
    journal.record_command(desk, f"host remove {host.name}")
    return host.name


def tell(desk: Desk, host: Host | Account, subject: str, text: str) -> None:
    """The text is plain, unless it is `Markup`. Hosts are written to in English."""
    desk.send(
        host, LABEL, str(escape(f"{desk.game.name}: {subject}")), str(spelling.for_phone(text))
    )


def tell_all(desk: Desk, subject: str, text: str) -> None:
    for host in desk.game.hosts:
        tell(desk, host, subject, text)
