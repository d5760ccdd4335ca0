"""When a turn ends, and what was in time. Times are by the forum's clock, unless named local."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import count, zip_longest

from sqlalchemy import select
from sqlalchemy.orm import load_only

from moderator.engine.orders import Order
from moderator.hosting import journal
from moderator.hosting.authority import BOT
from moderator.hosting.desk import Desk, Timer, given_at
from moderator.hosting.outgoing import UNSETTLED
from state.tables import Entry, Game, Message, Reading, Round, Turn

GRACE = timedelta(seconds=2)
"""A forum stamps a post before it shows it, and may stamp it only to the second."""

_MINUTE = timedelta(minutes=1)
# Longer than any poll. Between failures further apart it was the daemon that was down.
_LONGEST_GAP = timedelta(minutes=65)


def on_time(desk: Desk, entry: Entry) -> bool:
    """What is sent between a deadline and its newspaper was meant for the turn that has ended."""
    timer, opening, paused_at = desk.timer, opening_post(desk), desk.game.paused_at
    if opening.status == "waiting" or is_shut(desk):
        return False
    in_pause = paused_at and (paused_at <= timer.deadline or timer.reopened_at)
    if entry.time < (opening.tried_at or timer.opened_at):
        return False
    if timer.reopened_at and entry.changed_at < timer.reopened_at:
        return False  # it was meant for the turn that the undo has voided
    if entry.changed_at > timer.deadline and not in_pause:
        return False
    last = deciding(desk)
    return last is None or entry.changed_at < decided_at(desk, last)


def deciding(desk: Desk) -> Reading | None:
    """The order or vote that has ended the open turn early. A guess ends nothing.

    The turn was open at its last edit and at its last shot, so whatever those have made of earlier
    votes, it cannot have ended before them.
    """
    if desk.turn.runs_its_course:
        return None
    sitting, readings = desk.sitting(), desk.readings()
    orders = [Order(r.seat, r.slot, None if r.guess else r.data) for r in readings]
    # Each vote asks this, so a day that is read all at once would be recounted quadratically.
    known = len(desk.undecisive) - 1 if orders[: len(desk.undecisive)] == desk.undecisive else 0
    first = max([known, *(place for place, r in enumerate(readings) if r.announced)])
    rewritten = desk.turn.rewritten_at or desk.turn.opened_at
    for place, (reading, following) in enumerate(zip_longest(readings, readings[1:])):
        sitting.take([orders[place]])
        # A post is judged whole: "Vote: Bob. No, wait. Vote: Cy" was never a vote for Bob.
        stood = following is None or (
            following.entry is not reading.entry and rewritten <= given_at(following)
        )
        if place >= first and stood and sitting.is_over:
            return reading
    desk.undecisive = orders
    return None


def decided_at(desk: Desk, last: Reading) -> datetime:
    return max(last.entry.changed_at, desk.turn.rewritten_at or desk.turn.opened_at)


@contextmanager
def noting_rewrite(desk: Desk, post: Entry) -> Iterator[None]:
    """Around the reading of a post, which may have been edited or deleted."""
    before = desk.readings() if post.changed_at > post.time else None
    yield
    if before is not None and before != desk.readings():
        desk.turn.rewritten_at = max(post.changed_at, desk.turn.rewritten_at or post.time)


def is_near(desk: Desk, margin: timedelta) -> bool:
    """Whether the open turn may close within the margin."""
    if desk.game.stage != "playing" or desk.game.paused_at:
        return False
    return desk.now >= (desk.turn.held_until or desk.turn.deadline) - margin


def is_running(desk: Desk) -> bool:
    """Whether players are acting against a deadline."""
    if desk.game.stage != "playing" or desk.game.paused_at:
        return False
    return not is_shut(desk)


def running(desk: Desk) -> list[Timer]:
    """Those against which they are acting."""
    found = []
    for timer in desk.timers if desk.game.stage == "playing" else ():
        with desk.focus(timer):
            found += [timer] * is_running(desk)
    return found


def is_shut(desk: Desk) -> bool:
    """Whether only a host may change the orders. The scenes that a turn does not play go on."""
    return is_for_hosts_alone(desk.turn) and is_to_be_played(desk)


def is_to_be_played(desk: Desk) -> bool:
    return desk.round is None or desk.round in desk.due


def began(desk: Desk) -> datetime:
    """When the oldest of the open rounds did."""
    return min(timer.opened_at for timer in desk.timers)


def read_from(desk: Desk) -> datetime:
    """The earliest that a post can bear on an open round, or be too late for the last."""
    return min([desk.last_closed.deadline, *(one.opened_at for one in desk.rounds)])


def put(desk: Desk, deadline: datetime) -> None:
    desk.timer.deadline = deadline
    desk.turn.deadline = min(timer.deadline for timer in desk.timers)


def end_hold(desk: Desk) -> None:
    """A round that waited for approval takes orders again."""
    if is_to_be_played(desk):
        desk.turn.held_until = None
        for one in desk.rounds:
            one.is_due = False


def is_for_hosts_alone(turn: Turn) -> bool:
    """Whether it waits for approval, or was undone for a host to correct."""
    return turn.held_until is not None or turn.reopened_to == "hosts"


def is_due(turn: Turn, read_began: datetime) -> bool:
    return read_began >= (turn.held_until or turn.deadline) + GRACE


def after(desk: Desk, ended: Turn) -> datetime:
    """The next turn's deadline. A close that is hardly late keeps the hour that players know."""
    is_prompt = desk.now - ended.deadline <= desk.length(ended.number + 1) / 50
    return timed_from(desk, ended.number + 1, ended.deadline if is_prompt else desk.now)


