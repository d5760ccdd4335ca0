"""Settings and house rules."""

import tomllib
from collections import Counter

import pytest

from moderator import games
from moderator.engine.dice import Dice
from moderator.engine.ruleset import BadSetting
from tests.games.mythrill.playing import Table, improvised_turns, rules


def load(text):
    return games.load("mythrill", tomllib.loads(text))


def dealt(ruleset, size):
    state = ruleset.set_up([f"s{n}" for n in range(size)], Dice(b"key", "main", 0)).state
    return Counter(one.secrets["role_key"] for one in ruleset.standings(state).values()), state


def test_a_roster_without_the_dragon_starts_with_a_vacant_hall():
    ruleset = load('roster = ["Chief", "dwarf", "Priestess"]')
    roles, state = dealt(ruleset, 3)
    assert (ruleset.seats, set(roles)) == (range(3, 4), {"chief", "dwarf", "priestess"})
    assert ruleset.view(state, None)["host"] is None


@pytest.mark.parametrize(
    ("turn", "size", "plain_packs", "specials"),
    [(1, 4, 3, 0), (2, 4, 3, 0), (3, 4, 3, 1), (5, 4, 3, 1), (6, 3, 2, 1), (20, 3, 2, 1)],
)
def test_the_packs_on_the_ballot(turn, size, plain_packs, specials):
    ballot = Table('Ann = { role = "Chief" }', f"turn = {turn}").state.ballot
    packs = Counter(event.split(".")[0] for event in set(ballot))
    assert (packs.total(), packs.pop("special", 0), len(packs)) == (size, specials, plain_packs)


def test_sick_fantasy_is_not_offered_without_entries():
    shipped = rules().book("en")["entries"]["neutral.sick_fantasy"]["parts"]
    others = ["neutral.pig_in_a_poke", "neutral.polymorph", "neutral.block_and_defense"]
    ruleset = games.load("mythrill", {"without": [*shipped, *others]})
    offered = {
        event
        for state, _, _ in improvised_turns(1, list("abcdefghij"), ruleset)
        for event in state.ballot
    }
    assert {event for event in offered if event.startswith("neutral")} == {"neutral.transformation"}


def test_house_rules_add_entries_and_change_them():
    ruleset = load("""
        [house_rules.role.chief]
        hp = 12
        [house_rules.outcome."neutral.sick_fantasy.anvil"]
        name = "An anvil"
        effects = [{ do = "hit", amount = 4, type = "a" }]
    """)
    table = Table(
        'Ann = { role = "Chief" }\nBob = { role = "Spy" }', 'offer = ["Sick fantasy"]', ruleset
    )
    table.play(
        {"Bob": "Ann / Sick fantasy"},
        {"neutral.sick_fantasy/outcome": "neutral.sick_fantasy.anvil"},
    )
    assert table.state.units["Ann"].hp == 12 - 4
    assert ruleset.title("neutral.sick_fantasy.anvil", "ru") == "An anvil"
    assert ruleset.version != rules().version


def test_without_strangers_teammates_know_each_others_nicks():
    ruleset = load('without = ["orcs.strangers"]\nroster = ["Chief", "Goblin", "Spy"]')
    _, state = dealt(ruleset, 3)
    seats = {one.secrets["role_key"]: seat for seat, one in ruleset.standings(state).items()}
    assert ruleset.view(state, seats["chief"])["you"]["known"] == [
        {"seat": seats["goblin"], "role": "orcs"}
    ]


def test_house_rules_that_never_end_are_an_error_and_not_a_hang():
    ruleset = load("""
        [house_rules.passive."chief.echo"]
        name = "Echo"
        [[house_rules.passive."chief.echo".triggers]]
        on = ["cycle 2", "rallied"]
        effects = [{ do = "signal", moment = "rallied" }]
    """)
    with pytest.raises(BadSetting, match="for ever in cycle 2"):
        Table('Ann = { role = "Chief" }', ruleset=ruleset).play()


ACTION = '[house_rules.action."chief.kick"]\nname = "Kick"\ncycle = 8\ntargets = 1\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("last_trun = 5", "settings: last_trun: unknown key; did you mean 'last_turn'?"),
        ("last_turn = 0", "last_turn: should be greater than or equal to 1, not 0"),
        ('ties = "coin"', "ties: should be 'lot' or 'no_execution', not 'coin'"),
        ('incidents = "no"', "incidents: should be a valid boolean"),
        ('roster = ["Cheif", "Spy"]', "roster: there is no role 'Cheif'; did you mean 'Chief'?"),
        ('roster = ["Chief", "Goblin"]', "at least two sides"),
        ('roster = ["Lord", "Lord", "Spy"]', "can have only one seat"),
        ('without = ["chief.ax"]', "did you mean 'chief.axe'?"),
        ("[house_rules.rol.x]", "house_rules.rol: unknown kind; did you mean 'role'?"),
        ("[house_rules.action.chief]", "taken by the role 'chief'"),
        (
            '[house_rules.role.elf]\nname = "Elf"\nhp = 3',
            "house_rules.role.elf.team: this key is required",
        ),
        ('[house_rules.passive.lucky]\nname = "Lucky"', "it belongs to nothing"),
        ('[house_rules.passive."cheif.lucky"]\nname = "Lucky"', "did you mean 'chief'?"),
        (
            ACTION + 'effects = [{ do = "hitt" }]',
            "effects[1]: there is no effect 'hitt'; did you mean 'hit'?",
        ),
        (
            ACTION + 'effects = [{ do = "hit", amont = 1 }]',
            '"chief.kick".effects[1].amont: unknown key',
        ),
        (ACTION + 'effects = [{ do = "attach", status = "poisn" }]', "did you mean 'poison'?"),
        (ACTION + 'effects = [{ do = "attach" }]', "names no status"),
        (ACTION + 'effects = [{ do = "block", to = "visitor" }]', "did you mean 'visitors'?"),
        (ACTION + 'when = "insde"', "there is no condition 'insde'; did you mean 'inside'?"),
        (ACTION + 'when = "at_least illithid.psi"', "as: at_least RESOURCE NUMBER"),
        (ACTION + 'when = "type x"', "there is no type 'x'"),
        (ACTION + 'status.modifiers = [{ stat = "type", becomes = "z" }]', "there is no type 'z'"),
        (ACTION + 'of = "chief.kick"', "it belongs to itself"),
        (ACTION + 'effects = [{ do = "attach", about = "visitors" }]', "cannot be about visitors"),
        (ACTION + 'status.modifiers = [{ stat = "vote" }]', "give exactly one of"),
        (ACTION.replace("1", "0") + 'effects = [{ do = "block" }]', "nobody to fall on"),
    ],
)
def test_a_wrong_setting_is_named_with_its_fix(text, message):
    with pytest.raises(BadSetting) as error:
        load(text)
    assert message in str(error.value)
