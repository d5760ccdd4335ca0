"""Generated maps, judged by a checker that shares no code with the generator, and then opened.

python -m tests.soak.dungeon_maps [--maps N] [--seed N]

Even seeds take the game's own recipes in turn, and odd ones a recipe drawn by lot.
"""

import random
from collections import Counter

import click

from moderator import games
from moderator.engine.dice import Dice
from moderator.games.dungeon.world.entries import Destination
from moderator.games.dungeon.world.flaws import of_plan
from moderator.games.dungeon.world.generator.recipe import Recipe
from moderator.games.dungeon.world.populating import plan_of, populate
from tests.games.dungeon.world.checker import faults, idle_locks

BOOK = games.load("dungeon").rulebook
GENERATED = [entry for entry in BOOK.all(Destination).values() if entry.recipe]


def destination(seed):
    entry, lots = GENERATED[seed // 2 % len(GENERATED)], random.Random(seed)
    if seed % 2 == 0:
        return entry
    recipe = Recipe(
        width=lots.randint(21, 64),
        height=lots.randint(21, 48),
        champion=lots.random() < 0.5,
        **{
            name: lots.choice([0, 100, lots.randint(0, 100)])
            for name in ("caves", "water", "loops", "traps", "chests")
        },
        **{name: lots.randint(0, 4) for name in ("locks", "vaults", "altars", "runes")},
    )
    return entry.model_copy(update={"recipe": recipe, "type": "crawl"})


def problems(seed):
    entry = destination(seed)
    text = plan_of(BOOK, entry, seed)
    yield from faults(text)
    yield from (f"the {key} lock can be walked round" for key in idle_locks(text))
    yield from of_plan(BOOK, entry.model_copy(update={"plan": text}))
    site = populate(BOOK, entry, text, Dice(b"soak", "map", seed), {})
    taken = Counter(at for unit in site.field.living() for at in unit.squares)
    if any(count > 1 or not site.field.ground[at].enter for at, count in taken.items()):
        yield "a monster does not fit"
    if entry.type == "crawl" and not site.objective:
        yield "there is no objective"


@click.command()
@click.option("--maps", type=click.IntRange(1), default=2000)
@click.option("--seed", default=0)
def main(maps, seed):
    failed = 0
    for one in range(seed, seed + maps):
        if found := list(problems(one)):
            failed += 1
            click.echo(f"seed {one}: {'; '.join(found)}", err=True)
    click.echo(f"{failed} of {maps} failed")
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()
