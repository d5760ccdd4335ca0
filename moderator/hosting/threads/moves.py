"""Takes a game to a new thread."""

from datetime import datetime, timedelta

from sqlalchemy import func, select, update

from moderator.hosting import journal, outgoing
from moderator.hosting.clock import deadlines
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.outgoing import FRONT_PAGE, NEW_THREAD, POINTER, REPRINT, UNSETTLED, Chart
from moderator.hosting.play import receipts
from moderator.hosting.record import seals
from moderator.hosting.seats import entrants, holders
from moderator.hosting.threads import former_threads, front_page
from moderator.hosting.voting import counts, vote_history
from moderator.press.times import timeless
from scrapers.forum import Image
from state.tables import LIVE, Entry, Game, Message

_TIME_TO_FOLLOW = timedelta(hours=1)


def move(desk: Desk, address: str) -> datetime | None:
    """Returns the open turn's new deadline, if the old one left no time to follow."""
    game, old = desk.game, desk.game.thread
    if game.stage not in LIVE:
        raise Declined(f"{game.name} is over")
    thread, url = desk.directory.thread(address)
    _claim(desk, thread)
    journal.record_command(desk, f"game move {thread}")
    _redirect_outbox(desk, thread)
    former_threads.leave(game, thread, _last_read(desk))
    pointer = desk.render("desk/move", part="pointer", url=url, thread=thread)
    outgoing.point_away(desk.session, game, old, pointer, desk.now)
    is_behind, deadline = front_page.is_behind(desk), _leave_time(desk)
    page = front_page.body(desk, [seals.commitment(game.dice_key)], bare=is_behind)
    desk.post(NEW_THREAD, page)
    if game.stage == "playing":
        _reprint(desk)
    elif entrants.everyone(desk):
        entrants.post(desk)
    # The pointer may never show: a thread is often left because it is locked, or gone.
    for player in game.players:
        if not holders.is_vacant(player.account_id):
            desk.write(player, "move", "desk/move", part="message", url=url, thread=thread)
    return deadline


def _claim(desk: Desk, thread: str) -> None:
    game = desk.game
    if thread == game.thread:
        raise Declined(f"{game.name} is in that thread already")
    others = desk.session.scalars(select(Game).filter_by(station_id=game.station_id)).all()
    for other in (other for other in others if other.stage in LIVE):
        if thread in (other.thread, *(side.thread for side in other.side_threads)):
            raise Declined(f"{other.name} uses that thread already; start another")
    played = [other for other in others if other is not game and other.stage != "cancelled"]
    if any(other.thread == thread for other in played) or former_threads.left_at(played, thread):
        game.reads_from = desk.now  # its sign-ups were for another game


def _last_read(desk: Desk) -> datetime:
    """A private message is carried out within a read. The terminal's clock is not the forum's."""
    seen = select(func.max(Entry.seen_at)).filter_by(game_id=desk.game.id, kind="post")
    return max(desk.now, desk.session.scalar(seen) or desk.now)


def _redirect_outbox(desk: Desk, thread: str) -> None:
    """What the old thread shows stays there, and what it does not goes whole to the new."""
    posts = update(Message).filter_by(game_id=desk.game.id, recipient_id=None)
    unsent = posts.where(Message.status.in_(UNSETTLED))
    for statement in (
        posts.filter_by(status="sent", thread=None).values(thread=desk.game.thread),
        unsent.where(Message.label.in_([FRONT_PAGE, NEW_THREAD, REPRINT])).values(status="dropped"),
        unsent.filter_by(label=POINTER, thread=thread).values(status="dropped"),
        unsent.where(Message.label != POINTER).values(
            status="waiting", thread=None, parts_sent=0, failures=0, error=None
        ),
    ):
        desk.session.execute(statement)


def _leave_time(desk: Desk) -> datetime | None:
    if not deadlines.is_running(desk) or deadlines.deciding(desk):
        return None
    turn, before = desk.turn, desk.turn.deadline
    for timer in desk.timers:
        with desk.focus(timer):
            soonest = desk.now + min(_TIME_TO_FOLLOW, desk.length(turn.number) / 2)
            if timer.deadline < soonest:
                deadlines.move(desk, soonest, "new thread")
    return turn.deadline if turn.deadline != before else None


def _reprint(desk: Desk) -> None:
    """All that play needs, since the old thread may be gone: the rules, the map and the count."""
    note = desk.render("desk/move", part="reprint")
    turns = (desk.deal.number + 1, desk.turn.number)
    labels = [deadlines.opening_label(desk, turn) for turn in turns]
    for label in dict.fromkeys([*labels, *(one.heralded_by for one in desk.rounds)]):
        if post := front_page.announcement(desk, label):
            desk.post(REPRINT, f"{note}\n\n{timeless(post.body)}", _chart(post))
    if desk.ruleset.has_votes and vote_history.history(desk):
        counts.revise(desk)
    receipts.post(desk)


def _chart(post: Message) -> Chart | None:
    if not (post.image and post.image_name):
        return None
    return Chart(Image(post.image_name, post.image), post.image_text or "")
