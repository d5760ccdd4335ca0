"""A seat's private history, gathered into one message for its new holder."""

from zoneinfo import ZoneInfo

from babel import Locale
from markupsafe import Markup
from sqlalchemy import func, select

from moderator.engine.events import Json, Seat
from moderator.engine.orders import QUESTION, VOTE, Order, standing
from moderator.hosting.activity import confirmations
from moderator.hosting.desk import Desk, order_of
from moderator.hosting.outgoing import unsettled
from moderator.hosting.record import records
from moderator.hosting.seats import holders
from moderator.press import times
from state.tables import Message, Player, Turn

TEAM_NEWS = "team news"

# What was written to the seat. The rest was written to the person: prods, leave, their questions.
_INHERITED = (
    *("role", "report", "bulletin", "rules", "host's word"),
    *("withdrawn report", "withdrawn bulletin", "withdrawn letter", "correction"),
    *("letter", "letter receipt"),
    *("chat", "chat receipt", "team order", TEAM_NEWS),
)


def withhold(desk: Desk, account_id: str) -> None:
    """Stops what has yet to reach an account. The seat's history keeps it."""
    unsent = unsettled().filter_by(game_id=desk.game.id, recipient_id=account_id)
    for message in desk.session.scalars(unsent).all():
        message.status, message.error = "dropped", "its recipient no longer holds the seat"


def hand_over(desk: Desk, player: Player, predecessor: str) -> None:
    """The outbox cuts it into parts, if the forum cannot take it whole."""
    seat = player.seat or ""
    in_force = [order for order in desk.orders() if order.seat == seat]
    desk.write(
        player,
        "handover",
        "desk/handover",
        predecessor=predecessor,
        turn=desk.turn.number,
        deadline=desk.timer.deadline,
        orders=_spelled(desk, _without_votes(in_force)),
        vote=_spelled(desk, [order for order in in_force if order.slot == VOTE]),
        confirmation=Markup(confirmations.request(desk)),
        earlier=[given for turn in desk.closed_turns if (given := _given(desk, turn, seat))],
        messages=[_shown(desk, message) for message in _history(desk, player)],
    )


def _history(desk: Desk, player: Player) -> list[Message]:
    """From the last deal on. What an undo has cancelled was dropped without an error."""
    of_game = select(Message).filter_by(game_id=desk.game.id)
    roles = select(func.min(Message.id)).filter_by(game_id=desk.game.id, label="role")
    dealt = desk.session.scalar(roles.where(Message.created_at >= desk.deal.opened_at)) or 0
    query = of_game.where(
        Message.id >= dealt,
        Message.label.in_(_INHERITED),
        (Message.status != "dropped") | Message.error.is_not(None),
    )
    return [
        message
        for tenure in holders.tenures(player)
        if tenure.last_message is not None
        for message in desk.session.scalars(
            query.filter_by(recipient_id=tenure.account.id)
            .where(Message.id.between(tenure.after_message + 1, tenure.last_message))
            .order_by(Message.id)
        )
    ]


def _shown(desk: Desk, message: Message) -> Json:
    sent = message.created_at.astimezone(ZoneInfo(desk.options.zone))
    return {
        "subject": message.subject.removeprefix(f"{desk.game.name}: "),
        "sent": times.dated(sent, Locale.parse(desk.options.language)),
        "body": Markup(message.body),
    }


def _given(desk: Desk, turn: Turn, seat: Seat) -> Json | None:
    orders = standing(order_of(one) for one in desk.readings(turn) if one.seat == seat)
    lines = _spelled(records.desk_at(desk, turn), _without_votes(orders))
    return {"turn": turn.number, "lines": lines} if lines else None


def _without_votes(orders: list[Order]) -> list[Order]:
    return [order for order in orders if order.slot not in (VOTE, QUESTION)]


def _spelled(desk: Desk, orders: list[Order]) -> list[str]:
    spelled = (desk.ruleset.spell(order, desk.roster, desk.options.language) for order in orders)
    return [line for order in spelled for line in order.splitlines()]