def timed_from(desk: Desk, turn: int, start: datetime) -> datetime:
    """The deadline that the schedule gives to a turn that begins then."""
    own = desk.schedule(turn)
    # The first turn begins whenever the host is ready, and not at the end of another.
    before = desk.schedule(turn - 1) if turn > 1 else own
    return as_printed(own.after(start, before), own.length)


def coming(desk: Desk) -> Iterator[datetime]:
    """The open turn's deadline and those after it, if each turn runs its course."""
    deadline = desk.timer.deadline
    for turn in count(desk.turn.number + 1):
        yield deadline
        deadline = timed_from(desk, turn, deadline)


def commanded_at(desk: Desk) -> datetime:
    """A private message counts from when it was sent, though the daemon read it later."""
    return desk.by.at or desk.now


def stopped_at(desk: Desk) -> datetime:
    """When the open turn's clock was stopped by the present pause."""
    return max(desk.game.paused_at or desk.now, desk.timer.opened_at)


def announce(desk: Desk, cause: str) -> None:
    """Tell the thread of the open turn's new deadline."""
    timer = desk.timer
    body = desk.render("extension", turn=desk.turn.number, deadline=timer.deadline, cause=cause)
    desk.post(extension_label(timer), body)


def note_lull(game: Game, began: datetime, ended: datetime) -> None:
    """Time that is not held against a silent player."""
    game.lulls = [*(game.lulls or []), [began.isoformat(), ended.isoformat()]]


def note_failure(game: Game, local_now: datetime) -> None:
    """The game's thread or inbox could not be read."""
    if game.last_failure is None or local_now - game.last_failure > _LONGEST_GAP:
        game.first_failure = local_now
    game.last_failure = local_now


def end_outage(desk: Desk, skew: timedelta) -> None:
    """Give back the time lost, if the forum was down in the last stretch before the deadline."""
    game = desk.game
    first, last = game.first_failure, game.last_failure
    game.first_failure = game.last_failure = None
    if first is None or last is None or not (timers := running(desk)):
        return
    began, ended = first + skew, last + skew
    stretch = desk.options.outage
    if ended - began < stretch:
        return
    note_lull(game, began, ended)
    for timer in timers:
        if began <= timer.deadline - stretch < ended:
            with desk.focus(timer):
                own = desk.schedule(desk.turn.number)
                lost = own.between(max(began, timer.opened_at), min(ended, timer.deadline))
                move(desk, own.add(max(timer.deadline, desk.now), max(lost, stretch)), "outage")


