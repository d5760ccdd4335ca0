"""A role's percentages, by address, for Lord of probabilities to reroll."""

from moderator.engine.effects import Guarded, Modifier
from moderator.engine.events import Json
from moderator.games.mythrill.entries import Entry
from moderator.games.mythrill.state import Unit
from moderator.games.mythrill.world import World

SUCCESS = "success"
"""The address of the chance that any action succeeds, given to one who had no percentages."""


def percentages(world: World, unit: Unit) -> list[str]:
    """Those on the role's own card, and not its team's."""
    own = (
        e for key, e in world.true_sheet(unit).entries.items() if world.book.root[key] == unit.role
    )
    return [address for entry in own for address in addresses(entry)]


def addresses(entry: Entry) -> list[str]:
    """Of each percentage that the entry prints."""
    return list(dict.fromkeys(p.address(entry.key) for p in entry.pieces if _is_percentage(p)))


def _is_percentage(part: Guarded) -> bool:
    if isinstance(part, Modifier) and part.stat == "chance":
        return part.times is None
    return part.chance is not None


def listed_odds(unit: Unit) -> list[Json]:
    listed = []
    for address, chance in sorted(unit.odds.items()):
        key, _, label = address.partition("/")
        listed.append({"key": None if key == SUCCESS else key, "label": label, "chance": chance})
    return listed
