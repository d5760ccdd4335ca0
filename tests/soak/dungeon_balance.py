"""How parties fare on the maps of their tier, with ordinary gear. Novices have what $50 buys.

python tests/soak/dungeon_balance.py [--games N] [--party N] [--tier N] [MAP...]
"""

import gc
from collections import Counter
from itertools import chain, cycle, islice

import click

from moderator import games
from moderator.engine.dice import Dice
from moderator.games.dungeon import improviser
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.minds.thinking import Minds
from moderator.games.dungeon.round import arrivals
from moderator.games.dungeon.round.course import play_round
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.world.entries import Destination
from moderator.games.dungeon.world.populating import open_map
from moderator.simulation.playing import dice_for

BOOK = games.load("dungeon").rulebook
MAPS = BOOK.all(Destination)
PURSE, LAST_ROUND = 50, 150
LEVELS = {1: 1, 2: 4, 3: 7}
VETERANS = {"health_potion": 2, "hearty_ration": 3}  # besides
BUILDS = [
    ("end", {"sword": 1, "buckler": 1, "leather_armor": 1}),
    ("atk", {"short_bow": 1, "dagger": 1, "padded_coat": 1, "arrows": 15}),
    ("def", {"spear": 1, "buckler": 1, "padded_coat": 1, "health_potion": 1}),
    ("int", {"sword": 1, "leather_armor": 1, "lockpick": 1, "health_potion": 1}),
]

gc.freeze()
gc.set_threshold(100_000)


def character(seat, attribute, bought, tier, dice):
    unit = BOOK.character(seat)
    unit.level = LEVELS[tier]
    for raised in islice(chain([attribute], cycle(["end", "atk", "def"])), unit.level):
        unit.stats[raised] = unit.stats.get(raised, 0) + 1
    bought = Counter(bought) + Counter(VETERANS if tier > 1 else {})
    unit.items = [BOOK.item(key, tier, dice, count) for key, count in bought.items()]
    assert tier > 1 or sum(BOOK.price(item) * item.count for item in unit.items) <= PURSE
    for item in unit.items:
        item.worn = item.key in BOOK.gear
    unit.items.append(BOOK.item("dried_meat", 1, dice, BOOK.wares["dried_meat"].stack))
    Delve.apart(BOOK).refresh(unit)
    unit.hp = unit.max_hp
    return unit


def outing(key, party, tier, seed):
    dice = dice_for(seed, 0)
    play = Round(BOOK, open_map(BOOK, key, dice), dice)
    for seat, build in zip(map(str, range(party)), cycle(BUILDS)):
        arrivals.enter(play, character(seat, *build, tier, dice))
    site, home = play.site, []
    while site.characters and site.field.round <= LAST_ROUND:
        delve, whims = Delve(BOOK, site), Dice(f"players {seed}".encode(), "", site.field.round)
        plans = {unit.id: improviser.plan(delve, unit.id, whims) for unit in site.characters}
        played = play_round(BOOK, site, plans, dice_for(seed, site.field.round), Minds)
        site, home = played.site, home + played.left
        if any(unit.champion and not unit.alive for unit in site.field.units.values()):
            home += site.characters  # the objective is met, and the portal calls them
            break
    slain = [unit for unit in site.field.units.values() if unit.kind and not unit.alive]
    return Counter(
        rounds=site.field.round - 1,
        home=len(home),
        whole=len(home) == party,
        gold=sum(unit.gold for unit in home),
        levels=sum(unit.level for unit in home),
        slain=len(slain),
        champions=sum(unit.champion for unit in slain),
    )


@click.command()
@click.argument("maps", nargs=-1)
@click.option("--games", "count", type=click.IntRange(1), default=100)
@click.option("--party", type=click.IntRange(1, 6), default=4)
@click.option("--tier", type=click.IntRange(1, 3), help="The party's, if not the map's.")
def main(maps, count, party, tier):
    click.echo("| Map | Rounds | Came home | All came home | Kills | Champion | Gold | Level |")
    for key in maps or MAPS:
        total = sum(
            (outing(key, party, tier or MAPS[key].tier, seed) for seed in range(count)), Counter()
        )
        home = max(1, total["home"])
        click.echo(
            f"| {key} | {total['rounds'] / count:.0f} | {total['home'] / count / party:.0%} "
            f"| {total['whole'] / count:.0%} | {total['slain'] / count:.1f} "
            f"| {total['champions'] / count:.0%} | ${total['gold'] / home:.0f} "
            f"| {total['levels'] / home:.1f} |"
        )


if __name__ == "__main__":
    main()
