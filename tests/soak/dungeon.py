"""Raids by made-up parties with kit drawn from the whole catalogue, checked after every round.

python tests/soak/dungeon.py [--games N] [--seed N] [--jobs N] [--spoken PERCENT] [MAP...]

A failure prints its seed: `--games 1 --seed N` with the same maps repeats it.
"""

import gc
import json
import traceback
from collections import Counter
from functools import partial
from statistics import fmean

import click

from moderator import games
from moderator.engine.dice import Dice
from moderator.engine.orders import Said
from moderator.games.dungeon import improviser, pack
from moderator.games.dungeon.creatures import ATTRIBUTES, PARTY
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.faith.covenant import BOUND
from moderator.games.dungeon.faith.entries import Deity
from moderator.games.dungeon.faith.standing import Faith
from moderator.games.dungeon.minds.thinking import Minds
from moderator.games.dungeon.orders.reading import read
from moderator.games.dungeon.round import arrivals
from moderator.games.dungeon.round.course import is_lost, play_round
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.site import Site
from moderator.games.dungeon.world.entries import Destination
from moderator.games.dungeon.world.populating import open_map
from moderator.simulation import workers
from moderator.simulation.playing import dice_for, seeds
from moderator.tactics.orders.plan import Plan

RULES = games.load("dungeon")
BOOK = RULES.rulebook
MAPS = BOOK.all(Destination)
CATALOGUE = [key for key, ware in BOOK.wares.items() if ware.price.at(1)[0]]
NAMES = {"1": "Ada", "2": "Bob", "3": "Jane", "4": "Rolf", "5": "Yulia", "6": "Bjorn"}
LAST_ROUND = 150

gc.freeze()
gc.set_threshold(100_000)


def outfitted(seat, tier, dice):
    unit = BOOK.character(seat)
    unit.level = 3 * tier
    for _ in range(unit.level):
        attribute = dice.pick(ATTRIBUTES, "attribute")
        unit.stats[attribute] = unit.stats.get(attribute, 0) + 1
    for attribute in ("end", "int", "mag"):  # or most of the catalogue would be beyond them
        unit.stats[attribute] = unit.stats.get(attribute, 0) + 2
    for slot in ("melee", dice.pick(["ranged", "shield", "armlet"], "hand"), "body"):
        if gear := [key for key in CATALOGUE if key in BOOK.gear and BOOK.gear[key].slot == slot]:
            unit.items.append(BOOK.item(dice.pick(gear, "gear"), tier, dice))
            unit.items[-1].worn = True
    supplies = ["dried_meat", "arrows", dice.pick(["lockpick", "pick", "disarming_kit"], "tool")]
    for key in (*supplies, *(dice.pick(CATALOGUE, "kit") for _ in range(4))):
        item = BOOK.item(key, tier, dice, BOOK.wares[key].stack)
        pack.stow(BOOK, unit.items, item, BOOK.figures.slots)
    if dice.chance(25, "follower"):
        deity = dice.pick(list(BOOK.all(Deity).values()), "deity")
        relic = BOOK.item(deity.relics[0], tier, dice)
        relic.marks[BOUND], unit.faith = seat, Faith(deity.key, deity.most_piety)
        spare = [item for item in unit.items if not item.worn and item.key in supplies]
        unit.items = [item for item in unit.items if item.worn]
        for item in (relic, BOOK.item("sword", tier, dice), *spare):
            pack.stow(BOOK, unit.items, item, BOOK.figures.slots)
    Delve.apart(BOOK).refresh(unit)
    unit.hp, unit.mp = unit.max_hp, unit.max_mp
    return unit


def check(site, events):
    delve, field = Delve(BOOK, site), site.field
    taken = Counter(at for unit in field.living() for at in unit.squares)
    assert max(taken.values(), default=1) == 1, f"two on {taken.most_common(1)[0][0]}"
    for unit in field.living():
        assert all(field.ground[at].enter or field.ground[at].fly for at in unit.squares), unit
        assert 0 < unit.hp <= unit.max_hp, unit
        assert 0 <= unit.mp <= unit.max_mp, unit
        assert 0 <= unit.corruption < BOOK.figures.most_corruption, unit
        assert not unit.fate, unit
        assert unit.max_hp == max(1, delve.stat(unit, "max_hp")), unit
        assert all(0 < item.count <= BOOK.ware(item).stack for item in unit.items), unit
        slots = [pack.slot(BOOK, item) for item in unit.items if item.worn]
        assert len(set(slots)) == len(slots), unit
        assert len(set(slots) - {pack.BODY}) <= pack.HANDS, unit
        assert pack.bulk(BOOK, unit.items) <= delve.stat(unit, "slots") or not unit.is_player, unit
        assert all(one.rounds is None or one.rounds > 0 for one in unit.statuses), unit
        assert unit.side != PARTY or not unit.lookout or field.explored(PARTY, unit.square), unit
    assert all(item.count > 0 for pile in site.floor.values() for item in pile), site.floor
    json.dumps([event.data for event in events])
    stored = json.loads(json.dumps(site.to_json(), sort_keys=True))
    restored = Site.from_json(stored, BOOK.terrains)
    assert restored == site, "the map does not come back from JSON as it was"
    return restored


