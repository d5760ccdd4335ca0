"""Maps opening and closing, and who goes in and comes out."""

import pytest

from moderator.engine.events import private
from moderator.engine.orders import Illegal, Said
from moderator.grid.board import Square
from tests.games.dungeon.campaign.guildhall import Campaign, with_small_maps

CHEST = Square.parse("D2")
LOOT = "go next to the chest, open it"
HOME = "go to the portal, leave"


def small(**settings):
    return Campaign(with_small_maps(**settings))


def test_one_who_chooses_nothing_sets_out_with_the_books_kit_and_a_point_of_end():
    game = small().play(Ann="join", Bob="raise MAG, join")
    ann, bob = game["Ann"], game["Bob"]
    assert (ann.level, ann.gold, ann.hp, ann.stats, ann.points) == (1, 50, 15, {"end": 1}, 0)
    assert [(item.key, item.count) for item in ann.items] == [("dried_meat", 5)]
    assert bob.items[-1].key == "soul_spark"
    assert game["Cyd"].points == 1


def test_places_go_by_the_priority_list_and_who_comes_home_goes_to_its_foot():
    game = small().play(Cyd="join cupboard", Bob="join cupboard", Ann="join cupboard")
    assert game.places() == {"guild": ("Cyd",), "raid-1": ("Ann", "Bob")}
    assert "full" in game.news()
    game.play(Ann="leave")
    assert game.places()["guild"] == ("Cyd", "Ann")
    game.play(Ann="join cupboard", Cyd="join cupboard")
    assert game.places() == {"guild": ("Ann",), "raid-1": ("Bob", "Cyd")}
    assert [event.kind for event in private(game.events, "Cyd")] == ["entered"]


def test_each_scene_keeps_its_own_round_and_only_the_guild_heals():
    game = small().play(Ann="join cupboard").play(due=["guild"], Bob="join attic")
    game["Ann"].hp = game["Cyd"].hp = 1
    game.play(due=["raid-1"]).play(due=["raid-1"]).play(due=["guild", "crawl-2"])
    rounds = {scene.key: scene.round for scene in game.rules.scenes(game.state)}
    assert rounds == {"guild": 4, "raid-1": 3, "crawl-2": 2}
    assert (game["Ann"].hp, game["Cyd"].hp) == (1, 6)


def test_a_raids_timer_waits_for_its_first_character_and_an_unwanted_map_lapses():
    game = small().play(Ann="vote for the cupboard").play()
    assert list(game.places()) == ["guild"]
    assert game.play(Ann="join").rules.scenes(game.state)[1].round == 1
    game.play(Bob="vote attic").play().play()
    assert len(game.state.open_outings) == 2
    assert "lapsed" in game.play().news()
    assert len(game.state.open_outings) == 1


def test_no_more_maps_open_than_the_host_allows():
    game = small(open_maps=1).play(Ann="join cupboard")
    assert game.why_not("Bob", "vote for the attic") == "no_ballot"
    assert game.why_not("Bob", "vote for the cupboard") == "open_already"


def test_a_raid_is_revisited_once_the_sea_has_ebbed_and_its_chest_is_still_empty():
    game = small().play(Ann="join cupboard").play(Ann=LOOT).play(due=["raid-1"], Ann=HOME)
    assert list(game.places()) == ["guild"]
    for _ in range(7):
        assert game.why_not("Ann", "join cupboard") == "ebbing"
        game.play()
    site = game.play(Ann="join cupboard").state.outing_of("Ann").site
    assert (site.field.round, site.field.ground[CHEST].name) == (1, "open_chest")


def test_after_long_enough_a_map_is_as_new():
    game = small().play(Ann="join cupboard").play(Ann=LOOT).play(Ann=HOME)
    game.guild.round += 60
    site = game.play(Ann="join cupboard").state.outing_of("Ann").site
    assert site.field.ground[CHEST].name == "chest"


def test_an_objective_earns_a_token_and_three_rounds_later_all_are_called_home():
    game = small().play(Ann="join attic", Bob="join attic").play(Ann=LOOT)
    assert game.guild.tokens == 1
    assert "full" in game.play(Cyd="join attic").news()
    assert "crawl-1" in game.play().places()
    assert game.play().places() == {"guild": ("Cyd", "Ann", "Bob")}
    assert (game.guild.tokens, game.guild.tier) == (1, 2)
    assert ("sword", 2) in {(offer.item.key, offer.item.tier) for offer in game.guild.store}


