"""The data has what the rulebook has: as many of each thing, and the figures that it prints."""

from collections import Counter

import pytest

from moderator import games
from moderator.engine.dice import Dice
from moderator.engine.ruleset import BadSetting
from tests.games.mythrill.playing import rules

OUR_OWN_ROLES = ["ghost", "troll", "assassin"]
ENTRIES = games.load("mythrill", {"without": OUR_OWN_ROLES}).book("en")["entries"]

# In the rulebook's notation: cycle, z charges, p cooldown, and damage with its type. Then: t the
# most targets, # inside, ## as host, + together, self if it may be aimed at its user.
ACTIONS = """
    everyone.entry              c11
    lord.hit                    c8 3b t1
    lord.infect                 c11 z1 t1
    lord.spray                  c7 z2 p2 t2 #
    lord.slow_effect            c1 z1 #
    illithid.mental_hit         c8 2m t1
    illithid.distortion         c6 p1 t2
    illithid.concentration      c5
    illithid.accelerator        c1 p1 +
    illithid.piercer            c1 p2 +
    illithid.control            c1 z1 t1 +
    illithid.full_control       c1
    illithid.interference       c1 p3
    dragon.wall_of_fire         c5 p1 t2
    dragon.stream_of_fire       c8 p1 3m t1
    dragon.paw_strike           c8 2b t1
    dragon.roar                 c5 p3
    dwarf.hit                   c8 1b t1
    dwarf.kick                  c8 p2 1b t1
    dwarves.sabotage            c2 z1 2b t2
    orcs.wild_rage              c2 z1 +
    chief.shout                 c5 z1 p1
    chief.axe                   c8 2b t1
    chief.head_on               c1 z1 +
    chief.circular_strike       c8 p3 2b t1
    shaman.herb                 c9 t1 self
    shaman.talking_with_spirits c10 t1
    shaman.energy_of_madness    c8 p2 1m t1
    shaman.spirit_prison        c7 p1 t1
    berserker.furious_strike    c8 p3 3b t1
    berserker.hit               c8 2b t1
    berserker.frenzy            c5 z1 ##
    brute.defense               c7 p2 t1 self
    brute.hit                   c8 2b t1
    brute.brute                 c1 p3 t1
    goblin.dart                 c8 1s t1
    goblin.poison_dart          c8 p1 1s t1
    drow.levitation             c2 z1 +
    drow.sphere_of_darkness     c2 z1 t1 +
    priestess.dark_might        c2 z1
    priestess.yochlol           c1 z1 t1
    priestess.whip_strike       c8 p1 1b t3
    priestess.torture           c8 p2 1b t1
    priestess.hit               c8 2m t1
    armorer.acceleration        c1 p2 +
    armorer.scimitar            c8 3b t1
    armorer.defense             c5
    armorer.vortex              c1 p1 1b
    armorer.supplies            c8 z1 #
    spy.poisoned_knife          c8 p1 1s t1
    spy.net                     c7 p2 t1
    spy.poison_cloud            c8 z1 t1
    spy.dagger                  c8 1b t1
    mage.siphoning              c8 p1 1m t1
    mage.magic_sphere           c5 1m t1
    mage.summon_demon           c11 #
    mage.collapse               c8 z1 2a t1 ##
    company.search              c2 #
    bruenor.strong_hit          c8 p1 3b t1
    bruenor.defense             c5 p1 t1 self
    bruenor.hit                 c8 2b t1
    bruenor.native_tunnels      c6 p1 t1 #
    drizzt.double_hit           c8 p2 2b t2
    drizzt.hit                  c8 2b t1
    drizzt.concentration        c8 z2 p2 1b
    drizzt.gwenivivar           c5 p2 2b t1 +
    wulfgar.hit                 c8 2b t1
    wulfgar.throw_hammer        c8 p5 4s t1
    wulfgar.hammer_to_the_wall  c7 p2 t1
    wulfgar.strength            c8 p2 1b t1
    wulfgar.battle_rage         c8 z2 p1 4b t1 # +
    wulfgar.alcohol             c5 +
    catti.shot                  c8 2s t1
    catti.sniper_shot           c8 z1 4s t1
    catti.hail_of_arrows        c8 p3 1s t4
    regis.potion                c8 p1 t1 self
    regis.mace                  c8 1b t1
    regis.ruby                  c0 z1
    regis.hide_in_shadows       c5 p3 #
    demon.hit                   c8 1b t1
    demon.fright                c8 t1
    drauk.hit                   c8 1b t1
    drauk.web                   c7 p2 t1
    elemental.stone             c7 p1 t1
    elemental.hit               c8 2b t1
    pig.oink                    c8 1m t1
    monstrosity.hit             c8 4b t1
"""

# An event whose cycle is not given here is in cycle 4. Pig in a poke is drawn with the tally.
EVENT_CYCLES = {
    0: "neutral.pig_in_a_poke",
    1: """good.acceleration good.defense evil.yochlol neutral.polymorph neutral.transformation
        special.madness""",
    11: "good.resurrection special.elemental special.return",
}

