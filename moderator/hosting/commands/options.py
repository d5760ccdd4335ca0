"""How a game is hosted."""

import re

from moderator.hosting.command import Listing, command
from moderator.hosting.desk import Desk
from moderator.hosting.options import Options, dials, tuning


@command("game options", short="options", example="mod game options hall")
def options(desk: Desk) -> Listing:
    """Show how the game is hosted: each option, and its value."""
    rows = [
        {
            "option": dial.key,
            "value": dial.shown(desk.options),
            "default": dial.shown(Options()),
            "meaning": dial.field.description,
        }
        for dial in dials.dials().values()
        if not tuning.lacking(desk, dial)
    ]
    return Listing(rows, "", unshown=("default", "meaning") if desk.by.at else ("default",))


@command("game set KEY VALUE", short="set", example='mod game set hall deadline "daily 21:00"')
def set_(desk: Desk, key: str, value: str) -> str:
    """Change an option. The thread is told, if it concerns the players."""
    key, value = _parted(key, value)
    changed = tuning.change(desk, {key: value})
    if not changed:
        dial = dials.named(key)
        return f"{dial.key} is {dial.shown(desk.options)} already."
    said = [f"{dial.key} is now {dial.shown(desk.options)}." for dial in changed]
    if desk.game.stage == "playing" and any(dial.is_schedule for dial in changed):
        said.append(f"That is from the next turn; to move {desk.phase}, use: mod night deadline")
    return "\n".join(said)


def _parted(key: str, value: str) -> tuple[str, str]:
    """On a phone, "night deadline to 12h" is easier to type than the key's hyphen."""
    words = [key, *value.split()]
    length = next((n for n in range(len(words) - 1, 0, -1) if dials.find("-".join(words[:n]))), 1)
    rest = re.sub(r"(?i)^(?:to |= ?)", "", " ".join(words[length:]))
    return "-".join(words[:length]), rest
