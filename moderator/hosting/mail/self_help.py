"""Answers what a player may know without troubling the host: role, orders, votes, deadline."""

from collections.abc import Sequence
from datetime import datetime

from markupsafe import Markup

from moderator.engine.amendments import is_amendment
from moderator.engine.events import Event, Json, Seat, private
from moderator.engine.orders import VOTE, Said
from moderator.hosting import journal
from moderator.hosting.clock import deadlines
from moderator.hosting.desk import Desk
from moderator.hosting.play import circles, orders, receipts
from moderator.hosting.voting import counts
from moderator.reading.enquiry_words import Topic
from state.tables import Entry

# A ruleset may have more to say of these: its way of writing orders, or an order that carries over.
_ASKED_OF_THE_RULES: dict[Topic, str] = {
    "help": "help",
    "orders": "my orders?",
    "status": "my orders?",
}


def answer(desk: Desk, entry: Entry, seat: Seat | None, topics: Sequence[Topic]) -> None:
    """One without a seat learns only what the thread may know."""
    known = situation(desk, seat)
    parts = {topic: _facts(desk, entry, seat, topic, known) for topic in topics}
    desk.write(journal.author(entry), "answer", "desk/self_help", parts=parts, **known)


def situation(desk: Desk, seat: Seat | None) -> Json:
    """How the turn stands, and the reader in it, for `desk/situation.j2`."""
    playing = desk.game.stage == "playing"
    living = _view(desk, None)["living"] if desk.closed_turns else []
    return {
        "state": _state(desk),
        "turn": desk.turn.number if playing else 0,
        "deadline": _deadline(desk) if playing else None,
        "resumes_at": desk.game.resumes_at,
        "seated": seat is not None,
        "alive": seat in living,
        "living": [desk.roster[one] for one in living if one in desk.roster],
        "lines": receipts.spelled(desk, orders.of(desk, seat)) if playing and seat else [],
    }


def _deadline(desk: Desk) -> datetime:
    return (deadlines.is_shut(desk) and desk.turn.held_until) or desk.timer.deadline


def _state(desk: Desk) -> str:
    if desk.game.stage != "playing":
        return desk.game.stage
    if deadlines.is_shut(desk):
        return "reopened" if desk.turn.reopened_to == "hosts" else "held"
    if deadlines.deciding(desk):
        return "ended"
    if desk.game.paused_at:
        return "paused"
    return "ended" if desk.now > desk.timer.deadline else "open"


def _facts(desk: Desk, entry: Entry, seat: Seat | None, topic: Topic, known: Json) -> Json:
    playing = desk.game.stage == "playing"
    notes = []
    if seat and playing and topic in _ASKED_OF_THE_RULES:
        heard = orders.hear(desk, entry, seat, Said(_ASKED_OF_THE_RULES[topic]))
        notes = [] if heard.orders or heard.refusal else receipts.notes(desk, heard)
    match topic:
        case "help":
            in_team = seat and playing and circles.of(desk, seat)
            return {"notes": notes, "in_team": bool(in_team)}
        case "role" if seat and playing and known["alive"]:
            return {"card": _role(desk, seat)}
        case "role" | "status":
            return {"card": seat and _card(desk, seat), "notes": notes, **_entry_list(desk, entry)}
        case "orders" if seat and playing:
            return {"notes": notes, "team": _team_order(desk, seat), "vote": _vote(desk, seat)}
        case "votes" if playing and counts.takes_votes(desk):
            return {"count": Markup(counts.text(desk)), "vote": seat and _vote(desk, seat)}
    return {}


def _view(desk: Desk, seat: Seat | None) -> Json:
    return desk.ruleset.view(desk.last_state, seat)


def _role(desk: Desk, seat: Seat) -> Markup:
    """As it is now, with whatever its holder was told at the deal."""
    told = private([Event.from_json(event) for event in desk.deal.events or []], seat)
    context = {"seat": seat, "view": _view(desk, seat), "deadline": desk.timer.deadline}
    teams = circles.invitation(desk, seat, now=desk.ruleset.circles(desk.state_at()))
    return Markup(desk.render_game("role", events=told, **context) + teams)


def _card(desk: Desk, seat: Seat) -> Markup:
    return Markup(desk.render_game("own", seat=seat, view=_view(desk, seat)))


def _entry_list(desk: Desk, entry: Entry) -> Json:
    return {
        "entrants": [player.name for player in desk.game.players],
        "is_reserve": desk.player(entry.author_id) is None,
    }


def _team_order(desk: Desk, seat: Seat) -> Json | None:
    """The last that was given in this seat's name too, unless the seat has given one since."""
    state, found = desk.state_at(), None
    for order in desk.orders():
        if not is_amendment(order) and seat in desk.ruleset.confidants(state, order):
            found = order
        elif found and (order.seat, order.slot) == (seat, found.slot):
            found = None
    if found is None:
        return None
    return {"name": desk.roster[found.seat], "lines": receipts.spelled(desk, [found])}


def _vote(desk: Desk, seat: Seat) -> str:
    votes = [order for order in desk.orders() if (order.seat, order.slot) == (seat, VOTE)]
    return "".join(receipts.spelled(desk, votes))
