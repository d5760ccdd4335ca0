"""The sums here were worked out from the rulebook."""

import re
import tomllib
from functools import cache
from itertools import chain

import pytest

from moderator import games
from moderator.engine.dice import Dice
from moderator.engine.events import Event
from moderator.engine.orders import Said
from moderator.engine.rigged import RiggedDice, Rigging
from moderator.hosting.record.explaining import sections
from moderator.hosting.record.records import Record
from moderator.press.press import Press
from moderator.simulation.playing import turns
from tests.rehearsal import NAMES

pytestmark = pytest.mark.xdist_group("explaining")  # they share improvised games

RULES = games.load("mythrill")
PRESSES = {language: Press(RULES, language) for language in ("en", "ru")}


def night(players, *, host="none", offer=(), falls=None, votes=None, **messages):
    """Every chance fails, save those in `falls`."""
    tables = tomllib.loads(f"[players]\n{players}") | {"start": {"host": host, "offer": [*offer]}}
    state, roster = RULES.stage().position(tables, Dice(b"", "main", 0), "test")
    orders = [
        o
        for s, text in messages.items()
        for o in RULES.read_orders(state, s, Said(text), roster).orders
    ]
    orders += [RULES.read_vote(state, seat, text, roster) for seat, text in (votes or {}).items()]
    rigging = Rigging("fail", falls={(key, "", ""): [fall] for key, fall in (falls or {}).items()})
    outcome = RULES.resolve(state, orders, RiggedDice(b"", "main", 1, rigging))
    return Record(RULES, roster, 1, state, orders, outcome.events, outcome.state)


def told(record, seat=None, language="en"):
    return {one.heading: one.lines for one in sections(record, PRESSES[language], language, seat)}


def cast(**roles):
    return "\n".join(f'{name} = {{ role = "{role}" }}' for name, role in roles.items())


def two_on_the_dragon():
    players = cast(Ann="Dragon", Bob="Berserker", Cy="Armorer")
    return night(players, host="dwarves", Bob="Furious strike Ann", Cy="Scimitar Ann")


def test_scales_count_for_each_hit_and_the_hosts_guard_once():
    story = told(two_on_the_dragon())

    assert story["Night 1: the orders"] == [
        "The Dragon (Ann), at 15 hp, gives no orders.",
        "The Berserker (Bob), at 7 hp, orders: Furious strike → Ann.",
        "The Armorer (Cy), at 7 hp, orders: Scimitar → Ann.",
    ]
    assert story["Cycle 8"] == [
        "The Berserker (Bob) uses Furious strike on the Dragon (Ann).",
        "The Armorer (Cy) uses Scimitar on the Dragon (Ann).",
        "Furious strike by the Berserker (Bob) comes at the Dragon (Ann) with 3 melee damage. "
        "Scales: 3 − 1 = 2. Hosts' guard, from its allowance for the night: 2 − 1 = 1. "
        "The Dragon (Ann) loses 1 hp: 15 − 1 = 14.",
        "Scimitar by the Armorer (Cy) comes at the Dragon (Ann) with 3 melee damage. "
        "Scales: 3 − 1 = 2. The Dragon (Ann) loses 2 hp: 14 − 2 = 12.",
    ]
    assert story["Dawn"][-1] == "The Dragon (Ann) began the night with 15 hp and ends it with 12."


def test_in_russian_roles_are_declined():
    assert told(two_on_the_dragon(), language="ru")["Цикл 8"][-1].endswith(
        "(Cy) по Дракону (Ann): ближний урон 3. «Чешуя»: 3 − 1 = 2. "
        "Дракон (Ann) теряет 2 хп: 14 − 2 = 12."
    )


def test_a_player_is_shown_only_what_concerns_them():
    story = told(two_on_the_dragon(), "Cy")

    assert len(story["Cycle 8"]) == 2
    assert "Bob" not in str(story)


