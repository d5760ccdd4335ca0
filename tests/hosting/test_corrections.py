import json

import pytest

from moderator.engine.amendments import is_amendment
from moderator.engine.ruleset import BadSetting
from moderator.hosting.errors import Declined
from moderator.hosting.record import explaining, verifying
from tests.rehearsal import Rehearsal, text_of


def posted(game, words):
    return [text for text in map(text_of, game.bot_posts()) if words in text]


async def test_removals_recount_the_day_void_orders_win_the_game_and_replay(town):
    cop, doctor, goon, blocker = map(town.player, ("Cop", "Doctor", "Goon", "Roleblocker"))
    first, second, third, fourth = town.others(cop, doctor, goon, blocker)
    town.vote(first, second, third, fourth, goon)
    town.vote(blocker, cop)
    await town.sync()

    # Four votes are a majority of seven, and were none of eight.
    assert "That ends day 1." in await town.command("seat remove", player=doctor)
    assert (town.turn, set(town.dead())) == (2, {doctor, first})
    assert "Role: Doctor" in posted(town, f"removed {doctor}")[0]
    assert "removed you" in town.told(doctor)

    # The order is sent before the removal, and read after it. The one it replaced stays replaced.
    town.pm(cop, f"investigate {goon}")
    await town.sync()
    town.pm(cop, f"investigate {blocker}")
    await town.command("seat remove", player=blocker)
    with town.desk() as desk:
        assert all(map(is_amendment, desk.orders()))
    assert f"removed {blocker} from the game, so this order" in town.told(cop)

    assert "won by Town" in await town.command("seat remove", player=goon, why="talked outside")
    assert town.status()["stage"] == "over"
    assert posted(town, "this turn is not played out")
    archive = json.dumps(town.archive())
    assert f"seat remove {goon}" in archive
    assert "talked outside" in archive
    assert not list(verifying.replay(verifying.parse(archive.encode(), "archive")))
    forged = archive.replace('"change": "remove"', '"change": "revive"').encode()
    assert any("replay gives" in fault for fault in verifying.replay(verifying.parse(forged, "")))


async def test_votes_by_and_for_the_removed_fall_and_stay_fallen_when_they_return(town):
    gone, voter, other = town.others(town.player("Goon"), town.player("Roleblocker"))[:3]
    town.vote(other, gone)
    town.vote(gone, voter)
    town.vote(voter, other)
    await town.sync()
    await town.command("seat remove", player=gone)
    assert "With 7 alive, it takes 4 votes" in posted(town, f"removed {gone}")[0]
    assert "this vote no longer counts" in town.told(voter)
    with pytest.raises(Declined, match="removed already"):
        await town.command("seat remove", player=gone)
    with pytest.raises(Declined, match="everybody must be told"):
        await town.command("seat adjust", player=gone, change="revive", tell="nobody")
    await town.command("seat adjust", player=gone, change="revive")
    with town.desk() as desk:
        assert [desk.roster[o.seat] for o in desk.orders() if o.slot == "vote"] == [other]
    assert town.dead() == []


async def test_an_adjustment_reaches_only_those_who_are_to_be_told_and_is_explained(game, mod):
    dragon, drizzt = game.player("Dragon"), game.player("Drizzt")
    hp, posts, letters = game.hp("Dragon"), len(game.bot_posts()), len(game.inbox(drizzt))
    reply = await game.command("seat adjust", player=dragon, change="hp -2")
    assert reply == f"{dragon}: hp {hp - 2} (was {hp}). Only they are told."
    assert f"now has {hp - 2} hp" in game.inbox(dragon)[-1]
    await game.command("seat adjust", player=drizzt, change="hp 2", tell="nobody")
    assert (len(game.bot_posts()), len(game.inbox(drizzt))) == (posts, letters)

    with pytest.raises(BadSetting, match="did you mean 'nobody'"):
        await game.command("seat adjust", player=drizzt, change="hp 3", tell="nobdy")
    with pytest.raises(Declined, match="would change nothing"):
        await game.command("seat adjust", player=drizzt, change="hp 2")
    asked = mod("seat", "adjust", drizzt, "hp 3", "--tell", "everybody", stdin="n\n", status=1)
    assert "That secret would be posted" in asked

    await game.close()
    assert game.hp("Drizzt") == 2
    assert not posted(game, "now has")
    with game.desk() as desk:
        first = explaining.explain(desk, desk.last_closed)[0]
    assert first.lines == [f"{dragon} now has {hp - 2} hp.", f"{drizzt} now has 2 hp."]


async def test_on_a_grid_the_host_is_told_that_an_adjusted_seats_orders_stand(home):
    game = await Rehearsal(home, rules="siege", maps="text").start(["Ann", "Bob", "Cyril"])
    await game.command("order set", player="Ann", text="Defend")
    assert "orders stand" in await game.command("seat adjust", player="Ann", change="hp -1")
    assert "orders stand" not in await game.command("seat adjust", player="Bob", change="hp -1")