# What each of the Hall's bonuses needs.
GATES = {
    "inside": """orcs.looting company.artifact_search lord.slow illithid.clarity
        illithid.clarity.surge chief.second_shout shaman.hall_hp armorer.hall_dodge drizzt.vortex
        wulfgar.toughness catti.hall_hp""",
    "hosting": """everyone.host_guard everyone.host_might drow.altar dwarf.no_fright
        shaman.regeneration brute.no_redirection armorer.fickle_vote spy.informers mage.no_block
        catti.keen_eye regis.no_cooldowns""",
}

TEAMS = {
    "dwarves": "dragon dwarf dwarf",
    "orcs": "chief shaman berserker brute goblin",
    "drow": "priestess armorer spy mage",
    "company": "bruenor drizzt wulfgar catti regis",
    "neutrals": "lord illithid",
}
LEFT_OUT = ["lord", "illithid", "goblin", "regis", "dwarf", "spy", "brute", "catti", "armorer"]


def of_kind(kind):
    return {key: entry for key, entry in ENTRIES.items() if entry["kind"] == kind}


def notation(action):
    marks = [
        f"c{action['cycle']}",
        action["charges"] and f"z{action['charges']}",
        action["cooldown"] and f"p{action['cooldown']}",
        action["damage"] and f"{action['damage']}{action['type']}",
        action["targets"] and f"t{action['targets']}",
        {"inside": "#", "hosting": "##"}.get(action["gate"]),
        action["together"] and "+",
        action["data"].get("aim") == "anyone" and "self",
    ]
    return " ".join(filter(None, marks))


def dealt(size):
    state = rules().set_up([f"s{n}" for n in range(size)], Dice(b"key", "main", 0)).state
    return [standing.secrets for standing in rules().standings(state).values()]


@pytest.mark.parametrize(
    ("kind", "count"),
    [
        ("role", 18),
        ("action", 87),
        ("threshold", 6),
        ("artifact", 8),
        ("double", 3),
        ("form", 2),
        ("event", 22),
        ("incident", 5),
    ],
)
def test_counts(kind, count):
    assert len(of_kind(kind)) == count


def test_roles_have_35_passives_and_teams_7_besides_night_terrors():
    passives = [p for key, p in of_kind("passive").items() if key != "wulfgar.night_terrors"]
    assert Counter(ENTRIES[p["of"]]["kind"] for p in passives) == {"role": 35, "team": 7}


def test_there_are_21_upgrades_from_the_hall_and_3_from_the_altar():
    gates = Counter(upgrade["gate"] for upgrade in of_kind("upgrade").values() if upgrade["gate"])
    assert gates == {"inside": 11, "hosting": 10, "altar": 3}


def test_roles_have_16_bonuses_from_the_hall():
    bonuses = [b for b in of_kind("bonus").values() if b["of"] in of_kind("role")]
    assert Counter(bonus["gate"] for bonus in bonuses) == {"inside": 8, "hosting": 8}


def test_what_each_bonus_needs():
    needs = {key: gate for gate, keys in GATES.items() for key in keys.split()}
    assert {key: bonus["gate"] for key, bonus in of_kind("bonus").items()} == needs


def test_five_actions_belong_to_teams():
    actions = [key for key, action in of_kind("action").items() if action["data"].get("racial")]
    assert Counter(key.split(".")[0] for key in actions) == Counter(
        dwarves=1, orcs=1, drow=2, company=1
    )


def test_energy_of_madness_deals_at_most_4():
    assert ENTRIES["shaman.energy_of_madness"]["data"]["effects"][0]["up_to"] == 4


def test_looting_has_4_results_and_power_6_sources():
    assert sum(entry["of"] == "orcs.looting" for entry in of_kind("outcome").values()) == 4
    assert sum(entry["of"] == "priestess.power" for entry in of_kind("quirk").values()) == 6


def test_the_packs():
    packs = Counter(event["of"] for event in of_kind("event").values())
    assert packs == {"good": 6, "evil": 6, "neutral": 5, "special": 5}


def test_the_figures_of_every_action():
    printed = dict(line.split(maxsplit=1) for line in ACTIONS.strip().splitlines())
    assert {key: notation(action) for key, action in of_kind("action").items()} == printed


def test_the_cycle_of_every_event():
    cycles = {key: event["cycle"] for key, event in of_kind("event").items()}
    given = {key: cycle for cycle, keys in EVENT_CYCLES.items() for key in keys.split()}
    assert cycles == dict.fromkeys(cycles, 4) | given


@pytest.mark.parametrize("size", range(10, 20))
def test_the_roster(size):
    seats = [(team, role) for team, roles in TEAMS.items() for role in roles.split()]
    for role in LEFT_OUT[: 19 - size]:
        seats.remove(next(seat for seat in seats if seat[1] == role))
    assert sorted((seat["team"], seat["role_key"]) for seat in dealt(size)) == sorted(seats)


@pytest.mark.parametrize("size", [9, 20])
def test_no_other_roster(size):
    with pytest.raises(BadSetting, match=f"10 to 19 players, not {size}"):
        dealt(size)
