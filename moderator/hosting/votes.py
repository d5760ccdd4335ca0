"""Votes in the thread, and the count that shows them."""

from collections.abc import Sequence

from markupsafe import Markup
from sqlalchemy import select

from moderator.engine.events import Json, Seat
from moderator.engine.orders import VOTE, Order, OrderError
from moderator.hosting import deadlines
from moderator.hosting.desk import Desk
from moderator.hosting.notices import notify
from moderator.reading.votes import Cast, casts
from state.tables import Entry, Reading


def read_post(desk: Desk, entry: Entry, before: Entry | None) -> bool:
    """Count a post's votes in place of those it had before. Returns whether any have changed."""
    found = casts(entry.body)
    if found == (casts(before.body) if before else []):
        return False
    player = desk.player(entry.author_id)
    if player is None or player.seat is None:
        notify(desk, entry, "outsider")
        return False
    if not deadlines.on_time(desk, entry):
        notify(desk, entry, "late_edit" if before else "late_vote")
        return False
    earlier = _readings_of_post(desk, entry) if before else []
    faults = [fault for cast in found if (fault := _count(desk, entry, player.seat, cast))]
    if faults:
        notify(desk, entry, **faults[-1])  # one a post, since each costs a flood interval
    # An edit that cannot be counted leaves the vote as it was, as a new post would.
    if found and len(faults) == len(found):
        return False
    for reading in earlier:
        reading.void = True
    return bool(earlier or found)


def post_count(desk: Desk) -> None:
    latest = {reading.seat: reading for reading in desk.readings() if reading.slot == VOTE}
    votes = [
        {"seat": order.seat, "data": order.data, "url": latest[order.seat].entry.url}
        for order in desk.orders()
        if order.slot == VOTE
    ]
    turn = desk.turn
    view = desk.ruleset.view(desk.state, None)
    body = desk.render_game(
        "count", turn=turn.number, view=view, votes=votes, deadline=turn.deadline
    )
    desk.post(f"count {turn.number}", body, revises=True)


def _count(desk: Desk, entry: Entry, seat: Seat, cast: Cast) -> Json | None:
    """Returns what to tell the voter, if it cannot be counted."""
    if cast.kind == "doubtful":
        return {"reason": "doubtful_vote", "doubt": cast.doubt}
    try:
        if cast.kind == "unvote":
            desk.accept(Order(seat, VOTE, None), entry)
        else:
            desk.accept(desk.ruleset.read_vote(desk.state, seat, cast.text, desk.roster), entry)
    except OrderError as error:
        return {"reason": "bad_vote", "text": cast.text, "why": Markup(desk.explain(error))}
    return None


def _readings_of_post(desk: Desk, edit: Entry) -> Sequence[Reading]:
    query = select(Reading).join(Entry).where(Reading.turn_id == desk.turn.id)
    return desk.session.scalars(query.where(Entry.key == edit.key, Entry.kind != "message")).all()
