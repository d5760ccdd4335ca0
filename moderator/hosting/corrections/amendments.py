"""The host's corrections to a seat in mid-turn, and its removal from the game."""

from collections.abc import Sequence
from typing import cast, get_args

from moderator.engine.amender import REMOVE, REVIVE, Change, Choice, Figure, Lever, Timed, Told
from moderator.engine.amendments import AMENDED, Amendment, is_amendment
from moderator.engine.datafiles import suggestion
from moderator.engine.events import Event, Json, Seat, private, public
from moderator.engine.orders import Order
from moderator.engine.ruleset import BadSetting, Roster
from moderator.hosting import journal
from moderator.hosting.clock import deadlines
from moderator.hosting.corrections import lapsing
from moderator.hosting.desk import Desk, given_at, order_of
from moderator.hosting.errors import Declined
from moderator.hosting.play import circles, midturn, orders
from moderator.hosting.scenes import posts
from moderator.hosting.voting import counts
from moderator.press.press import Press
from moderator.reading.changes import Changes
from scrapers.markup import parse, plain_text
from state.tables import Player

_HEARERS: dict[Told, str] = {
    "nobody": "Nobody is told.",
    "player": "Only they are told.",
    "everybody": "The thread is told.",
}


def adjustable(desk: Desk, player: Player) -> list[Json]:
    levers = desk.ruleset.amender().levers(desk.state_at(), _seat(player))
    changes = _changes(desk, levers)
    return [
        {
            "change": changes.name(lever),
            "now": lever.value if isinstance(lever, Figure | Choice) else None,
            "takes": _takes(lever),
            "tells": lever.known_to,
        }
        for lever in levers
    ]


def adjust(desk: Desk, player: Player, text: str, tell: str | None) -> str:
    state, seat, name = desk.state_at(), _seat(player), player.name
    levers = desk.ruleset.amender().levers(state, seat)
    changes = _changes(desk, levers)
    try:
        lever, change = changes.read(text)
    except ValueError as error:
        if not desk.ruleset.standings(state)[seat].alive:
            raise Declined(f"{name} is out of the game; the only change is: {REVIVE}") from None
        raise BadSetting(f"{name}: {error}") from None
    amendment = Amendment(seat, change, _told(lever, tell))
    trial, what = _Trial(desk, amendment), _spelled(desk, changes, lever, change)
    if desk.ruleset.dump(trial.state) == desk.ruleset.dump(state):
        raise Declined(f"{name}: {what} would change nothing")
    reveals = amendment.told == "everybody" != lever.known_to
    if reveals or trial.stakes:
        secret = " That secret would be posted in the thread." * reveals
        desk.by.confirm(f"Adjust {name}: {what}?{secret}{trial.stakes}")
    aftermath = _enact(desk, trial, f"seat adjust {name}: {what}")
    if desk.ruleset.answers_in_thread and orders.of(desk, seat):
        aftermath += " Their orders stand, and what is now impossible fizzles; see mod order list"
    return f"{name}: {what}. {_HEARERS[amendment.told]}{aftermath}"


def remove(desk: Desk, player: Player) -> str:
    if desk.game.stage == "signups":
        raise Declined(f"{desk.game.name} has not started; to strike a name: mod seat drop")
    state, seat, name = desk.state_at(), _seat(player), player.name
    standing = desk.ruleset.standings(state)[seat]
    if standing.removed:
        raise Declined(f"{name} has been removed already")
    if not (standing.alive or desk.ruleset.amender().may_return(state)):
        raise Declined(f"{name} is dead already")
    trial = _Trial(desk, Amendment(seat, Change(REMOVE), "everybody"))
    desk.by.confirm(f"Remove {name} from {desk.game.name}, and post it at once?{trial.stakes}")
    aftermath = _enact(desk, trial, f"seat remove {name}")
    return f"{name} is removed. {_HEARERS['everybody']}{aftermath}"


def describe(desk: Desk, order: Order) -> str:
    """An amendment as a plain sentence in the game's language, with its secrets."""
    return sentence(desk.press, desk.roster, order)


def sentence(press: Press, roster: Roster, order: Order) -> str:
    return plain_text(parse(press.render("corrections/line", roster=roster, data=order.data)))


