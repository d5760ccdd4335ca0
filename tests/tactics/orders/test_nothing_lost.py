"""However clauses are put together, each is planned, refused, asked about or quoted back."""

import random
from itertools import permutations

import pytest

from tests.tactics.orders.tables import hear, left_out, spelt

# Each with what shows it in a plan, as that is spelt.
CLAUSES = {
    "siege": {
        "S1": "1 south", "go to A1": "to A1", "go west": "west", "attack slime 1": "Attack",
        "defend": "Defend", "use a herb": "Herb", "open it": "Open", "cast something": "<none>",
    },
    "arena": {
        "S1": "1 south", "go to A1": "to A1", "go west": "west", "attack Bob": "Bob",
        "defend": "Guard", "drink a potion": "<none>", "hide behind the wall": "<none>",
    },
    "dungeon": {
        "1 south": "1 south", "go to H2": "to H2", "go west": "west", "shoot the goblin": "Shoot",
        "drink a potion": "Potion", "pick the lock": "Pick lock", "open it": "Open",
        "search": "Search", "drop the bow": "Drop", "hit it": "Attack",
    },
    "d100": {
        "S1": "1 south", "get behind the ogre": "behind Ogre", "go west": "west",
        "attack goblin 1": "Attack", "drink a potion": "potion", "firebolt it": "Firebolt",
        "draw the bow": "Draw", "use my wits": "<none>",
    },
}  # fmt: skip
LINKS = [", ", " and ", ", then ", ". ", ", otherwise ", ". If I'm hurt, ", ", if it works, "]
SAMPLES = 15  # of each length


def orders(game, samples, seed=0):
    lots = random.Random(seed)
    for length in (2, 3):
        for clauses in lots.choices([*permutations(CLAUSES[game], length)], k=samples):
            yield clauses, clauses[0] + "".join(lots.choice(LINKS) + one for one in clauses[1:])


def lost(game, clauses, text, bold):
    heard = hear(game, text, bold)
    plan, quotes = spelt(game, heard), left_out(heard)
    if heard.refusal and not plan:
        return []
    missing = [
        clause
        for clause in clauses
        if CLAUSES[game][clause] not in plan and not any(clause in quote for quote in quotes)
    ]
    # A refusal is of one action, or of one move with all of its legs.
    moves = [clause for clause in missing if clause.startswith(("S1", "1 ", "go", "get", "hide"))]
    return [] if heard.refusal and (len(missing) == 1 or missing == moves) else missing


@pytest.mark.parametrize("game", CLAUSES)
def test_no_clause_is_lost_in_silence(game):
    losses = {
        text: missing
        for count, (clauses, text) in enumerate(orders(game, SAMPLES))
        if (missing := lost(game, clauses, text, bold=count % 2))
    }
    assert losses == {}
