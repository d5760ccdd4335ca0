"""Private talk within a team: in a topic that the host provides, or relayed by the bot."""

import re
from collections.abc import Mapping

from moderator.engine.events import Json, Seat
from moderator.engine.orders import OrderError, Said
from moderator.engine.ruleset import Circle
from moderator.hosting.desk import Desk
from moderator.hosting.notices import notify
from moderator.reading.messages import own_words
from state.tables import Entry

_HEADING = re.compile(
    r"[\s*/]*(?:(?:to|для)\s+(?:the\s+|my\s+)?)?([^:\n]{1,40}?)[\s*]*:(.*)", re.I | re.S
)
_ANY_CIRCLE = {"team", "team chat", "chat", "say", "команда", "команде", "команды", "чат", "своим"}


def read_message(desk: Desk, entry: Entry, seat: Seat) -> bool:
    """Relay "team: TEXT". Returns False if the message is not of that form."""
    heading = _HEADING.match(own_words(entry.body))
    if heading is None or not desk.ruleset.circle_keys():
        return False
    address, text = heading[1].casefold(), heading[2].strip()
    named = called(desk, address)
    if not named and address not in _ANY_CIRCLE:
        return False
    circles = desk.ruleset.circles(desk.state_at(entry))
    theirs = [key for key in named or circles if key in circles and seat in circles[key].seats]
    if not theirs:
        notify(desk, entry, "no_circle")
    elif len(theirs) > 1:
        notify(desk, entry, "which_circle", circles=[_title(desk, key) for key in theirs])
    elif not circles[theirs[0]].open:
        notify(desk, entry, "circle_closed")
    elif not text or len(circles[theirs[0]].seats) == 1:
        notify(desk, entry, "circle_empty" if text else "nothing_to_relay")
    else:
        _relay(desk, entry, seat, theirs[0], circles[theirs[0]], text)
    return True


def called(desk: Desk, name: str) -> list[str]:
    """The circles that go by a name, in English or in the game's language."""
    return [
        key
        for key in desk.ruleset.circle_keys()
        if name.casefold()
        in map(str.casefold, (key, _title(desk, key), desk.ruleset.title(key, "en")))
    ]


def of(desk: Desk, seat: Seat) -> list[str]:
    """The circles in which a seat has anyone to talk to."""
    circles = desk.ruleset.circles(desk.state_at())
    return [key for key, circle in circles.items() if seat in circle.seats and circle.seats[1:]]


def invitation(
    desk: Desk,
    seat: Seat,
    before: Mapping[str, Circle] | None = None,
    now: Mapping[str, Circle] | None = None,
) -> str:
    """How to talk in each circle that is new to a seat, as a paragraph to follow a message."""
    now = desk.ruleset.circles(desk.state) if now is None else now
    theirs = [key for key, circle in now.items() if seat in circle.seats]
    new: list[Json] = []
    for key in theirs:
        was = (before or {}).get(key)
        if len(now[key].seats) > 1 and not (was and seat in was.seats and len(was.seats) > 1):
            side = desk.side_thread(key)
            new.append({"name": _title(desk, key), "url": side and side.url})
    return f"\n\n{desk.render('circles', circles=new, several=len(theirs) > 1)}" if new else ""


def speaks_in(desk: Desk, entry: Entry, seat: Seat) -> bool:
    """Whether a side thread is the topic of one of this seat's circles."""
    circles = desk.ruleset.circles(desk.state_at(entry))
    return any(
        side.thread == entry.thread and seat in circles[side.purpose].seats
        for side in desk.game.side_threads
        if side.purpose in circles
    )


def _relay(desk: Desk, entry: Entry, seat: Seat, key: str, circle: Circle, text: str) -> None:
    others = [other for other in circle.seats if other != seat]
    title = _title(desk, key)
    body = desk.render("chat", name=desk.roster[seat], circle=title, text=text)
    for other in others:
        desk.tell(desk.seats[other], "chat", body)
    receipt = desk.render(
        "chat_receipt",
        names=[desk.roster[other] for other in others],
        text=text,
        like_an_order=any(_is_order(desk, entry, seat, line) for line in text.splitlines()),
    )
    desk.tell(desk.seats[seat], "chat receipt", receipt)


def _is_order(desk: Desk, entry: Entry, seat: Seat, line: str) -> bool:
    try:
        heard = desk.ruleset.read_orders(desk.state_at(entry), seat, Said(line), desk.roster)
    except OrderError:
        return False
    return bool(heard.orders)


def _title(desk: Desk, key: str) -> str:
    return desk.ruleset.title(key, desk.options.language)
