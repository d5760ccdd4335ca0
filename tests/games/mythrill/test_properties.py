"""What holds on any night.

MOD_TEST_DEPTH=50 tries fifty times the examples, and -s shows how many pairs were put to the test.
"""

from collections import Counter
from dataclasses import replace
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, Phase, assume, given, settings
from hypothesis import strategies as st

from moderator import games
from moderator.engine.agenda import Agenda
from moderator.engine.dice import Dice
from moderator.games.mythrill.state import Worn
from moderator.games.mythrill.world import World
from tests.games.mythrill import twins
from tests.games.mythrill.nights import BOOK, DEPTH, RULES, nights, wild_nights

PAIRS = 4
BYSTANDERS = 2  # whose reports are compared in each pair
MOST_STEPS = 2000  # a night takes a few hundred

choosers = st.randoms(use_true_random=True)


@pytest.fixture(autouse=True, scope="module")
def endless_nights_fail():
    """They would otherwise hang, and perhaps while the examples are being drawn."""
    add = Agenda.add

    def counted(agenda, *arguments):
        agenda.steps_added = getattr(agenda, "steps_added", 0) + 1
        assert agenda.steps_added < MOST_STEPS, "this night does not end"
        return add(agenda, *arguments)

    with patch.object(Agenda, "add", counted):
        yield


def quick(examples):
    # Nights come from seeds, which shrinking cannot make simpler.
    return settings(
        max_examples=examples * DEPTH,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )


@quick(20)
@given(wild_nights(), choosers)
def test_the_order_of_submissions_never_changes_a_night(night, chooser):
    slots = {(order.seat, order.slot) for order in night.orders}
    drafts = [o for o in night.improvised("drafts").orders if (o.seat, o.slot) in slots]
    shuffled = chooser.sample(night.orders, len(night.orders))
    again = replace(night, orders=chooser.sample(drafts, len(drafts)) + shuffled)

    assert again.outcome.events == night.outcome.events
    assert RULES.dump(again.outcome.state) == RULES.dump(night.outcome.state)


@quick(40)
@given(wild_nights())
def test_every_night_ends(night):
    assert night.outcome.state.turn == night.state.turn + 1


@quick(40)
@given(wild_nights())
def test_hp_and_charges_stay_in_bounds(night):
    world = World(BOOK, night.outcome.state)
    for unit in night.outcome.state.units.values():
        assert 0 < unit.hp <= unit.max_hp if unit.alive else unit.hp == 0
        assert all(0 < double.hp <= BOOK.bodies[double.key].hp for double in unit.doubles)
        assert all(gifts >= 0 for gifts in unit.gifts.values())
        for key, spent in unit.spent.items():
            if key in world.sheet(unit).entries:
                assert 0 <= spent <= world.value(unit, "charges", BOOK.actions[key].charges, key)
        for key, left in unit.cooldowns.items():
            assert 0 < left <= BOOK.actions[key].cooldown
        for key in world.sheet(unit).resources:
            amount, most = world.resource(unit, key), world.capacity(unit, key)
            assert 0 <= amount <= (amount if most is None else most)


def keeps_a_secret(last_turn=6):
    """Makes a test of a function from a night to a pair of nights and the readers who matter most.

    A pair counts only if the function finds its difference live, and nothing that is public, or
    that those readers may feel, has come of the difference.
    """

    def test_of(pair):
        def test():
            tally = Counter()

            @quick(PAIRS)
            @given(nights(last_turn), choosers)
            def compare(night, chooser):
                tally["drawn"] += 1
                one, other, *readers = pair(night, chooser)
                tally["live"] += 1
                assume(not RULES.victory(one.outcome.state))
                assume(twins.public_facts(one) == twins.public_facts(other))
                unmoved = [s for s in one.seats() if _same(twins.own_facts, one, other, s)]
                assume(set(readers) <= set(unmoved))
                ignorant = [s for s in unmoved if _same(twins.knowledge, one, other, s)]
                readers = {*readers, *chooser.sample(ignorant, min(BYSTANDERS, len(ignorant)))}
                language = chooser.choice(["en", "ru"])
                first, second = (
                    twins.sent(night.state, night.outcome, readers, language)
                    for night in (one, other)
                )
                assert first == second
                tally["compared"] += 1

            compare()
            print(pair.__name__, dict(tally))
            assert tally["compared"] >= PAIRS

        return test

    return test_of


