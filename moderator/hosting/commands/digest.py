"""What needs the host."""

from typing import Annotated

from moderator.hosting.alerting import digests, remedies
from moderator.hosting.command import Listing, command
from moderator.hosting.desk import Desk

_WITHHELD = "Something that may give away a role. Add --secrets to see it."


@command("game digest", short="digest", example="mod game digest hall --secrets")
def digest(
    desk: Desk, *, secrets: Annotated[bool, "Show letters, questions and the like too."] = False
) -> Listing:
    """Show all that needs you, and the last two days' news."""
    hides = not (secrets or desk.by.account.id)  # a screen may be seen; an inbox is private
    rows = [
        {
            "what": _WITHHELD if one.secret and hides else remedies.for_reader(desk, one.text),
            "since": one.raised_at.isoformat(),
            "urgent": one.urgent,
            "news": one.passing,
        }
        for one in digests.standing(desk)
    ]
    return Listing(rows, "Nothing needs you.", unshown=("since", "urgent", "news"))
