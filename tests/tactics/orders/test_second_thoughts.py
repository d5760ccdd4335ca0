"""Answers to the bot's questions, corrections, and free questions."""

import pytest

from moderator.engine.orders import QUESTION, standing
from moderator.tactics.orders.plan import Deed, Plan, Steps
from tests.tactics.orders.skirmish import crypt, notes, town

WHICH = "to F3, attack the slime"
BOTH = "E1 and cast Fireball + on G3"


@pytest.mark.parametrize(
    ("order", "reason", "answer", "meaning"),
    [
        (WHICH, "which_unit", "the second", "Move to F3, then Attack Slime 2"),
        (WHICH, "which_unit", "slime B", "Move to F3, then Attack Slime 2"),
        (WHICH, "which_unit", "1", "Move to F3, then Attack Slime 1"),
        (WHICH, "which_unit", "G4 pls", "Move to F3, then Attack Slime 2"),
        (WHICH, "which_unit", "the north one", "Move to F3, then Attack Slime 1"),
        (WHICH, "which_unit", "the weakest", "Move to F3, then Attack the weakest Slime"),
        (WHICH, "which_unit", "второго", "Move to F3, then Attack Slime 2"),
        (WHICH, "which_unit", "нижнего", "Move to F3, then Attack Slime 2"),
        (WHICH, "which_unit", "E2", "Move 2 east"),
        ("Fireball G3", "which_shape", "+", "Fireball + on G3"),
        ("Fireball G3", "which_shape", "крестом", "Fireball + on G3"),
        ("Fireball the slimes", "needs_centre", "G3 x", "Fireball X on G3"),
        ("Fireball G3 x2", "twice_or_shape", "X", "Fireball X on G3"),
        ("cast on Rolf", "which_action", "heal", "Heal on Rolf"),
        ("bang", "needs_square", "on G3", "Bang on G3"),
        (BOTH, "move_or_act", "move", "Move 1 east"),
        (BOTH, "move_or_act", "the spell", "Fireball + on G3"),
        ("go east, defend", "how_far", "2", "Move 2 east, then Defend"),
        ("иду на восток", "how_far", "2", "Move 2 east"),
        ("move SE2", "no_diagonals", "the first", "Move 1 south, 1 east"),
        ("run away and defend", "where_to", "A1", "Move to A1, then Defend"),
        ("block the door", "guard_or_build", "move", "Move to C4, then Defend"),
        ("block the door", "guard_or_build", "build", "Move next to C4, then Build on C4"),
        ("defend until my exams end", "until_when", "round 6", "Defend. Every round until round 6"),
    ],
)
@pytest.mark.parametrize("in_thread", [False, True])
def test_a_short_answer_completes_the_order(order, reason, answer, meaning, in_thread):
    game = town()
    assert game.say(order, in_thread=in_thread).refusal.reason == reason
    assert game.say(answer, in_thread=in_thread).refusal is None
    assert game.reading() == meaning
    assert QUESTION not in {order.slot for order in standing(game.orders)}


def test_one_answer_may_raise_the_next_question():
    game = town()
    game.say("Fireball the slimes")
    assert game.say("G3").refusal.reason == "which_shape"
    game.say("+")
    assert game.reading() == "Fireball + on G3"


def test_a_question_waits_through_chat_and_leaves_the_earlier_order_its_place():
    game = town()
    game.post("defend")
    assert [order.slot for order in game.post("Fireball G3").orders] == [QUESTION]
    assert not game.post("+1, good idea")
    game.post("+")
    assert game.reading() == "Fireball + on G3"


