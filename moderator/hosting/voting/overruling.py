"""The host's view of how each post was read, and the host's last word on it."""

from typing import Any

from sqlalchemy import select

from moderator.engine.events import Json, Seat
from moderator.engine.orders import VOTE, Order, OrderError
from moderator.engine.votes import Guess
from moderator.hosting import journal
from moderator.hosting.clock import deadlines
from moderator.hosting.desk import Desk, order_of
from moderator.hosting.errors import Declined
from moderator.hosting.notices import notify
from moderator.hosting.seats import holders
from moderator.hosting.threads.side_threads import VOTES
from moderator.hosting.voting import counts, guesses, nicknames, vote_history
from moderator.hosting.voting.vote_history import Vote
from moderator.hosting.voting.votes import casts_in, lapse
from moderator.reading.votes import Cast, casts
from scrapers.markup import parse, plain_text
from state.tables import Entry, Reading


def readings(desk: Desk) -> list[Json]:
    """A row for each post of the open turn that holds a vote, counted or not."""
    posts, history = _posts(desk), vote_history.history(desk)
    standing = list(vote_history.standing(history).values())
    rows = []
    for post in posts:
        counted = vote_history.of_post(desk, post)
        vote = next((vote for vote in reversed(history) if vote.reading in counted), None)
        written = casts_in(post)
        if vote or written:
            rows.append(
                {
                    "post": _id(post),
                    "url": post.url,
                    "voter": desk.roster[_seat(desk, post)],
                    "written": "; ".join(map(_as_written, written)),
                    "read_as": _spelt(desk, vote.reading, "en") if vote else None,
                    "status": _status(vote),
                    "stands": vote in standing,
                }
            )
    return rows


def confirm(desk: Desk, post_id: str) -> str:
    """These return what the post now counts as."""
    post = _post(desk, post_id)
    counted = [reading for reading in vote_history.of_post(desk, post) if not reading.void]
    if not counted or not counted[-1].guess:
        raise Declined(f"post {post_id} holds no guess; see mod votes list")
    guess = counted[-1]
    guess.guess, guess.basis = False, "host"
    guesses.settle(desk, guess)
    return _publish(desk, post, f"votes confirm {post_id}", guess)


def overrule(desk: Desk, post_id: str, text: str) -> str:
    """Count the post as `text`, which is what would follow the word "vote", or is "unvote"."""
    post = _post(desk, post_id)
    order = read(desk, _seat(desk, post), text, desk.state_at(post))
    vote_history.discard(vote_history.of_post(desk, post))
    reading = desk.accept(order, post)
    reading.basis = "host"
    return _publish(desk, post, f"votes set {post_id} {text}", reading)


def strike(desk: Desk, post_id: str) -> str:
    """As though the post held no vote, so that the voter's one before it stands again."""
    post = _post(desk, post_id)
    counted = [reading for reading in vote_history.of_post(desk, post) if not reading.void]
    if not counted:
        raise Declined(f"nothing is counted from post {post_id}; see mod votes list")
    vote_history.discard(counted)
    counted[-1].basis = "host"
    return _publish(desk, post, f"votes strike {post_id}", None)


def read(desk: Desk, seat: Seat, text: str, state: Any) -> Order:
    """A vote in the host's words, at which nothing is guessed."""
    if casts(text, votes_only=True) == [Cast("unvote")]:
        return Order(seat, VOTE, None)
    try:
        order = desk.ruleset.read_vote(state, seat, text, desk.roster, nicknames.of(desk))
    except OrderError as error:
        why = plain_text(parse(desk.explain(error)))
        raise Declined(f"{text!r} cannot be counted; its voter would be told: {why}") from None
    if isinstance(order, Guess):
        meant = desk.ruleset.spell(order, desk.roster, "en")
        raise Declined(f"a ruling needs the whole name; did you mean {meant!r}?")
    return order


def need_votes(desk: Desk) -> None:
    if not desk.ruleset.has_votes:
        raise Declined(f"there are no votes in {desk.game.name}")


def _publish(desk: Desk, post: Entry, command: str, reading: Reading | None) -> str:
    lapse(desk)
    journal.record_command(desk, command)
    read_as = reading and reading.data and _spelt(desk, reading, desk.options.language)
    notify(desk, post, "overruled", struck=reading is None, read_as=read_as)
    counts.revise(desk)
    return _spelt(desk, reading, "en") if reading else "no vote"


def _posts(desk: Desk) -> list[Entry]:
    """The players' public posts in the open turn, each as it was last seen."""
    need_votes(desk)
    query = select(Entry).where(
        Entry.game_id == desk.game.id,
        Entry.kind.in_(["post", "edit"]),
        Entry.time >= desk.turn.opened_at,
    )
    kept = desk.side_thread(VOTES)
    latest = {
        (post.thread, post.key): post
        for post in desk.session.scalars(query.order_by(Entry.time, Entry.id))
        if post.thread in (None, kept and kept.thread) and holders.speaker(desk, post)
    }
    return list(latest.values())


def _post(desk: Desk, post_id: str) -> Entry:
    post = next((post for post in reversed(_posts(desk)) if _id(post) == post_id), None)
    if post is None:
        raise Declined(
            f"no player's post in {desk.phase} has the number {post_id}; see mod votes list, "
            "after mod sync if the post is new"
        )
    if (deciding := deadlines.deciding(desk)) and post.time > deciding.entry.changed_at:
        raise Declined(f"post {post_id} came after the deciding vote")
    return post


def _id(post: Entry) -> str:
    return post.key.partition("@")[0]


def _seat(desk: Desk, post: Entry) -> Seat:
    player = holders.speaker(desk, post)
    assert player
    assert player.seat
    return player.seat


def _as_written(cast: Cast) -> str:
    return cast.text or ("" if cast.doubt == "no_name" else "unvote")


def _spelt(desk: Desk, reading: Reading, language: str) -> str:
    if reading.data is None:
        return "unvote"
    return desk.ruleset.spell(order_of(reading), desk.roster, language)


def _status(vote: Vote | None) -> str:
    if vote is None:
        return "not counted"
    if vote.reading.basis == "lapsed":
        return "lapsed"
    if vote.reading.basis == "host":
        return "struck" if vote.is_struck else "ruled"
    return "guess" if vote.is_guess else "confirmed" if vote.confirmation else "certain"
