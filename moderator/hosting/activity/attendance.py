"""Takes what players say of their own presence, and what the passing of time says of it."""

from moderator.engine.orders import QUESTION, VOTE
from moderator.hosting.activity import conduct, confirmations, leave, presence, prods, reminders
from moderator.hosting.desk import Desk
from moderator.reading import attendance
from moderator.reading.attendance import Told
from state.tables import Entry, Player

LABEL = "attendance"


def read_post(desk: Desk, entry: Entry) -> None:
    """Any new post, in any of a running game's threads."""
    conduct.read_post(desk, entry)
    player = desk.player(entry.author_id)
    if player is None or not _is_since_seating(desk, entry, player):
        return
    prods.answer(desk, player, entry.time)
    if entry.thread is None:
        prods.settle(desk, player, "silent")
    told = attendance.in_post(entry.body)
    if told.confirms:
        _confirm(desk, player)
    _take_leave(desk, entry, player, told)


def read_message(desk: Desk, entry: Entry, player: Player, words: str) -> str | None:
    """Any message of a seated player's. Returns what else it says, or None if it is answered."""
    if not _is_since_seating(desk, entry, player):
        return words
    was_prodded = prods.answer(desk, player, entry.time)
    if not presence.has_days(desk):
        prods.settle(desk, player, "silent")
    told = attendance.in_message(entry.body)
    if told.confirms:
        _confirm(desk, player)
    rest = _take_leave(desk, entry, player, told)
    if rest is not None:
        return None if attendance.is_courtesy(rest) else rest
    is_here = told.is_back and not (told.says_more or told.away or told.confirms)
    if was_prodded and (is_here or (attendance.is_playing(words) and not _is_asked(desk, player))):
        desk.write(player, LABEL, "desk/present", confirms=False)
        return None
    if told.says_more or told.away:
        return told.rest if told.confirms or was_prodded else words
    if told.confirms and not _has_a_guess(desk, player):
        desk.write(player, LABEL, "desk/present", confirms=True)
        return None
    return words


def keep_up(desk: Desk) -> None:
    """After each read. The costly part waits for a complete one, four or so in an hour."""
    if desk.game.stage != "playing":
        return
    reminders.send_due(desk)
    if desk.game.swept_at == desk.now:
        prods.call_roll(desk)
        conduct.check_minimum(desk)


def seat_changed(desk: Desk, player: Player) -> None:
    """A substitute answers for nothing that the seat's last holder did."""
    player.away_from = player.away_until = player.prods = player.confirmed_at = None
    prods.settle(desk, player)


def _is_since_seating(desk: Desk, entry: Entry, player: Player) -> bool:
    """A forum stamps to the second, and the bot's own clock does not."""
    return entry.time >= presence.seated_at(desk, player).replace(microsecond=0)


def _confirm(desk: Desk, player: Player) -> None:
    confirmations.confirm(desk, player)
    prods.settle(desk, player, "role")


def _take_leave(desk: Desk, entry: Entry, player: Player, told: Told) -> str | None:
    """Returns the rest of a message that has had an answer about leave."""
    if told.away and player in presence.living(desk):
        rest = leave.ask(desk, entry, player, told.away)
        return None if rest is None else told.rest.replace(told.away.words, f" {rest}").strip(" ,")
    if told.is_back and (presence.has_leave if told.calls_off else presence.is_away)(desk, player):
        leave.end(desk, player)
        return told.rest
    return None


def _is_asked(desk: Desk, player: Player) -> bool:
    """If so, "yes" answers that question, and not a prod."""
    asked = {order.seat for order in desk.orders() if order.slot == QUESTION}
    return player.seat in asked or _has_a_guess(desk, player)


def _has_a_guess(desk: Desk, player: Player) -> bool:
    """If so, "confirm" answers the bot's question about that vote."""
    votes = [r for r in desk.readings() if r.seat == player.seat and r.slot == VOTE]
    return bool(votes) and votes[-1].guess