def extend_if_announced_late(desk: Desk) -> None:
    """Players cannot act in a turn before they have heard of it, so it is timed from then."""
    for timer in running(desk):
        with desk.focus(timer):
            _extend_if_announced_late(desk, timer)


def _extend_if_announced_late(desk: Desk, timer: Timer) -> None:
    if not _are_out(announcements := _announcements(desk)):
        return
    turn, length = desk.turn, desk.length(desk.turn.number)
    sent = [message.tried_at for message in announcements if message.status == "sent"]
    heard = max(filter(None, sent), default=timer.opened_at)
    if heard - timer.opened_at <= max(length / 10, _MINUTE) or _has_moved_since(desk, heard):
        return
    if timer.deadline < timed_from(desk, turn.number, heard):
        move(desk, timed_from(desk, turn.number, desk.now), "late_post")


def is_announced(desk: Desk) -> bool:
    """A turn follows the last one's newspaper, and the post that opened each of its scenes."""
    labels = [opening_label(desk, desk.turn.number), *(one.heralded_by for one in desk.rounds)]
    posts = [_latest(desk, label) for label in labels] if desk.rounds else []
    return _are_out([*_announcements(desk), *posts])


def _are_out(messages: list[Message]) -> bool:
    return all(message.status not in UNSETTLED for message in messages)


def _announcements(desk: Desk) -> list[Message]:
    """The opening post and, on the first turn, the roles. One closed inbox holds up nobody."""
    if desk.last_closed is not desk.deal:
        return [opening_post(desk)]
    timing = Message.status, Message.tried_at, Message.created_at, Message.not_before
    query = select(Message).filter_by(game_id=desk.game.id, label="role")
    query = query.where(Message.created_at <= desk.deal.closed_at)  # and not a newcomer's
    roles = desk.session.scalars(query.options(load_only(*timing)))
    in_order = sorted(roles, key=lambda m: (m.status in UNSETTLED, m.tried_at or m.created_at))
    # One that has only waited for the forum's allowance is no closed inbox.
    return [opening_post(desk), *in_order[:-1], *(m for m in in_order[-1:] if m.not_before)]


def opening_post(desk: Desk) -> Message:
    """The post that opens the present turn or round."""
    one = desk.round
    return _latest(desk, one.heralded_by if one else opening_label(desk, desk.turn.number))


def _latest(desk: Desk, label: str) -> Message:
    query = select(Message).filter_by(game_id=desk.game.id, label=label, revises=False)
    return desk.session.scalars(query.order_by(Message.id.desc()).limit(1)).one()


def opening_label(desk: Desk, turn: int) -> str:
    return "opening" if turn == desk.deal.number + 1 else f"newspaper {turn - 1}"


def extension_label(timer: Timer) -> str:
    """Of any post that gives it a new deadline."""
    return f"extension {tag(timer)}"


def tag(timer: Timer) -> str:
    """Tells its posts from those of the game's other turns and rounds."""
    return f"{timer.first_turn}.{timer.id}" if isinstance(timer, Round) else str(timer.number)


def _has_moved_since(desk: Desk, moment: datetime) -> bool:
    query = select(Message.id).filter_by(game_id=desk.game.id, label=extension_label(desk.timer))
    return desk.session.scalar(query.where(Message.created_at >= moment).limit(1)) is not None


def move(desk: Desk, deadline: datetime, cause: str) -> None:
    """Extend the open turn, on the bot's own authority."""
    turn = desk.turn
    put(desk, as_printed(deadline, desk.length(turn.number)))
    journal.record_command(desk, f"deadline of turn {turn.number} moved ({cause})", BOT)
    announce(desk, cause)


def as_printed(deadline: datetime, length: timedelta) -> datetime:
    """Deadlines are printed to the minute, so round up to one, but for a rehearsal in seconds."""
    whole = deadline.replace(second=0, microsecond=0)
    return deadline if length < _MINUTE or whole == deadline else whole + _MINUTE
