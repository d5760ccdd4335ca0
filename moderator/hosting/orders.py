"""Orders by private message, and their receipts."""

from markupsafe import Markup

from moderator.engine.events import Seat
from moderator.engine.orders import VOTE, OrderError, Said
from moderator.hosting import deadlines
from moderator.hosting.desk import Desk
from moderator.hosting.notices import notify
from moderator.reading.messages import own_words
from moderator.reading.votes import casts
from state.tables import Entry


def read_message(desk: Desk, entry: Entry, seat: Seat) -> None:
    turn = desk.turn
    if not deadlines.on_time(desk, entry):
        notify(desk, entry, "late_order")
        return
    refusal = None
    try:
        said = Said(own_words(entry.body))
        for order in desk.ruleset.read_orders(desk.state, seat, said, desk.roster).orders:
            desk.accept(order, entry)
    except OrderError as error:
        refusal = Markup(desk.explain(error))
    standing = [
        desk.ruleset.spell(order, desk.roster, desk.options.language)
        for order in desk.orders()
        if order.seat == seat and order.slot != VOTE
    ]
    body = desk.render(
        "receipt",
        turn=turn.number,
        deadline=turn.deadline,
        refusal=refusal,
        has_vote=refusal is not None and bool(casts(entry.body)),
        lines=[line for order in standing for line in order.splitlines()],
    )
    desk.tell(desk.seats[seat], "receipt", body, turn=turn.number, refused=refusal is not None)
