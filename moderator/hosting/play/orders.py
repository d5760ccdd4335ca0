"""Orders, whether sent to the bot, posted in the thread or posted in a team's topic."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from zoneinfo import ZoneInfo

from markupsafe import escape

from moderator.engine.amendments import is_amendment
from moderator.engine.events import Seat
from moderator.engine.orders import VOTE, Heard, Order, OrderError, Said, Unreadable, standing
from moderator.hosting.clock import deadlines
from moderator.hosting.desk import Desk, order_of
from moderator.hosting.notices import notify, why_closed
from moderator.hosting.play import receipts
from moderator.hosting.scenes import rounds
from moderator.hosting.voting import nicknames
from moderator.reading import icons
from moderator.reading.commands import commands
from moderator.reading.enquiries import plain
from moderator.reading.messages import besides_wish, bold_words, own_words, signup
from state.tables import Entry, Reading, Round

LANGUAGES = ("en", "ru")
"""In which orders are understood, whatever the language of the game."""

_CALENDAR_TURNS = 60
_MOST_DOUBTS = 10  # lines of one post
_POSTED = ("post", "edit")


def take_message(desk: Desk, entry: Entry, seat: Seat, heard: Heard) -> None:
    for scene, part in by_scene(desk, entry, heard).items():
        with desk.focus(scene):
            if deadlines.on_time(desk, entry):
                take(desk, entry, seat, part)
            else:
                notify(desk, entry, why_closed(desk, "late_order"))


def take(desk: Desk, entry: Entry, seat: Seat, heard: Heard) -> None:
    _accept(desk, entry, heard)
    receipts.send(desk, entry, seat, heard, _in_scene(desk, seat))


def read_post(desk: Desk, entry: Entry, before: Entry | None, seat: Seat) -> bool:
    """Take a post, an edit or a deletion. Returns whether the thread's receipts have changed."""
    heard, was = hear_post(desk, entry, seat), hear_post(desk, before, seat, entry)
    earlier = [r for r in _given(desk, seat) if before and _is_from(r.entry, entry)]
    if not (heard or before) and _may_be_an_order(desk, entry, seat):
        notify(desk, entry, "doubtful_order")
    # Mending a slip in the story around an order must not cost the order its place in the queue.
    if (before and _gist(heard) == _gist(was)) or not (heard or earlier):
        return False
    parts, were = by_scene(desk, entry, heard), by_scene(desk, entry, was)
    replaced = defaultdict(list)
    for reading in earlier if heard.accepted or not heard else ():
        scene = rounds.of(desk, desk.state_at(), order_of(reading))
        # An edit that is refused leaves the order as it was, as a new post would.
        if scene not in parts or parts[scene].accepted or not parts[scene]:
            replaced[scene].append(reading)
    has_changed = False
    for scene in dict.fromkeys([*(parts if heard else ()), *replaced]):
        part, old = parts.get(scene, Heard()), were.get(scene, Heard())
        if not (part and _gist(part) == _gist(old)):
            with desk.focus(scene):
                part = _not_twice(desk, entry, part, old)
                has_changed |= _take_post(desk, entry, seat, part, replaced[scene])
    return has_changed


def by_scene(desk: Desk, entry: Entry, heard: Heard) -> dict[Round | None, Heard]:
    """Each has its own deadline and receipt. A refusal goes with the writer's own scene."""
    if not (desk.rounds and heard.orders):
        return {desk.round: heard}
    state, found = desk.state_at(entry), defaultdict(list)
    for order in heard.orders:
        found[rounds.of(desk, state, order)].append(order)
    first = desk.round if desk.round in found else next(iter(found))
    parts = {one: Heard(given, heard.notes if one is first else ()) for one, given in found.items()}
    if heard.refusal:
        parts[desk.round] = replace(parts.get(desk.round, Heard()), refusal=heard.refusal)
    return parts


def _take_post(
    desk: Desk, entry: Entry, seat: Seat, heard: Heard, replaced: Sequence[Reading]
) -> bool:
    if not deadlines.on_time(desk, entry):
        notify(desk, entry, why_closed(desk, "late_order"))
        return False
    stood = of(desk, seat, posted=True), of(desk, seat)
    for reading in replaced:
        reading.void = not desk.ruleset.acts_at_once(order_of(reading))
    if not heard and stood == (of(desk, seat, posted=True), of(desk, seat)):
        return False  # a post that a later one had replaced has been tidied away
    _accept(desk, entry, heard)
    openly = _is_answered_openly(desk, entry)
    if openly:
        receipts.file(desk, entry, seat, heard, _in_scene(desk, seat, posted=True))
    # The thread's receipts are one post, and editing it alerts nobody.
    if heard.refusal or not openly:
        receipts.send(desk, entry, seat, heard, _in_scene(desk, seat))
    return openly


