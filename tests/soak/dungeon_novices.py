"""How new characters fare on the maps of the first tier, with what their $50 buys.

python tests/soak/dungeon_novices.py [--games N] [--party N] [MAP...]
"""

from collections import Counter
from itertools import cycle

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
PURSE, LAST_ROUND = 50, 150
BUILDS = [
    ("end", {"sword": 1, "buckler": 1, "leather_armor": 1}),
    ("atk", {"short_bow": 1, "dagger": 1, "padded_coat": 1, "arrows": 15}),
    ("def", {"spear": 1, "buckler": 1, "padded_coat": 1, "health_potion": 1}),
    ("int", {"sword": 1, "leather_armor": 1, "lockpick": 1, "health_potion": 1}),
]


def novice(seat, attribute, bought, dice):
    unit = BOOK.character(seat)
    unit.stats[attribute] = 1
    unit.items = [BOOK.item(key, 1, dice, count) for key, count in bought.items()]
    assert sum(BOOK.price(item) * item.count for item in unit.items) <= PURSE
    for item in unit.items:
        item.worn = item.key in BOOK.gear
    unit.items.append(BOOK.item("dried_meat", 1, dice, BOOK.wares["dried_meat"].stack))
    Delve.apart(BOOK).refresh(unit)
    unit.hp = unit.max_hp
    return unit


def outing(key, party, seed):
    dice = dice_for(seed, 0)
    play = Round(BOOK, open_map(BOOK, key, dice), dice)
    for seat, build in zip(map(str, range(party)), cycle(BUILDS)):
        arrivals.enter(play, novice(seat, *build, dice))
    site, home = play.site, []
    while site.characters and site.field.round <= LAST_ROUND:
        delve, whims = Delve(BOOK, site), Dice(f"players {seed}".encode(), "", site.field.round)
        plans = {unit.id: improviser.plan(delve, unit.id, whims) for unit in site.characters}
        played = play_round(BOOK, site, plans, dice_for(seed, site.field.round), Minds)
        site, home = played.site, home + played.left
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
def main(maps, count, party):
    click.echo("| Map | Rounds | Came home | All came home | Kills | Champion | Gold | Level |")
    for key in maps or [key for key, entry in BOOK.all(Destination).items() if entry.tier == 1]:
        total = sum((outing(key, party, seed) for seed in range(count)), Counter())
        home = max(1, total["home"])
        click.echo(
            f"| {key} | {total['rounds'] / count:.0f} | {total['home'] / count / party:.0%} "
            f"| {total['whole'] / count:.0%} | {total['slain'] / count:.1f} "
            f"| {total['champions'] / count:.0%} | ${total['gold'] / home:.0f} "
            f"| {total['levels'] / home:.1f} |"
        )


if __name__ == "__main__":
    main()
