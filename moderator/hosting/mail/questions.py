"""What players write that is for the host to answer."""

from collections.abc import Iterable
from typing import Literal

from markupsafe import Markup
from sqlalchemy import select

from moderator.engine.events import Event
from moderator.engine.referrals import REFERRAL
from moderator.hosting import hosts, journal
from moderator.hosting.authority import BOT
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.seats import holders
from moderator.reading import enquiries
from moderator.reading.messages import own_words
from scrapers.forum import Account
from scrapers.markup import Element, parse, plain_text
from state.tables import LIVE, Entry, Question

Verdict = Literal["passed", "passed_before", "too_many", "nothing"]

MOST_WAITING = 3  # of one player's

_LONGEST = 2000  # characters of a question
_LONGEST_QUOTE = 200
_LOOKS_BACK = 10  # messages


def waiting(desk: Desk) -> list[Question]:
    query = select(Question).filter_by(game_id=desk.game.id, status="waiting")
    return list(desk.session.scalars(query.order_by(Question.id)))


def text(question: Question) -> str:
    if question.referral:
        return plain_text(parse(question.referral["words"]))
    return _words_of(question.entry)


def sender(desk: Desk, question: Question) -> str:
    """Of one that the rules have raised, the player whom it concerns."""
    seat = (question.referral or {}).get("seat", "")
    return desk.roster.get(seat, question.entry.author_name)


def take_referrals(desk: Desk, events: Iterable[Event]) -> None:
    for asked in (event.data for event in events if event.kind == REFERRAL):
        words = desk.render_game("note", kind=asked["kind"], details=asked["details"])
        referral = {"seat": asked["seat"], "words": words, "openly": asked["openly"]}
        entry = journal.record_command(desk, "questions raised by the rules", BOT)
        desk.session.add(Question(game_id=desk.game.id, entry=entry, referral=referral))


def drop_referrals(desk: Desk, after_entry: int) -> None:
    """Those that were raised by what an undo takes back."""
    for question in waiting(desk):
        if question.referral and question.entry_id > after_entry:
            question.status = "dismissed"


def take(desk: Desk, entry: Entry) -> Verdict:
    theirs = [one for one in waiting(desk) if one.entry.author_id == entry.author_id]
    if _words_of(entry) in map(text, theirs):
        return "passed_before"
    if len(theirs) >= MOST_WAITING:
        return "too_many"
    question = Question(game_id=desk.game.id, entry=entry)
    desk.session.add(question)
    desk.session.flush()
    if desk.game.stage not in LIVE:  # so no digest will bring it
        asked = f"{entry.author_name} asks: “{text(question)}”\nSend: answer {question.id} TEXT"
        hosts.tell_all(desk, "a question", asked)
    return "passed"


def message_before(desk: Desk, entry: Entry) -> Entry | None:
    """The one that a bare "ask" means."""
    query = select(Entry).filter_by(game_id=desk.game.id, kind="message", author_id=entry.author_id)
    query = query.where(Entry.id < entry.id).order_by(Entry.id.desc()).limit(_LOOKS_BACK)
    for earlier in desk.session.scalars(query).all():
        words = own_words(earlier.body)
        is_idle = enquiries.is_courtesy(enquiries.read(words).rest)
        if not is_idle and enquiries.for_host(words) != "":
            return earlier
    return None


def answer(desk: Desk, number: int, markup: Markup) -> str:
    """Returns who is told. The words stay out of the journal, as all private talk does."""
    question = _awaiting_host(desk, number)
    if question.referral and question.referral["openly"]:
        question.status = "answered"
        journal.record_command(desk, f"questions answer {number}")
        asked, name = Markup(question.referral["words"]), sender(desk, question)
        desk.post("host's word", desk.render("desk/ruling", name=name, asked=asked, text=markup))
        return "the thread"
    asker = _asker(desk, question)
    if asker is None:
        raise Declined(
            f"{sender(desk, question)} has left that seat, and is sent no more of its secrets; "
            f"use: questions dismiss {number}"
        )
    question.status = "answered"
    journal.record_command(desk, f"questions answer {number}")
    desk.write(asker, "host's answer", "desk/answer", asked=text(question), text=markup)
    return asker.name


def dismiss(desk: Desk, number: int, *, quietly: bool) -> Account | None:
    """Returns who is told, if anyone."""
    question = _awaiting_host(desk, number)
    question.status = "dismissed"
    journal.record_command(desk, f"questions dismiss {number}")
    asker = None if quietly else _asker(desk, question)
    if asker:
        desk.write(asker, "question", "desk/answer", asked=text(question), text=None)
    return asker


def _awaiting_host(desk: Desk, number: int) -> Question:
    question = desk.session.scalar(select(Question).filter_by(game_id=desk.game.id, id=number))
    if question is None:
        numbers = ", ".join(str(one.id) for one in waiting(desk)) or "none"
        raise Declined(f"{desk.game.name} has no question {number}; waiting: {numbers}")
    if question.status != "waiting":
        raise Declined(
            f"question {number} is {question.status} already; to say more, use: "
            f"seat tell {sender(desk, question)}"
        )
    return question


def _asker(desk: Desk, question: Question) -> Account | None:
    """Under their present account; None once a substitute has their seat."""
    if question.referral:
        holder = desk.seats.get(question.referral["seat"])
        is_held = holder and not holders.is_vacant(holder.account_id)
        return Account(holder.account_id, holder.name) if holder and is_held else None
    if holders.has_left(desk, question.entry.author_id):
        return None
    player = holders.speaker(desk, question.entry)
    if player is None or holders.is_vacant(player.account_id):
        return journal.author(question.entry)
    return Account(player.account_id, player.name)


def _words_of(entry: Entry) -> str:
    words = own_words(entry.body)
    words = _shortened(enquiries.for_host(words) or words, _LONGEST)
    quotes = [n for n in parse(entry.body) if isinstance(n, Element) and n.tag == "quote"]
    quoted = _shortened(" ".join(plain_text(quotes).split()), _LONGEST_QUOTE)
    return f"{words}\n> {quoted}" if quoted else words


def _shortened(words: str, most: int) -> str:
    return words if len(words) <= most else f"{words[:most]}…"