def test_a_roll_gives_its_chance_its_face_and_its_verdict():
    players = cast(Ann="Chief", Bob="Mage", Cy="Wulfgar") + (
        '\nDee = { role = "Armorer", inside = true }'
    )
    falls = {"mage.mage/double": 25, "armorer.nimble": 49.5}
    story = told(night(players, falls=falls, Ann="Axe Bob", Cy="Hit Dee"))

    assert story["Cycle 8"][2:] == [
        "Axe by the Chief (Ann) comes at the Mage (Bob) with 2 melee damage. "
        "Mage: the Mage (Bob) has a chance of 25% to take double damage. "
        "The roll is 25, within 25: yes. Mage: 2 × 2 = 4. The Mage (Bob) loses 4 hp: 5 − 4 = 1.",
        "Hit by Wulfgar (Cy) comes at the Armorer (Dee) with 2 melee damage. "
        "Sure-footed in the Hall: the chance is 50% instead of 25%. "
        "Nimble: the Armorer (Dee) has a chance of 50% to dodge. "
        "The roll is 49.5, within 50: yes. Nimble stops the hit.",
    ]


def test_a_block_names_its_rule_and_so_does_an_immunity():
    players = cast(Ann="Chief", Bob="Brute", Cy="Wulfgar", Dee="Spy")
    story = told(night(players, Cy="Hammer to the wall Ann", Dee="Net Bob", Bob="Hit Cy"))

    assert story["Cycle 7"][-2:] == [
        "Net blocks the Brute (Bob) from here on.",
        "Rage keeps Hammer to the wall from blocking the Chief (Ann).",
    ]
    assert story["Cycle 8"] == ["Net stops the Brute (Bob) from using Hit."]


def test_a_vote_is_weighed_tallied_and_settled_by_lot():
    votes = {"Ann": "Bob / Block", "Bob": "Ann / Block", "Cy": "Ann / Block", "Dee": "Ann / Block"}
    falls = {"chief.dull": 3, "tie/player": "Bob"}
    players = cast(Ann="Regis", Bob="Brute", Cy="Chief", Dee="Spy")
    record = night(players, offer=["evil.block"], votes=votes, falls=falls)

    assert told(record)["Cycle 0: the vote"] == [
        "Regis (Ann) votes for the Brute (Bob) and Block. Ruby: the vote weighs 2 instead of 1.",
        "The Brute (Bob) votes for Regis (Ann) and Block.",
        "The Chief (Cy) votes for Regis (Ann) and Block. "
        "Dull: the Chief (Cy) has a chance of 25% to lose the vote. "
        "The roll is 3, within 25: yes. Dull: the vote weighs 0 instead of 1.",
        "The Spy (Dee) votes for Regis (Ann) and Block.",
        "In all, Regis (Ann) has 2 votes. Block: 2.",
        "In all, the Brute (Bob) has 2 votes. Block: 2.",
        "The lead is shared, so a lot picks the nominee. "
        "Among Regis (Ann) and the Brute (Bob), the die shows 2 of 2: the Brute (Bob).",
        "The execution falls on the Brute (Bob): Block.",
    ]
    assert told(record, "Dee")["Cycle 0: the vote"] == told(record)["Cycle 0: the vote"][3:]


def test_a_visitor_learns_why_they_were_hit_and_healing_stops_at_the_maximum():
    players = cast(Ann="Chief", Bob="Wulfgar", Cy="Shaman")
    story = told(night(players, Ann="Circular strike Bob", Cy="Herb Bob"))
    capped = told(night(players.replace('"Wulfgar"', '"Wulfgar", hp = 7'), Cy="Herb Bob"))

    assert story["Cycle 9"][1:] == [
        "The Shaman (Cy) is caught as a visitor. Circular strike by the Chief (Ann) comes at "
        "the Shaman (Cy) with 1 melee damage. "
        "Mage: the Shaman (Cy) has a chance of 25% to take double damage. "
        "The roll is 100, over 25: no. The Shaman (Cy) loses 1 hp: 5 − 1 = 4.",
        "Herb heals Wulfgar (Bob): 6 + 2 = 8 hp.",
    ]
    assert capped["Cycle 9"][-1] == (
        "Herb would heal Wulfgar (Bob) by 2, but stops at full health: 7 + 1 = 8 hp."
    )


