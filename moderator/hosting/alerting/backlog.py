"""Keeps a concern for each letter, question and stuck message, for as long as it waits."""

from collections.abc import Sequence

from sqlalchemy import or_, select

from moderator.hosting.alerting import concerns
from moderator.hosting.desk import Desk
from moderator.hosting.mail import questions
from moderator.hosting.outgoing import INCIDENTAL, UNSETTLED
from moderator.hosting.play import letters
from state.tables import Concern, Letter, Message, Question

_KINDS = ("letter ", "question ", "unsent ")
_FAILURES = 3  # which take some minutes


def review(desk: Desk) -> Sequence[Concern]:
    """Returns all current concerns."""
    current = concerns.current(desk)
    waiting: dict[str, Letter | Question | Message] = {
        **{f"letter {one.id}": one for one in letters.waiting(desk)},
        **{f"question {one.id}": one for one in questions.waiting(desk)},
        **_stuck(desk),
    }
    known = {one.key for one in current if one.key.startswith(_KINDS) and not one.passing}
    if known == waiting.keys():
        return current
    for key in known - waiting.keys():
        concerns.settle(desk, key)
    for key, one in waiting.items():
        if isinstance(one, Letter):
            concerns.flag(desk, key, _of_letter(desk, one), secret=True)
        elif isinstance(one, Question):
            concerns.flag(desk, key, _of_question(desk, one), secret=True)
        else:
            holds_up_play = one.recipient_id is None or one.label == "role"
            concerns.flag(desk, key, _of_message(one), urgent=holds_up_play)
    return concerns.current(desk)


def _stuck(desk: Desk) -> dict[str, Message]:
    """The first for the thread and for each inbox, since a full one refuses all that follow."""
    query = select(Message).where(
        Message.station_id == desk.game.station_id,
        Message.status.in_(UNSETTLED),
        Message.game_id + 0 == desk.game.id,  # or SQLite goes through all that the game has sent
        Message.label.not_in(INCIDENTAL),
        or_(Message.failures >= _FAILURES, Message.status.in_(["queued", "failed"])),
    )
    found: dict[str, Message] = {}
    for message in sorted(desk.session.scalars(query), key=lambda message: message.id):
        state = message.status if message.status in ("queued", "failed") else "tried"
        found.setdefault(f"unsent {state} {message.recipient_id or ''}", message)
    return found


def _of_message(message: Message) -> str:
    """What a private message is, such as a team's order, would give its reader away."""
    cause = (message.error or "no cause was given").rstrip(".")
    if message.recipient_id is None:
        what = f"The post “{message.label}”"
    elif message.label == "letter receipt":
        what = "A message to the sender of a letter"
    else:
        what = f"A message to {message.recipient_name}"
    if message.status == "queued":
        return (
            f"{what} waits for the forum's moderators. Ask them to approve it. "
            f"If they have rejected it, send: outbox retry {message.id}"
        )
    if message.status == "failed":
        return (
            f"{what} could not be delivered: {cause}. "
            f"Once that is mended, send: outbox retry {message.id}"
        )
    return (
        f"{what} is not going out: {cause}. I keep trying, and those behind it wait. "
        f"To give it up, send: outbox drop {message.id}"
    )


def _of_letter(desk: Desk, letter: Letter) -> str:
    return (
        f"Letter {letter.id} to {desk.ruleset.title(letter.address, 'en')}: "
        f"{concerns.quoted(letter.text)} "
        f"Send: letters approve {letter.id}, or: letters refuse {letter.id}"
    )


def _of_question(desk: Desk, question: Question) -> str:
    words = concerns.quoted(questions.text(question))
    name = questions.sender(desk, question)
    lead = f"The rules leave this to you, for {name}" if question.referral else f"{name} asks"
    return f"{lead}: {words} Send: answer {question.id} TEXT, or: dismiss {question.id}"
