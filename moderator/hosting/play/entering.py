"""Orders and votes that the host enters for a player, by the player's own readers and rules."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from moderator.engine.events import Json, Seat
from moderator.engine.orders import HOST, QUESTION, VOTE, Heard, Order, OrderError, Said
from moderator.hosting import journal
from moderator.hosting.clock import deadlines
from moderator.hosting.desk import Desk, given_at, order_of
from moderator.hosting.errors import Declined
from moderator.hosting.play import cancelling, midturn, orders, receipts
from moderator.hosting.voting import counts, nicknames, overruling, vote_history, votes
from moderator.reading.names import Names
from scrapers.markup import parse, plain_text
from state.tables import Entry, Player, Reading

_MOMENT = timedelta(microseconds=1)


def order(desk: Desk, player: Player, text: str) -> None:
    _enter(desk, player, f"order set {player.name}: {text}", text)


def cancel(desk: Desk, player: Player, which: str) -> None:
    command = f"order cancel {player.name} {which}".strip()
    before = spelled(desk, _seat(desk, player))
    _enter(desk, player, command, f"cancel {which or 'all'}")
    if spelled(desk, _seat(desk, player)) == before:
        raise _no_such_order(player)


def hosts_order(desk: Desk, text: str) -> Heard:
    """One of the host's own, such as starting an encounter."""
    _check_turn_is_meant(desk)
    said = Said(text, text, standing=orders.of(desk, HOST), serial=desk.serial)
    try:
        heard = desk.ruleset.read_host_orders(desk.state_at(), said, desk.roster)
    except OrderError as error:
        heard = Heard(refusal=error)
    if heard.refusal:
        raise Declined(
            f"the order cannot be taken: {plain_text(parse(desk.explain(heard.refusal)))}"
        )
    if not heard:
        raise Declined("that is no order that these rules take from the host")
    if heard.accepted:
        _accept(desk, _record(desk, f"order host {text}"), heard.orders)
        midturn.announce(desk)
    return heard


def vote(desk: Desk, player: Player, text: str) -> str | None:
    """Returns the vote as it was read, or None for an unvote."""
    seat = _seat(desk, player)
    overruling.need_votes(desk)
    cast = overruling.read(desk, seat, text, desk.state_at())
    if cast.data is None and seat not in vote_history.standing(vote_history.history(desk)):
        raise Declined(f"{player.name} has no vote to withdraw")
    entry = _record(desk, f"order vote {player.name} for {text}")
    _accept(desk, entry, [cast])
    votes.lapse(desk)
    counts.revise(desk)
    read_as = "".join(receipts.spelled(desk, [cast])) if cast.data else None
    _tell(desk, player, vote=read_as, notes=[], lines=None)
    return desk.ruleset.spell(cast, desk.roster, "en") if cast.data else None


def spelled(desk: Desk, seat: Seat) -> list[str]:
    return receipts.spelled(desk, orders.of(desk, seat), "en")


def listing(desk: Desk) -> list[Json]:
    """A row for each living seat, and for any other that has an order."""
    latest = {(reading.seat, reading.slot): reading for reading in desk.readings()}
    standings, rows = desk.ruleset.standings(desk.state_at()), []
    for seat, name in desk.roster.items():
        theirs = [r for r in latest.values() if r.seat == seat and r.slot != QUESTION and r.data]
        cast = [order_of(reading) for reading in theirs if reading.slot == VOTE]
        if theirs or standings[seat].alive:
            rows.append(
                {
                    "player": name,
                    "orders": spelled(desk, seat),
                    "vote": "".join(receipts.spelled(desk, cast, "en")) or None,
                    "entered_by": sorted({_host_of(reading) for reading in theirs} - {""}),
                }
            )
    if own := spelled(desk, HOST):
        rows.append({"player": "(the host)", "orders": own, "vote": None, "entered_by": []})
    return rows


def _enter(desk: Desk, player: Player, command: str, text: str) -> None:
    seat = _seat(desk, player)
    entry = _record(desk, command)
    heard = cancelling.hear(desk, entry, seat, Said(text))
    if heard is None:
        raise _no_such_order(player)
    _check(desk, player, text, heard)
    for one in filter(desk.ruleset.acts_at_once, heard.orders):
        words = desk.ruleset.spell(one, desk.roster, "en")
        desk.by.confirm(f"“{words}” acts at once, and cannot be cancelled. Enter it?")
    for one in heard.orders:
        receipts.confide(desk, one, desk.ruleset.confidants(desk.state_at(entry), one))
    _accept(desk, entry, heard.orders)
    lines = receipts.spelled(desk, orders.of(desk, seat))
    _tell(desk, player, vote=None, notes=receipts.notes(desk, heard), lines=lines)


def _check(desk: Desk, player: Player, text: str, heard: Heard) -> None:
    """Where a player would get a question, a guess or half an order, the host gets nothing."""
    if heard.refusal:
        why = plain_text(parse(desk.explain(heard.refusal)))
        raise Declined(f"the order cannot be taken; {player.name} would be told: {why}")
    if not heard.accepted:
        raise Declined("that is a question, and gives no order")
    names = Names({seat: [name] for seat, name in nicknames.roster_as_in(desk, text).items()})
    for seat, name in desk.roster.items():
        is_target = any(orders.is_spelt_with(desk, one, name) for one in heard.orders)
        if is_target and (word := names.guessed(text, seat)):
            raise Declined(f"{word!r} is not playing; did you mean {name!r}?")


def _no_such_order(player: Player) -> Declined:
    return Declined(f"{player.name} has no such order; see: mod order list")


def _seat(desk: Desk, player: Player) -> Seat:
    _check_turn_is_meant(desk)
    assert player.seat
    return player.seat


def _check_turn_is_meant(desk: Desk) -> None:
    """A message that crossed with a newspaper was meant for the turn before."""
    opened_at, opening = desk.timer.opened_at, deadlines.opening_post(desk)
    known_at = (opening.status == "sent" and opening.tried_at) or opened_at
    if desk.by.at and desk.by.at < known_at:
        raise Declined(
            f"you sent that before {desk.phase} began; send it again if it is for {desk.phase}, "
            "or undo the turn before"
        )


def _record(desk: Desk, command: str) -> Entry:
    """It comes after all that has been read, though the forum's clock be ahead of ours."""
    at = max([desk.by.at or desk.now, *map(given_at, desk.readings())])
    return journal.record_command(desk, command, replace(desk.by, at=at))


def _accept(desk: Desk, entry: Entry, given: Sequence[Order]) -> None:
    # What follows a deciding vote is late, so a turn that has had one is judged anew, as a whole.
    if deadlines.deciding(desk):
        desk.turn.rewritten_at = entry.time + _MOMENT
    for one in given:
        desk.accept(one, entry).basis = "host"


def _tell(desk: Desk, player: Player, **context: object) -> None:
    """Not the host's reason, which may hold another's secret."""
    is_open = not (deadlines.is_shut(desk) or deadlines.deciding(desk))
    desk.write(player, "receipt", "desk/entered", turn=desk.turn.number, is_open=is_open, **context)


def _host_of(reading: Reading) -> str:
    return reading.entry.author_name if reading.entry.kind == "command" else ""
