"""Tells players how their orders were read: by private message, or in one post for them all."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup
from sqlalchemy import func, select

from moderator.engine import limits
from moderator.engine.events import Json, Seat
from moderator.engine.orders import Heard, Order
from moderator.hosting.clock import deadlines
from moderator.hosting.desk import Desk
from moderator.reading import enquiries
from moderator.reading.messages import own_words
from moderator.reading.votes import casts
from state.tables import Entry, Receipt

# The bot edits its receipts until this many posts have buried them, and then posts them anew.
_POSTS_A_PAGE = 15


def send(desk: Desk, entry: Entry, seat: Seat, heard: Heard, standing: Sequence[Order]) -> None:
    turn, refused = desk.turn, heard.refusal is not None
    body = desk.render(
        "receipt",
        turn=turn.number,
        deadline=desk.timer.deadline,
        url=entry.url,
        has_vote=refused and entry.kind == "message" and bool(casts(entry.body)),
        may_ask=entry.kind == "message" and (refused or _has_question(entry)),
        is_dead=heard.refusal is not None and heard.refusal.reason == "dead",
        **_reading(desk, heard, standing),
    )
    label = "receipt" if heard.accepted or refused or not heard.notes else "answer"
    partly = refused and heard.accepted
    desk.tell(desk.seats[seat], label, body, turn=turn.number, refused=refused, partly=partly)


def confide(desk: Desk, order: Order, seats: Iterable[Seat]) -> None:
    for seat in seats:
        lines = spelled(desk, [order]) if order.data is not None else []
        turn = desk.turn.number
        body = desk.render("team_order", name=desk.roster[order.seat], lines=lines, turn=turn)
        desk.tell(desk.seats[seat], "team order", body, turn=turn)


def file(desk: Desk, entry: Entry, seat: Seat, heard: Heard, standing: Sequence[Order]) -> None:
    """Keep a receipt for the next `post`."""
    body = desk.render("posted_receipt", **_reading(desk, heard, standing))
    desk.session.add(
        Receipt(
            turn_id=desk.turn.id,
            round_id=desk.round and desk.round.id,
            entry=entry,
            seat=seat,
            body=body,
        )
    )


def last_filed(desk: Desk) -> int:
    return desk.session.scalar(select(func.max(Receipt.id))) or 0


def post(desk: Desk, since: int = 0) -> None:
    """Those of each scene that has had one `since` a `last_filed`."""
    for timer in desk.timers:
        with desk.focus(timer):
            if any(receipt.id > since for receipt in _filed(desk)):
                revise(desk)


def _filed(desk: Desk) -> Sequence[Receipt]:
    own = {"round_id" if desk.rounds else "turn_id": desk.timer.id}
    return desk.session.scalars(select(Receipt).filter_by(**own).order_by(Receipt.id)).all()


def revise(desk: Desk) -> None:
    """The post of the turn, or of the round in focus."""
    turn, timer = desk.turn, desk.timer
    latest = {receipt.seat: receipt for receipt in _filed(desk)}
    standings = desk.ruleset.standings(desk.state_at())
    body = desk.render(
        "receipts",
        turn=turn.number,
        deadline=timer.deadline,
        receipts=[
            {"name": name, "url": latest[seat].entry.url, "body": Markup(latest[seat].body)}
            for seat, name in desk.roster.items()
            if seat in latest
        ],
        silent=[
            name
            for seat, name in desk.roster.items()
            if seat not in latest and standings[seat].alive and desk.round_of(seat) is desk.round
        ],
    )
    posts = select(func.count()).where(
        Entry.game_id == desk.game.id, Entry.kind == "post", Entry.time >= timer.opened_at
    )
    # One who floods the thread must not call up a new post at every read.
    by_author = desk.session.scalars(posts.group_by(Entry.author_id))
    page = sum(min(made, limits.ORDERS_AN_HOUR) for made in by_author) // _POSTS_A_PAGE
    desk.post(f"receipts {deadlines.tag(timer)}.{page + 1}", body, revises=True)


def notes(desk: Desk, heard: Heard) -> list[Markup]:
    worded = (desk.render_game("note", kind=n.kind, details=n.details) for n in heard.notes)
    return [Markup(note) for note in worded if note]


def spelled(desk: Desk, orders: Iterable[Order], language: str = "") -> list[str]:
    language = language or desk.options.language
    words = (desk.ruleset.spell(order, desk.roster, language) for order in orders)
    return [line for order in words for line in order.splitlines()]


def _has_question(message: Entry) -> bool:
    return "?" in enquiries.read(own_words(message.body)).rest


def _reading(desk: Desk, heard: Heard, standing: Sequence[Order]) -> Json:
    return {
        "accepted": heard.accepted,
        "refusal": heard.refusal and Markup(desk.explain(heard.refusal)),
        "notes": notes(desk, heard),
        "lines": spelled(desk, standing),
    }
