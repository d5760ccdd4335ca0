"""When a turn ends, and who may know what."""

import pytest

from moderator.engine.events import private, public
from moderator.engine.ruleset import Circle
from tests.games.mafia.table import Table

TOWN = {"Kim": "Goon", "Bea": "Mafia Roleblocker", "Dot": "Doctor", "Cy": "Cop", "Val": "Townie"}
ORDERS = {"Kim": "kill Val", "Bea": "block Cy", "Dot": "Val", "Cy": "Kim", "Val": "sleep"}


def after(orders, players=TOWN, **settings):
    table = Table(players, **settings)
    for seat, text in orders.items():
        table.send(seat, text)
    return table


@pytest.mark.parametrize("late", TOWN)
def test_the_night_waits_for_everyone_the_blocked_and_the_powerless_too(late):
    table = after({seat: text for seat, text in ORDERS.items() if seat != late})
    assert not table.sitting.is_over
    table.send(late, ORDERS[late])
    assert table.sitting.is_over


def test_the_night_waits_for_the_team_to_settle_its_kill():
    table = after(ORDERS | {"Kim": "sleep"})
    assert not table.sitting.is_over
    table.send("Bea", "no kill")
    assert table.sitting.is_over


def test_the_night_waits_for_a_killers_own_action():
    table = after(ORDERS | {"Kim": "sleep", "Bea": "kill Val"})
    assert not table.sitting.is_over
    table.send("Bea", "no block")
    assert table.sitting.is_over


def test_declining_one_action_is_not_going_to_sleep():
    assert not after(ORDERS | {"Kim": "sleep", "Bea": "no block"}).sitting.is_over


def test_a_withdrawn_order_holds_the_night_open_again():
    table = after(ORDERS)
    table.send("Dot", "cancel")
    assert not table.sitting.is_over


def test_a_host_may_have_every_night_run_its_length():
    assert not after(ORDERS, early_nights=False).sitting.is_over


@pytest.mark.parametrize(("alive", "needed"), [(3, 2), (4, 3), (7, 4), (8, 5)])
def test_the_majority_that_is_announced_is_the_one_that_ends_the_day(alive, needed):
    table = Table({f"P{n}": "Townie" if n else "Goon" for n in range(alive)}, day=True)
    assert table.rules.view(table.state, None)["majority"] == needed
    for number in range(needed):
        assert not table.sitting.is_over
        table.vote(f"P{number}", "P1")
    assert table.sitting.is_over


def test_a_shot_clears_the_votes_on_its_victim_and_by_them():
    table = Table(TOWN | {"Sam": "Day Shooter", "Wes": "Townie"}, day=True)
    for voter, target in {"Val": "Kim", "Dot": "Kim", "Cy": "Kim", "Kim": "Bea"}.items():
        table.vote(voter, target)
    table.send("Sam", "shoot Kim")
    table.vote("Wes", "Bea")
    assert not table.sitting.is_over
    [verdict] = [event.data for event in table.close() if event.kind == "verdict"]
    assert verdict["votes"] == [{"target": "Bea", "voters": ["Wes"]}]


def test_a_shot_may_complete_a_majority_by_lowering_it():
    table = Table(TOWN | {"Sam": "Day Shooter"}, day=True)
    for voter in ("Val", "Dot", "Cy"):
        table.vote(voter, "Kim")
    assert not table.sitting.is_over
    table.send("Sam", "shoot Bea")
    assert table.sitting.is_over


def test_a_shot_that_ends_the_game_ends_the_day():
    table = Table({"Sam": "Day Shooter", "Kim": "Goon", "Val": "Townie"}, day=True)
    table.send("Sam", "shoot Kim")
    assert table.sitting.is_over
    assert table.rules.victory(table.state).side == "town"


def test_a_shot_from_one_who_has_died_meanwhile_does_nothing():
    table = Table(TOWN | {"Sam": "Day Shooter", "Sky": "Day Shooter"}, day=True)
    [late] = Table(TOWN | {"Sky": "Day Shooter"}, day=True).send("Sky", "shoot Val").orders
    table.send("Sam", "shoot Sky")
    assert table.sitting.take([late]) == []
    assert [event.data["seat"] for event in table.close() if event.kind == "died"] == ["Sky"]


def test_the_morning_does_not_tell_who_killed_whom():
    players = TOWN | {"Lou": "Vigilante", "Wes": "Townie"}
    one = after({"Kim": "kill Val", "Lou": "kill Wes"}, players).close()
    other = after({"Kim": "kill Wes", "Lou": "kill Val"}, players).close()
    assert public(one) == public(other) != []


