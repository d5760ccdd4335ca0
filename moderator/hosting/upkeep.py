"""What the passing of time calls for, after each read of a game."""

from moderator.hosting import replies
from moderator.hosting.activity import attendance
from moderator.hosting.alerting import digests, outages
from moderator.hosting.clock import pauses
from moderator.hosting.desk import Desk
from moderator.hosting.seats import substitutions
from moderator.hosting.threads import front_page


def keep_up(desk: Desk) -> None:
    pauses.keep_up(desk)
    replies.release(desk)
    substitutions.keep_up(desk)
    attendance.keep_up(desk)
    front_page.keep_up(desk)
    outages.end(desk)
    digests.keep_up(desk)
