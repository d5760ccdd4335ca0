"""Tells the hosts what needs them: each thing once, and several in one message."""

from collections import defaultdict
from datetime import timedelta

from markupsafe import Markup, escape
from sqlalchemy import func, select

from moderator.hosting.alerting import backlog, remedies
from moderator.hosting.desk import Desk
from state.tables import LIVE, Concern, Message

LABEL = "digest"
TROUBLE = "trouble"  # unseen until it has lasted long enough to be urgent
ABSENT = "absent "

_MOST_LINES = 25
_GAP_NEAR_DEADLINE = timedelta(minutes=10)
_COUNTED = ("letter", "question")


def keep_up(desk: Desk) -> None:
    """After each read."""
    shown = standing(desk)
    fresh = [one for one in shown if one.told_at is None]
    if not (fresh and desk.game.hosts and (fresh[0].urgent or _has_rested(desk))):
        return
    lines = [Markup("<li>{}</li>").format(one.text) for one in fresh[:_MOST_LINES]]
    earlier = [one for one in shown if one.told_at and not one.passing]
    if untold := len(fresh[_MOST_LINES:]) + len(earlier):
        lines.append(Markup("\n{} more waiting. To see all, send: digest").format(untold))
    needs = sum(not one.passing for one in fresh)
    subject = {0: "news", 1: "1 thing needs you"}.get(needs, f"{needs} things need you")
    subject = f"{desk.game.name}: {'urgent, ' * fresh[0].urgent}{subject}"
    for host in desk.game.hosts:
        desk.send(host, LABEL, str(escape(subject)), "\n".join(lines))
    for one in fresh:
        one.told_at = desk.now


def standing(desk: Desk) -> list[Concern]:
    """All that waits, and recent news."""
    return [
        one
        for one in backlog.review(desk)
        if (one.key != TROUBLE or (one.urgent and desk.game.stage in LIVE))
        and (desk.game.stage == "playing" or not one.key.startswith(ABSENT))
    ]


def waiting(desk: Desk, *, secrets: bool = False) -> list[str]:
    """For a glance. Letters and questions are only counted, and news once told is left out."""
    kinds: defaultdict[str, list[Concern]] = defaultdict(list)
    for one in standing(desk):
        if one.key != TROUBLE and not (one.passing and one.told_at):
            kind = one.key.split()[0]
            kinds[kind if kind in _COUNTED and not one.passing else ""].append(one)
    others = kinds.pop("", [])
    lines = [f"{len(all_)} {k}{'s' * (len(all_) > 1)}. Send: {k}s" for k, all_ in kinds.items()]
    shown = [one.text for one in others if secrets or not one.secret][:_MOST_LINES]
    if hidden := len(others) - len(shown):
        shown.append(f"{hidden} not shown here. Send: digest --secrets")
    return [remedies.for_reader(desk, line) for line in lines + shown]


def _has_rested(desk: Desk) -> bool:
    """An answer that comes after the deadline is of no use, so digests come faster before it."""
    gap = desk.options.attendance.digest_every
    if gap is None:
        return False
    query = select(func.max(Message.created_at)).filter_by(game_id=desk.game.id, label=LABEL)
    last = desk.session.scalar(query)
    if last is None or desk.now - last >= gap:
        return True
    if desk.game.stage != "playing" or desk.game.paused_at:
        return False
    return desk.turn.deadline - desk.now <= gap and desk.now - last >= _GAP_NEAR_DEADLINE