class _Trial:
    """What an amendment would come to. Nothing is changed."""

    def __init__(self, desk: Desk, amendment: Amendment) -> None:
        given = sum(is_amendment(order_of(reading)) for reading in desk.all_readings())
        self.amendment, self.order = amendment, amendment.order(given + 1)
        sitting = desk.sitting()
        sitting.take(Order(r.seat, r.slot, None if r.guess else r.data) for r in desk.readings())
        self.before, was_over = sitting.state, sitting.is_over
        self.events = sitting.take([self.order])
        self.state, self.is_over = sitting.state, sitting.is_over
        self.stakes = ""
        if victory := desk.ruleset.victory(self.state):
            result = f"won by {desk.ruleset.title(victory.side, 'en')}" if victory.side else "drawn"
            self.stakes = f" That ends the game, {result}."
        elif self.is_over and not was_over:
            self.stakes = f" That ends {desk.phase}."


def _enact(desk: Desk, trial: _Trial, command: str) -> str:
    """Returns what else the host should know."""
    entry = journal.record_command(desk, command)
    # It was tried on all that has been read, whatever the clocks say.
    entry.time = max(entry.time, desk.turn.opened_at, *map(given_at, desk.readings()))
    desk.accept(trial.order, entry).announced = True
    with desk.focus(desk.round_of(trial.amendment.seat)):
        _publish(desk, trial)
    posts.keep_up(desk)
    losers = len(lapsing.sweep(desk))
    if desk.ruleset.has_votes and public(trial.events):
        counts.revise(desk)
    if not trial.is_over:
        return f" Players who lose an order or a vote, and are told: {losers}." * bool(losers)
    waits = desk.game.paused_at or desk.turn.held_until or not midturn.is_decided(desk)
    return trial.stakes + " The turn waits for you to close it." * bool(waits)


def _publish(desk: Desk, trial: _Trial) -> None:
    """The seat concerned is written to even of what is posted: its player may not be reading."""
    ruleset, news = desk.ruleset, [e for e in public(trial.events) if e.kind == AMENDED]
    circles_before, circles_now = ruleset.circles(trial.before), ruleset.circles(trial.state)
    goes_on = not (trial.is_over or deadlines.is_for_hosts_alone(desk.turn))

    def body(seat: Seat | None, events: Sequence[Event]) -> str:
        view = ruleset.view(trial.state, seat)
        return desk.render_game(
            "correction", turn=desk.turn.number, view=view, events=events, goes_on=goes_on
        )

    if news:
        desk.post("bulletin", body(None, public(trial.events)))
    for seat, player in desk.seats.items():
        if told := news * (seat == trial.amendment.seat) + private(trial.events, seat):
            invitation = circles.invitation(desk, seat, circles_before, circles_now)
            desk.tell(player, "bulletin", body(seat, told) + invitation, turn=desk.turn.number)


def _seat(player: Player) -> Seat:
    if player.seat is None:
        raise Declined(f"{player.name} has no seat in the game")
    return player.seat


def _changes(desk: Desk, levers: Sequence[Lever]) -> Changes:
    languages = ("en", desk.options.language)
    return Changes(levers, lambda key: [desk.ruleset.title(key, one) for one in languages])


def _told(lever: Lever, tell: str | None) -> Told:
    asked = (tell or lever.known_to).casefold()
    told = {"everyone": "everybody", "all": "everybody", "none": "nobody"}.get(asked, asked)
    if told not in get_args(Told):
        raise BadSetting(f"cannot tell {tell!r}; {suggestion(told, get_args(Told))}")
    if lever.word == REVIVE and told != "everybody":
        raise Declined("who is alive is public, so everybody must be told")
    return cast("Told", told)


def _takes(lever: Lever) -> str:
    match lever:
        case Figure():
            return f"{lever.least} to {lever.most}"
        case Choice():
            return f"a {lever.word}"
        case Timed():
            return f"for TURNS ({lever.turns})"
    return ""


def _spelled(desk: Desk, changes: Changes, lever: Lever, change: Change) -> str:
    name = changes.name(lever)
    match lever:
        case Figure():
            return f"{name} {change.to} (was {lever.value})"
        case Choice() if change.key:
            role, side = (desk.ruleset.title(str(key), "en") for key in (change.key, change.to))
            return f"{change.word} {role}, {side} ({name} was {lever.value})"
        case Choice():
            return f"{name} {change.to} (was {lever.value})"
        case Timed():
            return f"{name} for {change.to} turn{'s' * (change.to != 1)}"
    return "revived" if lever.word == REVIVE else name
