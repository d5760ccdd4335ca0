"""Roles by hand, a game taken over, and a new thread."""

from moderator.hosting.alerting import concerns
from moderator.hosting.command import Document, Listing, command
from moderator.hosting.desk import Desk
from moderator.hosting.seats import assignments, takeovers
from moderator.hosting.sentences import opening
from moderator.hosting.threads import moves
from state.tables import Player


@command("seat assign PLAYER: ROLE", short="assign", example='mod seat assign town Ann "Cop"')
def assign(desk: Desk, player: Player, role: str) -> str:
    """Give a player one of the setup's roles, before the deal. The dice deal the rest."""
    assignments.assign(desk, player, role)
    return (
        f"{player.name} will be dealt: {role}. The thread will be told that you had a hand in it."
    )


@command("seat unassign PLAYER", short="unassign", example="mod seat unassign town Ann")
def unassign(desk: Desk, player: Player) -> str:
    """Leave a player's role to the dice again."""
    assignments.unassign(desk, player)
    return f"The dice will deal {player.name}'s role."


@command("seat assigned", short="assigned", example="mod seat assigned town")
def assigned(desk: Desk) -> Listing:
    """Show the roles that have been assigned by hand. They are secrets."""
    return Listing(assignments.listing(desk), "No role has been assigned by hand.")


@command(
    "game takeover FILE",
    short="takeover",
    confirms=True,
    example="mod game takeover town position.toml",
)
def takeover(desk: Desk, file: Document) -> str:
    """Take over a game in progress, in place of the deal. FILE is written as a scenario is."""
    position = takeovers.take_over(desk, file.name, file.content)
    ends = concerns.dated(desk, desk.turn.deadline)
    unused = f"\nOf no use outside a scenario, and passed over: {', '.join(position.unused)}."
    done = f"{desk.game.name} is taken over. {opening(desk.phase)} ends on {ends}."
    return done + unused * bool(position.unused)


@command(
    "game move THREAD",
    short="move",
    example="mod game move hall 'https://forum.example.org/viewtopic.php?t=57'",
)
def move(desk: Desk, thread: str) -> str:
    """Go on in a new thread, given its address or its number. Votes and orders stand."""
    deadline = moves.move(desk, thread)
    done = f"{desk.game.name} goes on in thread {desk.game.thread}, and its players are told."
    if deadline is None:
        return done
    ends = concerns.dated(desk, deadline)
    return f"{done} To let them follow, {desk.phase} now ends on {ends}. For more: mod night extend"
