"""What an adjustment or a removal comes to under each game's rules."""

import re

import pytest

from moderator import games
from moderator.engine import amendments
from moderator.engine.amender import REMOVE, Change
from moderator.engine.amendments import Amendment
from moderator.engine.dice import Dice
from moderator.engine.events import private, public
from moderator.engine.orders import VOTE, Illegal, Order, Said
from moderator.engine.sitting import Sitting
from moderator.reading.changes import Changes

FIELD = "\n".join(["......", "..#...", "......"])


class Table:
    """An open turn, from the tables of a scenario."""

    def __init__(self, rules, players, settings=(), **tables):
        self.rules = games.load(rules, dict(settings))
        state, self.roster = self.rules.stage().position({"players": players, **tables}, dice(), "")
        self.open(state)

    def open(self, state):
        self.opening, self.sitting, self.given = state, Sitting(self.rules, state, dice()), 0

    @property
    def state(self):
        return self.sitting.state

    def read(self, seat, text):
        levers = self.rules.amender().levers(self.state, seat)
        return Changes(levers, lambda key: [self.rules.title(key, "en")]).read(text)

    def amend(self, seat, change, told):
        self.given += 1
        return self.sitting.take([Amendment(seat, change, told).order(self.given)])

    def adjust(self, seat, text):
        lever, change = self.read(seat, text)
        return self.amend(seat, change, lever.known_to)

    def remove(self, seat):
        return self.amend(seat, Change(REMOVE), "everybody")

    def order(self, seat, text):
        self.sitting.take(self.rules.read_orders(self.state, seat, Said(text), self.roster).orders)

    def spelled(self, seat):
        orders = [order for order in self.sitting.standing if order.seat == seat]
        return [self.rules.spell(order, self.roster, "en") for order in orders]

    def close(self):
        outcome = amendments.play(self.rules, self.opening, self.sitting.standing, dice())
        self.open(outcome.state)
        return outcome.events

    def living(self):
        return [seat for seat, one in self.rules.standings(self.state).items() if one.alive]

    def secret(self, seat, key):
        return self.rules.standings(self.state)[seat].secrets[key]


def dice():
    return Dice(b"key", "main", 1)


def mafia(*, turn=1, settings=(), **roles):
    town = dict.fromkeys(("Tom", "Tia", "Ted"), "Townie")
    return Table("mafia", {"Gus": "Goon"} | roles | town, settings, start={"turn": turn})


def hall(host="dwarves", **players):
    cast = {"Dru": {"role": "Drizzt"}, "Mag": {"role": "Mage"}} | players
    return Table("mythrill", cast, start={"turn": 2, "host": host, "offer": ["Resurrection"]})


def test_a_backup_succeeds_the_removed_but_no_lover_dies_and_no_bomb_goes_off():
    table = mafia(Cop="Lover Cop", Bea="Backup", Lou="Lover", Bom="Bomb")
    told = table.remove("Cop")
    table.remove("Bom")
    assert [event.kind for event in private(told, "Bea")] == ["became"]
    assert "Cop" in table.secret("Bea", "role")
    assert table.living() == ["Gus", "Bea", "Lou", "Tom", "Tia", "Ted"]


@pytest.mark.parametrize(
    ("flips", "shown"),
    [("full", ("cop", "town")), ("side", (None, "town")), ("none", (None, None))],
)
def test_the_removed_flip_as_the_dead_do(flips, shown):
    _, died = public(mafia(Cop="Cop", settings={"flips": flips}).remove("Cop"))
    assert (died.data["role"], died.data["side"]) == shown


def test_the_removed_have_no_share_in_a_win_and_a_revival_takes_a_win_back():
    table = mafia()
    table.remove("Tom")
    table.remove("Gus")
    assert table.sitting.is_over
    assert table.rules.victory(table.state).seats == ("Tia", "Ted")
    table.adjust("Gus", "revive")
    assert not table.sitting.is_over
    assert "verdict" in [event.kind for event in table.close()]


def test_shots_may_be_taken_away_or_go_beyond_the_card():
    table = mafia(turn=2, Vic="1-shot Vigilante", Tim="Townie", Tex="Townie")
    table.order("Vic", "kill Tom")
    table.adjust("Vic", "shots 0")
    assert table.spelled("Vic") == []
    table.adjust("Vic", "shots +2")
    for victim in ("Tom", "Tia"):
        table.order("Vic", f"kill {victim}")
        table.close()
        table.close()
    assert table.living() == ["Gus", "Vic", "Tim", "Tex", "Ted"]
    assert table.read("Vic", "shots 1")[0].value == 0


def test_nobody_learns_of_poison_of_a_vest_or_of_a_role_that_seems_another():
    insane = '[role.fool]\nname = "Fool"\nseems = "cop"\nactions = ["investigate"]'
    table = mafia(Bea="1-shot Bulletproof", settings={"rules_files": {"a.toml": insane}})
    assert table.adjust("Tom", "add poisoned") == table.adjust("Bea", "shots 2") == []
    assert "fool" not in str(private(table.adjust("Tia", "role Fool"), "Tia"))
    table.close()
    assert "Tom" in table.living()
    table.close()
    assert "Tom" not in table.living()


def test_the_hall_falls_at_dawn_with_a_removed_leader_and_nobody_is_its_heir():
    table = hall("orcs", Chi={"role": "Chief", "inside": True}, Sha={"role": "Shaman"})
    table.remove("Chi")
    assert table.state.host == "orcs"
    table.close()
    assert table.state.host is None


