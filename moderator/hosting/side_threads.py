"""The threads that a game has besides its own: one kept for votes, and teams' private topics."""

from sqlalchemy import select

from moderator.engine.datafiles import suggestion
from moderator.engine.ruleset import BadSetting
from moderator.hosting import circles, journal, stations
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from state.tables import LIVE, Game, SideThread

VOTES = "votes"


def add(desk: Desk, purpose: str, address: str | None) -> None:
    """On the practice board, the thread is named after its purpose."""
    game = desk.game
    purposes = [VOTES] * desk.ruleset.has_votes + desk.ruleset.circle_keys()
    if game.stage not in LIVE:
        raise Declined(f"{game.name} is over")
    if purpose not in purposes:
        hint = suggestion(purpose, purposes)
        raise Declined(f"{game.name} has no use for a {purpose!r} thread; {hint}")
    if stations.is_practice(game.station.name):
        thread, url = purpose, ""
    elif address and "://" in address:
        thread, url = stations.thread_id(desk.home, game.station.name, address), address
    else:
        raise BadSetting("give the thread's whole address with --thread, for the players' link")
    live = select(Game).where(Game.station_id == game.station_id, Game.stage.in_(LIVE))
    for other in desk.session.scalars(live):
        if thread in (other.thread, *(side.thread for side in other.side_threads)):
            raise Declined(f"{other.name} uses that thread already; start another")
    _remove(desk, purpose)
    game.side_threads.append(SideThread(purpose=purpose, thread=thread, url=url))
    # The journal goes into the archive, and a private topic's address is no one else's business.
    journal.record_command(desk, f"game thread {purpose}")
    if purpose == VOTES:
        desk.post("votes thread", desk.render("votes_thread", url=url))
    elif game.stage == "playing" and (circle := desk.ruleset.circles(desk.state_at()).get(purpose)):
        for seat in circle.seats:
            if body := circles.invitation(desk, seat).strip():
                desk.tell(desk.seats[seat], "chat", body)


def drop(desk: Desk, purpose: str) -> None:
    if not _remove(desk, purpose):
        raise Declined(f"{desk.game.name} has no {purpose!r} thread")
    journal.record_command(desk, f"game thread {purpose} --drop")
    if purpose == VOTES:
        desk.post("votes thread", desk.render("votes_thread", url=None))


def _remove(desk: Desk, purpose: str) -> bool:
    side = desk.side_thread(purpose)
    if side:
        desk.game.side_threads.remove(side)
        desk.session.flush()
    return side is not None
