"""The threads that a game has besides its own: one kept for votes, and teams' private topics."""

from sqlalchemy import select

from moderator.engine.datafiles import suggestion
from moderator.engine.ruleset import BadSetting
from moderator.hosting import journal
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.forums import stations
from moderator.hosting.play import circles
from state.tables import LIVE, Game, SideThread

VOTES = "votes"


def purpose_named(desk: Desk, name: str) -> str:
    ruleset = desk.ruleset
    if name.casefold() == VOTES and ruleset.has_votes:
        return VOTES
    if keys := circles.called(desk, name):
        return keys[0]
    teams = [ruleset.title(key, "en").casefold() for key in ruleset.circle_keys()]
    hint = suggestion(name, [VOTES] * ruleset.has_votes + teams)
    raise Declined(f"{desk.game.name} has no use for a {name!r} thread; {hint}")


def add(desk: Desk, name: str, address: str | None) -> None:
    """On the practice board, the thread is named after its purpose."""
    game, purpose = desk.game, purpose_named(desk, name)
    if game.stage not in LIVE:
        raise Declined(f"{game.name} is over")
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
    side = desk.side_thread(purpose)
    if side is None:
        game.side_threads.append(side := SideThread(purpose=purpose))
    side.thread, side.url, side.latest_post_at = thread, url, None
    # The journal goes into the archive, and a private topic's address is no one else's business.
    journal.record_command(desk, f"game thread {purpose}")
    if purpose == VOTES:
        desk.post("votes thread", desk.render("votes_thread", url=url))
    elif game.stage == "playing" and (circle := desk.ruleset.circles(desk.state_at()).get(purpose)):
        for seat in circle.seats:
            if body := circles.invitation(desk, seat).strip():
                desk.tell(desk.seats[seat], "chat", body)


def find(desk: Desk, name: str) -> SideThread:
    if side := desk.side_thread(purpose_named(desk, name)):
        return side
    raise Declined(f"{desk.game.name} has no {name!r} thread; see: mod game thread --help")


def drop(desk: Desk, name: str) -> None:
    side = find(desk, name)
    purpose = side.purpose
    desk.game.side_threads.remove(side)
    journal.record_command(desk, f"game thread {purpose} --drop")
    if purpose == VOTES:
        desk.post("votes thread", desk.render("votes_thread", url=None))