def _same(facts, one, other, seat):
    return facts(one, seat) == facts(other, seat)


def any_of(chooser, choices):
    assume(choices)
    return chooser.choice(choices)


def an_action(night, seat, chooser, wanted=lambda action: True):
    """One that the seat may order by itself, with no more than a target."""
    ready = [
        o["action"] for o in RULES.view(night.state, seat)["you"]["orders"] if not o["why_not"]
    ]
    plain = [a for a in map(BOOK.actions.get, ready) if a.aim not in ("ballot", "orders", "detour")]
    return any_of(chooser, [action for action in plain if wanted(action) and not action.joint])


def is_attack(action):
    return action.targets and action.effects[0].do == "hit" and action.newspaper == "all"


def may_sneak(unit):
    return unit.role != "dragon" and not unit.sneaked


@keeps_a_secret()
def test_a_stealth_action_looks_like_none(night, chooser):
    sneak = any_of(chooser, night.seats(may_sneak))
    action = an_action(night, sneak, chooser)
    targets = [any_of(chooser, night.seats(lambda unit: unit.seat != sneak))][: action.targets]
    acting = night.ordering(sneak, {"action": action.key, "targets": targets, "stealth": True})
    assume(acting.trace("acts", actor=sneak, stealth=True))
    return acting, night.ordering(sneak)


@keeps_a_secret()
def test_a_stealth_entry_looks_like_staying_outside(night, chooser):
    sneak = any_of(chooser, night.seats(lambda unit: may_sneak(unit) and not unit.inside))
    entering = night.ordering(sneak, {"action": "everyone.entry", "stealth": True})
    assume(entering.trace("enters", target=sneak, rule="everyone.entry"))
    return entering, night.ordering(sneak)


@keeps_a_secret()
def test_nobody_learns_who_killed_by_stealth_not_even_the_victim(night, chooser):
    assume(len(sneaks := night.seats(may_sneak)) >= 3)
    victim, *suspects = chooser.sample(sneaks, 3)
    night = night.altering(victim, hp=1).ordering(suspects[0]).ordering(suspects[1])
    pair = []
    for killer in suspects:
        action = an_action(night, killer, chooser, is_attack)
        killing = night.ordering(
            killer, {"action": action.key, "targets": [victim], "stealth": True}
        )
        assume(any(killer in death["killers"] for death in killing.trace("dies", target=victim)))
        pair.append(killing)
    return *pair, victim


REAL_FRIENDLY_FIRE = games.load(
    "mythrill",
    {
        "house_rules": {
            "passive": {"company.slacker_friends": {"vetoes": [{"stops": "introductions"}]}}
        }
    },
)


@keeps_a_secret()
def test_harmless_friendly_fire_looks_like_harm_even_to_its_author(night, chooser):
    assume(len(company := night.seats(lambda unit: unit.team == "company")) >= 2)
    attacker, friend = chooser.sample(company, 2)
    action = an_action(night, attacker, chooser, is_attack)
    harmless = night.ordering(attacker, {"action": action.key, "targets": [friend]})
    harmful = replace(harmless, rules=REAL_FRIENDLY_FIRE)
    assume(harmless.trace("vetoed", actor=attacker, target=friend, by="company.slacker_friends"))
    assume(harmful.outcome.state.units[friend].hp < harmless.outcome.state.units[friend].hp)
    return harmless, harmful, attacker


