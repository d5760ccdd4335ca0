"""A count of a thread that the bot does not host, worded as a hosted game's is."""

from pathlib import Path

from moderator.engine.events import Json
from moderator.press.press import Press


def worded(count: Json, language: str, overrides: Path, *, with_history: bool) -> str:
    """`count` is what `mod tally --json` prints."""
    standing = [vote for wagon in count["wagons"] for vote in wagon["votes"]]
    return Press(None, language, overrides=overrides).render(
        "votes/tally",
        count=count,
        roster={name: name for name in count["players"]},
        votes=[*map(_as_hosted, standing)],
        history=[*map(_as_hosted, count["history"])] if with_history else [],
    )


def _as_hosted(vote: Json) -> Json:
    return {
        "seat": vote["voter"],
        "data": {"target": vote["target"]} if vote["kind"] == "vote" else None,
        "url": vote["url"],
        "guess": vote["guess"],
        "remark": "edit" if vote["edited"] else None,
    }