@pytest.mark.parametrize(
    ("change", "meaning"),
    [
        ("same move, but defend", "Move to F3, then Defend"),
        ("ход тот же, но защищаюсь", "Move to F3, then Defend"),
        ("attack slime 2 instead", "Move to F3, then Attack Slime 2"),
        ("attack slime 2", "Move to F3, then Attack Slime 2"),
        ("same but slime 2", "Move to F3, then Attack Slime 2"),
        ("ой, второго", "Move to F3, then Attack Slime 2"),
        ("sorry, Rolf", "Move to F3, then Attack Slime 1"),
        ("oops meant F2", "Move to F2, then Attack Slime 1"),
        ("bang G3 instead", "Bang on G3"),
        ("defend", "Defend"),
        ("stay put and defend instead", "Defend"),
        ("defend instead of attacking", "Move to F3, then Defend"),
        ("instead of attacking, move to D3", "Move to D3"),
        (
            "also, if slime 1 is dead, defend",
            "Move to F3. If Slime 1 is not alive: Defend; otherwise Attack Slime 1",
        ),
        ("cancel the attack", "Move to F3"),
        ("same move, no attack", "Move to F3"),
        ("scratch that", "Stay put"),
        ("cancel my order", "Stay put"),
        ("same for 3 rounds", "Move to F3, then Attack Slime 1. Every round until round 3"),
        ("attack slime 9 instead", "Move to F3, then Attack Slime 1"),
    ],
)
def test_a_correction_leans_on_the_earlier_order(change, meaning):
    game = town()
    game.post("to F3, attack slime 1")
    game.post(change)
    assert game.reading() == meaning


@pytest.mark.parametrize(
    ("change", "meaning"),
    [("same but X", "Fireball X on G3"), ("make it H3 instead", "Fireball + on H3")],
)
def test_a_spells_shape_or_centre_may_be_changed_alone(change, meaning):
    game = town()
    game.post("Fireball + G3")
    game.post(change)
    assert game.reading() == meaning


def test_same_again_repeats_last_round():
    game = town()
    game.previous = Plan.of(Steps("E", 1), deed=Deed("defend"))
    game.post("same as last round")
    assert game.plan == game.previous


def test_a_post_does_not_give_away_a_standing_order_unasked():
    secret, none = town(), town()
    secret.say("to F3, defend every round")
    secret.carried, secret.orders = secret.plan, []
    one, other = (game.post("attack slime 1 instead") for game in (secret, none))
    assert (one.orders, one.refusal.args) == (other.orders, other.refusal.args)


@pytest.mark.parametrize(
    ("question", "kinds", "details"),
    [
        ("can I see G4?", ["sees"], {"distance": 7}),
        ("вижу ли я B6?", ["sees_no_line"], {"square": "B6"}),
        ("can I see G4 from C3?", ["line"], {"distance": 5}),
        ("how far is G4 from C3?", ["cannot_say"], {}),
        ("can i reach F3", ["yes", "ends"], {"cost": 5}),
        ("can I reach G3?", ["not_quite", "halts_too_far"], {"cost": 6, "square": "F3"}),
        ("can I cast fireball + on G3?", ["yes"], {}),
        ("can I hit slime 2?", ["no"], {}),
        ("F3, attack slime 2?", ["yes", "ends", "only_asked"], {}),
        ("how far is the skeleton?", ["place_unit"], {"square": "J6", "distance": 12}),
        ("what's on C4?", ["place_ground"], {"terrain": "swamp"}),
        ("can I see the dragon?", ["cannot_say"], {}),
        ("what are my orders?", ["place_own"], {"hp": 20}),
        ("помощь", ["help"], {}),
    ],
)
def test_a_free_question_is_answered_and_leaves_the_order_alone(question, kinds, details):
    game = town()
    game.say("defend")
    heard = game.say(question)
    assert (heard.orders, heard.refusal) in (((), None), ([], None))
    assert [note.kind for note in heard.notes] == kinds
    assert details.items() <= heard.notes[-1].details.items()


def test_reach_counts_terrain_and_leaves_out_a_friends_square():
    game = town()
    game.points = 2
    assert notes(game.say("where can I reach?"))["reach"]["squares"] == "A1-C1 A2-A3 C2-C3 B4"


def test_who_can_i_hit_names_the_square_to_strike_from():
    units = notes(town().say("who can I hit?"))["targets"]["units"]
    assert {(unit["unit"], unit["vantage"]) for unit in units} == {
        ("slime1", "F3"),
        ("slime2", "F3"),
    }


def test_an_order_and_a_question_may_share_a_message():
    game = crypt()
    assert "sees" in notes(game.say("N1, search. Can I see the goblin?"))
    assert game.reading() == "Move 1 north, then Search"
