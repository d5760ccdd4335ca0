"""Putting a seat right, and taking a player out."""

from typing import Annotated

from moderator.hosting.command import Listing, command
from moderator.hosting.corrections import amendments
from moderator.hosting.desk import Desk
from state.tables import Player


@command(
    "seat adjust PLAYER: CHANGE",
    short="adjust",
    confirms=True,
    example='mod seat adjust hall Ann "hp +2" --why "hit twice on night 3"',
)
def adjust(
    desk: Desk,
    player: Player,
    change: str,
    *,
    tell: Annotated[str | None, "Who is told: nobody, player or everybody."] = None,
) -> str:
    """Change a seat at once: "hp 5", "hp -2", "add poison for 2", "clear poison", "revive".

    Unless you say, it is told to those who would know it by the rules. `seat adjustable` lists all
    that a seat has to change.
    """
    return amendments.adjust(desk, player, change, tell)


@command("seat adjustable PLAYER", short="adjustable", example="mod seat adjustable hall Ann")
def adjustable(desk: Desk, player: Player) -> Listing:
    """Show what can be adjusted about a seat, and how it stands. This shows secrets."""
    return Listing(amendments.adjustable(desk, player), "There is nothing to adjust.")


@command(
    "seat remove PLAYER",
    short="remove|modkill|kick",
    confirms=True,
    example='mod seat remove hall Bob --why "silent for three nights"',
)
def remove(desk: Desk, player: Player) -> str:
    """Take a player out of the game at once, with no killer. It may end the day, or the game."""
    return amendments.remove(desk, player)