def test_the_sea_takes_one_who_stays_and_the_player_starts_afresh():
    game = small().play(Ann="create Brann, ATK. Buy a sword. Join cupboard")
    assert game.why_not("Ann", "name: Other") == "named_for_good"
    while "raid-1" in game.places():
        game.play()
    [epitaph] = game.state.member("Ann").fallen
    assert (epitaph.name, epitaph.fate, epitaph.map) == ("Brann", "corrupted", "cupboard")
    assert (game["Ann"].name, game["Ann"].gold, game["Ann"].points) == ("", 50, 1)
    assert game.rules.standings(game.state)["Ann"].alive


def test_a_new_character_can_go_where_the_old_one_lies_and_take_its_things():
    game = small().play(Ann="buy a sword, join cupboard", Bob="join cupboard")
    game["Ann"].hp = 1
    game.amend("Ann", "magnitude toxin 20")
    assert game.play().places()["guild"] == ("Cyd", "Ann")
    game.play(Ann="join").play(Ann="pick up the sword")
    assert "sword" in [item.key for item in game["Ann"].items]


def test_the_store_has_new_stock_weekly_and_keeps_what_was_sold_for_a_fortnight():
    def stock(game):
        return [offer.item.uid for offer in game.guild.store if not offer.staple]

    game = Campaign(players={"Ann": {"items": ["wolf_signet"]}})
    [signet] = stock(game.play(Ann="sell the wolf signet"))
    weeks = [stock(game.play()) for _ in range(14)]
    assert [len(week) for week in weeks] == [1] * 5 + [7] * 8 + [6]
    assert set(weeks[11]) & set(weeks[12]) == {signet}


def test_a_campaign_of_one_map_ends_with_the_guild_round_after_it():
    game = small(maps=1).play(Ann="join cupboard")
    assert game.why_not("Bob", "vote attic") == "no_ballot"
    assert game.rules.victory(game.play(Ann="leave").state) is None
    assert game.rules.victory(game.play().state).seats == ("Ann", "Bob", "Cyd")


def test_one_who_leaves_the_game_comes_back_with_the_same_character():
    game = small().play(Ann="buy a sword")
    door = game.rules.doorkeeper()
    game.state = door.release(game.state, "Ann", game.dice()).state
    assert game.places() == {"guild": ("Bob", "Cyd")}
    assert game.why_not("Ann", "buy a dagger") == "absent"
    game.state = door.admit(game.play().state, "Ann", game.dice()).state
    assert (game.places()["guild"], game["Ann"].gold) == (("Bob", "Cyd", "Ann"), 32)


def test_a_vetoed_name_is_gone_and_another_may_be_chosen_even_on_a_map():
    game = small().play(Ann="create Rude, ATK, join cupboard")
    game.amend("Ann", "veto")
    assert game.why_not("Ann", "name: rude") == "name_vetoed"
    assert game.play(Ann="name: Polite")["Ann"].name == "Polite"


def test_the_hosts_orders_act_at_once_and_again_at_the_close():
    game = small().play(Ann="join cupboard")
    texts = ("spawn giant rat on F3", "give 2 lockpicks tier 3 to Bob", "token", "open attic")
    orders = [
        order
        for serial, text in enumerate(texts)
        for order in game.rules.read_host_orders(
            game.state, Said(text, serial=serial), game.roster
        ).orders
    ]
    state = game.rules.resolve(game.state, orders, game.dice()).state
    assert [unit.kind for unit in state.outings[0].site.field.living("monsters")] == ["giant_rat"]
    assert state.character("Bob").items[-1].label() == {"key": "lockpick", "count": 2, "tier": 3}
    assert (state.guild.tokens, state.outings[1].site.key) == (1, "attic")


def test_leaving_the_game_is_no_way_off_a_map():
    game = small().play(Ann="join cupboard")
    door = game.rules.doorkeeper()
    with pytest.raises(Illegal, match="out_on_a_map"):
        door.release(game.state, "Ann", game.dice())
    gone = door.release(game.play(Ann="leave").state, "Ann", game.dice()).state
    assert not game.rules.standings(gone)["Ann"].alive


def test_one_whom_a_host_removes_from_a_map_leaves_the_pack():
    ann = {"at": "B1", "gear": "sword", "items": ["lockpick"]}
    game = Campaign(players={"Ann": ann, "Bob": {"at": "A1"}}, map="@.")
    door = game.rules.doorkeeper()
    gone = game.rules.amender().remove(game.state, "Ann", game.dice()).state
    game.state = door.admit(gone, "Ann", game.dice()).state
    assert [item.key for item in game["Ann"].items] == ["sword"]
    assert "lockpick" in [item.key for item in game.state.outings[0].site.floor[1, 0]]


def test_a_vote_by_number_is_told_that_no_map_can_open():
    game = Campaign(with_small_maps(open_maps=1)).play(Ann="join cupboard")
    assert game.why_not("Bob", "vote for 1") == "no_ballot"
