"""Plays a game of Mythrill Hall on FlaskBB, then again with requests failing, and compares them.

python -m tests.soak.bad_forum [--seeds N] [--share 0.3] [--players N] [--hp N]
"""

import asyncio
import logging
import sys
import tempfile
from collections import Counter
from dataclasses import fields
from pathlib import Path

import click

from moderator import games
from moderator.engine.orders import VOTE
from tests.drills.bad_forum.storms import play
from tests.rehearsal import conspire


def script(game):
    with game.desk() as desk:
        return [(name, slot == VOTE, words) for name, slot, words in conspire(desk)]


def outcome(players, hp, share, seed):
    names = [f"Player{letter}" for letter in "ABCDEFGHIJKLMNOPQRS"[:players]]
    roles = games.load("mythrill").tables.of_kind("role")
    settings = {"house_rules": {"role": {role: {"hp": hp} for role in roles}}}
    with tempfile.TemporaryDirectory() as folder:
        game = play(Path(folder), names, "mythrill", settings, script, share=share, seed=seed)
        return asyncio.run(game)


def differences(calm, rough):
    for field in fields(calm):
        expected, found = getattr(calm, field.name), getattr(rough, field.name)
        if field.compare and expected != found:
            yield f"{field.name}:\n  calm:  {expected}\n  rough: {found}"


@click.command(help=__doc__)
@click.option("--seeds", default=10)
@click.option("--first-seed", default=0)
@click.option("--share", default=0.3, help="Of requests that fail.")
@click.option("--players", default=min(games.load("mythrill").seats))
@click.option("--hp", default=3, help="Of every role. More makes a longer game.")
def main(seeds, first_seed, share, players, hp):
    logging.disable(logging.WARNING)
    calm, failed = outcome(players, hp, 0, 0), False
    click.echo(f"calm: {len(calm.deadlines)} turns, {calm.requests} requests")
    for seed in range(first_seed, first_seed + seeds):
        rough = outcome(players, hp, share, seed)
        methods = Counter(method for method, _ in rough.faults)
        click.echo(
            f"seed {seed}: {rough.requests} requests, of which {methods['GET']} GETs and "
            f"{methods['POST']} POSTs failed: {'the same' if rough == calm else 'DIFFERENT'}"
        )
        for difference in differences(calm, rough):
            click.echo(difference)
            failed = True
    sys.exit(failed)


if __name__ == "__main__":
    main()
