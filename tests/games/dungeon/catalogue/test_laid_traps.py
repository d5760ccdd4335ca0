"""A trap of the party's that is sprung behind a shut door."""

import pytest

from moderator.engine.dice import Dice
from moderator.engine.events import public
from moderator.games.dungeon.round import arrivals, traps
from moderator.games.dungeon.round.play import Round
from moderator.grid.board import Square
from tests.games.dungeon.campaign.guildhall import RULES, Campaign

SPOT = Square.parse("E1")


def known(game):
    return RULES.view(game.state, "Ann"), RULES.picture(game.state, game.roster, "en")


@pytest.mark.parametrize(
    ("kit", "left"), [("capture_trap", ["full_cage"]), ("lethal_trap_kit", [])]
)
def test_it_seems_untouched_until_someone_looks(kit, left):
    ann = {"at": "B1", "int": 1, "items": [{"item": kit, "numbers": {"bonus": 50}}]}
    game = Campaign(players={"Ann": ann}, map="..+...", dark="D1-F1")
    laying = f"to D1, use {RULES.title(kit, 'en')} on E1"
    for order in ("open the door", laying, "to B1, close the door"):
        game.play(Ann=order)
    before, site = known(game), game.state.first_site
    play = Round(RULES.rulebook, site, Dice(b"", "", 0))
    rat = arrivals.spawn(play, "giant_rat", SPOT)
    rat.hp = rat.max_hp = 99  # a kill would show in the XP on the sheets
    traps.spring(play, rat, [SPOT])
    assert (site.traps, public(play.log.events)) == ([], [])
    assert known(game) == before

    seen = game.play(Ann="open the door").state.first_site.as_known()
    assert seen.traps == []
    assert [item.key for item in seen.floor.get(SPOT, ()) if "cage" in item.key] == left
