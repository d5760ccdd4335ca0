"""The deal, and the close of each turn."""

from typing import Annotated

from markupsafe import Markup

from moderator.hosting.clock import deadlines
from moderator.hosting.command import Passage, command
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.play import closing, ending, previews
from moderator.hosting.scenes import rounds
from moderator.hosting.seats import dealing, inboxes
from moderator.hosting.sentences import opening
from moderator.hosting.status import summary
from scrapers.bbcode import from_bbcode

Scene = Annotated[str | None, rounds.NEXT_BY_DEFAULT]


@command("game start", short="start", in_terminal=False, example="start")
def start(
    desk: Desk, *, anyway: Annotated[bool, "Even if a player cannot be written to."] = False
) -> str:
    """Close sign-ups, deal the roles and open the first turn."""
    if desk.game.stage == "signups":
        _need_the_thread(desk)
        if not anyway:
            inboxes.check(desk)
    dealing.start(desk)
    return f"{desk.game.name} has started with {len(desk.seats)} players. {summary(desk)}"


@command("night close", short="close", confirms=True, in_terminal=False, example="close")
def close(
    desk: Desk,
    *,
    turn: Annotated[int | None, "The turn that you mean."] = None,
    scene: Scene = None,
) -> str:
    """Resolve the open night, day or round now, and send what it brings."""
    number = closing.night_meant(desk, turn, scene)
    if number <= desk.last_closed.number:
        following = desk.game.stage == "playing" and not turn
        hint = ""
        if following and desk.rounds:
            hint = f" To close another, send: close turn {desk.turn.number} --scene NAME"
        elif following:
            hint = f" To close {desk.phase} too, send: close {desk.phase}"
        return f"{opening(closing.turn_name(desk, number))} was closed already.{hint}"
    if not deadlines.is_for_hosts_alone(desk.turn):
        _need_the_thread(desk)
    rounds.choose(desk, closing.chosen(desk, scene))
    if closing.takes_orders(desk):
        desk.by.confirm(f"Close {desk.phase} before its deadline?")
    closing.close(desk)
    return f"{opening(closing.turn_name(desk, number))} is closed. {summary(desk)}"


@command("night approve", short="approve", example="mod night approve hall")
def approve(desk: Desk) -> str:
    """Publish a turn that waits for your approval."""
    phase = desk.phase
    closing.approve(desk)
    return f"{opening(phase)} is approved. {summary(desk)}"


@command("night preview", short="preview", in_terminal=False, example="preview")
def preview(desk: Desk, *, scene: Scene = None) -> str:
    """Show all that a close would send, secrets too. It changes nothing."""
    shown = previews.preview(desk, scene)
    return Markup("If {} closed now: {}").format(shown.phase, shown.as_message())


@command(
    "night editorial [TEXT]", short="editorial", in_terminal=False, example="editorial Be kind."
)
def editorial(desk: Desk, text: Passage | None = None) -> str:
    """Put your own words in the next newspaper. With no text, take them out."""
    return closing.set_editorial(desk, from_bbcode(text or ""))


@command("game end", short="finish", confirms=True, example="mod game end hall")
def end(desk: Desk) -> str:
    """Bring an open-ended game to its finale, and reveal the dice key.

    For a farewell of your own, set the editorial first.
    """
    ending.end(desk)
    return f"{desk.game.name} has ended. For its archive: mod game export"


def _need_the_thread(desk: Desk) -> None:
    if not desk.is_fully_read:
        raise Declined("the thread cannot be read, and a post may be missed; send it again later")
