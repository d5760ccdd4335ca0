"""Reaches the hosts when the forum cannot."""

from datetime import datetime

from moderator.hosting.home import Home


async def send_due(home: Home, station_id: int, now: datetime) -> None:
    """After each round, whether or not the forum answered."""
