"""Who plays, who waits, and who takes over from whom."""

import re
from typing import Annotated

from markupsafe import Markup

from moderator.hosting import arrivals
from moderator.hosting.command import Document, Listing, Several, command
from moderator.hosting.desk import Desk
from moderator.hosting.seats import enrolment, icons, renames, seating_plan, substitutions
from moderator.hosting.threads.side_threads import VOTES
from moderator.reading.spreadsheets import name_in
from state.tables import Player

Secrets = Annotated[bool, "Show roles too."]


@command("seat list", short="seats", example="mod seat list hall")
def list_(desk: Desk, *, secrets: Secrets = False) -> Listing:
    """Show the players and the reserves."""
    rows = seating_plan.rows(desk, secrets=secrets)
    return Listing(rows, "Nobody has signed up yet; a player posts /in, or use: mod seat add NAME")


@command("seat add NAMES", short="add", example='mod seat add hall Ann "Juniper and Ash"')
def add(
    desk: Desk,
    names: Several,
    *,
    reserve: Annotated[bool, "Only as substitutes, even while seats are free."] = False,
) -> str:
    """Sign forum members up. Those beyond the cap become reserves."""
    if reserve:  # "add Zed as a reserve"
        names = [re.sub(r"(?i) as(?: a)?$", "", name) for name in names]
    return enrolment.add(desk, names, "reserve" if reserve else "in")


@command("seat import FILE", short="import", example="mod seat import hall players.csv")
def import_(desk: Desk, file: Document) -> str:
    """Sign up everyone in a list of names or a spreadsheet's CSV."""
    return enrolment.import_(desk, file.name, file.content)


@command("seat export", in_terminal=False, example="seat export")
def export(desk: Desk, *, secrets: Secrets = False) -> str:
    """Show the players and the reserves as CSV."""
    text = seating_plan.as_csv(desk, secrets=secrets).decode("utf-8-sig")
    return Markup("<code>{}</code>").format("\n".join(text.splitlines()))


@command("seat drop NAMES", short="drop", confirms=True, example="mod seat drop hall Ann")
def drop(desk: Desk, names: Several) -> str:
    """Take players off the list before the deal, or reserves at any time."""
    return enrolment.drop(desk, names)


@command(
    "seat replace PLAYER [with NEWCOMER]",
    short="replace",
    confirms=True,
    example="mod seat replace hall Bob Zed",
)
def replace(desk: Desk, player: Player, newcomer: str | None = None) -> str:
    """Give a seat, with its private history, to a substitute: by default, the first reserve."""
    old = player.name
    substitutions.replace(desk, player, newcomer)
    done = f"{player.name} has {old}'s seat, and is sent its role and history. The thread is told."
    if any(side.purpose != VOTES for side in desk.game.side_threads):
        done += f" If {old} can read a team's private topic, give {player.name} that right instead."
    return done


@command(
    "seat rename PLAYER to NAME",
    short="rename",
    confirms=True,
    example="mod seat rename hall Bob Rob",
)
def rename(desk: Desk, player: str, name: str) -> str:
    """Tell the bot that the account of a player or a reserve has a new name."""
    entrant = enrolment.named(desk, player)
    old = entrant.name
    if missed := renames.rename(desk, entrant, name_in(name)):
        arrivals.take_from_players(desk, missed)
    return f"{old} is now {entrant.name}."


@command("seat icon PLAYER: [FILE]", short="icon", example="mod seat icon hall Ann knight.png")
def icon(desk: Desk, player: Player, file: Document | None = None) -> str:
    """Give a player an icon of up to 16 by 25 pixels: a PNG, or a drawing in letters.

    With no file, take it off.
    """
    worn = icons.give(desk, player, file.name if file else "", file.content if file else None)
    return f"{player.name} has {'that' if worn else 'no'} icon from the next map on, and is told."
