"""Setups, the names of roles, and a host's mistakes in either."""

from collections import Counter

import pytest

from moderator import games
from moderator.engine.dice import Dice
from moderator.engine.ruleset import BadSetting
from tests.games.mafia.table import Table, rules


def dealt(mafia, players, key=b"key"):
    outcome = mafia.set_up([str(seat) for seat in range(players)], Dice(key, "main", 0))
    return outcome, [one.secrets for one in mafia.standings(outcome.state).values()]


@pytest.mark.parametrize("players", range(5, 26))
def test_the_standard_setup_serves_any_table_with_about_a_quarter_mafia(players):
    outcome, secrets = dealt(rules(), players)
    assert players / 7.5 < Counter(one["side"] for one in secrets)["mafia"] <= players / 4
    assert rules().victory(outcome.state) is None
    shown = rules().view(outcome.state, None)["setup"]["roles"]
    assert {(row["role"], row["side"]): row["count"] for row in shown} == Counter(
        (one["role_key"], one["side"]) for one in secrets
    )


def test_a_semi_open_setup_deals_each_of_its_games_and_shows_none():
    mafia = rules(setup="crossroads")
    deals = [dealt(mafia, 9, bytes([key])) for key in range(40)]
    assert len({tuple(sorted(one["role"] for one in secrets)) for _, secrets in deals}) == 6
    assert len({str(mafia.view(outcome.state, None)) for outcome, _ in deals}) == 1
    assert mafia.circle_keys() == ["mafia_chat", "masons"]


def test_a_closed_setup_shows_nothing_of_its_roles():
    mafia = rules(roles={"Godfather": 1, "Mayor": 1, "Townie": 3}, open_setup=False)
    plain = rules(roles={"Goon": 1, "Mason": 4}, open_setup=False)
    assert mafia.book("en") == plain.book("en")
    assert mafia.circle_keys() == plain.circle_keys()
    assert mafia.view(dealt(mafia, 5)[0].state, None) == plain.view(dealt(plain, 5)[0].state, None)


def test_the_count_warns_of_weights_only_where_there_may_be_some():
    mayor = rules(roles=["Goon", "Mayor", "Townie"])
    assert mayor.view(dealt(mayor, 3)[0].state, None)["weighted"]
    assert not rules().view(dealt(rules(), 9)[0].state, None)["weighted"]


def test_an_innocent_child_is_announced_at_the_deal():
    outcome, secrets = dealt(rules(roles=["Goon", "Innocent Child", "Townie"]), 3)
    seat = str([one["role"] for one in secrets].index("Innocent Child"))
    announced = [event.data for event in outcome.events if event.audience == "public"]
    assert announced == [{"seat": seat, "fact": "side", "result": "town"}]


@pytest.mark.parametrize(
    ("written", "role", "side"),
    [
        ("vanilla townie", "Townie", "town"),
        ("Mafia", "Goon", "mafia"),
        ("Mafia Goon", "Goon", "mafia"),
        ("Bulletproof", "Bulletproof Townie", "town"),
        ("One-Shot Bulletproof Townie", "1-shot Bulletproof Townie", "town"),
        ("12x vig", "12-shot Vigilante", "town"),
        ("Odd night Mafia role-blocker", "Odd-night Roleblocker", "mafia"),
        ("Town Ninja Vigilante", "Ninja Vigilante", "town"),
        ("Strongman Serial Killer", "Strongman Serial Killer", "killers"),
        ("Serial Killer Strongman", "Serial Killer Strongman", "killers"),
        ("Godfather Roleblocker", "Godfather Roleblocker", "mafia"),
        ("Ninja Strongman", "Ninja Strongman", "mafia"),
        ("Neutral Survivor", "Survivor", "survivors"),
        ("Vanilla Mafia", "Goon", "mafia"),
        ("N2 Day Vig", "Night 2 Day Shooter", "town"),
        ("bus_driver", "Bus Driver", "town"),
        ("Доктор", "Doctor", "town"),
        ({"role": "Jester", "side": "Third party"}, "Jester", "jesters"),
        ({"role": "Cop", "side": "mafia", "modifiers": "2-shot"}, "2-shot Cop", "mafia"),
    ],
)
def test_a_role_is_read_as_people_write_it(written, role, side):
    table = Table({"Ann": written})
    secrets = table.rules.standings(table.state)["Ann"].secrets
    assert (secrets["role"], secrets["side"]) == (role, side)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_no_two_roles_or_modifiers_share_a_name(language):
    mafia = rules()
    for key in mafia.tables.of_kind("role") + mafia.tables.of_kind("modifier"):
        key += ":2" * ("number" in mafia.tables[key].fields)
        table = Table({"Ann": {"role": f"{mafia.title(key, language)} Visitor", "side": "town"}})
        assert table.state.units["Ann"].role.split("+")[0] == key


KILL = {"do": "kill"}


