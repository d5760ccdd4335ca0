"""Two games that differ only in what a reader may not know look the same to that reader."""

import pytest

from moderator.engine.dice import Dice
from moderator.engine.events import private, public
from tests.games.mythrill.playing import Table, rules


def seen_by(reader, players, **play):
    table = Table(players, 'host = "none"\noffer = ["Hit", "Acceleration"]')
    events = table.play(**play)
    return public(events), private(events, reader), table.rules.view(table.state, reader)


def cast(**roles):
    """A role, or the inside of a player's table."""
    tables = {name: one if "=" in one else f'role = "{one}"' for name, one in roles.items()}
    return "\n".join(f"{name} = {{ {table} }}" for name, table in tables.items())


def test_a_stealthy_blow_shows_only_in_its_victims_hp():
    players = cast(Ann="Wulfgar", Bob="Chief", Cy="Spy")
    assert seen_by("Cy", players, Ann="stealth Hit Bob") == seen_by("Cy", players)
    assert seen_by("Bob", players, Ann="stealth Hit Bob") != seen_by("Bob", players)


def test_a_stealthy_entry_is_not_on_the_map():
    players = cast(Ann="Wulfgar", Bob="Chief")
    assert seen_by("Bob", players, Ann="stealth Entry") == seen_by("Bob", players)
    assert seen_by("Bob", players, Ann="Entry")[2]["roles"][1]["where"] == "inside"


def test_a_stealthy_kill_has_no_cause():
    news, _, _ = seen_by(
        "Cy", cast(Ann="Wulfgar", Bob='role = "Chief", hp = 1', Cy="Spy"), Ann="stealth Hit Bob"
    )
    assert [event.data for event in news if event.kind == "death"] == [
        {"seat": "Bob", "role": "chief", "causes": [], "event": None}
    ]


def test_friendly_fire_looks_like_any_other_to_the_one_who_dealt_it():
    harmless = Table(cast(Ann="Wulfgar", Bob="Drizzt"))
    real = Table(cast(Ann='role = "Wulfgar", lost = ["Slacker friends"]', Bob="Drizzt"))
    told = [table.play(Ann="Hit Bob") for table in (harmless, real)]
    assert [table.state.units["Bob"].hp for table in (harmless, real)] == [6, 4]
    assert public(told[0]) == public(told[1])
    assert private(told[0], "Ann") == private(told[1], "Ann")


def test_the_kicker_cannot_tell_an_expulsion_from_a_bruise():
    sneaked_in = cast(Ann="Dwarf", Bob='role = "Chief", inside = true, seen = "outside"')
    outside = cast(Ann="Dwarf", Bob="Chief")
    assert seen_by("Ann", sneaked_in, Ann="Kick Bob") == seen_by("Ann", outside, Ann="Kick Bob")


def test_nobody_is_told_whether_a_kick_was_dodged():
    players = cast(Ann="Dwarf", Bob='role = "Regis", inside = true')
    dodged = seen_by("Ann", players, Ann="Kick Bob", falls={"regis.small": True})
    assert dodged == seen_by("Ann", players, Ann="Kick Bob")
    assert dodged[2]["roles"][1]["where"] == "unknown"


def test_a_lost_vote_is_kept_even_from_its_voter():
    players, votes = (
        cast(Ann="Chief", Bob="Spy", Cy="Brute"),
        {"Ann": "Cy / Hit", "Bob": "Cy / Hit"},
    )
    lost = seen_by("Ann", players, votes=votes, falls={"chief.dull": True})
    assert lost == seen_by("Ann", players, votes=votes)


def test_a_check_on_the_spy_is_like_one_on_the_role_that_he_shows():
    order = {"Ann": "Talking with spirits Bob"}
    fooled = seen_by("Ann", cast(Ann="Shaman", Bob="Spy", Cy="Chief"), **order)
    assert fooled == seen_by("Ann", cast(Ann="Shaman", Bob="Chief", Cy="Spy"), **order)


def test_the_streams_splash_is_not_printed():
    players, orders = (
        cast(Ann="Dragon", Bob="Chief", Cy="Spy", Dee="Brute"),
        {"Ann": "Stream of fire Bob", "Dee": "Hit Bob"},
    )
    splashed = seen_by("Ann", players, falls={"dragon.stream_of_fire/splash": True}, **orders)
    assert splashed == seen_by("Ann", players, **orders)


def test_the_order_of_the_news_does_not_betray_whom_the_execution_sped_up():
    players, orders = (
        cast(Ann="Chief", Bob="Wulfgar", Cy="Spy"),
        {"Ann": "Axe Bob", "Bob": "Hit Ann"},
    )
    news = [
        seen_by("Cy", players, votes={"Cy": f"{n} / Acceleration"}, **orders)[0]
        for n in ("Ann", "Bob")
    ]
    assert news[0][1:] == news[1][1:]


@pytest.mark.parametrize("roles", [("Chief", "Wulfgar"), ("Dwarf", "Dwarf")])
def test_the_order_of_the_news_does_not_follow_seats(roles):
    orders = ("Axe Dee", "Hit Cy") if "Chief" in roles else ("Hit Dee", "Hit Cy")
    told = []
    for first, second in (("Ann", "Bob"), ("Bob", "Ann")):
        players = cast(
            **dict(sorted({first: roles[0], second: roles[1]}.items())),
            Cy="Spy",
            Dee="Brute",
            Eve="Mage",
        )
        told.append(seen_by("Eve", players, **{first: orders[0], second: orders[1]}))
    assert told[0] == told[1]


def test_the_deal_is_not_in_the_public_view():
    seats = [f"s{number}" for number in range(19)]
    deals = [rules().set_up(seats, Dice(key, "main", 0)) for key in (b"one", b"two")]
    views = [rules().view(deal.state, None) | {"ballot": None} for deal in deals]
    assert rules().standings(deals[0].state) != rules().standings(deals[1].state)
    assert views[0] == views[1]
    assert [public(deal.events) for deal in deals] == [[], []]


def test_only_the_dwarves_and_their_dragon_know_each_other():
    seats = [f"s{number}" for number in range(19)]
    deal = rules().set_up(seats, Dice(b"key", "main", 0))
    teams = {seat: one.secrets["team"] for seat, one in rules().standings(deal.state).items()}
    for seat, team in teams.items():
        mates = {other for other in seats if other != seat and teams[other] == team == "dwarves"}
        assert {event.data["seat"] for event in private(deal.events, seat)} == mates
