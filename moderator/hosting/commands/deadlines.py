"""Pauses and deadlines."""

import re
from typing import Annotated

from moderator.engine.ruleset import BadSetting
from moderator.hosting.clock import deadlines, extending, moments, pauses
from moderator.hosting.command import command
from moderator.hosting.desk import Desk
from moderator.hosting.scenes import rounds
from moderator.hosting.sentences import opening

Scene = Annotated[str | None, rounds.WHICH]

_SUBJECT = re.compile(r"(?i)^(?:the |this )?(?:day|night|round|turn|deadline)\b:? +(?!after)")
_AS_DEADLINE = re.compile(r"(?i)(?:with )?(?:the |a )?deadline:? +|(?=(?:until|till|до) )")


@command("game pause [until MOMENT]", short="pause", example='mod game pause hall "Monday 18:00"')
def pause(desk: Desk, moment: str = "") -> str:
    """Stop the clock, until you resume or until a moment.

    Orders and votes are still taken, but no turn closes.
    """
    now = deadlines.commanded_at(desk)
    pauses.pause(desk, moments.read(moment, now, desk.options.zone, base=now) if moment else None)
    return pauses.standing(desk)


@command("game resume [DEADLINE]", short="resume|unpause", example="mod game resume hall")
def resume(desk: Desk, deadline: str = "") -> str:
    """Start the clock again, with the time that was left.

    Or give the turn a new deadline: 12h, or "until Friday 21:00".
    """
    if stated := _AS_DEADLINE.match(deadline):
        deadline = deadline[stated.end() :]
    elif deadline and not moments.length(deadline):
        raise BadSetting(
            f'{deadline!r} could mean two things; for the deadline, write: resume "until …", '
            'and for when to go on: pause "until …"'
        )
    now = deadlines.commanded_at(desk)
    if deadline and len(desk.rounds) > 1:
        raise BadSetting("each scene has its own deadline; resume, and then extend with --scene")
    ends = pauses.resume(desk, extending.deadline_meant(desk, deadline, now) if deadline else None)
    if ends:
        return f"{desk.game.name} has resumed. {pauses.standing(desk)}"
    still = "still " * bool(desk.turn.held_until)
    fate = f"{still}waits for approval" if desk.options.approval else "closes now"
    return f"{desk.game.name} has resumed. {opening(desk.phase)} has ended, and {fate}."


@command("night extend TIME", short="extend", confirms=True, example="mod night extend hall 24h")
def extend(desk: Desk, time: str, *, scene: Scene = None) -> str:
    """Move the deadline by a length, or to a moment such as "Friday 21:00".

    It reopens a turn that waits for approval. An earlier deadline must be confirmed.
    """
    by_name = rf"(?i)^{re.escape(str(desk.phase))},? (?=(?:by|for|to|until|till) )"
    for one in rounds.meant(desk, scene):
        with desk.focus(one):
            extending.extend(desk, _SUBJECT.sub("", re.sub(by_name, "", time)))
    return pauses.standing(desk)


@command(
    "night deadline [MOMENT]",
    short="deadline",
    confirms=True,
    example='mod night deadline hall "tomorrow 9pm"',
)
def deadline(desk: Desk, moment: str = "", *, scene: Scene = None) -> str:
    """Show the open turn's deadline, or set it. A length, such as 6h, runs from now."""
    for one in rounds.meant(desk, scene) if moment else ():
        with desk.focus(one):
            extending.set_deadline(desk, moment)
    return pauses.standing(desk)
