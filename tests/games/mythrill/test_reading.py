"""Orders and votes as people type them."""

import pytest

from moderator.engine.orders import Order, OrderError
from tests.games.mythrill.playing import Table

CAST = """
Ann = { role = "Chief" }
Bob = { role = "Wulfgar" }
Cy = { role = "High Priestess", doubles = { Drauk = 3, Elemental = 5 } }
Dee = { role = "Illithid", statuses = [{ key = "Control", about = "Ann" }] }
Eve = { role = "Regis" }
Marla = { role = "Mage", doubles = { Demon = 2, Elemental = 5 } }
Marlo = { role = "Shaman" }
Zed = { role = "Spy", alive = false }
"Sam and Max" = { role = "Dragon" }
"AC/DC" = { role = "Armorer" }
Entry = { role = "Goblin" }
"""


@pytest.fixture(scope="module")
def table():
    return Table(CAST, 'turn = 4\noffer = ["Hit", "Block", "Block and defense", "Return"]')


def reason(attempt, *arguments):
    with pytest.raises(OrderError) as refusal:
        attempt(*arguments)
    return refusal.value.reason


@pytest.mark.parametrize(
    "text",
    [
        *("Axe Bob", "axe on bob", "AXE → Bob", "Axe -> Bob", "Axe: Bob.", "Axe @Bob", "Axe (Bob)"),
        *("I'll use Axe on Bob tonight, please", "1. Axe Bob", "Night 4: Axe Bob", "- Axe Bob"),
        *("Chief: Axe Bob", "Hi! Axe Bob", "Hello,\n\nAxe Bob\n\nThanks!\nAnn", 'Axe "Bob"'),
        *(
            "My orders:\nAxe Bob\nThanks for hosting this game",
            "cancel\nAxe Bob",
            "Axe Bob, thanks",
        ),
        *("Топор Bob", "топор на Bob", "Привет!\nБью топором по Bob\nСпасибо"),
    ],
)
def test_ways_to_give_one_order(table, text):
    assert table.read("Ann", text) == [
        Order("Ann", "night", {"actions": [{"action": "chief.axe", "targets": ["Bob"]}]})
    ]


@pytest.mark.parametrize(
    ("seat", "text", "reading"),
    [
        ("Ann", "Wild rage; Axe Bob", "Wild rage; Axe → Bob"),
        ("Ann", "Axe Bob and Wild rage", "Axe → Bob; Wild rage"),
        (
            "Ann",
            "Head-on + Axe Bob, Circular strike Cy",
            "Head-on; Axe → Bob; Circular strike → Cy",
        ),
        ("Ann", "enter the hall", "Entry"),
        ("Ann", "Axe Entry", 'Axe → "Entry"'),
        ("Ann", "Axe Sam and Max", 'Axe → "Sam and Max"'),
        ("Ann", "idle", "idle"),
        ("Ann", "no action tonight", "idle"),
        ("Ann", "Cancel my orders", "cancel"),
        ("Bob", "stealth Hit Cy", "stealth Hit → Cy"),
        ("Bob", "Hit Cy (stealth)", "stealth Hit → Cy"),
        ("Bob", "скрытно удар Cy", "stealth Hit → Cy"),
        ("Cy", "Whip strike Ann and Bob", "Whip strike → Ann, Bob"),
        ("Cy", "whip ann bob eve", "Whip strike → Ann, Bob, Eve"),
        ("Cy", "Whip strike Sam and Max and AC/DC", 'Whip strike → "Sam and Max", "AC/DC"'),
        ("Cy", "Whip strike Ann, Entry", 'Whip strike → Ann, "Entry"'),
        ("Cy", "Hit Ann; Drauk Hit Bob", "Priestess hit → Ann; Drauk: Hit → Bob"),
        ("Cy", "Web Bob", "Drauk: Web → Bob"),
        ("Marla", "Demon's Hit on Bob", "Demon: Hit → Bob"),
        ("Marlo", "Herb me", "Herb → Marlo"),
        ("AC/DC", "Defense myself", "Defense"),
        ("Dee", "Distortion from Ann to Bob", "Distortion: Ann → Bob"),
        ("Dee", "Distortion Ann, Bob", "Distortion: Ann → Bob"),
        ("Dee", "Full control Ann: Axe Bob", "Full control: Axe → Bob"),
        ("Dee", "Full control: idle", "Full control: idle"),
        ("Dee", "Full control: Shout + Wild rage", "Full control: Shout; Full control: Wild rage"),
        ("Eve", "Ruby Zed / Return", "Ruby → Zed / Return"),
        ("Dee", "cancel join", "cancel join"),
        (
            "Dee",
            "I want to join the Drow\nCy is the Priestess\nMarla - Mage and AC/DC Armorer",
            'join Drow: Cy = High Priestess, Marla = Mage, "AC/DC" = Armorer',
        ),
    ],
)
def test_readings(table, seat, text, reading):
    assert table.reading(seat, text) == reading


