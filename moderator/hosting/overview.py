"""A game at a glance: its deadline, who has acted, and what waits."""

from moderator.engine.events import Json
from moderator.engine.orders import QUESTION, VOTE
from moderator.hosting.activity import presence
from moderator.hosting.alerting import digests
from moderator.hosting.desk import Desk
from moderator.hosting.forums.settings import PRACTICE
from moderator.hosting.forums.stations import is_practice
from moderator.hosting.status import status, summary


def overview(desk: Desk, *, secrets: bool) -> Json:
    station = desk.game.station.name
    return status(desk, secrets=secrets) | {
        "forum": PRACTICE if is_practice(station) else station,
        "summary": summary(desk),
        **_who_has_acted(desk, secrets),
        "waiting": digests.waiting(desk, secrets=secrets),
    }


def lines(report: Json) -> list[str]:
    found = report["summary"].splitlines()
    acted, silent = report["acted"], report["yet_to_act"]
    if report["stage"] == "signups":
        found.append(", ".join(player["name"] for player in report["players"]))
    if acted or silent:
        found.append(
            f"Acted, {len(acted)} of {len(acted + silent)}: {', '.join(acted) or 'nobody'}"
        )
    if report["acted_in_secret"] is not None:
        found.append(f"Acted: {report['acted_in_secret']}; who they are is among the secrets")
    if acted and silent:
        found.append(f"Not yet: {', '.join(silent)}")
    found += [f"Waiting: {text}" for text in report["waiting"]]
    if report["unsent"]:
        found.append(f"Outbox: {report['unsent']} not sent yet; see mod outbox list")
    if report["trouble"]:
        found.append(f"Trouble: {report['trouble']}")
    return list(filter(None, found))


def _who_has_acted(desk: Desk, secrets: bool) -> Json:
    """By day that is to vote, and otherwise to give any order, be it only to sleep."""
    nobody: Json = {"acted": [], "yet_to_act": [], "acted_in_secret": None}
    if desk.game.stage != "playing":
        return nobody
    by_day = desk.phase.kind == "day"
    acted = {o.seat for o in desk.orders() if o.slot != QUESTION and (o.slot == VOTE) == by_day}
    standings = desk.ruleset.standings(desk.state_at())
    living = {seat: name for seat, name in desk.roster.items() if standings[seat].alive}
    # In a night between days, only those with a power have cause to write.
    if presence.is_quiet(desk, desk.turn) and not secrets:
        return nobody | {"acted_in_secret": len(acted & living.keys())}
    return nobody | {
        "acted": [name for seat, name in living.items() if seat in acted],
        "yet_to_act": [name for seat, name in living.items() if seat not in acted],
    }
