"""The made-up players find the uses that need the most to be in place."""

from moderator.engine.dice import Dice
from moderator.games.dungeon.actions import offering
from moderator.games.dungeon.improviser.whims import Whims
from tests.games.dungeon.orders.cellar import Cellar, rules


def whims(cellar):
    delve = rules().stage().delve_of(cellar.state)
    outlook = offering.situation(delve, delve.field.units["Ada"])
    tries = (Whims(outlook, Dice(b"", "", turn)).deeds() for turn in range(4))
    return {deed.action for deeds in tries for deed in deeds}


def follower(deity, relic, *more):
    items = [{"item": relic, "marks": {"bound": "Ada"}}, *more]
    return {"faith": {"deity": deity, "piety": 60}, "items": items, "gear": ["sword"]}


def test_a_follower_of_nauvas_in_the_water_tries_every_miracle():
    cellar = Cellar({"F4": "w", "G4": "w"}, follower("nauvas", "nauvas_vial"))
    assert {"walk_on_water", "healing_waters", "intersea", "gathering_tide"} <= whims(cellar)


def test_a_weapon_is_marked_and_a_golem_steered():
    golem = {"golem": {"at": "E4", "kind": "steam_golem", "owner": "Ada"}}
    cellar = Cellar(ada=follower("kavakk", "kavakk_axe", "golem_controller"), familiars=golem)
    assert {"kavakks_mark", "golem_controller"} <= whims(cellar)
