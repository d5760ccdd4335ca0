"""What /out and /in mean once the roles are dealt: a wish to be replaced, or to replace."""

from moderator.hosting import journal
from moderator.hosting.alerting import concerns
from moderator.hosting.desk import Desk
from moderator.hosting.notices import notify
from moderator.hosting.seats import entrants, holders, newcomers
from moderator.reading.messages import Wish
from state.tables import Entry, Player

_LEAVING = "leaving "


def take(desk: Desk, entry: Entry, wish: Wish) -> bool:
    """Returns whether its writer has been answered."""
    player = holders.speaker(desk, entry)
    if player and player.account_id != entry.author_id:
        return False  # they have been replaced since
    if newcomers.is_open(desk) and newcomers.take(desk, entry, wish):
        return True
    if player and is_alive(desk, player):
        return _from_the_living(desk, entry, player, wish)
    writer, waiting = journal.author(entry), entrants.reserve(desk, entry.author_id)
    if wish == "out" and waiting:
        entrants.withdraw(desk, waiting)
        concerns.settle(desk, f"reserve {writer.id}")
        entrants.tell(desk, writer, "withdrawn")
    elif wish == "out" and player:
        entrants.tell(desk, writer, "out_already")
    elif wish == "out" or (waiting and entry.kind != "message"):
        return False
    elif waiting:
        entrants.tell(desk, writer, "reserve")
    elif wish == "reserve":
        entrants.enter(desk, writer, wish, entry.key, entry.time)
        entrants.tell(desk, writer, "reserve")
        news = f"{writer.name} offers to be a substitute."
        concerns.flag(desk, f"reserve {writer.id}", news, passing=True)
    else:
        notify(desk, entry, "signups_closed")
    return True


def is_alive(desk: Desk, player: Player) -> bool:
    return desk.ruleset.standings(desk.state_at())[player.seat or ""].alive


def settle(desk: Desk, player: Player) -> None:
    """The seat no longer needs a substitute."""
    player.leaving_since = None
    concerns.settle(desk, _key(player))


def keep_up(desk: Desk) -> None:
    """A dead seat needs no substitute, and a vacant one that comes back to life does."""
    for player in desk.game.players:
        is_vacant = holders.is_vacant(player.account_id)
        if not (is_vacant or player.leaving_since):
            continue
        if desk.game.stage != "playing" or not is_alive(desk, player):
            player.leaving_since = None
        elif is_vacant:
            why = f"{player.name} is alive again, and nobody holds that seat."
            _ask_for_substitute(desk, player, why)
    leaving = [_key(player) for player in desk.game.players if player.leaving_since]
    concerns.settle_all(desk, _LEAVING, but=leaving)


def _ask_for_substitute(desk: Desk, player: Player, why: str) -> None:
    player.leaving_since = player.leaving_since or desk.now
    reserves = ", ".join(one.name for one in desk.game.reserves)
    waiting = f"Reserves: {reserves}." if reserves else "There are no reserves."
    text = f"{why} {waiting} Send: replace {player.name} with NAME"
    concerns.flag(desk, _key(player), text, urgent=True)


def _from_the_living(desk: Desk, entry: Entry, player: Player, wish: Wish) -> bool:
    if wish == "out":
        _ask_for_substitute(desk, player, f"{player.name} asks to be replaced.")
        entrants.tell(desk, player, "leaving")
    elif wish == "reserve":
        entrants.tell(desk, player, "playing")
    elif player.leaving_since:
        settle(desk, player)
        concerns.flag(desk, f"staying {player.seat}", f"{player.name} will stay.", passing=True)
        entrants.tell(desk, player, "staying")
    else:
        return False
    return True


def _key(player: Player) -> str:
    return f"{_LEAVING}{player.id}"