@pytest.mark.parametrize(
    ("seat", "text", "expected"),
    [
        ("Ann", "", "no_order"),
        ("Ann", "Hello! Thanks!", "no_order"),
        ("Ann", "Axxe Bob", "unknown_action"),
        ("Ann", "Wild rage\nAxxe Bob", "unknown_action"),
        ("Ann", "Wild rage\nThanks, and kill Bob", "unknown_action"),
        ("Ann", "Wild rage\nHi, Shoutt", "unknown_action"),
        ("Ann", "Axe Bob\nactually, never mind", "not_plain"),
        ("Ann", "do not Axe Bob", "not_plain"),
        ("Ann", "No Axe Bob", "not_plain"),
        ("Ann", "Axe Bob?", "not_plain"),
        ("Ann", "Also Wild rage", "addition"),
        ("Ann", "Night 5: Axe Bob", "wrong_night"),
        ("Ann", "Axe the Dragon", "role_as_target"),
        ("Ann", "cancel Axe", "unknown_action"),
        ("Ann", "Axe Bob " * 500, "unknown_action"),
        ("Ann", "Axe Bob if he is still alive", "not_plain"),
        ("Ann", "Axe Nobody", "unknown_name"),
        ("Ann", "Axe Marl", "which_name"),
        ("Ann", "Axe Bob; idle", "contradiction"),
        ("Ann", "idle; Axe Bob", "contradiction"),
        ("Ann", "Axe Bob; cancel", "contradiction"),
        ("Ann", "Axe", "needs_target"),
        ("Ann", "Shout Bob", "takes_no_target"),
        ("Ann", "Axe Bob and Cy", "too_many_targets"),
        ("Ann", "Axe Zed", "dead_target"),
        ("Ann", "Axe me", "self_target"),
        ("Ann", "Axe Bob; Axe Cy", "repeated_action"),
        ("Ann", "Axe Bob; Entry", "too_many_actions"),
        ("Ann", "stealth Axe Bob; stealth Wild rage", "stealth_twice"),
        ("Ann", "Herb Bob", "not_yours"),
        ("Ann", "yes", "no_question"),
        ("Ann", "join Drow: Cy = Priestess", "cannot_join"),
        ("Bob", "Battle rage Ann", "needs_inside"),
        ("Cy", "Yochlol Ann", "locked"),
        ("Cy", "Whip strike Ann and Ann", "repeated_target"),
        ("Cy", "Web Ann; Drauk Hit Bob", "too_many_actions"),
        ("Marla", "Hit Bob", "which_action"),
        ("Marla", "Collapse the vaults Bob", "needs_hosting"),
        ("Dee", "Distortion Ann", "needs_destination"),
        ("Dee", "Accelerator; Piercer; Interference", "cannot_afford"),
        ("Dee", "Full control: Herb Bob", "not_yours"),
        ("Dee", "Full control: Axe Ann", "self_target"),
        ("Dee", "join Drow: Cy = Priestess", "join_form"),
        ("Dee", "join Company: Bob = Wulfgar, Eve = Regis", "cannot_join"),
        ("Eve", "Ruby Ann / Curse", "not_on_offer"),
        ("Sam and Max", "stealth Paw strike Ann", "no_stealth"),
        ("Sam and Max", "Entry", "already_inside"),
        ("Zed", "Dagger Ann", "dead"),
    ],
)
def test_refusals(table, seat, text, expected):
    assert reason(table.read, seat, text) == expected


def test_a_slip_is_answered_with_the_nearest_action(table):
    with pytest.raises(OrderError) as refusal:
        table.read("Ann", "Circlar strike Bob")
    assert refusal.value.details["text"] == "Circlar strike Bob"
    assert refusal.value.details["nearest"] == ["chief.circular_strike"]


@pytest.mark.parametrize("text", ["Kill Bob", "Axe Bob"])
def test_an_action_that_one_lacks_is_answered_with_those_that_one_can_use(table, text):
    with pytest.raises(OrderError) as refusal:
        table.read("Eve", text)
    usable = {"regis.potion", "regis.mace", "regis.ruby", "everyone.entry"}
    assert set(refusal.value.details["usable"]) == usable


