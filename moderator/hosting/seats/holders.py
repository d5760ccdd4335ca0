"""Which account has held a seat, and when. A seat outlasts substitutions and changes of account."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import count

from sqlalchemy import func, select

from moderator.engine.events import Json
from moderator.hosting.desk import Desk
from scrapers.forum import Account
from state.tables import Entry, Message, Player

_VACANT = "vacant seat "


@dataclass(frozen=True)
class Tenure:
    """One account's time in a seat. The deal's has no beginning, and the present one no end."""

    account: Account
    since: datetime | None
    until: datetime | None
    after_message: int  # the outbox between these two was written during it
    last_message: int | None
    last_entry: int | None = None  # if it ended in a change of name, where the id is the name

    def covers(self, entry: Entry) -> bool:
        if entry.author_id != self.account.id or (self.since and entry.time < self.since):
            return False
        if self.last_entry is not None:  # what turns up under that name since is somebody else's
            return entry.id is not None and entry.id <= self.last_entry
        return self.until is None or entry.changed_at <= self.until


def tenures(player: Player) -> Iterator[Tenure]:
    # One who joined a running game has said nothing for the seat before that.
    since, after = None if player.predecessors else player.seated_at, 0
    for one in player.predecessors or ():
        until, last = datetime.fromisoformat(one["until"]), one.get("last_message", 0)
        account = Account(one["account"], one["name"])
        yield Tenure(account, since, until, after, last, one.get("last_entry"))
        # Where the id is the name, a renamed player's old posts show under the new one.
        since, after = since if one.get("renamed") else until, last
    yield Tenure(Account(player.account_id, player.name), since, None, after, None)


def speaker(desk: Desk, entry: Entry) -> Player | None:
    """The player for whose seat a post or a message speaks, if its writer held one at the time."""
    for player in desk.game.players:
        if any(tenure.covers(entry) for tenure in tenures(player)):
            return player
    return None


def accounts(player: Player) -> list[str]:
    return [tenure.account.id for tenure in tenures(player)]


def replaced(player: Player) -> list[Json]:
    """The people who had the seat before, as against this player's own earlier accounts."""
    earlier = player.predecessors or ()
    return [one for one in earlier if not (one.get("renamed") or is_vacant(one["account"]))]


def has_left(desk: Desk, account_id: str) -> bool:
    """Whether a substitute has taken over from this account."""
    return desk.player(account_id) is None and any(
        one["account"] == account_id for player in desk.game.players for one in replaced(player)
    )


def is_vacant(account_id: str) -> bool:
    """Nobody holds the seat of a dead player who has come back as a substitute."""
    return account_id.startswith(_VACANT)


def vacate(desk: Desk, player: Player) -> None:
    """The seat's name gets a number, so that the bare name means the living player."""
    names = (f"{player.name} ({number})" for number in count(1))
    name = next(name for name in names if name not in desk.roster.values())
    pass_on(desk, player, Account(f"{_VACANT}{player.seat}", name))
    player.name = name


def pass_on(desk: Desk, player: Player, account: Account, *, renamed: bool = False) -> None:
    """Ends the present tenure. The caller gives the seat its new name."""
    desk.session.flush()
    ended: Json = {
        "account": player.account_id,
        "name": player.name,
        "until": (desk.by.at or desk.now).isoformat(),
        "turn": desk.turns[-1].number,
        "last_message": desk.session.scalar(select(func.max(Message.id))) or 0,
    }
    if renamed:
        ended |= {"renamed": True, "last_entry": desk.session.scalar(select(func.max(Entry.id)))}
    player.predecessors = [*(player.predecessors or ()), ended]
    player.account_id = account.id
    desk.session.flush()
