"""Stops what a withdrawn turn has yet to send, and tells what it has sent already."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from markupsafe import escape
from sqlalchemy import select

from moderator.engine.events import Json, Seat
from moderator.hosting.clock import deadlines
from moderator.hosting.corrections import withdrawals
from moderator.hosting.desk import Desk
from moderator.hosting.outgoing import REPRINT, UNSETTLED, unsettled
from moderator.hosting.seats import holders
from scrapers.markup import parse, plain_text
from state.tables import Letter, Message, Round, Turn

WITHDRAWN = "withdrawn "
"""Goes before the label of a recalled message, so that nothing takes it for its successor."""

# Other kinds, such as answers and a team's talk, still hold.
_NEWS = {"opening", "role", "newspaper", "scene", "finale", "report", "letter", "bulletin"}
_ANSWERS = {"count", "receipts", "receipt", "team order", "vote", "answer", "rules"}
_SUMMONS = {"reminder", "prod", "extension", "pause", "held", "released"}


@dataclass
class Recall:
    seen: list[Message] = field(default_factory=list)  # news that has gone out, or may have
    cancelled: int = 0
    bulletins_are_out: bool = True  # whether the thread shows every one of them

    def posts(self, kind: str) -> list[Message]:
        return [m for m in self.seen if m.recipient_id is None and kind_of(m) == kind]

    def readers(self, desk: Desk) -> dict[Seat, list[str]]:
        """The kinds of private news that each seat has had, whoever held it then."""
        found = {}
        for seat, player in desk.seats.items():
            theirs = [m for m in self.seen if m.recipient_id in holders.accounts(player)]
            if theirs:
                found[seat] = list(dict.fromkeys(map(kind_of, theirs)))
        return found


def recall(desk: Desk, turn: Turn, sparing: Sequence[Round] = ()) -> Recall:
    """All that the close of this turn has written, and the turns after it.

    The rounds that it is `sparing` go on, so their posts and what their players are owed stay.
    """
    opening = deadlines.opening_label(desk, turn.number + 1)
    query = select(Message).filter_by(game_id=desk.game.id).order_by(Message.id)
    first = desk.session.scalars(query.filter_by(label=opening, revises=False)).all()[-1]
    since = desk.session.scalars(query.where(Message.id >= first.id)).all()
    messages = [m for m in since if _is_recalled(m, turn, is_deal=turn is desk.deal)]
    messages = [m for m in messages if not any(_is_of(desk, m, one, turn) for one in sparing)]
    read_letters = {m.body for m in messages if m.label == "letter" and may_be_seen(m)}
    _restore_letters(desk, turn, read_letters)
    recalled = Recall()
    for message in messages:
        # A letter that one of its addressees has read is spent, and is owed to the others.
        is_owed = message.label == "letter" and message.body in read_letters
        if kind_of(message) in _NEWS and (may_be_seen(message) or is_owed):
            recalled.seen.append(message)
        if message.label == "bulletin" and message.recipient_id is None:
            recalled.bulletins_are_out &= message.status == "sent"
        if message.status in UNSETTLED and not is_owed:
            recalled.cancelled += 1
            message.status, message.error = "dropped", None
        message.label = WITHDRAWN + message.label
    return recalled


def cancel_summons(desk: Desk) -> None:
    """What is unsent, and calls players to a game that has ended."""
    for message in desk.session.scalars(unsettled().filter_by(game_id=desk.game.id)):
        if kind_of(message) in _SUMMONS:
            message.status = "dropped"


def may_be_seen(message: Message) -> bool:
    # A private message that never reached a seat's holder goes to their substitute.
    is_inherited = message.status == "dropped" and bool(message.recipient_id and message.error)
    return message.status in ("sent", "unsure", "queued") or message.parts_sent > 0 or is_inherited


def kind_of(message: Message) -> str:
    """Its label, without the number of a turn."""
    return message.label.removeprefix(WITHDRAWN).rstrip("0123456789. ")


def revealed(desk: Desk, *, ever: bool) -> list[Json]:
    """The news that had gone out of what was last taken back, or of all that ever was."""
    seen = withdrawals.seen(desk.game)
    ids = [one for recalled in (seen if ever else seen[-1:]) for one in recalled]
    messages = desk.session.scalars(select(Message).where(Message.id.in_(ids)).order_by(Message.id))
    return [
        {
            "what": message.label.removeprefix(WITHDRAWN),
            "to": message.recipient_name or "the thread",
            "reference": message.reference,
            "unsure": message.status != "sent",
            "text": plain_text(parse(message.body)) if message.recipient_id else None,
        }
        for message in messages
    ]


def _is_recalled(message: Message, turn: Turn, *, is_deal: bool) -> bool:
    if message.label.startswith(WITHDRAWN):
        return False
    if message.label in ("handover", "correction", "role"):  # a newcomer's outlasts an undo
        return is_deal
    if message.label == REPRINT:
        return is_deal or str(turn.seal) in message.body
    if message.label == "letter receipt":  # the one that says that the game's end has voided it
        return message.created_at == turn.closed_at
    return kind_of(message) in _NEWS | _ANSWERS | _SUMMONS


def _is_of(desk: Desk, message: Message, one: Round, undone: Turn) -> bool:
    if message.recipient_id is None:
        tag = deadlines.tag(one)
        return message.label == f"extension {tag}" or message.label.startswith(f"receipts {tag}.")
    reader = desk.player(message.recipient_id)
    if not (message.label == "receipt" and reader and reader.seat in one.seats):
        return False
    return not any(reader.seat in played.seats for played in desk.played(undone.number))


def _restore_letters(desk: Desk, turn: Turn, read: Iterable[str]) -> None:
    """One that nobody has read goes with the next close."""
    for letter_id, status in turn.letters or ():
        letter = desk.session.get_one(Letter, letter_id)
        if not any(escape(letter.text) in body for body in read):
            letter.status = status
    turn.letters = None
