"""Votes in the thread: each is counted, or its writer is told why not."""

from markupsafe import Markup

from moderator.engine import limits
from moderator.engine.events import Json, Seat
from moderator.engine.orders import VOTE, Order, OrderError
from moderator.hosting.clock import deadlines
from moderator.hosting.desk import Desk
from moderator.hosting.notices import notify, why_closed
from moderator.hosting.seats import holders
from moderator.hosting.threads.side_threads import VOTES
from moderator.hosting.voting import counts, guesses, nicknames, vote_history
from moderator.reading import requests, voice
from moderator.reading.messages import own_words
from moderator.reading.votes import Cast, casts
from state.tables import Entry, Reading


def casts_in(post: Entry) -> list[Cast]:
    """The only side thread that is read for votes is the one kept for them."""
    return casts(post.body, votes_only=post.thread is not None)[-limits.VOTES_A_POST :]


def read_post(desk: Desk, entry: Entry, before: Entry | None) -> bool:
    """Count a post's votes in place of those it had before. Returns whether any have changed."""
    player, found = holders.speaker(desk, entry), casts_in(entry)
    if player is None or player.seat is None:
        if found and not (before and casts_in(before)):
            notify(desk, entry, "outsider")
        return False
    changed = False
    if found != (casts_in(before) if before else []):
        changed = _read_votes(desk, entry, player.seat, found)
        vote_history.drop_stale_confirmations(desk)
    elif before is None:
        _read_talk(desk, entry, player.seat)
    nicknames.overhear(desk, entry, player.seat)
    return changed


def read_deletion(desk: Desk, entry: Entry) -> bool:
    if desk.options.votes.deleted == "stands" or not deadlines.on_time(desk, entry):
        return False
    return _withdraw(desk, entry, "deleted_vote")


def read_message(desk: Desk, entry: Entry, seat: Seat) -> bool:
    """Returns whether the message was the answer to a guess."""
    yes = requests.answer(own_words(entry.body))
    return yes is not None and guesses.answer(desk, entry, seat, yes=yes)


def after_read(desk: Desk, changed: bool) -> None:
    if changed:
        lapse(desk)
    counts.keep_up(desk, changed=changed)


def lapse(desk: Desk) -> None:
    """End the votes by and for those who have died during the day, and tell the living voters."""
    deciding = deadlines.deciding(desk)
    states = desk.state, desk.state_at(deciding.entry if deciding else None)
    then, now = (set(desk.ruleset.view(state, None)["living"]) for state in states)
    for seat, vote in vote_history.standing(vote_history.history(desk)).items():
        target = (vote.reading.data or {})["target"]
        if {seat, target} & (then - now):
            desk.accept(Order(seat, VOTE, None), vote.reading.entry).basis = "lapsed"
            if seat in now and not deciding:
                notify(desk, vote.reading.entry, "target_died", name=desk.roster[target])
    vote_history.drop_stale_confirmations(desk)


def _read_talk(desk: Desk, post: Entry, seat: Seat) -> None:
    # A "no" in the thread is far more often said to another player than to the bot.
    if requests.answer(voice.said(post.body)) and guesses.answer(desk, post, seat, yes=True):
        return
    if post.thread is not None and not requests.asks_for_count(post.body):
        notify(desk, post, "no_vote_found")


def _read_votes(desk: Desk, entry: Entry, seat: Seat, found: list[Cast]) -> bool:
    edited = entry.kind == "edit"
    if not deadlines.on_time(desk, entry):
        notify(desk, entry, why_closed(desk, "late_edit" if edited else _why_late(desk, entry)))
        return False
    kept = desk.side_thread(VOTES)
    # A vote that was cast before there was such a thread may still be edited.
    if kept and entry.thread is None and not vote_history.of_post(desk, entry):
        notify(desk, entry, "wrong_thread", thread=kept.url)
        return False
    if edited and any(reading.basis == "host" for reading in vote_history.of_post(desk, entry)):
        notify(desk, entry, "edit_of_ruling")
        return False
    if edited and desk.options.votes.edited != "counts":
        if desk.options.votes.edited == "withdrawn" and _withdraw(desk, entry, "edited_vote"):
            return True
        notify(desk, entry, "edit_ignored")
        return False
    return _count_all(desk, entry, seat, found)


def _why_late(desk: Desk, post: Entry) -> str:
    last = desk.last_closed
    ended_by_vote = last.closed_by == "players" and desk.ruleset.phase(last.number).kind == "day"
    if deadlines.deciding(desk) or (ended_by_vote and post.time <= desk.turn.deadline):
        return "after_deciding_vote"
    return "late_vote"


def _count_all(desk: Desk, entry: Entry, seat: Seat, found: list[Cast]) -> bool:
    earlier = vote_history.of_post(desk, entry)
    outcomes = [_count(desk, entry, seat, cast) for cast in found]
    counted = [outcome for outcome in outcomes if isinstance(outcome, Reading)]
    faults = [outcome for outcome in outcomes if isinstance(outcome, dict)]
    # One of each a post, since each costs a flood interval.
    if faults:
        unvoted = bool(counted) and counted[-1].data is None
        has_vote = seat in vote_history.standing(vote_history.history(desk))
        notify(desk, entry, unvoted=unvoted, has_vote=has_vote, **faults[-1])
    if counted and counted[-1].guess:
        guesses.tell(desk, counted[-1])
    if found and not (counted or faults):
        notify(desk, entry, "nothing_to_withdraw")
    # An edit that cannot be counted leaves the vote as it was, as a new post would.
    if found and not counted:
        return False
    vote_history.discard(earlier)
    return bool(earlier or counted)


def _count(desk: Desk, entry: Entry, seat: Seat, cast: Cast) -> Reading | Json | None:
    """Returns what to tell the voter if it cannot be counted, and None for a needless unvote."""
    if cast.kind == "doubtful":
        return {"reason": "doubtful_vote", "doubt": cast.doubt}
    if cast.kind == "unvote":
        has_voted = seat in vote_history.standing(vote_history.history(desk, until=entry.time))
        return desk.accept(Order(seat, VOTE, None), entry) if has_voted else None
    state, known = desk.state_at(entry), nicknames.of(desk)
    try:
        order = desk.ruleset.read_vote(state, seat, cast.text, desk.roster, known)
    except OrderError as error:
        return {"reason": "bad_vote", "text": cast.text, "why": Markup(desk.explain(error))}
    return guesses.accept(desk, order, entry)


def _withdraw(desk: Desk, change: Entry, reason: str) -> bool:
    """The voter is left with no vote: an older one of theirs does not come back."""
    counted = vote_history.of_post(desk, change)
    votes = vote_history.standing(vote_history.history(desk)).values()
    vote = next((vote for vote in votes if vote.reading in counted), None)
    if vote is None:
        return False
    desk.accept(Order(vote.reading.seat, VOTE, None), change)
    vote_history.drop_stale_confirmations(desk)
    notify(desk, change, reason)
    return True
