"""Tells the players and the hosts what a restore could not bring back."""

import logging
from dataclasses import dataclass, field
from datetime import datetime

from moderator.hosting import journal
from moderator.hosting.alerting import concerns
from moderator.hosting.clock import deadlines, pauses
from moderator.hosting.desk import Desk, Timer
from moderator.hosting.play.closing import turn_name
from moderator.hosting.recovery.traces import Publication, first_line

log = logging.getLogger(__name__)

LABEL = "restore"

_MOST_QUOTED = 5


@dataclass
class Findings:
    gap_until: datetime | None  # private messages sent before then may be lost
    closed: list[int] = field(default_factory=list)  # turns that agree with the thread
    resealed: list[int] = field(default_factory=list)  # of those, with a seal unlike the printed
    unproven: list[int] = field(default_factory=list)  # of those, agreeing only in what is public
    strays: list[Publication] = field(default_factory=list)  # that the replay has not made
    void: list[Publication] = field(default_factory=list)  # results that it could not reach
    has_diverged: bool = False
    is_blind: bool = False  # the thread cannot be read

    def may_lack_orders(self, *timers: Timer) -> bool:
        began = min(timer.opened_at for timer in timers)
        return self.gap_until is not None and self.gap_until > began


def conclude(desk: Desk, found: Findings) -> None:
    """All players are asked alike, in the thread, so that nobody is shown to have had an order."""
    is_playing = desk.game.stage == "playing"
    asks = is_playing and found.may_lack_orders(*desk.timers)
    stops = is_playing and bool(found.has_diverged or found.strays or found.unproven)
    if stops:
        pauses.stop(desk)
    if is_playing and found.has_diverged:
        _reopen(desk, is_published=bool(found.void))
    elif asks and not desk.game.paused_at:
        _give_time(desk)
    if not (asks or stops or found.resealed or found.has_diverged or found.strays):
        log.info("%s has caught up with the forum", desk.game.name)
        return
    journal.record_command(desk, "turn records restored from a backup")
    if asks or stops or found.resealed or found.void:
        body = desk.render(
            "desk/restored",
            turn=desk.turn.number if is_playing else None,
            deadline=desk.turn.deadline if is_playing and not desk.game.paused_at else None,
            clocks=pauses.clocks(desk) if is_playing and desk.rounds else [],
            diverged=found.has_diverged and (is_playing or desk.game.stage == "signups"),
            published=bool(found.void),
            asks=asks,
            paused=stops,
            resealed=bool(found.resealed),
        )
        desk.post(LABEL, body)
    text = " ".join(_for_hosts(desk, found, asks=asks, stops=stops))
    log.warning("%s: %s", desk.game.name, text)
    concerns.settle(desk, LABEL)
    concerns.flag(desk, LABEL, text, urgent=True, passing=True)


def _reopen(desk: Desk, *, is_published: bool) -> None:
    turn = desk.turn
    turn.reopened_to, turn.reopened_at = "all", desk.now
    for one in desk.rounds:
        one.reopened_at, one.is_due = desk.now, False
    turn.held_until, turn.runs_its_course = None, True
    if is_published:
        turn.editorial = "\n\n".join(filter(None, [desk.render("desk/replaces"), turn.editorial]))


def _give_time(desk: Desk) -> None:
    deadlines.end_hold(desk)
    for timer in desk.timers:
        with desk.focus(timer):
            schedule = desk.schedule(desk.turn.number)
            enough = deadlines.as_printed(
                schedule.add(desk.now, schedule.length / 2), schedule.length
            )
            deadlines.put(desk, max(timer.deadline, enough))


def _for_hosts(desk: Desk, found: Findings, *, asks: bool, stops: bool) -> list[str]:
    def named(turns: list[int]) -> str:
        return ", ".join(turn_name(desk, n) if n > desk.deal.number else "the deal" for n in turns)

    lines = ["The game was restored from a backup."]
    if found.closed:
        lines.append(f"Replayed as the thread shows: {named(found.closed)}.")
    if found.resealed:
        lines.append(
            f"From {named(found.resealed[:1])} on, the seals differ from the printed ones, as mod "
            "verify will say when it is given the thread."
        )
    if found.unproven:
        lines.append(
            f"Private orders of {named(found.unproven)} may be lost, though the public result is "
            "the same; if one mattered, undo it or adjust the seat."
        )
    if found.strays:
        quoted = (concerns.quoted(first_line(one.body)) for one in found.strays[:_MOST_QUOTED])
        lines.append(
            f"{len(found.strays)} of my posts came from commands that are lost, and those must be "
            f"given again: {', '.join(quoted)}."
        )
    if found.has_diverged:
        lines.append(_of_divergence(desk, found))
    elif asks:
        lines.append("Private messages may be lost, so I have asked everyone for their orders.")
    if stops:
        lines.append("The game is paused. When all is in order, send: resume")
    return lines


def _of_divergence(desk: Desk, found: Findings) -> str:
    if found.is_blind:
        return "Its thread cannot be read, so I cannot tell what has been published since."
    if desk.game.stage == "signups":
        return (
            "I cannot rebuild the deal that the thread shows, so sign-ups are open again. Put the "
            "seats and any assigned roles as they were, and start it anew."
        )
    if desk.game.stage != "playing":
        return "The thread shows results after its end, which I cannot rebuild."
    if not found.void:
        return f"Orders of {desk.phase} may be lost, so I have not closed it, and asked for them."
    return (
        f"I cannot rebuild the result of {desk.phase} that the thread shows, so it is open again, "
        "and I have asked everyone for their orders. Its next result will replace all that was "
        "published from then on. Players have seen their luck, and the roles of the dead: preview "
        "it against the thread, and abort if too much is known."
    )
