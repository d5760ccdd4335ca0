"""Reaches the hosts through Apprise when the forum cannot. An alert holds no secret."""

import asyncio
import logging
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import select
from sqlalchemy.orm import Session

from moderator.engine.ruleset import BadSetting
from moderator.hosting.alerting import outages
from moderator.hosting.clock import moments
from moderator.hosting.desk import Desk
from moderator.hosting.forums import credentials, settings
from moderator.hosting.home import Home
from state.tables import Game, Station

log = logging.getLogger(__name__)

_MOST_DEADLINES = 5
_LONGEST_CAUSE = 500


@dataclass(frozen=True)
class Alert:
    kind: Literal["failure", "success", "info"]
    title: str
    body: str


@dataclass(frozen=True)
class Delivery:
    """An address holds a token, so it is known by its place in the list and its service."""

    address: str
    failure: str | None


async def send_due(home: Home, station_id: int, now: datetime, *, at_once: bool = False) -> None:
    """After each round. `at_once` is for trouble that will not pass by itself."""
    with home.store.transaction() as session:
        station = session.get_one(Station, station_id)
        if station.trouble is None and station.alerted_at:
            station.alerted_at = None
            alert = Alert("success", f"mod: {station.name} is working again", "Play goes on.")
        elif station.trouble and not station.alerted_at:
            if not at_once and now - (station.troubled_since or now) < outages.PATIENCE:
                return
            alert = _of_trouble(home, session, station, now)
        else:
            return
    try:
        urls = settings.alert_urls(home, station.name)
    except BadSetting as error:
        log.warning("%s: no alert can be sent: %s", station.name, error)
        return
    deliveries = await asyncio.to_thread(_send, urls, alert) if urls else []
    for one in deliveries:
        if one.failure:
            log.warning("%s: no alert went to %s: %s", station.name, one.address, one.failure)
    if station.trouble and any(one.failure is None for one in deliveries):
        with home.store.transaction() as session:
            session.get_one(Station, station_id).alerted_at = now


def send_test(home: Home, forum: str | None) -> list[Delivery]:
    """With no forum, to the addresses that serve them all, or those of the only one."""
    if forum:
        settings.forum(home, forum)
    elif len(named := list(settings.forums(home))) == 1:
        [forum] = named
    if not (urls := settings.alert_urls(home, forum or "")):
        names = dict.fromkeys(credentials.variable(one, "alerts") for one in ("", forum or ""))
        raise BadSetting(
            f"there is nowhere to send alerts; put Apprise URLs in {' or '.join(names)}, or in a "
            f"file of that name in {home.credentials}"
        )
    body = f"If {forum or 'a forum'} fails, you will be told here."
    return _send(urls, Alert("info", "mod: a test alert", body))


def _of_trouble(home: Home, session: Session, station: Station, now: datetime) -> Alert:
    lasted = moments.left(now - (station.troubled_since or now))
    since = f"For {lasted}: " * (
        station.troubled_since is not None and station.troubled_since < now
    )
    lines = [f"{since}{str(station.trouble)[:_LONGEST_CAUSE]}"]
    running = select(Game).filter_by(station_id=station.id, stage="playing", paused_at=None)
    desks = [Desk(home, session, game, now) for game in session.scalars(running)]
    for desk in sorted(desks, key=lambda desk: desk.turn.deadline)[:_MOST_DEADLINES]:
        deadline = moments.shown(desk.turn.deadline, desk.options.zone, now)
        lines.append(f"The deadline of {desk.game.name}: {deadline}.")
    lines.append("No turn closes until it can be read in full. To look into it, run: mod doctor")
    return Alert("failure", f"mod: trouble on {station.name}", "\n".join(lines))


def _send(urls: list[str], alert: Alert) -> list[Delivery]:
    import apprise  # slow to load, and seldom needed

    logging.getLogger(apprise.LOGGER_NAME).propagate = False  # its warnings may quote a token
    deliveries = []
    for number, url in enumerate(urls, start=1):
        service = apprise.Apprise.instantiate(url)
        if service is None:
            deliveries.append(Delivery(f"address {number}", "Apprise cannot read it"))
            continue
        sent = apprise.Apprise(service).notify(
            alert.body, alert.title, apprise.NotifyType(alert.kind), body_format="text"
        )
        failure = None if sent else "the service did not answer, or refused it"
        deliveries.append(Delivery(f"address {number} ({service.service_name})", failure))
    return deliveries