def test_an_attacker_learns_who_stepped_in():
    players = cast(Ann="Wulfgar", Bob="Shaman", Cy="Brute")

    assert told(night(players, Ann="Hit Bob", Cy="Brute Bob"), "Ann")["Cycle 8"][-1] == (
        "The Brute (Cy) takes a hit that was meant for the Shaman (Bob). Hit by Wulfgar (Ann) "
        "comes at the Brute (Cy) with 2 melee damage. The Brute (Cy) loses 2 hp: 8 − 2 = 6."
    )


def test_a_roll_among_several_results_gives_the_band_that_it_fell_in():
    players = cast(Ann="Mage", Bob="Chief")
    story = told(night(players, falls={"mage.magic_sphere": 80}, Ann="Magic sphere Bob"))

    assert story["Cycle 5"][-1] == (
        "Magic sphere: the Mage (Ann) rolls 80, which is over 75 and within 100: a miss."
    )


def test_a_players_name_stays_text():
    record = night('"<h>{rule}</h> & co" = { role = "Chief" }\nBob = { role = "Spy" }')

    assert told(record)["Night 1: the orders"][0].startswith("The Chief (<h>{rule}</h> & co), at 9")


def test_a_stored_step_of_rules_that_have_since_changed_is_still_told():
    record = two_on_the_dragon()
    gone = {"cycle": 3, "rule": "dragon.tail", "actor": "Ann"}
    record.events.append(Event("step", "host", gone | {"what": "sweeps"}))
    record.events.append(Event("roll", "host", gone | {"chance": 5, "rolled": 9, "passed": False}))

    assert told(record)["Cycle 3"] == [
        "Dragon.tail: sweeps.",
        "Dragon.tail: the Dragon (Ann) has a chance of 5% that it works. "
        "The roll is 9, over 5: no.",
    ]


@cache
def improvised(seed):
    roster = {str(seat): name for seat, name in enumerate(NAMES, start=1)}
    return [
        Record(RULES, roster, t.number, t.before, t.orders, t.outcome.events, t.outcome.state)
        for t in turns(RULES, len(roster), seed)
        if t.number
    ]


def remarks_of(record):
    return [one for paragraph in RULES.explain(record.events) for one in paragraph["remarks"]]


def test_the_steps_account_for_every_point_of_health():
    for record in (record for seed in range(6) for record in improvised(seed)):
        hp = {seat: unit.hp for seat, unit in record.before.units.items()}
        for remark in remarks_of(record):
            blanks, key = remark["blanks"], remark["keys"][0]
            seat = (blanks.get("target") or blanks.get("actor") or [{}])[0].get("seat")
            if key.startswith("sum.hp"):
                assert blanks["before"] == hp[seat], remark
                hp[seat] = blanks["after"]
            elif "hp" in blanks or key.startswith("step.dies"):
                hp[seat] = blanks.get("hp", 0)
        assert hp == {seat: unit.hp for seat, unit in record.after.units.items()}


@pytest.mark.parametrize("language", PRESSES)
def test_every_kind_of_step_has_words_of_its_own(language):
    """Tells each night that brings kinds of remark that have not been told yet."""
    seen = set()
    for record in (record for seed in range(6) for record in improvised(seed)):
        kinds = {tuple(remark["keys"][-3:]) for remark in remarks_of(record)}
        if len(kinds - seen) > 1:
            text = "\n".join(chain(*told(record, language=language).values()))
            steps = "|".join({e.data.get("what", "step") for e in record.events})
            assert not re.search(rf"[a-z][._][a-z]|: ({steps})\.|None|\{{|  ", text)
            rolled = [e for e in record.events if e.kind == "roll" and e.data["rolled"]]
            assert len(re.findall("The roll is|Выпало", text)) == len(rolled)
            seen |= kinds
    assert len(seen) > 60
