"""How votes were read, and the host's last word on them."""

from moderator.hosting.clock import deadlines
from moderator.hosting.command import Listing, command
from moderator.hosting.desk import Desk
from moderator.hosting.voting import counts, nicknames, overruling
from state.tables import Player


@command("votes list", short="votes", example="mod votes list town")
def list_(desk: Desk) -> Listing:
    """Show each vote of the open turn, as of the last read, and how it was read."""
    return Listing(overruling.readings(desk), "Nobody has voted yet.", unshown=("url",))


@command("votes confirm POST", example="mod votes confirm town 412")
def confirm(desk: Desk, post: str) -> str:
    """Confirm a guess, so that it may help to end the day."""
    return _ruling(desk, post, overruling.confirm(desk, post))


@command("votes set POST: VOTE", example="mod votes set town 412 Marla")
def set_(desk: Desk, post: str, vote: str) -> str:
    """Count a post as VOTE: what would follow the word "vote", or "unvote"."""
    return _ruling(desk, post, overruling.overrule(desk, post, vote))


@command("votes strike POST", short="strike", example="mod votes strike town 412")
def strike(desk: Desk, post: str) -> str:
    """Rule that a post holds no vote. Its writer's earlier vote stands again."""
    return _ruling(desk, post, overruling.strike(desk, post))


@command("votes count", short="count|vote count|votecount", example="mod votes count town")
def count(desk: Desk) -> str:
    """Post a new vote count."""
    counts.post_anew(desk)
    return "A new count is on its way to the thread."


@command("votes nickname PLAYER: NICKNAME", short="nickname", example="mod votes nickname Cyril Cy")
def nickname(desk: Desk, player: Player, nickname: str) -> str:
    """Let votes from now on call a player by a nickname."""
    nicknames.give(desk, player.name, nickname)
    return f"From now on, a vote for {nickname} is one for {player.name}."


@command("votes forget NICKNAME", example="mod votes forget town Cy")
def forget(desk: Desk, nickname: str) -> str:
    """Drop a nickname, whoever gave it."""
    return f"{nickname} is no longer a nickname of {nicknames.take_away(desk, nickname).name}."


@command("votes nicknames", short="nicknames", example="mod votes nicknames town")
def nicknames_(desk: Desk) -> Listing:
    """Show the nicknames. One whose source is the thread makes a vote a guess."""
    rows = [
        {"player": player.name, "nickname": held.text, "source": held.source}
        for player in desk.game.players
        for held in nicknames.held(player)
    ]
    return Listing(rows, "Nobody has a nickname yet.")


def _ruling(desk: Desk, post: str, counts_as: str) -> str:
    majority = " That makes a majority." if deadlines.deciding(desk) else ""
    return f"Post {post} now counts as: {counts_as}. Its writer will be told.{majority}"
