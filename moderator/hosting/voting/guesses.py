"""A vote whose target was guessed: the voter is told, and may confirm it or take it back."""

from moderator.engine.events import Seat
from moderator.engine.orders import VOTE, Order
from moderator.engine.votes import Guess
from moderator.hosting.clock import deadlines
from moderator.hosting.desk import Desk, order_of
from moderator.hosting.notices import notify, why_closed
from moderator.hosting.voting import counts, nicknames, vote_history
from state.tables import Entry, Reading


def accept(desk: Desk, order: Order, entry: Entry) -> Reading:
    """To cast the same guess again, having been told how it was read, is to confirm it."""
    told = _told_of(desk, order.seat, entry)
    reading = desk.accept(order, entry)
    if not isinstance(order, Guess):
        return reading
    if told and (told.data, told.words.casefold()) == (order.data, order.words.casefold()):
        settle(desk, told)
    else:
        reading.guess, reading.words = True, order.words
    return reading


def tell(desk: Desk, reading: Reading) -> None:
    ends_early = desk.ruleset.view(desk.state, None).get("majority") is not None
    _write(desk, reading, "guessed", ends_early=ends_early)


def answer(desk: Desk, entry: Entry, seat: Seat, *, yes: bool) -> bool:
    """Returns whether there was a guess to answer."""
    guess = _told_of(desk, seat, entry)
    if guess is None:
        return False
    if not deadlines.on_time(desk, entry):
        notify(desk, entry, why_closed(desk, "late_answer"))
        return True
    if yes:
        desk.accept(order_of(guess), entry).basis = "confirmed"
        settle(desk, guess)
    else:
        desk.accept(Order(seat, VOTE, None), entry)
    if entry.kind == "message":
        _write(desk, guess, "confirmed" if yes else "withdrawn")
    counts.revise(desk)
    return True


def settle(desk: Desk, guess: Reading) -> None:
    if guess.data and guess.data["target"] is not None:
        nicknames.settle(desk, guess.data["target"], guess.words)


def _told_of(desk: Desk, seat: Seat, entry: Entry) -> Reading | None:
    """The seat's standing guess, if the bot had read it by the time that this was sent."""
    vote = vote_history.standing(vote_history.history(desk)).get(seat)
    if vote and vote.is_guess and vote.reading.entry.seen_at <= entry.time:
        return vote.reading
    return None


def _write(desk: Desk, guess: Reading, news: str, **context: object) -> None:
    read_as = desk.ruleset.spell(order_of(guess), desk.roster, desk.options.language)
    body = desk.render(
        "guess", news=news, words=guess.words, read_as=read_as, url=guess.entry.url, **context
    )
    desk.tell(desk.seats[guess.seat], "vote", body)