@pytest.mark.parametrize(
    ("text", "target", "event"),
    [
        *((text, "Bob", "evil.hit") for text in ("Bob / Hit", "bob/hit", "Bob - Hit", "Bob, Hit")),
        *((text, "Bob", "evil.hit") for text in ("Bob Hit", "Hit Bob", "Hit on Bob", "Bob (Hit)")),
        *(
            (text, "Bob", "evil.hit")
            for text in ("for Bob / Hit", "Bob for Hit", "Bob / Удар", "Bob / 1")
        ),
        ("Bob / Block and defense", "Bob", "neutral.block_and_defense"),
        ("Bob block and defence", "Bob", "neutral.block_and_defense"),
        ("AC/DC / Block", "AC/DC", "evil.block"),
        ("AC/DC/Block", "AC/DC", "evil.block"),
        ("Sam and Max Block", "Sam and Max", "evil.block"),
        ("Ann / Hit", "Ann", "evil.hit"),
        ("Zed / Retrun", "Zed", "special.return"),
    ],
)
def test_votes(table, text, target, event):
    assert table.vote("Ann", text) == Order("Ann", "vote", {"target": target, "event": event})


@pytest.mark.parametrize(
    ("seat", "text", "expected"),
    [
        ("Ann", "Bob", "vote_form"),
        ("Ann", "Hit", "vote_form"),
        ("Ann", "AC/DC", "vote_form"),
        ("Ann", "Bob / Hit or Block", "vote_form"),
        ("Ann", "Bob / Flogging", "vote_form"),
        ("Ann", "Bob / Curse", "not_on_offer"),
        ("Ann", "Zed / Hit", "dead_target"),
        ("Ann", "Marl / Hit", "which_name"),
        ("Ann", "Nobody / Hit", "unknown_name"),
        ("Zed", "Bob / Hit", "dead"),
    ],
)
def test_refused_votes(table, seat, text, expected):
    assert reason(table.vote, seat, text) == expected


def test_two_names_that_make_up_a_third_are_spelt_in_quotes():
    names = {"Ann": "Chief", "Bob": "Spy", "Ann, Bob": "Brute", "Cy": "Priestess"}
    table = Table("\n".join(f'"{name}" = {{ role = "{role}" }}' for name, role in names.items()))
    assert table.reading("Cy", "Whip Bob, Ann") == 'Whip strike → "Bob", "Ann"'
    assert table.reading("Cy", 'Whip "Ann", "Bob"') == 'Whip strike → "Ann", "Bob"'
    assert table.reading("Cy", "Whip Ann, Bob") == 'Whip strike → "Ann, Bob"'


def test_answers_have_slots_of_their_own():
    asked = (
        f'{{ seat = "Ann", kind = "joining", about = "{role}" }}' for role in ("Lord", "Illithid")
    )
    table = Table(
        'Ann = { role = "Chief" }\nBob = { role = "Spy" }', f"questions = [{', '.join(asked)}]"
    )
    orders = table.read("Ann", "accept the Illithid\nrefuse Lord\nAxe Bob")
    assert {order.slot: order.data.get("choice") for order in orders} == {
        "answer:joining:illithid": "yes",
        "answer:joining:lord": "no",
        "night": None,
    }
    assert reason(table.read, "Ann", "yes") == "which_question"
    assert reason(table.read, "Ann", "accept Lord; refuse Lord") == "contradiction"


def test_the_dead_may_answer_and_do_nothing_else():
    players = 'Ann = { role = "Chief", alive = false }\nBob = { role = "Spy" }'
    table = Table(players, 'questions = [{ seat = "Ann", kind = "second_life" }]')
    assert table.reading("Ann", "Troll, please") == "become Troll"
    assert table.reading("Ann", "No thanks") == "refuse"
    assert reason(table.read, "Ann", "yes") == "answer_form"
    assert reason(table.read, "Ann", "become Dragon") == "answer_form"
    assert reason(table.read, "Ann", "Axe Bob") == "dead"


def test_letters_reach_both_dwarves_and_a_double_roles_owner():
    table = Table(
        'Ann = { role = "Dwarf" }\nBob = { role = "Dwarf" }\n'
        'Dee = { role = "Spy", alive = false }\n'
        'Cy = { role = "Mage", doubles = { Demon = 1 } }'
    )
    rules, state = table.rules, table.state
    reached = {
        to: rules.addressees(state, rules.read_address(state, to))
        for to in ("dwarf", "Демон", "Spy")
    }
    assert reached == {"dwarf": ["Ann", "Bob"], "Демон": ["Cy"], "Spy": []}
    assert reason(rules.read_address, state, "Chief") == "not_in_play"
