"""Keeps the opening post current."""

from moderator.hosting.desk import Desk


def keep_up(desk: Desk) -> None:
    """After each read."""
