"""Which tile of the art each terrain is drawn with."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from zlib import crc32

from moderator.grid.picture import Ground
from moderator.press.drawings import art, known_as


class Look(NamedTuple):
    """A tile of the art, and the colour that it is in."""

    name: str
    colour: str

    @property
    def drawing(self) -> dict[str, Any]:
        drawing: dict[str, Any] = art("tiles").get(self.name) or art("spares")["tiles"][self.name]
        return drawing


def looks_of(grounds: Sequence[Ground]) -> dict[str, Look]:
    """A terrain with no tile, or whose tile is taken, gets a spare, chosen by its key.

    So it keeps its look from round to round, unless it must make way for another.
    """
    found: dict[str, Look] = {}
    for ground in grounds:
        name = known_as("tiles", ground.look or ground.key)
        if name and (ground.look or own(name) not in found.values()):
            found[ground.key] = own(name)
        else:
            taken = {look.name for look in found.values()}
            spares = _spares(ground)
            found[ground.key] = next((s for s in spares if s.name not in taken), spares[0])
    return found


def own(name: str) -> Look:
    return Look(name, art("tiles")[name]["colour"])


def _spares(ground: Ground) -> list[Look]:
    form, lot = "block" if ground.solid else "patch", crc32(ground.key.encode())
    names = [name for name, tile in art("spares")["tiles"].items() if tile["form"] == form]
    spares = list(map(Look, names, art("spares")["colours"][form]))
    return spares[lot % len(spares) :] + spares[: lot % len(spares)]
