"""Roles that the host gives by hand before the deal."""

from moderator.engine.dice import Dice
from moderator.engine.events import Json
from moderator.engine.ruleset import BadSetting
from moderator.hosting import journal
from moderator.hosting.desk import SCENE, Desk
from moderator.hosting.errors import Declined
from moderator.hosting.seats import arrangements, entrants
from state.tables import Player


def assign(desk: Desk, player: Player, role: str) -> None:
    _need_signups(desk)
    if not (role := " ".join(role.split())):
        raise BadSetting("name a role")
    roles = _current(desk) | {player.account_id: role}
    # Those who have yet to sign up may bring more roles into the setup.
    _try(desk, roles, max(entrants.seats(desk)[-1], len(roles)))
    _keep(desk, roles)
    journal.record_command(desk, f"seat assign {player.name}: {role}")


def unassign(desk: Desk, player: Player) -> None:
    _need_signups(desk)
    roles = _current(desk)
    if roles.pop(player.account_id, None) is None:
        raise Declined(f"{player.name} has been assigned no role; see: mod seat assigned")
    _keep(desk, roles)
    journal.record_command(desk, f"seat unassign {player.name}")


def listing(desk: Desk) -> list[Json]:
    roles = _current(desk)
    players = (player for player in desk.game.players if player.account_id in roles)
    return [{"player": player.name, "role": roles[player.account_id]} for player in players]


def finalise(desk: Desk) -> None:
    """At the deal, when it is known who plays, and so which roles there are."""
    roles, seats = _current(desk), len(desk.game.players)
    _keep(desk, roles)
    try:
        if roles:
            _try(desk, roles, seats)
    except BadSetting as error:
        raise Declined(
            f"the assigned roles cannot be dealt to {seats} players: {error}. See: seat assigned"
        ) from None


def _current(desk: Desk) -> dict[str, str]:
    """By account, without those who have left since."""
    roles = (desk.game.arrangement or {}).get("roles", {})
    return {account: role for account, role in roles.items() if desk.player(account)}


def _keep(desk: Desk, roles: dict[str, str]) -> None:
    desk.game.arrangement = {"roles": roles} if roles else None


def _try(desk: Desk, roles: dict[str, str], seats: int) -> None:
    """With dice of its own, so that nothing is learnt of the real deal."""
    accounts = [*roles, *[""] * (seats - len(roles))]
    players = [{"seat": str(n), "account": account} for n, account in enumerate(accounts, start=1)]
    arrangements.set_out(desk.ruleset, {"roles": roles}, players, Dice(b"trial", SCENE, 0))


def _need_signups(desk: Desk) -> None:
    if desk.game.stage != "signups":
        raise Declined(f"{desk.game.name} has been dealt; to change a role now: mod seat adjust")
