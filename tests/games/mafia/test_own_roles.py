"""Roles thrown together from the whole vocabulary, as no sane host would write them."""

import os
import random

from moderator import games
from moderator.engine.dice import Dice
from moderator.games.mafia.vocabulary import MOMENTS, PIERCEABLE, STOPPABLE, VOCABULARY
from moderator.simulation.playing import turns

DEPTH = int(os.environ.get("MOD_TEST_DEPTH", "1"))
KEYS = range(6)
NEEDS = {
    "attach": lambda luck: {"status": f"s{luck.choice(KEYS)}", "turns": luck.choice([1, 2, "all"])},
    "detach": lambda luck: {"status": f"s{luck.choice(KEYS)}"},
    "become": lambda luck: {"role": f"r{luck.choice(KEYS)}"},
    "tell": lambda luck: {"text": "{actor} {target}", "public": luck.random() < 0.5},
    "inspect": lambda luck: {"tells": luck.choice(["actor", "target"])},
}
STEERING = ("block", "redirect", "swap", "hide", "attach")
PLAIN_CONDITIONS = [name for name, (_, sorts) in VOCABULARY.conditions.items() if not sorts]


def guarded(luck):
    when = f"{luck.choice(['', 'not'])} {luck.choice(PLAIN_CONDITIONS)}"
    return luck.choice([{}, {}, {}, {"when": when}, {"chance": 50}])


def effect(luck, *, in_action):
    do = luck.choice(list(VOCABULARY.effects))
    early = in_action and do in STEERING
    selectors = ["self", "second", "everyone", "allies"] if early else list(VOCABULARY.selectors)
    table = {"do": do, "to": luck.choice(["target", "target", luck.choice(selectors)])}
    return (
        table | NEEDS.get(do, lambda _: {})(luck) | guarded(luck) | luck.choice([{}, {"pick": 1}])
    )


def trait(luck):
    stops = luck.choice([*STOPPABLE, "kill", "protect", *STEERING])
    trigger = {"on": luck.choice(list(MOMENTS)), "effects": [effect(luck, in_action=False)]}
    pieces = [
        {"vetoes": [{"stops": stops} | guarded(luck)]},
        {"triggers": [trigger | guarded(luck) | luck.choice([{}, {"once": "game"}])]},
        {"triggers": [trigger | {"on": ["visit", "visited", "attacked"]}]},
        {"pierces": luck.sample(list(PIERCEABLE), 2)},
    ]
    return luck.choice(pieces) | {"actions": [f"a{luck.choice(KEYS)}"]}


def action(luck):
    aim = luck.choice([{}, {}, {"targets": 2, "aim": "anyone"}, {"targets": 2, "aim": "detour"}])
    effects = [effect(luck, in_action=True) for _ in range(luck.randint(1, 2))]
    if any(one["do"] == "swap" for one in effects):
        aim = {"targets": luck.randint(1, 2)}
    return aim | luck.choice([{}, {}, {"free": True}, {"phase": "day"}]) | {"effects": effects}


def wild_rules(luck):
    makers = {"role": trait, "status": trait, "action": action}
    tables = {
        kind: {f"{kind[0]}{n}": {"name": f"{kind} {n}"} | make(luck) for n in KEYS}
        for kind, make in makers.items()
    }
    roles = ["Mafia r0", *(f"{luck.choice(['', '', '1-shot'])} r{n}" for n in KEYS), "Bus Driver"]
    return games.load("mafia", {"house_rules": tables, "roles": roles})


def test_any_rules_that_load_play_to_the_end_whatever_the_order_of_the_messages():
    for seed in range(8 * DEPTH):
        mafia = wild_rules(random.Random(seed))
        for turn in turns(mafia, mafia.seats[0], seed):
            assert mafia.dump(mafia.load(mafia.dump(turn.outcome.state))) == mafia.dump(
                turn.outcome.state
            )
            if turn.number and mafia.phase(turn.number).kind == "night":
                dice = Dice(str(seed).encode(), "main", turn.number)
                backwards = mafia.resolve(turn.before, turn.orders[::-1], dice)
                assert backwards.events == turn.outcome.events, seed
        assert mafia.victory(turn.outcome.state)