def test_a_save_looks_like_a_quiet_night_to_everyone():
    saved = after({"Kim": "kill Val", "Dot": "Val"}).close()
    assert [event for event in saved if event.audience != "host"] == public(after({}).close())


def test_every_failure_reads_the_same():
    blocked = after({"Bea": "block Cy", "Cy": "Val"}).close()
    ascetic = after({"Cy": "Val"}, TOWN | {"Val": "Ascetic"}).close()
    away = after({"Cy": "Val", "Val": "commute"}, TOWN | {"Val": "Commuter"}).close()
    assert private(blocked, "Cy") == private(ascetic, "Cy") == private(away, "Cy") != []


@pytest.mark.parametrize("viewer", [None, "Dot"])
def test_a_view_is_the_same_whatever_the_others_are(viewer):
    others = {"Kim": "Double-voting Townie", "Cy": "Cult Leader", "Val": "Mason"}
    tables = [Table(TOWN), Table(TOWN | others)]
    assert tables[0].rules.view(tables[0].state, viewer) == tables[1].rules.view(
        tables[1].state, viewer
    )


def test_a_player_may_not_know_their_own_role():
    unaware = {"role": {"miller": {"seems": "townie"}}}
    tables = [Table(TOWN | {"Val": role}, house_rules=unaware) for role in ("Townie", "Miller")]
    plain, miller = (table.rules.view(table.state, "Val") for table in tables)
    assert miller == plain


def test_a_circle_shows_as_much_as_its_kind_does():
    table = Table(TOWN | {"Max": "Mason Neighbour", "Meg": "Mason Cop", "Kim": "Mafia Neighbour"})

    def known(viewer):
        circles = table.rules.view(table.state, viewer)["you"]["circles"]
        members = ((circle["key"], one) for circle in circles for one in circle["members"])
        return [(key, m["seat"], m["role"], m["side"]) for key, m in members if m["seat"] != viewer]

    assert known("Max") == [("masons", "Meg", None, "town"), ("neighbours", "Kim", None, None)]
    assert known("Bea") == [("mafia_chat", "Kim", "neighbour", "mafia")]


def test_the_dead_leave_their_circle_and_talk_may_stop_by_day():
    table = after({"Kim": "kill Bea"}, day_talk=False)
    assert table.rules.circles(table.state) == {"mafia_chat": Circle(("Kim", "Bea"), open=True)}
    table.close()
    assert table.rules.circles(table.state) == {"mafia_chat": Circle(("Kim",), open=False)}


def test_teammates_are_told_of_the_team_kill_alone():
    table = Table(TOWN)
    block, kill = table.send("Bea", "block Cy and kill Val").orders
    assert [table.rules.confidants(table.state, order) for order in (block, kill)] == [[], ["Kim"]]


def test_the_host_is_told_why_each_action_went_when_it_did():
    players = TOWN | {"Abe": "Roleblocker", "Rex": "Redirector"}
    orders = {"Bea": "block Rex", "Rex": "Bea to Kim", "Abe": "Bea", "Kim": "Val", "Dot": "Val"}
    table = after(orders, players)
    told = [p for p in table.rules.explain(table.close()) if p["kind"] not in ("ordered", "effect")]
    assert [(p["stage"], p["kind"], p["actor"]) for p in told] == [
        ("steer", "acts", "Abe"),
        ("steer", "acts", "Rex"),
        ("steer", "waited", "Bea"),
        ("steer", "blocked", "Bea"),
        ("act", "acts", "Kim"),
        ("act", "acts", "Dot"),
        ("kill", "saved", "Kim"),
    ]
    assert told[-1]["seats"] == ["Kim", "Val", "Dot"]


def test_an_exported_position_is_the_same_position():
    players = TOWN | {"Poe": "1-shot Poisoner", "Max": "Backup", "Vic": "Vest"}
    table = after({"Poe": "Vic", "Kim": "kill Cy", "Bea": "block Dot"}, players)
    table.close()
    stage = table.rules.stage()
    tables = stage.tables(table.state, table.roster)
    again, roster = stage.position(tables, table.dice, "export")
    assert (stage.units(again), stage.game(again)) == (
        stage.units(table.state),
        stage.game(table.state),
    )
    assert stage.tables(again, roster) == tables
    assert tables["players"]["Vic"]["statuses"] == [
        {"key": "poisoned", "first": 4, "last": 4, "source": "Poe"}
    ]