@keeps_a_secret()
def test_a_kick_that_expels_looks_like_one_that_hurts_even_to_the_dwarf(night, chooser):
    dwarf = any_of(chooser, night.seats(lambda unit: unit.face == "dwarf"))
    kicked = any_of(chooser, night.seats(lambda unit: unit.team != "dwarves"))
    night = night.altering(dwarf, cooldowns={}).ordering(kicked)
    night = night.ordering(dwarf, {"action": "dwarf.kick", "targets": [kicked]})
    seen = chooser.choice(["inside", "outside", "unknown"])
    inside, outside = (night.altering(kicked, inside=is_in, seen=seen) for is_in in (True, False))
    assume(inside.trace("leaves", target=kicked, rule="dwarf.kick"))
    assume(outside.trace("hit", target=kicked, rule="dwarf.kick", amount=1))
    return inside, outside, dwarf


@keeps_a_secret()
def test_vote_weights_show_to_nobody_not_even_one_whose_vote_is_lost(night, chooser):
    dull = any_of(chooser, night.seats(lambda unit: unit.face in ("chief", "berserker")))
    rich = any_of(chooser, night.seats(lambda unit: unit.seat != dull))
    gold = (*night.state.units[rich].statuses, Worn("orcs.looting.vote", 0, 1))
    one = night.altering(rich, statuses=gold)
    one = one.rigging({"chief.dull": True, "berserker.even_duller": True})
    other = night.rigging({"chief.dull": False, "berserker.even_duller": False})
    assume(one.trace("votes", actor=dull, weight=0) and other.trace("votes", actor=dull, weight=1))
    return one, other, dull


@keeps_a_secret(last_turn=3)
def test_the_spy_looks_to_a_checker_like_the_teammate_whose_role_is_shown(night, chooser):
    shaman = any_of(chooser, night.seats(lambda unit: unit.face == "shaman"))
    spy = any_of(chooser, night.seats(lambda unit: unit.role == "spy"))
    orc = any_of(chooser, night.seats(lambda unit: unit.team == "orcs" and unit.seat != shaman))
    assume(not {spy, orc} & night.state.units[shaman].knows.keys())
    check = {"action": "shaman.talking_with_spirits", "targets": [spy]}
    assume(not night.ordering(shaman, check).trace("dies", target=orc))
    fooled = night.ordering(shaman, check).rigging({"disguise": orc})
    told_true = twins.swapped(night, spy, orc).ordering(shaman, check)
    assume(fooled.trace("checks", actor=shaman, target=spy))
    assume(told_true.trace("checks", actor=shaman, target=spy))
    return fooled, told_true, shaman


@keeps_a_secret()
def test_a_night_looks_the_same_whoever_holds_the_hidden_roles(night, chooser):
    assume(len(hidden := night.seats(lambda unit: not unit.named)) >= 2)
    one, other = chooser.sample(hidden, 2)
    assume(night.state.units[one].role != night.state.units[other].role)
    return night, twins.swapped(night, one, other)


class StackedDice(Dice):
    def __init__(self, order):
        super().__init__(b"deal", "main", 0)
        self.order = order

    def shuffled(self, choices, purpose, actor=""):
        return [choices[place] for place in self.order]


@quick(3)
@given(st.integers(10, 19), choosers)
def test_the_deal_looks_the_same_whoever_gets_the_other_roles(players, chooser):
    seats, order = list(twins.ROSTER)[:players], chooser.sample(range(players), players)
    first = RULES.set_up(seats, StackedDice(order))
    reader = chooser.choice(seats)
    dwarves = {seat for seat, unit in first.state.units.items() if unit.team == "dwarves"}
    known = dwarves if reader in dwarves else {reader}
    unknown = [place for seat, place in zip(seats, order, strict=True) if seat not in known]
    moved = iter(unknown[1:] + unknown[:1])
    second = RULES.set_up(seats, StackedDice([next(moved) if p in unknown else p for p in order]))

    assert RULES.standings(first.state) != RULES.standings(second.state)
    assert twins.sent(None, first, [reader], "en") == twins.sent(None, second, [reader], "en")
