"""Anonymous letters: one a game, to a role."""

from typing import Any

from markupsafe import Markup
from sqlalchemy import select

from moderator.engine.events import Seat
from moderator.engine.orders import OrderError, Said, Unreadable
from moderator.hosting import journal
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.reading import messages
from moderator.reading.screening import screen
from state.tables import LIVE, Entry, Letter


def read_message(desk: Desk, entry: Entry, seat: Seat) -> bool:
    """Take a letter, or tell its sender why not. Returns False if the message is no letter."""
    try:
        draft = messages.letter(entry.body)
        if draft is None:
            return False
        _take(desk, desk.state_at(entry), seat, draft)
    except OrderError as error:
        if error.reason == "letter_form":
            _answer(desk, seat, "form")
        else:
            _answer(desk, seat, "address", why=Markup(desk.explain(error)))
    return True


def waiting(desk: Desk) -> list[Letter]:
    return _letters(desk, status="waiting")


def approve(desk: Desk, letter_id: int) -> None:
    letter = _awaiting_host(desk, letter_id)
    letter.status = "approved"
    journal.record_command(desk, f"letters approve {letter_id}")
    _answer(desk, letter.seat, "approved", letter=letter)


def refuse(desk: Desk, letter_id: int, reason: str = "") -> None:
    letter = _awaiting_host(desk, letter_id)
    letter.status = "refused"
    journal.record_command(desk, f"letters refuse {letter_id}")
    _answer(desk, letter.seat, "refused", letter=letter, why=reason)


def deliver(desk: Desk) -> None:
    """Send the approved letters. One to a dead role is spent, and nobody is told."""
    # In order of text, not of arrival, which would hint at who was online when.
    for letter in sorted(_letters(desk, status="approved"), key=lambda letter: letter.text):
        letter.status = "spent"
        for seat in desk.ruleset.addressees(desk.state, letter.address):
            body = desk.render("letter", address=letter.address, text=letter.text)
            desk.tell(desk.seats[seat], "letter", body)
    if desk.game.stage == "over":
        for letter in waiting(desk):
            letter.status = "spent"
            _answer(desk, letter.seat, "expired", letter=letter)


def _take(desk: Desk, state: Any, seat: Seat, draft: messages.Letter) -> None:
    if not desk.ruleset.standings(state)[seat].alive:
        _answer(desk, seat, "dead")
        return
    if any(letter.status != "refused" for letter in _letters(desk, seat=seat)):
        _answer(desk, seat, "used")
        return
    address = desk.ruleset.read_address(state, draft.address)
    if orders := [line for line in draft.text.splitlines()[1:] if _is_order(desk, seat, line)]:
        _answer(desk, seat, "order", line=orders[0])
        return
    if objections := screen(Markup.escape(draft.text), desk.roster.values()):
        _answer(desk, seat, "screened", objections=objections)
        return
    status = "approved" if desk.options.letters == "auto" else "waiting"
    letter = Letter(
        game_id=desk.game.id, seat=seat, address=address, text=draft.text, status=status
    )
    desk.session.add(letter)
    _answer(desk, seat, status, letter=letter)


def _is_order(desk: Desk, seat: Seat, line: str) -> bool:
    """An order under a letter would be lost, and would show its reader the sender's role."""
    try:
        return bool(desk.ruleset.read_orders(desk.state, seat, Said(line), desk.roster))
    except OrderError as error:
        return not isinstance(error, Unreadable)  # an illegal order is as telling as any


def _awaiting_host(desk: Desk, letter_id: int) -> Letter:
    if desk.game.stage not in LIVE:
        raise Declined(f"{desk.game.name} is over")
    found = _letters(desk, id=letter_id)
    if not found:
        raise Declined(f"{desk.game.name} has no letter {letter_id}; see: mod letters list")
    if found[0].status != "waiting":
        raise Declined(f"letter {letter_id} is {found[0].status} already")
    return found[0]


def _letters(desk: Desk, **conditions: object) -> list[Letter]:
    query = select(Letter).filter_by(game_id=desk.game.id, **conditions).order_by(Letter.id)
    return list(desk.session.scalars(query))


def _answer(desk: Desk, seat: Seat, verdict: str, **context: object) -> None:
    body = desk.render("letter_receipt", verdict=verdict, **context)
    desk.tell(desk.seats[seat], "letter receipt", body)
