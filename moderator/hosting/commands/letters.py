"""Anonymous letters."""

from typing import Annotated

from moderator.hosting.command import Listing, command
from moderator.hosting.desk import Desk
from moderator.hosting.play import letters


@command("letters list", short="letters", example="mod letters list hall --json")
def list_(desk: Desk) -> Listing:
    """Show the letters that wait for you, as of the last read. Their senders are not shown."""
    rows = [
        {"id": letter.id, "to": desk.ruleset.title(letter.address, "en"), "text": letter.text}
        for letter in letters.waiting(desk)
    ]
    return Listing(rows, "No letters are waiting.")


@command("letters approve LETTER", example="mod letters approve hall 3")
def approve(desk: Desk, letter: int) -> str:
    """Let a letter go out with the next newspaper."""
    letters.approve(desk, letter)
    return f"Letter {letter} will go out with the next newspaper."


@command("letters refuse LETTER", example='mod letters refuse hall 3 --reason "It names you."')
def refuse(
    desk: Desk, letter: int, *, reason: Annotated[str, "What to tell the sender."] = ""
) -> str:
    """Turn a letter down. Its sender may write another."""
    letters.refuse(desk, letter, reason)
    return f"Letter {letter} is refused, and its sender will be told."
