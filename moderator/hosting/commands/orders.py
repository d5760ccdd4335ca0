"""Orders and votes that the host enters for a player."""

from moderator.engine.orders import QUESTION
from moderator.hosting.clock import deadlines
from moderator.hosting.command import Listing, command
from moderator.hosting.desk import Desk
from moderator.hosting.play import entering, receipts
from scrapers.markup import parse, plain_text
from state.tables import Player


@command("order list", short="orders", example="mod order list town --json")
def list_(desk: Desk) -> Listing:
    """Show each player's orders and vote in the open turn. It shows secrets."""
    return Listing(entering.listing(desk), "Nobody is left to give orders.")


@command(
    "order set PLAYER: TEXT",
    short="order",
    confirms=True,
    example='mod order set town Bob "protect Ann" --why "His message bounced."',
)
def set_(desk: Desk, player: Player, text: str) -> str:
    """Enter or correct a player's order, in the words that they would send.

    Part several actions with semicolons. It works after the deadline too, until the turn closes.
    """
    with desk.focus(desk.round_of(player.seat)):
        entering.order(desk, player, text)
        return _standing(desk, player)


@command("order host TEXT", short="gm", example='mod order host hall "long rest"')
def host(desk: Desk, text: str) -> str:
    """Give the rules an order of your own, where they take any. The game's page lists them."""
    heard = entering.hosts_order(desk, text)
    lines = [plain_text(parse(note)) for note in receipts.notes(desk, heard)]
    for order in heard.orders:
        if order.data is not None and order.slot != QUESTION:
            words = desk.ruleset.spell(order, desk.roster, "en")
            fate = "Done" if desk.ruleset.acts_at_once(order) else "Stands until the close"
            lines.append(f"{fate}: {words}")
    return "\n".join(lines) or "That is withdrawn."


@command("order cancel PLAYER [ACTION]", example="mod order cancel town Bob")
def cancel(desk: Desk, player: Player, action: str = "") -> str:
    """Withdraw all of a player's orders, or one. Their vote stays."""
    with desk.focus(desk.round_of(player.seat)):
        entering.cancel(desk, player, action)
        return _standing(desk, player)


@command("order vote PLAYER for TARGET", short="vote", example="mod order vote town Bob Ann")
def vote(desk: Desk, player: Player, target: str) -> str:
    """Enter or correct a player's vote. TARGET is what would follow "vote", or is "unvote"."""
    read_as = entering.vote(desk, player, target)
    return _told(desk, f"{player.name}'s vote is now: {read_as or 'none'}.")


def _standing(desk: Desk, player: Player) -> str:
    assert player.seat
    lines = "; ".join(entering.spelled(desk, player.seat)) or "none"
    return _told(desk, f"{player.name}'s orders for {desk.phase} are now: {lines}.")


def _told(desk: Desk, news: str) -> str:
    ends = f" As things stand, the players have ended {desk.phase}."
    return f"{news} They will be told.{ends if deadlines.deciding(desk) else ''}"
