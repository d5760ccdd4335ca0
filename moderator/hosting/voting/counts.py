"""The vote count. The latest is edited as votes change; a new one is posted when it is due."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import func, select

from moderator.engine import limits
from moderator.hosting import journal
from moderator.hosting.clock import deadlines
from moderator.hosting.desk import Desk, given_at
from moderator.hosting.errors import Declined
from moderator.hosting.threads.side_threads import VOTES
from moderator.hosting.voting import vote_history
from moderator.hosting.voting.vote_history import Vote
from moderator.reading.requests import asks_for_count
from state.tables import Entry, Message


@dataclass(frozen=True)
class _Posted:
    """The open turn's counts so far."""

    number: int
    at: datetime  # when the latest was first made, or else when the turn opened


def keep_up(desk: Desk, *, changed: bool) -> None:
    """Call it after each read of the thread."""
    posted = _posted(desk)
    if _is_due(desk, posted):
        _post(desk, posted.number + 1)
    elif changed:
        revise(desk)


def post_anew(desk: Desk) -> None:
    if not takes_votes(desk):
        raise Declined(f"there is no vote in {desk.phase}")
    journal.record_command(desk, "votes count")
    _post(desk, _posted(desk).number + 1)


def revise(desk: Desk) -> None:
    number = _posted(desk).number
    if number or vote_history.history(desk):
        _post(desk, max(number, 1))


def text(desk: Desk) -> str:
    """It is given only what was posted in public, so it cannot give away a vote's weight."""
    history, deciding = vote_history.history(desk), deadlines.deciding(desk)
    if deciding:
        history = [vote for vote in history if given_at(vote.reading) <= given_at(deciding)]
    standing = vote_history.standing(history).values()
    return desk.render_game(
        "count",
        turn=desk.turn.number,
        view=desk.ruleset.view(desk.state_at(deciding.entry if deciding else None), None),
        votes=[vote.shown() for vote in standing],
        history=[vote.shown() for vote in _abridged(history)],
        deadline=None if deciding else desk.turn.deadline,
    )


def takes_votes(desk: Desk) -> bool:
    """By day, or in a game with no days while it has a ballot."""
    if not desk.ruleset.has_votes:
        return False
    return desk.phase.kind == "day" or bool(desk.ruleset.view(desk.state, None).get("ballot"))


def _abridged(history: list[Vote]) -> list[Vote]:
    """Each player's latest, so that nobody can swell the count into many posts."""
    later = Counter(vote.reading.seat for vote in history)
    kept = []
    for vote in history:
        later[vote.reading.seat] -= 1
        if later[vote.reading.seat] < limits.VOTES_LISTED:
            kept.append(vote)
    return kept


def _ordinary(desk: Desk, posts: list[Entry]) -> list[Entry]:
    """Without those of anyone who floods the thread, who could call up a count at every read."""
    recent = select(Entry.author_id).filter_by(game_id=desk.game.id, kind="post")
    recent = recent.where(Entry.time > desk.now - timedelta(hours=1)).group_by(Entry.author_id)
    flooding = set(desk.session.scalars(recent.having(func.count() > limits.ORDERS_AN_HOUR)))
    return [post for post in posts if post.author_id not in flooding]


def _is_due(desk: Desk, posted: _Posted) -> bool:
    query = select(Entry).filter_by(game_id=desk.game.id, kind="post")
    kept = desk.side_thread(VOTES)
    public = (None, kept and kept.thread)
    query = query.where(Entry.time >= desk.turn.opened_at, Entry.seen_at > posted.at)
    posts = [post for post in desk.session.scalars(query) if post.thread in public]
    if not posts or not takes_votes(desk):
        return False
    options, waited = desk.options.votes, desk.now - posted.at
    # A request that comes too soon waits. The count that the first vote brings holds up none.
    rested = posted.number <= 1 or waited >= options.request_gap
    if rested and any(asks_for_count(post.body) for post in posts):
        return True
    every = options.count_every_posts
    by_posts = 0 < every <= len(posts) and every <= len(_ordinary(desk, posts))
    by_time = timedelta() < options.count_every <= waited
    return posted.number > 0 and (by_posts or by_time)


def _posted(desk: Desk) -> _Posted:
    first = _label(desk, 1)
    query = select(func.min(Message.created_at)).where(
        Message.game_id == desk.game.id,
        Message.label.between(first, f"{first}z"),  # or all that the game has sent is gone through
        (Message.label == first) | Message.label.startswith(f"{first}."),
    )
    made = desk.session.scalars(query.group_by(Message.label)).all()
    return _Posted(len(made), max(made, default=desk.turn.opened_at))


def _label(desk: Desk, number: int) -> str:
    return f"count {desk.turn.number}" + (f".{number}" if number > 1 else "")


def _post(desk: Desk, number: int) -> None:
    desk.post(_label(desk, number), text(desk), revises=True)
