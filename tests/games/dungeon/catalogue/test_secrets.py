"""An effect that reaches what nobody sees tells the party nothing of it."""

import tomllib

import pytest

from moderator.engine.dice import Dice
from moderator.engine.events import public
from moderator.engine.orders import Said
from tests.games.dungeon.catalogue.sections import rules

POSITION = """
map = '''
...#...
...#...
'''
dark = "E1-G2"
[players.Ann]
at = "C1"
hp = 99
mag = 3
int = 3
gear = ["razaks_eye", "short_bow"]
items = [
    "mystic_chains", "screecher", "time_bomb", "sixth_sense", "thiefs_eye", "obliteration_orb",
    { item = "lucky_coin", numbers = { chance = 100 } },
]
"""
SECRETS = """
traps = [{ at = "E2" }]
monsters = { Rat = { at = "E1", hp = 99, types = "beast", acts = false } }
"""


class Ones(Dice):
    def _face(self, sides, purpose, actor, target):
        return 1


def told(position, text):
    state, roster = rules().stage().position(tomllib.loads(position), Dice(b"", "", 0), "position")
    heard = rules().read_orders(state, "Ann", Said(text), roster)
    assert heard.orders
    first = rules().resolve(state, heard.orders, Ones(b"", "", 1))
    second = rules().resolve(first.state, [], Ones(b"", "", 2))
    return heard.notes, public(first.events), public(second.events)


@pytest.mark.parametrize(
    "text",
    [
        "cast Mystic Chains with 9 MP",
        "use Razak's Eye east",
        "throw screecher at C2",
        "place time bomb on C2",
        "cast Sixth Sense with 3 MP",
        "use Thief's Eye",
        "throw orb at A1",
    ],
)
def test_the_log_is_the_same_with_the_secrets_and_without(text):
    assert told(POSITION, text) == told(SECRETS + POSITION, text)
