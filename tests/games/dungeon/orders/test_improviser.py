import pytest

from moderator.engine.dice import Dice
from moderator.games.dungeon import improviser
from moderator.games.dungeon.delve import Delve
from tests.games.dungeon.orders.cellar import Cellar, rules
from tests.games.dungeon.orders.test_warnings import SECRETS

PEACE = {"monsters": {name: {"hp": 0} for name in ("goblin", "one", "two")}}


def improvised(game):
    delve = Delve(rules().rulebook, game.state.outings[0].site)
    return improviser.plan(delve, "Ada", Dice(b"", "", 0))


@pytest.mark.parametrize(
    ("position", "action"),
    [
        ({"ada": {"items": []}}, "attack"),
        ({"ada": {"items": ["arrows"]}}, "shoot"),
        ({"ada": {"hp": 3}}, "health_potion"),
        ({"ada": {"hp": 5}, **PEACE}, "rest"),
        ({"ada": {"items": ["lockpick"]}, **PEACE}, "pick_lock"),
        ({"ada": {"items": [], "at": "I5"}, **PEACE}, "open"),
        ({"squares": {"B2": "@"}, "sea": {"side": "E", "round": 2}, "round": 12}, "leave"),
        ({"squares": {"F4": "O"}}, "climb"),
    ],
)
def test_it_does_what_the_moment_calls_for(position, action):
    assert improvised(Cellar(**position)).branches[0].deed.action == action


def test_it_does_not_stand_in_a_fire():
    game = Cellar(zones=[{"name": "fire", "squares": "F4"}], ada={"items": ["arrows"]})
    assert improvised(game).branches[0].move


def test_it_knows_nothing_that_is_hidden():
    monsters = {"monsters": PEACE["monsters"] | SECRETS["monsters"]}
    assert improvised(Cellar(**PEACE)) == improvised(Cellar(**SECRETS | monsters))
