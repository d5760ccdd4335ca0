"""A turn that has ended can wait for a host to look it over, but never for long."""

from datetime import timedelta

from markupsafe import Markup

from moderator.hosting import hosts, journal
from moderator.hosting.authority import BOT
from moderator.hosting.clock import deadlines, extending
from moderator.hosting.desk import Desk
from moderator.hosting.play import previews
from moderator.hosting.scenes import rounds
from moderator.hosting.sentences import opening

_ASKING = Markup(
    "{} has ended. Send <b>approve</b> to publish it, or correct it first, and see it again with "
    "<b>preview</b>. Unless you <b>pause</b>, it goes out by itself on {}.\n\n{}"
)


def hold(desk: Desk, wait: timedelta) -> None:
    """From here on only a host can change an order."""
    rounds.choose(desk)
    desk.turn.held_until = until = desk.now + wait
    number = desk.turn.number
    desk.post(f"held {number}", desk.render("desk/held", turn=number, until=until))
    if desk.game.hosts:
        shown = previews.preview(desk)
        latest = extending.shown(desk, until)
        text = _ASKING.format(opening(shown.phase), latest, shown.as_message())
        hosts.tell_all(desk, f"approve {shown.phase}?", text)


def release(desk: Desk) -> None:
    """The players had ended the turn early, and a host's correction has taken that back."""
    turn = desk.turn
    deadlines.end_hold(desk)
    journal.record_command(desk, f"turn {turn.number} goes on", BOT)
    body = desk.render("desk/released", turn=turn.number, deadline=turn.deadline)
    desk.post(f"released {turn.number}", body)
