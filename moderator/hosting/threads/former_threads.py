"""The threads that a game has moved away from."""

from collections.abc import Iterable
from datetime import datetime

from state.tables import Entry, Game


def leave(game: Game, thread: str, at: datetime) -> None:
    """Go on in `thread`. No read of the present one began after `at`."""
    left = {"thread": game.thread, "until": at.isoformat()}
    game.former_threads = [*(game.former_threads or ()), left]
    game.thread, game.latest_post_at, game.swept_at = thread, None, None


def first(game: Game) -> str:
    """Where its sign-ups opened."""
    return str(game.former_threads[0]["thread"]) if game.former_threads else game.thread


def holds(game: Game, post: Entry) -> bool:
    """Whether a post was seen in a former thread, and so is not to be missed in the present one."""
    if post.thread is not None or not game.former_threads:
        return False
    return post.seen_at <= datetime.fromisoformat(game.former_threads[-1]["until"])


def left_at(games: Iterable[Game], thread: str) -> datetime | None:
    """When the last of these games to move away from a thread did so."""
    left = (one for game in games for one in game.former_threads or () if one["thread"] == thread)
    return max((datetime.fromisoformat(one["until"]) for one in left), default=None)
