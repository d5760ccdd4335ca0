"""Tells of an undo: the thread what was public, each player their own part, and the hosts all."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from moderator.engine.amendments import COMINGS, Amendment, is_amendment
from moderator.engine.events import Json, Seat
from moderator.engine.orders import QUESTION, VOTE, Order
from moderator.hosting import hosts
from moderator.hosting.corrections.recalls import Recall, kind_of
from moderator.hosting.corrections.withdrawals import Withdrawal
from moderator.hosting.desk import Desk
from moderator.hosting.record import seals
from moderator.hosting.sentences import opening

LABEL = "correction"


@dataclass(frozen=True)
class Past:
    """What an undo is about to sweep away."""

    was_over: bool
    was_reopened: bool  # the next turn, by an earlier undo
    living: list[Seat]  # as the newspaper had it
    living_since: list[Seat]  # after the next turn's bulletins
    orders: dict[Seat, list[Json]]  # of the next turn
    amendments: int
    had_new_rules: bool
    had_editorial: bool


def look_back(desk: Desk, spared: Collection[Order]) -> Past:
    living = _living(desk, desk.state)
    if desk.game.stage == "over":
        return Past(True, False, living, living, {}, 0, False, False)
    orders: dict[Seat, list[Json]] = defaultdict(list)
    for order in desk.orders():
        if order.slot != QUESTION and not is_amendment(order) and order not in spared:
            words = desk.ruleset.spell(order, desk.roster, desk.options.language)
            orders[order.seat] += [
                {"is_vote": order.slot == VOTE, "words": line} for line in words.splitlines()
            ]
    return Past(
        False,
        bool(desk.turn.reopened_to),
        living,
        _living(desk, desk.state_at()),
        dict(orders),
        sum(
            is_amendment(one) and Amendment.of(one).change.word not in COMINGS
            for one in desk.orders()
        ),
        bool(desk.turn.rules_settings),
        bool(desk.turn.editorial),
    )


def publish(desk: Desk, past: Past, recall: Recall, withdrawal: Withdrawal, note: str) -> str:
    """Call it once the turn is open again. Returns what to tell the host who has undone it."""
    turn, readers = desk.turn.number, recall.readers(desk)
    facts = {"turn": turn, "to_all": desk.turn.reopened_to == "all"}
    papers, dead = recall.posts("newspaper"), _announced_dead(desk, past, recall)
    body = desk.render(
        "desk/undo",
        note=note.strip(),
        # Unless the thread has been shown the end, this must not hint that there was one.
        voids_next=bool(papers) and not (past.was_over and papers[0].status == "sent"),
        newspaper=papers
        and {"reference": papers[0].reference, "whole": papers[0].status == "sent"},
        dead=dead,
        bulletins=len(recall.posts("bulletin")),
        commitment=withdrawal.dice_key and seals.commitment(withdrawal.dice_key),
        next_is_fresh=past.was_reopened,  # its other cause, an act by day, may be a secret
        had_new_rules=past.had_new_rules and bool(papers),
        runs_its_course=desk.turn.runs_its_course,
        **facts,
    )
    desk.post(LABEL, body)
    for seat, player in desk.seats.items():
        read, void = readers.get(seat, []), past.orders.get(seat, [])
        if void or {"report", "bulletin"} & {*read}:
            desk.write(player, LABEL, "desk/undo_message", read=read, void=void, **facts)
    report = "\n".join(_for_hosts(desk, past, recall, dead))
    for host in desk.game.hosts:
        if host.account_id != desk.by.account.id:
            hosts.tell(desk, host, f"{desk.phase} is undone", f"By {_who(withdrawal)}.\n{report}")
    return report


def _who(withdrawal: Withdrawal) -> str:
    return withdrawal.by + f" ({withdrawal.why})" * bool(withdrawal.why)


def _living(desk: Desk, state: Any) -> list[Seat]:
    return list(desk.ruleset.view(state, None)["living"])


def _announced_dead(desk: Desk, past: Past, recall: Recall) -> list[str]:
    """Only from posts that are known to have gone out whole, or this would be the first to tell."""
    if not any(paper.status == "sent" for paper in recall.posts("newspaper")):
        return []
    told = past.living_since if recall.bulletins_are_out else past.living
    back = set(_living(desk, desk.state_at())) - set(told)
    return [name for seat, name in desk.roster.items() if seat in back]


def _for_hosts(desk: Desk, past: Past, recall: Recall, dead: list[str]) -> Iterator[str]:
    following = desk.phase_of(desk.turn.number + 1)
    yield f"{opening(desk.phase)} is open again, paused, with its orders standing."
    yield from _revealed(recall, dead)
    if recall.cancelled:
        yield f"Cancelled before they went out: {recall.cancelled} of its messages."
    if names := [name for seat, name in desk.roster.items() if seat in past.orders]:
        yield f"Void, and their senders are told: orders for {following} from {', '.join(names)}."
    if past.amendments:
        yield f"Your adjustments and removals in {following} are void; give them again if need be."
    if past.had_editorial:
        yield f"The editorial for {following} is dropped."
    if past.had_new_rules:
        yield f"The old rules hold again; your change comes back when {following} opens."
    if desk.turn.reopened_to == "all":
        yield "Players may change their orders. To give them a deadline: mod game resume"
    else:
        yield "Mend it with mod order set or mod seat adjust, and then: mod night close"


def _revealed(recall: Recall, dead: list[str]) -> Iterator[str]:
    if not recall.seen:
        yield "Nothing of it had been revealed."
        return
    readers: dict[str, list[str]] = defaultdict(list)
    for message in recall.seen:
        doubt = "" if message.status == "sent" else " (perhaps)"
        readers[kind_of(message)].append(f"{message.recipient_name or 'the thread'}{doubt}")
    remarks = {
        "newspaper": f", which put out of the game {', '.join(dead)}" if dead else "",
        "finale": ", with every role and the dice key; dice to come have a new key",
    }
    yield "Already revealed (mod night revealed shows the words):"
    for kind, names in readers.items():
        yield f"- {kind} to {', '.join(dict.fromkeys(names))}{remarks.get(kind, '')}"
