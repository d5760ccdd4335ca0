"""What the rules leave to a storyteller, and so put to the host as a question."""

from moderator.engine.events import Event, Seat
from moderator.engine.orders import Note

REFERRAL = "referral"


def refer(seat: Seat, question: Note, *, openly: bool) -> Event:
    """An event for `act` or `resolve` to return. The game's `note` template words the question.

    The host's answer goes to the thread if `openly`, and otherwise to the seat. It quotes the
    question, which must therefore hold only what those readers may know.
    """
    asked = {"seat": seat, "kind": question.kind, "details": question.details, "openly": openly}
    return Event(REFERRAL, "host", asked)
