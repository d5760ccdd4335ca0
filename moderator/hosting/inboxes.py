"""Makes sure that every player can be sent a role."""

from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined


def check(desk: Desk) -> None:
    sightings = desk.directory.look_up(player.name for player in desk.game.players)
    if closed := [f"{name} ({one.obstacle})" for name, one in sightings.items() if one.obstacle]:
        raise Declined(f"the bot cannot write to {', '.join(closed)}")