def _not_twice(desk: Desk, edit: Entry, edited: Heard, before: Heard) -> Heard:
    """What has acted at once does not act again for being left in an edit, or reworded."""
    acts = desk.ruleset.acts_at_once
    done = [order.data for order in before.orders if acts(order)]
    fresh = [order for order in edited.orders if order.data not in done]
    gone = sum(data not in [order.data for order in edited.orders] for data in done)
    if reworded := list(filter(acts, fresh))[:gone]:
        notify(desk, edit, "acted")
    return replace(edited, orders=[order for order in fresh if order not in reworded])


def _in_scene(desk: Desk, seat: Seat, *, posted: bool = False) -> list[Order]:
    return rounds.belonging(desk, of(desk, seat, posted=posted))


def hear(desk: Desk, entry: Entry, seat: Seat, said: Said) -> Heard:
    """An edit is heard as if its post had not been made, or it would build on what it replaces."""
    own = [r for r in _given(desk, seat) if entry.kind == "edit" and _is_from(r.entry, entry)]
    earlier = of(desk, seat, posted=said.in_thread, but_for=own)
    said = replace(said, standing=earlier, calendar=_calendar(desk), serial=desk.serial)
    said = _for_the_rules(desk, said)
    roster = nicknames.roster_as_in(desk, said.text)
    try:
        return desk.ruleset.read_orders(desk.state_at(entry, but_for=own), seat, said, roster)
    except OrderError as error:
        return Heard(refusal=error)


def of(
    desk: Desk, seat: Seat, *, posted: bool = False, but_for: Sequence[Reading] = ()
) -> list[Order]:
    """Those that stand; with `posted`, as they seem to one who has read only the thread."""
    readings = [reading for reading in _given(desk, seat) if reading not in but_for]
    if posted:
        readings = [r for r in readings if r.entry.kind in _POSTED and r.entry.thread is None]
    return standing(map(order_of, readings))


def is_spelt_with(desk: Desk, order: Order, text: str) -> bool:
    """Whether these very words are in an order, as its receipt would have it."""
    words = plain(text)
    spelt = (desk.ruleset.spell(order, desk.roster, language) for language in LANGUAGES)
    return bool(words and order.data) and any(f" {words} " in f" {plain(one)} " for one in spelt)


def hear_post(desk: Desk, post: Entry | None, seat: Seat, at: Entry | None = None) -> Heard:
    if post is None or post.kind == "deletion":
        return Heard()
    if _is_answered_openly(desk, post):
        said = Said(own_words(post.body), bold_words(post.body), in_thread=True)
        return hear(desk, at or post, seat, said)
    return _hear_amid_talk(desk, at or post, seat, commands(post.body).meant)


def _for_the_rules(desk: Desk, said: Said) -> Said:
    """Without the "/in" and the icon that may come with a character."""
    if desk.ruleset.has_icons and (drawing := icons.find(said.text)):
        said = replace(said, text=drawing.rest, bold=drawing.without_heading(said.bold))
    if (desk.ruleset.has_characters or desk.ruleset.doorkeeper()) and signup(escape(said.text)):
        said = replace(said, text=besides_wish(said.text), bold=besides_wish(said.bold))
    return said


def _is_answered_openly(desk: Desk, post: Entry) -> bool:
    return desk.ruleset.answers_in_thread and post.thread is None


def _may_be_an_order(desk: Desk, post: Entry, seat: Seat) -> bool:
    if _is_answered_openly(desk, post):
        return False
    lines = commands(post.body).doubtful.splitlines()[:_MOST_DOUBTS]
    return any(_hear_amid_talk(desk, post, seat, line).accepted for line in lines)


def _hear_amid_talk(desk: Desk, post: Entry, seat: Seat, lines: str) -> Heard:
    if post.thread is not None:  # in a team's topic, one bold word is only emphasis
        lines = "\n".join(line for line in lines.splitlines() if len(line.split()) > 1)
    if not lines:
        return Heard()
    heard = hear(desk, post, seat, Said(lines, lines, in_thread=post.thread is None))
    refusal = heard.refusal
    is_talk = isinstance(refusal, Unreadable) and refusal.reason != "unknown_name"
    return Heard() if is_talk and not heard.orders else heard


def _accept(desk: Desk, entry: Entry, heard: Heard) -> None:
    for order in heard.orders:
        # In a team's topic its members have seen it for themselves.
        if entry.thread is None:
            receipts.confide(desk, order, desk.ruleset.confidants(desk.state_at(entry), order))
        desk.accept(order, entry)


def _given(desk: Desk, seat: Seat) -> list[Reading]:
    return [
        r
        for r in desk.readings()
        if r.seat == seat and r.slot != VOTE and not is_amendment(order_of(r))
    ]


def _is_from(version: Entry, post: Entry) -> bool:
    return version.key == post.key and version.kind in _POSTED


def _gist(heard: Heard) -> tuple[Sequence[Order], object]:
    return list(heard.orders), heard.refusal and heard.refusal.args


def _calendar(desk: Desk) -> list[int]:
    zone, coming = ZoneInfo(desk.options.zone), islice(deadlines.coming(desk), _CALENDAR_TURNS)
    return [deadline.astimezone(zone).weekday() for deadline in coming]
