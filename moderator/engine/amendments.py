"""The host's changes to a game in play. Each is an order that acts at once, so it replays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from moderator.engine.amender import REMOVE, Change, Told
from moderator.engine.dice import Dice
from moderator.engine.events import Event, Json, Seat
from moderator.engine.orders import HOST, Order
from moderator.engine.ruleset import Outcome, Ruleset, State
from moderator.grid.icons import Icon

REMOVAL: Json = {"change": REMOVE}

JOIN, LEAVE, ICON, END = COMINGS = ("join", "leave", "icon", "end")
"""Changes that correct nothing, and need no `Amender`. The seat of the last is `HOST`."""

AMENDED = "amended"
"""The event that tells players of a change."""

AMENDMENT = "amendment"
"""The host's event in a closed turn. Players were told at the time, and are not told again."""

HALTED = "halted"
"""The public event of a turn that was not played, since an amendment had decided the game."""

_SLOT = "amendment:"


@dataclass(frozen=True)
class Amendment:
    seat: Seat
    change: Change
    told: Told

    @classmethod
    def of(cls, order: Order) -> Self:
        data = order.data
        assert data is not None
        return cls(data["seat"], Change(data["change"], data["key"], data["to"]), data["told"])

    def order(self, number: int) -> Order:
        """`number` is its own within the turn, so that no other replaces it."""
        return Order(HOST, f"{_SLOT}{number}", _facts(self.seat, self.change) | {"told": self.told})


def is_amendment(order: Order) -> bool:
    return order.seat == HOST and order.slot.startswith(_SLOT)


def is_join(order: Order) -> bool:
    return is_amendment(order) and Amendment.of(order).change.word == JOIN


def amend(
    ruleset: Ruleset[State], state: State, order: Order, earlier: Iterable[Order], dice: Dice
) -> tuple[Outcome[State], list[Order]]:
    """Apply an amendment. Also returns what is left of the earlier orders."""
    one = Amendment.of(order)
    if one.change.word in COMINGS:
        gone = one.seat if one.change.word == LEAVE else None
        stay = [other for other in earlier if other.seat != gone or has_acted(ruleset, other)]
        return _come_or_go(ruleset, state, one, dice), stay
    amender = ruleset.amender()
    if one.change.word == REMOVE:
        done = amender.remove(state, one.seat, dice)
    else:
        done = amender.adjust(state, one.seat, one.change, dice)
    facts = _facts(one.seat, amender.shown(one.change))
    news = Event(AMENDED, "public" if one.told == "everybody" else (one.seat,), facts)
    told = [] if one.told == "nobody" else [news, *done.events]
    left = (
        other
        if other.seat == HOST or has_acted(ruleset, other)
        else amender.kept(done.state, other)
        for other in earlier
    )
    return Outcome(done.state, told), [other for other in left if other.data is not None]


def has_acted(ruleset: Ruleset[State], order: Order) -> bool:
    return is_amendment(order) or ruleset.acts_at_once(order)


def folded(
    ruleset: Ruleset[State], state: State, orders: Sequence[Order], dice: Dice
) -> tuple[Outcome[State], list[Order]]:
    """The turn as far as its last amendment, and the orders that are then left to resolve."""
    amended = max((at for at, order in enumerate(orders, 1) if is_amendment(order)), default=0)
    events: list[Event] = []
    waiting: list[Order] = []
    for order in orders[:amended]:
        if is_amendment(order):
            done, waiting = amend(ruleset, state, order, waiting, dice)
            events.append(_record(ruleset, order, state, done))
            state = done.state
        elif ruleset.acts_at_once(order):
            done = ruleset.act(state, order, dice)
            state, events = done.state, events + done.events
        else:
            waiting.append(order)
    return Outcome(state, events), [*waiting, *orders[amended:]]


def play(
    ruleset: Ruleset[State], state: State, orders: Sequence[Order], dice: Dice
) -> Outcome[State]:
    """Resolve a turn whose orders may hold amendments, unless those have decided the game."""
    done, left = folded(ruleset, state, orders, dice)
    if done.events and ruleset.victory(done.state):
        return Outcome(done.state, [*done.events, Event(HALTED, "public", {})])
    rest = ruleset.resolve(done.state, left, dice)
    return Outcome(rest.state, done.events + rest.events)


def played(events: Iterable[Event]) -> list[Event]:
    """Those of a closed turn that are the ruleset's own."""
    return [event for event in events if event.kind not in (AMENDMENT, HALTED)]


def _come_or_go(
    ruleset: Ruleset[State], state: State, one: Amendment, dice: Dice
) -> Outcome[State]:
    word, drawing = one.change.word, one.change.to
    if word == ICON:
        icon = Icon.from_text(str(drawing)) if drawing else None
        return Outcome(ruleset.with_icon(state, one.seat, icon), [])
    doorkeeper = ruleset.doorkeeper()
    assert doorkeeper
    if word == END:
        return doorkeeper.conclude(state, dice)
    return (doorkeeper.admit if word == JOIN else doorkeeper.release)(state, one.seat, dice)


def _facts(seat: Seat, change: Change) -> Json:
    return {"seat": seat, "change": change.word, "key": change.key, "to": change.to}


def _record(ruleset: Ruleset[State], order: Order, before: State, done: Outcome[State]) -> Event:
    was, now = ruleset.standings(before), ruleset.standings(done.state)
    secrets = {seat: one.secrets for seat, one in now.items() if one.alive and one != was.get(seat)}
    told = [event.to_json() for event in done.events if event.audience != "host"]
    return Event(AMENDMENT, "host", {**(order.data or {}), "events": told, "secrets": secrets})
