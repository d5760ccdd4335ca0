"""Makes a map from a recipe and a seed, in the text that a host would write.

It can be completed by construction: rooms hang on a tree, a key lies nearer the root than its lock,
only dead ends are shut, and no furniture may cut a room in two.
"""

from collections.abc import Sequence

from moderator.engine.dice import Dice
from moderator.games.dungeon.world.generator import carving, furnishing
from moderator.games.dungeon.world.generator.draft import Draft
from moderator.games.dungeon.world.generator.layout import lay_out
from moderator.games.dungeon.world.generator.recipe import Recipe
from moderator.games.dungeon.world.generator.stocking import Stocking
from moderator.grid.terrain import Terrains


def generate(recipe: Recipe, seed: int, terrains: Terrains, deities: Sequence[str] = ()) -> str:
    draft = Draft(recipe.width, recipe.height, Dice(b"dungeon", "map", seed))
    layout = lay_out(draft, recipe)
    for room in layout.rooms:
        carving.carve_room(draft, room)
    for passage in layout.passages:
        carving.carve_passage(draft, passage)
    for passage in layout.passages:
        carving.bar_passage(draft, passage)
    stocking = Stocking(draft, layout, recipe)
    stocking.essentials()
    for room in layout.rooms:
        if room is not layout.start:
            furnishing.furnish(draft, room, wet=draft.chance(recipe.water))
    stocking.treasures(deities)
    stocking.traps()
    stocking.lairs()
    return draft.text(terrains)
