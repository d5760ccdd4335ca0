"""Posts that should not have been made, and too few of them. The bot reports; the host judges."""

from datetime import datetime, timedelta

from moderator.engine.events import Seat
from moderator.hosting.activity import presence
from moderator.hosting.alerting import concerns
from moderator.hosting.clock import deadlines
from moderator.hosting.desk import Desk, Timer
from moderator.hosting.seats import holders
from moderator.hosting.threads.side_threads import VOTES
from moderator.reading import attendance
from state.tables import Entry, Player, Round

LABEL = "post cap"

_DEAD, _REPLACED = "while dead", "after being replaced"
_CROSSED = timedelta(minutes=5)  # a post may have been begun before the night was announced
_JUST_CLOSED = timedelta(hours=1)


def read_post(desk: Desk, entry: Entry) -> None:
    if desk.host(entry.author_id):
        return
    player, options = desk.player(entry.author_id), desk.options.attendance
    if options.flag_posts and (fault := _fault(desk, entry, player)):
        in_private = _circle_of(desk, entry) is not None
        knows_too_much = fault.endswith((_DEAD, _REPLACED))
        link = f" ({entry.url})" * bool(entry.url)
        text = f"{entry.author_name} has posted {fault}{link}.{_warning(player)}"
        key = f"post {desk.turn.number} {entry.author_id} {fault}"
        concerns.flag(desk, key, text, urgent=knows_too_much, passing=True, secret=in_private)
    if player and options.post_cap and entry.thread is None:
        _count(desk, entry, player, options.post_cap)


def check_minimum(desk: Desk) -> None:
    """Of the turn just closed. One who was on leave in it, or joined in it, is excused."""
    minimum, turn = desk.options.attendance.post_minimum, desk.last_closed
    if not (minimum and turn.closed_at) or turn is desk.deal or presence.is_quiet(desk, turn):
        return
    if desk.now - turn.closed_at > _JUST_CLOSED:
        return
    for timer in desk.played(turn.number) if desk.rounds else [turn]:
        with desk.focus(timer):
            _check_minimum(desk, timer, turn.closed_at, minimum)


def _check_minimum(desk: Desk, timer: Timer, closed_at: datetime, minimum: int) -> None:
    turn, opened_at = desk.last_closed, timer.opened_at
    posts = presence.posts(desk, opened_at, closed_at)
    short = [
        player
        for player in presence.living(desk)
        if posts[player.account_id] < minimum
        and (not isinstance(timer, Round) or player.seat in timer.seats)
        and presence.seated_at(desk, player) <= opened_at
        and (presence.leave_begun_by(player, closed_at) or opened_at) <= opened_at
    ]
    if short:
        early = ", which ended early," * (turn.closed_by != "deadline")
        counts = ", ".join(f"{player.name} {posts[player.account_id]}" for player in short)
        text = (
            f"In {desk.phase_of(turn.number)}{early} these fell short of the minimum of "
            f"{minimum}: {counts}.{_warning(short[0])}"
        )
        scene = f" {timer.scene}" if isinstance(timer, Round) else ""
        concerns.flag(desk, f"few posts {closed_at.isoformat()}{scene}", text, passing=True)


def _fault(desk: Desk, entry: Entry, player: Player | None) -> str | None:
    circle = _circle_of(desk, entry)
    where = f"in the thread of {desk.ruleset.title(circle, 'en')} " if circle else ""
    if holders.has_left(desk, entry.author_id) and not holders.speaker(desk, entry):
        return f"{where}{_REPLACED}"
    if player and player.seat and (died := _died_at(desk, player.seat)) and entry.time > died:
        goodbyes = 0 if circle else desk.options.attendance.goodbye_posts
        if entry.thread or presence.posts(desk, died)[entry.author_id] > goodbyes:
            return f"{where}{_DEAD}"
        return None
    if circle:
        team = desk.ruleset.circles(desk.state).get(circle)
        return f"{where}by day" if team and not team.open and _has_begun(desk, entry) else None
    if presence.is_quiet(desk, desk.turn) and not desk.options.attendance.night_talk:
        is_excused = attendance.is_only_notice(entry.body)
        return "at night" if _has_begun(desk, entry) and not is_excused else None
    return None


def _circle_of(desk: Desk, entry: Entry) -> str | None:
    if entry.thread is None:
        return None
    purposes = (side.purpose for side in desk.game.side_threads if side.thread == entry.thread)
    return next((purpose for purpose in purposes if purpose != VOTES), None)


def _has_begun(desk: Desk, entry: Entry) -> bool:
    """Whether the writer must have known that the open turn had."""
    opening = deadlines.opening_post(desk)
    if opening.status != "sent" or opening.tried_at is None:
        return False
    return entry.time > max(opening.tried_at, desk.turn.reopened_at or opening.tried_at) + _CROSSED


def _died_at(desk: Desk, seat: Seat) -> datetime | None:
    """When the thread was told, near enough. None for the living, and for who may come back."""
    if desk.ruleset.doorkeeper():
        return None
    standings = desk.ruleset.standings
    if standings(desk.state)[seat].alive:
        for reading in desk.readings():
            if reading.announced and not standings(desk.state_at(reading.entry))[seat].alive:
                return reading.entry.seen_at
        return None
    if standings(desk.state_at())[seat].alive:  # a host has just brought them back
        return None
    died = None
    for turn in reversed(desk.closed_turns):
        if turn.result is None or standings(desk.ruleset.load(turn.result))[seat].alive:
            break
        died = turn.closed_at
    return died


def _count(desk: Desk, entry: Entry, player: Player, cap: int) -> None:
    """A vote or an order counts all the same: to drop one would be a penalty, and the host's."""
    turn, opened_at = desk.turn, desk.timer.opened_at
    if entry.time < opened_at:
        return
    made = presence.posts(desk, opened_at)[entry.author_id]
    if made in (cap, cap + 1):
        desk.write(player, LABEL, "desk/post_cap", turn=turn.number, is_over=made > cap)
    if made > cap:
        text = f"{player.name} has gone over the cap of {cap} in {desk.phase}.{_warning(player)}"
        key = f"cap {opened_at.isoformat()} {entry.author_id}"
        concerns.flag(desk, key, text, passing=True)


def _warning(player: Player | None) -> str:
    return f" For a warning, send: tell {presence.typed(player.name)}: TEXT" if player else ""