def spoken(delve, seat, plan, language):
    """As the bot would hear it."""
    text = RULES.spell(plan.order(seat), NAMES, language)
    heard = read(delve, seat, Said(text), NAMES)
    assert not heard.refusal, (text, heard.refusal)
    assert Plan.from_json(heard.orders[0].data) == plan, (text, heard.orders[0].data)


def rounds(key, seed, spoken_percent):
    dice = dice_for(seed, 0)
    play = Round(BOOK, open_map(BOOK, key, dice), dice)
    for seat in list(NAMES)[: dice.roll(len(NAMES), "party")]:
        arrivals.enter(play, outfitted(seat, MAPS[key].tier, dice))
    site, storage = play.site, [BOOK.item(dice.pick(CATALOGUE, "storage"), 1, dice)]
    while any(u.is_player and not is_lost(Delve(BOOK, site), u) for u in site.field.units.values()):
        number, delve = site.field.round, Delve(BOOK, site, storage)
        assert number <= LAST_ROUND, "the party neither leaves nor dies"
        whims = Dice(f"players {seed}".encode(), "", number)
        plans = {unit.id: improviser.plan(delve, unit.id, whims) for unit in site.characters}
        for seat, plan in plans.items():
            if whims.chance(spoken_percent, "spoken"):
                spoken(delve, seat, plan, whims.pick(["en", "ru"], "language"))
        played = play_round(BOOK, site, plans, dice_for(seed, number), Minds, storage)
        site, storage = check(played.site, played.events), played.storage
        yield played


def raid(keys, spoken_percent, seed):
    key, tally, used = keys[seed % len(keys)], Counter(), set()
    try:
        for played in rounds(key, seed, spoken_percent):
            told = [event for event in played.events if event.audience == "host"]
            used |= {event.data["action"] for event in told if event.kind == "use"}
            tally.update(event.kind for event in told)
            tally.update(rounds=1, home=len(played.left), lost=len(played.lost))
    except Exception:
        failure = f"{key}, seed {seed}, round {tally['rounds'] + 1}\n{traceback.format_exc(-4)}"
        return key, tally, used, failure
    return key, tally, used, ""


@click.command()
@click.argument("maps", type=click.Choice(list(MAPS)), nargs=-1)
@click.option("--games", "count", type=click.IntRange(1), default=1000)
@click.option("--seed", default=1)
@click.option("--jobs", default=1)
@click.option("--spoken", default=5, help="The share of orders that are also spelt and read back.")
def main(maps, count, seed, jobs, spoken):
    """Without a MAP, every Raid, drawn or generated."""
    keys = maps or [key for key, entry in MAPS.items() if entry.type == "raid"]
    results = list(workers.results(partial(raid, keys, spoken), seeds(seed, count), jobs))
    click.echo("| Map | Games | Rounds | Came home | Chests and doors opened |")
    for key in keys:
        if tallies := [tally for played, tally, _, _ in results if played == key]:
            total = sum(tallies, Counter())
            click.echo(
                f"| {key} | {len(tallies)} | {fmean(one['rounds'] for one in tallies):.0f} "
                f"| {total['home']} of {total['home'] + total['lost']} "
                f"| {total['open'] / len(tallies):.1f} |"
            )
    used = set().union(*(one for _, _, one, _ in results))
    usable = [key for key in CATALOGUE if BOOK.wares[key].use]
    usable += [key for deity in BOOK.all(Deity).values() for key in deity.powers]
    unused = [key for key in usable if key not in used]
    click.echo(f"Never used: {', '.join(unused) or 'nothing'}")
    failures = [failure for *_, failure in results if failure]
    for failure in failures:
        click.echo(failure, err=True)
    click.echo(f"{len(failures)} of {count} failed")
    raise SystemExit(bool(failures))


if __name__ == "__main__":
    main()
