"""Hands a private message that is not a host's to the part of hosting that it concerns."""

from collections.abc import Callable, Sequence
from functools import cache

from markupsafe import Markup

from moderator.engine.events import Seat
from moderator.engine.orders import QUESTION, Order, OrderError, Said
from moderator.hosting import journal
from moderator.hosting.activity import attendance
from moderator.hosting.clock import deadlines
from moderator.hosting.desk import Desk
from moderator.hosting.mail import questions, self_help
from moderator.hosting.notices import notify, why_closed
from moderator.hosting.play import cancelling, circles, letters, orders
from moderator.hosting.seats import characters, holders, icons, newcomers, signups
from moderator.hosting.voting import votes
from moderator.reading import enquiries, messages, talk
from moderator.reading.messages import bold_words, own_words
from state.tables import Entry, Player

_MOST_CLAUSES = 10


def read(desk: Desk, entry: Entry) -> None:
    has_asked_to_join = newcomers.read_message(desk, entry)
    player = None if holders.has_left(desk, entry.author_id) else holders.speaker(desk, entry)
    if not has_asked_to_join or (player and messages.besides_wish(own_words(entry.body))):
        with desk.focus(desk.round_of(player.seat if player else None)):
            _read(desk, entry, player)


def _read(desk: Desk, entry: Entry, player: Player | None) -> None:
    reserves = (reserve.account_id for reserve in desk.game.reserves)
    if not (player or desk.player(entry.author_id) or entry.author_id in reserves):
        is_early = desk.game.stage == "signups" and desk.ruleset.has_characters
        notify(desk, entry, "not_started" if is_early else "outsider")
        return
    seat = player.seat if player else None
    playing = player if seat and desk.game.stage == "playing" else None
    # Each part takes out the words that it has answered, or they would spoil an order.
    whole = own_words(entry.body)
    words = attendance.read_message(desk, entry, playing, whole) if playing else whole
    if words is None or (words := signups.read_message(desk, entry, words)) is None:
        return
    if playing and (words := icons.read(desk, entry, playing, words)) is None:
        return
    asked = enquiries.for_host(words)
    if asked is not None:
        question = entry if asked else questions.message_before(desk, entry)
        _pass_on(desk, entry, seat, question, untaken=_order_amid(desk, entry, seat, asked))
    elif not (playing and _is_for_another_part(desk, entry, playing)):
        _read_rest(desk, entry, seat, words)


def _is_for_another_part(desk: Desk, entry: Entry, player: Player) -> bool:
    assert player.seat
    return (
        (desk.ruleset.has_letters and letters.read_message(desk, entry, player.seat))
        or circles.read_message(desk, entry, player.seat)
        or (desk.ruleset.has_votes and votes.read_message(desk, entry, player.seat))
    )


def _read_rest(desk: Desk, entry: Entry, seat: Seat | None, words: str) -> None:
    """Requests, and then an order, a courtesy or a question."""
    orderer = seat if desk.game.stage == "playing" else None
    is_order = _spots_orders(desk, entry, orderer, words)
    enquiry = enquiries.read(words, is_order)
    rest, topics = enquiry.rest, enquiry.topics
    if words and enquiries.is_courtesy(rest) and not is_order(rest):
        if not topics:
            notify(desk, entry, "courtesy")
    elif enquiries.wants_explained(rest) and not _order_amid(desk, entry, seat, rest):
        _pass_on(desk, entry, seat, entry)
    elif orderer:
        lines = bold_words(entry.body).splitlines()
        bold = enquiries.read("\n".join(one for one in lines if one in words), is_order).rest
        _read_order(desk, entry, orderer, Said(rest, bold))
        topics = [topic for topic in topics if topic != "orders"]  # any reply has listed them
    elif characters.is_kept_for_the_start(desk, entry, rest):
        desk.write(journal.author(entry), characters.KEPT, "desk/kept")
    elif talk.is_for_host(rest, None, desk.roster.values()):
        _pass_on(desk, entry, seat, entry)
    else:
        reason = {"signups": "not_started", "playing": "outsider"}
        notify(desk, entry, reason.get(desk.game.stage, desk.game.stage))
    if topics:
        self_help.answer(desk, entry, seat, topics)


def _spots_orders(desk: Desk, entry: Entry, seat: Seat | None, words: str) -> Callable[[str], bool]:
    """A player may be called Status, and an action Help. A mere guess at a name does not count."""

    @cache
    def given() -> Sequence[Order]:
        return orders.hear(desk, entry, seat, Said(words)).orders if seat else ()

    def is_order(part: str) -> bool:
        if "?" in part or part.lstrip().startswith(("/", "!")):
            return False
        answers_the_bot = part == words and any(order.slot == QUESTION for order in given())
        return answers_the_bot or any(orders.is_spelt_with(desk, one, part) for one in given())

    return is_order


def _order_amid(desk: Desk, entry: Entry, seat: Seat | None, question: str) -> str:
    """A clause after the first that would be an order, had it been sent alone."""
    if seat is None or desk.game.stage != "playing":
        return ""
    later = enquiries.clauses(question)[1:_MOST_CLAUSES]
    return next((one for one in later if orders.hear(desk, entry, seat, Said(one)).accepted), "")


def _read_order(desk: Desk, entry: Entry, seat: Seat, said: Said) -> None:
    heard, on_time = cancelling.hear(desk, entry, seat, said), deadlines.on_time(desk, entry)
    refusal = heard.refusal if heard and not (heard.orders or heard.notes) else None
    names = desk.roster.values()
    if refusal and talk.is_for_host(said.text, refusal, names):
        may_be_an_order = on_time and not talk.is_plain_question(said.text, refusal, names)
        _pass_on(desk, entry, seat, entry, refusal if may_be_an_order else None)
    elif heard is None:
        notify(desk, entry, "no_such_order" if on_time else why_closed(desk, "late_order"))
    else:
        orders.take_message(desk, entry, seat, heard)


def _pass_on(
    desk: Desk,
    entry: Entry,
    seat: Seat | None,
    question: Entry | None,
    refusal: OrderError | None = None,
    *,
    untaken: str = "",
) -> None:
    desk.write(
        journal.author(entry),
        "question",
        "desk/passed_on",
        verdict=questions.take(desk, question) if question else "nothing",
        most=questions.MOST_WAITING,
        earlier=own_words(question.body) if question and question is not entry else "",
        refusal=refusal and Markup(desk.explain(refusal)),
        untaken=untaken,
        **self_help.situation(desk, seat),
    )
