"""Made-up parties fight encounters, and no round may raise or break what must always hold.

python tests/soak/d100.py [--encounters N] [--seed N] [--jobs N]

Half of them are the shipped ones, as dealt. In the others everyone has gear, cards, standing orders
and conditions by lot, fumbles are on, and orders are given at random.
"""

import json
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random
from statistics import fmean
from typing import get_args

import click

from moderator import games
from moderator.engine.events import public
from moderator.engine.orders import OrderError, Said
from moderator.games.d100.sheet import Item
from moderator.games.d100.state import Defence, Lasting, Occasion, Stance
from moderator.press.press import Press
from moderator.simulation import workers
from moderator.simulation.playing import dice_for, seeds

SHIPPED = games.load("d100")
KINDS = SHIPPED.tables.of_kind
NAMES = ("Ann", "Bob", "Cid", "Dora", "Eve", "Finn")
SETUPS = list(product((False, True), KINDS("encounter"), SHIPPED.seats))


@cache
def rules_for(encounter, wild):
    return games.load("d100", {"encounters": [encounter], "fumbles": wild, "prologue": False})


@cache
def press(language):
    return Press(SHIPPED, language)


def scramble(unit, lot):
    weapon = lot.choice(KINDS("weapon"))
    fields = SHIPPED.tables[weapon].fields
    magic = lot.choice(KINDS("magic")) if fields.get("magic") else ""
    off = lot.choice(["dagger", "wand", "buckler", "tower_shield"]) * (fields.get("hands") != 2)
    supplies = lot.sample(KINDS("potion") + KINDS("poison"), 5)
    unit.sheet = replace(
        unit.sheet,
        skills={suit: lot.randint(0, 90) for suit in ("hearts", "clubs", "spades", "diamonds")},
        main=Item(weapon, tier=lot.randint(0, 5), magic=magic),
        off=Item(off) if off else None,
        armour=Item(lot.choice(KINDS("armour"))),
        spare=(Item(lot.choice(KINDS("weapon"))), Item("great_shield")),
        cards=tuple(lot.sample(KINDS("card"), 14)),
        quick=tuple(supplies[:4]),
        pack=tuple(supplies[4:]),
    )
    occasions = tuple(lot.sample(get_args(Occasion), 3))
    defence, dodges = lot.choice(get_args(Defence)), lot.randint(1, 6)
    unit.stance = Stance(defence, dodges, fortune=occasions, trades=True, gambles=dodges > 3)
    unit.statuses = (Lasting(lot.choice(KINDS("condition")), lot.randint(1, 5), 2),)
    unit.fate, unit.fated = 1, lot.choice(["", "own", "foe"])


def whim(rules, state, seat, roster, lot):
    """An order in words, which may well be refused."""
    sheet = state.field.units[seat].sheet
    deeds = [*KINDS("action"), *sheet.cards, *sheet.quick, *sheet.pack]
    unit = lot.choice(state.field.living())
    whom = roster.get(unit.id) or f"{rules.title(unit.kind, 'en')} {unit.number}"
    parts = [f"{rules.title(key, 'en')} on {whom}" for key in lot.sample(deeds, 2)]
    parts += [f"move next to {whom}", f"{lot.choice('NESW')}2"]
    text = ", then ".join(lot.sample(parts, lot.randint(1, 3)))
    try:
        heard = rules.read_orders(state, seat, Said(text), roster)
    except OrderError:
        return []
    context = {"game": "soak", "roster": roster}
    for note in heard.notes:
        press(lot.choice(["en", "ru"])).render_game(
            "note", kind=note.kind, details=note.details, **context
        )
    if why := heard.refusal:
        assert press("en").render_game("refusal", reason=why.reason, details=why.details, **context)
    return heard.orders


def check(rules, state):
    assert rules.load(json.loads(json.dumps(rules.dump(state), sort_keys=True))) == state
    squares = [square for unit in state.field.living() for square in unit.squares]
    assert len(set(squares)) == len(squares)
    assert all(state.field.ground[square].enter for square in squares)
    for unit in state.field.living():
        assert min(unit.hearts, unit.fortune, unit.fate) >= 0


def fight(job):
    number, seed = job
    wild, encounter, players = setup = SETUPS[number % len(SETUPS)]
    rules, lot = rules_for(encounter, wild), Random(seed)
    roster = {str(n): name for n, name in enumerate(NAMES[:players])}
    state = rules.set_up(list(roster), dice_for(seed, 0)).state
    for unit in state.field.units.values() if wild else ():
        scramble(unit, lot)
    while not (victory := rules.victory(state)):
        turn, orders = state.field.round, []
        dice = dice_for(seed, turn)
        try:
            for seat in roster:
                odd = whim(rules, state, seat, roster, lot) if wild and lot.random() < 0.6 else []
                orders += [one for one in odd if one.slot == "plan"] or rules.improvise(
                    state, seat, dice
                )
            outcome = rules.resolve(state, orders, dice)
            check(rules, state := outcome.state)
            if wild:
                news = {"view": rules.view(state, None), "events": public(outcome.events)}
                news |= {"turn": turn, "deadline": None, "map": None, "editorial": None}
                press(("en", "ru")[turn % 2]).render_game("newspaper", "soak", roster, **news)
        except Exception as error:
            error.add_note(f"in round {turn} of {setup}, seed {seed}")
            raise
    dead = sum(not unit.alive for unit in state.players)
    return setup, victory.side == "party", state.field.round - 1, dead


@click.command()
@click.option("--encounters", "count", type=click.IntRange(1), default=1000)
@click.option("--seed", default=1)
@click.option("--jobs", default=1)
def main(count, seed, jobs):
    results = defaultdict(list)
    for (wild, encounter, players), *figures in workers.results(
        fight, enumerate(seeds(seed, count)), jobs
    ):
        results[("by lot", "any") if wild else (encounter, players)].append(figures)
    click.echo("| Encounter | Players | Fought | Won | Rounds | Dead |")
    for (encounter, players), played in results.items():
        won, rounds, dead = map(fmean, zip(*played, strict=True))
        click.echo(
            f"| {encounter} | {players} | {len(played)} | {won:.0%} | {rounds:.1f} | {dead:.1f} |"
        )
    click.echo(f"{count} encounters ended without an exception.")


if __name__ == "__main__":
    main()
