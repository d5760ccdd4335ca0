"""Makes sure, before the deal, that every player can be sent a role."""

from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.members import Sighting
from state.tables import Player


def check(desk: Desk) -> None:
    """Where the deal will refuse for another cause, the forum is spared the look-ups."""
    players = desk.game.players
    if desk.game.stage != "signups" or len(players) not in desk.ruleset.seats:
        return
    sightings = desk.directory.look_up(player.name for player in players)
    unreached = [f"{p.name}: {why}" for p in players if (why := _obstacle(p, sightings[p.name]))]
    if unreached:
        advice = "Have that mended, or use mod seat drop NAME, or start with --anyway."
        raise Declined("\n".join(["the bot could not send everyone a role", *unreached, advice]))


def _obstacle(player: Player, sighting: Sighting) -> str:
    renamed = f"If they have a new one, use: mod seat rename {player.name} to NAME"
    if sighting.failure:
        return f"The forum could not say whether it takes messages for them. {sighting.failure}"
    if sighting.account and sighting.account.id != player.account_id:
        return f"Another member has that name now. {renamed}"
    return sighting.obstacle or ("" if sighting.account else f"No member has that name. {renamed}")
