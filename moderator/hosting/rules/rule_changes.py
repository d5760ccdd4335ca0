"""Changes the rules of a game that is under way, from its open turn on."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from moderator import games
from moderator.engine import amendments
from moderator.engine.dice import Dice
from moderator.engine.events import Event, Seat, public
from moderator.engine.orders import HOST, VOTE, Order, OrderError, Said
from moderator.engine.ruleset import BadSetting, Ruleset
from moderator.hosting import journal
from moderator.hosting.alerting import concerns
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.record.records import desk_under
from moderator.hosting.rules.house_rules import MAP
from scrapers.bbcode import from_bbcode

LABEL = "rules"


@dataclass
class Change:
    ruleset: Ruleset[Any]
    post: str = ""
    messages: dict[Seat, str] = field(default_factory=dict)
    broken: list[Order] = field(default_factory=list)  # standing, and no longer legal


def plan(desk: Desk, ruleset: Ruleset[Any], note: str = "") -> Change:
    """What the change would send and void. It is declined if the game could not go on."""
    if ruleset.settings == desk.ruleset.settings:
        raise Declined(f"{desk.game.name} has these very rules already")
    new, change = desk_under(desk, ruleset), Change(ruleset)
    words = {"note": Markup(from_bbcode(note.strip()))}
    if desk.game.stage == "signups":
        _check_seats(desk, ruleset)
        intro = new.render_game("intro")
        if intro == desk.render_game("intro") and ruleset.seats == desk.ruleset.seats:
            intro = ""
        change.post = new.render(
            "rules_change", turn=None, intro=Markup(intro), seats=ruleset.seats, **words
        )
        return change
    turn = desk.turn.number
    _check_keys(desk, ruleset)
    _check_deal(desk, ruleset)
    _check_acts(desk, new)
    before, after = desk.state_at(), new.state_at()
    change.broken = [
        order
        for order in desk.orders()
        if not (order.seat == HOST or desk.ruleset.acts_at_once(order))
        and _is_legal(desk, before, order)
        and not _is_legal(new, after, order)
    ]
    _check_turn(new, [order for order in desk.orders() if order not in change.broken])
    was, now = _public_rules(desk), _public_rules(new)
    change.post = new.render(
        "rules_change",
        turn=turn,
        added=[Markup(line) for line in now if line not in was],
        dropped=[Markup(line) for line in was if line not in now],
        **words,
    )
    for seat, standing in ruleset.standings(after).items():
        sheet = _sheet(new, after, seat) if standing.alive else ""
        if standing.alive and sheet == _sheet(desk, before, seat):
            sheet = ""
        void = [spelled(desk, order) for order in change.broken if order.seat == seat]
        if sheet or void:
            change.messages[seat] = new.render(
                "rules_change_message", turn=turn, sheet=Markup(sheet), void=void
            )
    return change


def make(desk: Desk, change: Change) -> None:
    game, settings = desk.game, change.ruleset.settings
    if game.stage == "playing":
        deal = desk.turns[0]
        deal.rules_settings = deal.rules_settings or game.rules_settings
        desk.turn.rules_settings = settings
        slots = {(order.seat, order.slot) for order in change.broken}
        for reading in desk.readings():
            reading.void |= (reading.seat, reading.slot) in slots
    game.rules_settings, game.postponed_rules = settings, None
    journal.record_command(desk, "rules update")
    desk.post(LABEL, change.post)
    for seat, body in change.messages.items():
        desk.tell(desk.seats[seat], LABEL, body)


def renew(desk: Desk) -> None:
    """As a turn opens again after an undo, make the change that it had the first time."""
    game, postponed = desk.game, dict(desk.game.postponed_rules or {})
    if game.stage != "playing" or not (settings := postponed.pop(str(desk.turn.number), None)):
        return
    try:
        make(desk, plan(desk, games.load(game.rules, settings)))
    except (BadSetting, Declined) as error:
        text = f"Your change of rules from {desk.phase} on could not be made again: {error}."
        concerns.flag(desk, "rules", f"{text} Run: mod rules update", passing=True, secret=True)
    game.postponed_rules = postponed or None
    desk.refresh()


def spelled(desk: Desk, order: Order) -> str:
    return desk.ruleset.spell(order, desk.roster, desk.options.language)


def _check_seats(desk: Desk, ruleset: Ruleset[Any]) -> None:
    entrants, most = len(desk.game.players), ruleset.seats[-1]
    if entrants > most:
        raise Declined(f"the new rules seat {most} at most, and {entrants} have signed up")


def _check_keys(desk: Desk, ruleset: Ruleset[Any]) -> None:
    old, new = desk.ruleset.tables, ruleset.tables
    gone = {key for key in old if key not in new or new[key].kind != old[key].kind}
    if needed := sorted(gone.intersection(_words(desk.last_closed.result))):
        names = ", ".join(f"the {old[key].kind} {key!r}" for key in needed)
        raise Declined(
            f"the game as it stands still needs what the new rules lack: {names}. "
            "Keep each, and change what it does instead"
        )


def _words(stored: object) -> Iterator[str]:
    match stored:
        case str():
            yield stored
        case dict():
            yield from _words([*stored, *stored.values()])
        case list():
            for item in stored:
                yield from _words(item)


def _check_deal(desk: Desk, ruleset: Ruleset[Any]) -> None:
    """Or the thread would be told of a setup or a map that is not the one in play."""

    def dealt(rules: Ruleset[Any]) -> object:
        seats = [player["seat"] for player in desk.game.dealt_to or ()]
        if len(seats) not in rules.seats:
            return None
        state = rules.set_up(seats, desk.dice(desk.turns[0])).state
        secrets = [standing.secrets for standing in rules.standings(state).values()]
        roles = [(one["role_key"], one["side"]) for one in secrets]
        return roles, rules.settings.get(MAP), rules.phase(1)

    if dealt(ruleset) != dealt(desk.ruleset):
        raise Declined(
            "the game has been dealt, and the new rules would have dealt another; leave its "
            "setup, roster, map and start as they are, and change only what things do"
        )


def _check_acts(desk: Desk, new: Desk) -> None:
    """The new rules hold for the whole turn, and must not undo a shot or end it by old votes."""
    orders, was, now = desk.orders(), desk.sitting(), new.sitting()
    try:
        same = _told(was.take(orders)) == _told(now.take(orders)) and was.is_over == now.is_over
    except Exception:  # the action itself may be gone
        same = False
    if not same:
        raise Declined(
            f"the new rules would alter what has happened already in "
            f"{desk.phase}; change them once it has closed"
        )


def _told(events: list[Event]) -> list[Event]:
    return [event for event in events if event.audience != "host"]


def _is_legal(desk: Desk, state: Any, order: Order) -> bool:
    """Whether its sender could give it now."""
    ruleset, roster = desk.ruleset, desk.roster
    try:
        text = spelled(desk, order)
        if order.slot == VOTE:
            return ruleset.read_vote(state, order.seat, text, roster).data == order.data
        heard = ruleset.read_orders(state, order.seat, Said(text), roster)
    except (OrderError, LookupError):
        return False
    return heard.refusal is None and order.slot in [read.slot for read in heard.orders]


def _check_turn(new: Desk, orders: list[Order]) -> None:
    ruleset, state, phase = new.ruleset, new.state, new.phase
    try:
        won = ruleset.victory(state)
        amendments.play(ruleset, state, orders, Dice(b"trial", new.turn.scene, new.turn.number))
    except Exception as error:
        raise Declined(f"{phase} could not be played under the new rules: {error!r}") from error
    if won:
        raise Declined(f"under the new rules the game would have ended before {phase}")


def _public_rules(desk: Desk) -> list[str]:
    """The items of the opening post. Only what it would have said can be safe to announce."""
    deal = desk.turns[0]
    opening = desk.render_game(
        "opening",
        view=desk.ruleset.view(desk.state, None),
        events=public([Event.from_json(event) for event in deal.events or []]),
        deadline=desk.turn.deadline,
        map=None,
    )
    return [line for line in opening.splitlines() if line.startswith("<li>")]


def _sheet(desk: Desk, state: Any, seat: Seat) -> str:
    view = desk.ruleset.view(state, seat)
    with desk.focus(desk.round_of(seat)):
        deadline = desk.timer.deadline
        return desk.render_game("role", seat=seat, view=view, events=[], deadline=deadline)
