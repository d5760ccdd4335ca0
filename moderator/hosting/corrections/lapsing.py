"""Withdraws the orders and votes that a host's amendment has made impossible."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from moderator.engine.amender import REMOVE
from moderator.engine.amendments import LEAVE, Amendment, is_amendment
from moderator.engine.events import Seat
from moderator.engine.orders import QUESTION, VOTE, Order
from moderator.hosting.clock import deadlines
from moderator.hosting.desk import Desk, order_of
from moderator.hosting.play import receipts
from moderator.hosting.voting import counts, vote_history


@dataclass(frozen=True)
class _Loss:
    order: Order
    left: Order
    cause: Amendment
    before: Any  # the state


def sweep(desk: Desk) -> list[Seat]:
    """Returns who has lost something, but for the removed themselves.

    It runs after each read as well, since an order may be sent before an amendment and read after.
    """
    losses = list(_losses(desk)) if any(map(is_amendment, desk.orders())) else []
    for loss in losses:
        _withdraw(desk, loss.left)
    if not losses:
        return []
    if any(loss.order.slot == VOTE for loss in losses):
        vote_history.drop_stale_confirmations(desk)
        counts.revise(desk)
    standings, is_open = desk.ruleset.standings(desk.state_at()), not deadlines.deciding(desk)
    felt = [
        loss
        for loss in losses
        if not standings[loss.order.seat].removed and loss.cause.change.word != LEAVE
    ]
    for loss in losses if is_open else ():
        receipts.confide(desk, loss.left, desk.ruleset.confidants(loss.before, loss.order))
    for loss in felt if is_open else ():
        with desk.focus(desk.round_of(loss.order.seat)):
            _tell(desk, loss)
    return list(dict.fromkeys(loss.order.seat for loss in felt))


def _losses(desk: Desk) -> Iterator[_Loss]:
    sitting, standing = desk.sitting(), desk.orders()
    for order in map(order_of, desk.readings()):
        before, stood = sitting.state, sitting.standing if is_amendment(order) else []
        sitting.take([order])
        stands = {(one.seat, one.slot): one for one in sitting.standing} if stood else {}
        for one in stood:
            left = stands.get((one.seat, one.slot), Order(one.seat, one.slot, None))
            if left != one and one in standing and one.slot != QUESTION:
                standing.append(left)
                yield _Loss(one, left, Amendment.of(order), before)


def _withdraw(desk: Desk, left: Order) -> None:
    """In the place of the order itself, so that no earlier one comes back to stand."""
    if left.slot == VOTE:
        given = vote_history.standing(vote_history.history(desk))[left.seat].reading
    else:
        given = [r for r in desk.readings() if (r.seat, r.slot) == (left.seat, left.slot)][-1]
    desk.accept(left, given.entry).basis = "lapsed"


def _tell(desk: Desk, loss: _Loss) -> None:
    def spelled(order: Order) -> list[str]:
        text = desk.ruleset.spell(order, desk.roster, desk.options.language) if order.data else ""
        return text.splitlines()

    desk.write(
        desk.seats[loss.order.seat],
        "lapsed order",
        "desk/lapsed_order",
        is_vote=loss.order.slot == VOTE,
        removed=desk.roster[loss.cause.seat] if loss.cause.change.word == REMOVE else None,
        was=spelled(loss.order),
        left=spelled(loss.left),
        deadline=desk.timer.deadline if deadlines.is_running(desk) else None,
    )
