"""What the passing of time calls for, after each read of a game."""

from moderator.hosting import attendance, digests, front_page, pauses, substitutions
from moderator.hosting.desk import Desk


def keep_up(desk: Desk) -> None:
    pauses.keep_up(desk)
    substitutions.keep_up(desk)
    attendance.keep_up(desk)
    front_page.keep_up(desk)
    digests.keep_up(desk)