def own(kind, **fields):
    return {"house_rules": {kind: {"mine": {"name": "Mine", **fields}}}}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"setup": "vilage"}, "setup: there is no setup 'vilage'; did you mean 'village'?"),
        ({"roles": ["Goon", "Docter", "Cop"]}, "'Docter'; did you mean 'Doctor'?"),
        ({"roles": ["Goon", "Weak Bus Drver", "Cop"]}, "did you mean 'Bus Driver'?"),
        ({"roles": ["Goon", "0-shot Cop", "Cop"]}, "did you mean '1-shot'?"),
        ({"roles": ["Goon", "1-shot Townie", "Cop"]}, "a limit, and no ability to limit"),
        ({"roles": ["Goon", "", "Cop"]}, "'' names no role"),
        ({"roles": "Goon, Cop"}, "at least 3 roles, and this has 2"),
        ({"roles": {"Goon": 2, "Townie": 2}}, "Mafia would have won at the deal"),
        ({"roles": "Goon, Ninja Cop, Cop"}, "write 'Mafia Ninja Cop' or 'Town Ninja Cop'"),
        ({"roles": "Goon, Neutral Cop, Cop"}, "choose from: Cult, Serial Killer, Jester"),
        ({"roles": "Goon, Cop, Cop", "setup": "city"}, "`roles` is set too"),
        (own("role", shots=2), 'write has = ["2-shot"]'),
        ({"roles": {"Cop": 3}}, "no role is hostile"),
        ({"roles": {"Cop": "two"}}, "the number of seats for 'Cop'"),
        ({"precedence": "modbto"}, "did you mean 'modbot'?"),
        ({"precedence": ["block", "swap"]}, "list each of these once"),
        ({"without": ["investigate"]}, "the setup 'standard' deals a role that is left out"),
        (own("role", modifiers=["Bulletprof"]), "mine.modifiers: there is no role or modifier"),
        (own("role", has=["Mine"]), "it has itself"),
        (own("role", modifiers=[{"stat": "side", "set": 1}]), "takes becomes"),
        (own("action", effects=[{"do": "block", "to": "visitors"}]), "before anyone has visited"),
        (own("action", targets=0, effects=[{"do": "kill"}]), "nobody to fall on"),
        (own("modifier", number="shots"), "an {n} in the name"),
        (own("setup", one_of=[["Goon"], ["Goon", "Cop"]]), "as many roles as the first"),
        ({"house_rules": {"role": {"a+b": {"name": "A"}}}}, "a key may hold only"),
    ],
)
def test_a_mistake_is_named(settings, message):
    with pytest.raises(BadSetting) as error:
        games.load("mafia", settings)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("settings", "doubt"),
    [
        (own("action"), "nobody has this action"),
        (own("status"), "nothing attaches this status"),
        (own("circle"), "nobody is in this circle"),
        (own("role"), "never deals this role"),
        (own("setup", roles="Goon, Cop, Cop"), 'set setup = "mine"'),
        (own("role", name="cop"), "[role.cop] has this name too"),
        (own("side", wins="parity", circle="mafia_chat"), "shares a circle with Mafia"),
        (own("role", triggers=[{"on": "death", "effects": [KILL]}]), "no other player"),
        (own("role", triggers=[{"on": "killed", "effects": [{"do": "block"}]}]), "changes nothing"),
        (own("action", effects=[KILL | {"to": "second"}]), "falls on nobody"),
        (own("action", effects=[KILL | {"to": "source"}]), "falls on nobody"),
        (own("action", effects=[KILL], when="not ally"), "put 'not ally' on an effect"),
        (own("action", effects=[{"do": "redirect"}], targets=2), 'add aim = "detour"'),
        (own("action", effects=[{"do": "track"}], phase="day"), "nobody visits by day"),
        (own("action", effects=[{"do": "tell", "text": "Hi {name}"}]), "{name} is sent as it"),
        (own("action", phase="day", effects=[{"do": "block"}]), "its block changes nothing"),
        ({"house_rules": {"role": {"ninja": {"vetoes": []}}}}, "still read the old `text`"),
        ({"house_rules": {"role": {"cop": {"when": "odd"}}}}, "only a `text` can explain"),
        (
            {"house_rules": {"status": {"framed": {"modifiers": [{"stat": "vote", "set": 0}]}}}}
            | {"rules_files": {"f.toml": "[action.frame]\nshots = 1"}},
            "add wait = 1",
        ),
    ],
)
def test_what_cannot_work_is_doubted(settings, doubt):
    assert doubt in "\n".join(games.load("mafia", settings).doubts())


def test_a_role_that_is_dealt_raises_no_doubt():
    assert rules(**own("role", actions="track"), roles=["Goon", "Weak Mine", "Cop"]).doubts() == []


def test_a_side_goes_on_without_its_kill():
    table = Table({"Kim": "Goon"}, without=["team_kill"])
    assert table.rules.view(table.state, "Kim")["you"]["actions"] == []
