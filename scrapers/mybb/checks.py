"""The settings of a MyBB account that would cost a game its orders."""

from scrapers.forum import Finding
from scrapers.web.forms import Form


def of_delivery(options: Form) -> Finding:
    chosen = options.data()
    if "receivepms" in chosen and "receivefrombuddy" not in chosen:
        return Finding("receive PMs", "ok", "The account takes private messages from anyone.")
    return Finding(
        "receive PMs",
        "problem",
        "The account takes no private messages, or only its buddies'.",
        'Under "Edit Options", tick the box to receive private messages from other users, and '
        "clear the one that limits them to the buddy list.",
    )