def test_nothing_brings_the_removed_back_to_the_hall():
    table = hall(Dwa={"role": "Dwarf"}, Dra={"role": "Dragon"})
    table.remove("Dwa")
    with pytest.raises(Illegal, match="dead_target"):
        table.rules.read_vote(table.state, "Dru", "Dwa / Resurrection", table.roster)
    table.close()
    assert table.state.questions == ()
    table.close()
    assert "Dwa" not in table.living()


def test_removing_one_who_awaits_rebirth_ends_the_game_and_the_vote_to_raise_them():
    rebirth = {"seat": "Dwa", "turn": 3, "cycle": 11, "rule": "dwarves.thousands"}
    players = {"Dru": {"role": "Drizzt"}, "Dwa": {"role": "Dwarf", "alive": False}}
    table = Table("mythrill", players, start={"offer": ["Resurrection"], "rebirths": [rebirth]})
    table.sitting.take([Order("Dru", VOTE, {"target": "Dwa", "event": table.state.ballot[0]})])
    assert table.rules.victory(table.state) is None
    table.remove("Dwa")
    assert (table.spelled("Dru"), table.rules.victory(table.state).seats) == ([], ("Dru",))


def test_a_night_order_loses_only_the_action_aimed_at_the_removed():
    table = hall(Dra={"role": "Dragon"})
    table.order("Dru", "Gwenivivar Dra\nDouble hit Mag")
    table.remove("Mag")
    assert table.spelled("Dru") == ["Gwenivivar → Dra"]


def test_poison_from_the_host_bites_tonight_and_for_as_long_as_was_said():
    table = hall(Dra={"role": "Dragon"})
    table.adjust("Dru", "hp 4")
    table.adjust("Dru", "add poison for 1 night")
    table.close()
    table.close()
    assert table.secret("Dru", "hp") == 3


def arena():
    places = {"Ann": ("red", "A1"), "Bob": ("blue", "C1"), "Cyd": ("blue", "F3")}
    players = {n: {"fighter": "Knight", "team": team, "at": at} for n, (team, at) in places.items()}
    return Table("arena", players, map=FIELD, gates={"red": ["A3"], "blue": ["F1"]})


def test_a_removed_fighter_scores_nothing_never_returns_and_is_not_struck_at():
    table = arena()
    table.order("Ann", "move to B1 and attack Bob")
    table.remove("Bob")
    assert table.spelled("Ann") == ["Move to B1"]
    table.close()
    assert (table.living(), table.secret("Ann", "score")) == (["Ann", "Cyd"], 0)
    table.remove("Cyd")
    assert table.rules.victory(table.state).seats == ("Ann",)


def test_a_spoilt_choice_gives_way_to_the_next():
    table = arena()
    table.order("Ann", "if possible attack Bob, otherwise guard")
    table.remove("Bob")
    assert table.spelled("Ann") == ["Guard"]


def test_xp_brings_its_levels_and_a_removal_does_not_lower_the_reward():
    players = {"Ann": {"calling": "Knight", "at": "A1"}, "Bob": {"calling": "Mage", "at": "B1"}}
    table = Table("siege", players, map=FIELD)
    table.adjust("Ann", f"xp {table.rules.book('en')['figures']['levels'][1]}")
    table.remove("Bob")
    view = table.rules.view(table.state, "Ann")
    assert (view["you"]["level"], view["reward"]["defenders"]) == (3, (1, 1))


@pytest.mark.parametrize(
    ("text", "change"),
    [
        *((text, Change("hp", to=4)) for text in ("hp 4", "HP=4", "set hp to 4.", "4 hp", "хп 4")),
        *((text, Change("hp", to=3)) for text in ("hp -2", "hp-2", "hp – 2", "−2 hp")),
        ("health +1", Change("hp", to=6)),
        ("poison", Change("add", "poison", 2)),
        ("add Poison for 3 turns", Change("add", "poison", 3)),
        ("+poison 1", Change("add", "poison", 1)),
        ("cure frozen", Change("clear", "frozen")),
        ("Gwenivivar cooldown 2", Change("cooldown", "drizzt.gwenivivar", 2)),
        ("inside", Change("inside")),
    ],
)
def test_a_change_is_read_as_hosts_write_it(text, change):
    table = hall(Dru={"role": "Drizzt", "hp": 5, "statuses": ["Frozen"]})
    assert table.read("Dru", text)[1] == change


@pytest.mark.parametrize(
    ("table", "seat", "text", "cause"),
    [
        (hall, "Dru", "hp 0", "may be from 1 to 6, not 0"),
        (hall, "Dru", "hp +1", "may be from 1 to 6, not 7"),
        (hall, "Dru", "add posion", "did you mean 'Poison'?"),
        (hall, "Dru", "add poison for 0", "from 1 to 99 turns"),
        (hall, "Dru", "add defense", "say which: add brute.defense, "),
        (hall, "Dru", "clear poison", "the statuses held: none"),
        (hall, "Dru", "insde", "did you mean 'inside'? Otherwise choose from: hp N, inside, "),
        (hall, "Dru", "", "choose from: hp N"),
        (mafia, "Tom", "hp 3", "choose from: vote N, role ROLE, side SIDE, add STATUS"),
        (mafia, "Tom", "role Dokter", "did you mean 'Doctor'?"),
        (mafia, "Tom", "side neutral", "say which side"),
        (arena, "Ann", "square C1", "someone stands on C1"),
        (arena, "Ann", "square C2", "C2 is no place to stand"),
        (arena, "Ann", "move to Z9", "off the map, which ends at F3"),
    ],
)
def test_a_wrong_change_is_refused_with_its_cause(table, seat, text, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        table().read(seat, text)
