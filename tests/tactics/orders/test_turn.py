"""A plan is stored, carried from round to round, and played."""

from moderator.grid.board import Square
from moderator.tactics.orders.plan import Plan, carried_on, in_force
from moderator.tactics.orders.turn import Fizzle, Turn
from tests.tactics.orders.skirmish import monster, town


def ordered(text):
    game = town()
    assert game.say(text).refusal is None
    return game


def played(game, before_blows=lambda: None):
    """In the siege's steps. Gives each act with its step, and the final square."""
    turn, ada, acts = Turn(game.plan), game.field.units["ada"], []

    def step(name, *keys):
        if act := turn.act(game.situation, lambda key: key in keys):
            acts.append((name, act if isinstance(act, Fizzle) else (act.action, act.unit)))

    step("items", "herb")
    step("spells", "bang", "heal")
    game.field.march({"ada": (turn.way(game.situation), game.points)})
    step("late items", "herb")
    before_blows()
    step("blows", "attack", "defend")
    return acts, str(ada.square)


def kill(game, unit):
    return lambda: setattr(game.field.units[unit], "hp", 0)


def test_word_order_puts_an_item_before_or_after_the_move():
    assert played(ordered("herb, E1")) == ([("items", ("herb", "ada"))], "C2")
    assert played(ordered("E1, herb")) == ([("late items", ("herb", "ada"))], "C2")


def test_a_target_that_falls_is_not_replaced_unasked():
    game = ordered("F3, attack slime 1")
    [(_, fizzle)], _ = played(game, kill(game, "slime1"))
    assert fizzle.why.reason == "target_gone"


def test_a_condition_is_tested_when_its_action_comes_up():
    game = ordered("F3, attack slime 1 if it's alive, else slime 2")
    assert played(game, kill(game, "slime1")) == ([("blows", ("attack", "slime2"))], "F3")


def test_each_branch_makes_its_own_move_and_only_one_acts():
    text = "if I'm under 10 HP, herb and go W1, otherwise go to F3 and attack slime 2"
    assert played(ordered(text)) == ([("blows", ("attack", "slime2"))], "F3")
    game = ordered(text)
    game.field.units["ada"].hp = 9
    assert played(game) == ([("items", ("herb", "ada"))], "A2")


def test_a_branch_whose_step_has_gone_by_gives_way_to_the_next():
    game = ordered("herb if I'm under 10 HP, otherwise defend")
    wound = lambda: setattr(game.field.units["ada"], "hp", 3)  # noqa: E731
    assert played(game, wound)[0] == [("blows", ("defend", None))]


def test_a_spell_as_the_fallback_is_cast_in_its_own_step():
    game = ordered("attack slime 1 if I can reach, else bang it")
    assert played(game)[0] == [("spells", ("bang", "slime1"))]


def test_a_spell_without_the_mp_gives_way():
    game = ordered("Bang G3 if I have the MP, otherwise E1 and defend")
    game.mp = 0
    assert played(game) == ([("blows", ("defend", None))], "C2")


def test_the_weakest_is_the_weakest_in_reach():
    game = ordered("F3, attack the weakest enemy")
    game.field.units["skeleton4"].hp, game.field.units["slime2"].hp = 1, 2
    assert played(game)[0] == [("blows", ("attack", "slime2"))]


def test_a_pick_that_finds_nobody_in_reach_blames_no_one_square():
    [(_, fizzle)], _ = played(ordered("attack the nearest enemy"))
    assert fizzle.why.reason == "nobody_fits"


def test_an_overlong_move_goes_further_if_the_unit_has_been_quickened():
    game = ordered("east 4, attack slime 1")
    game.points = 6
    assert played(game) == ([("blows", ("attack", "slime1"))], "F2")


def test_a_loose_move_keeps_out_of_the_swamp_and_stops_beside_a_newcomer():
    game = ordered("to E4")
    assert not {"C4", "D4"} & set(map(str, Turn(game.plan).way(game.situation)))
    game.field.add(monster("wolf", 9, "E4"))
    assert played(game)[1] == "D3"


def test_the_stored_form_stays_as_it_is():
    game = ordered("E1, to C3. If slime 1 is alive attack it, else defend, for 3 rounds")
    move = [{"heading": "E", "count": 1}, {"to": "C3"}]
    slime = {"unit": "slime1", "kind": "slime", "number": 1}
    attack = {"action": "attack", "target": slime}
    stored = {
        "branches": [
            {"move": move, "deed": attack, "when": [{"test": "alive", "who": slime}]},
            {"move": move, "deed": {"action": "defend"}},
        ],
        "until": 3,
    }
    assert game.plan.to_json() == stored
    assert Plan.from_json(stored).branches[0].move[1].to == Square(2, 2)


def test_a_standing_order_goes_first_until_it_ends_or_is_replaced():
    standing, once = ordered("defend for 2 rounds").plan, ordered("E1").plan
    plans = in_force({"ada": standing, "bob": standing}, [once.order("cy"), once.order("ada")])
    assert list(plans.items()) == [("bob", standing), ("cy", once), ("ada", once)]
    assert carried_on(plans, 1) == {"bob": standing}
    assert carried_on(plans, 2) == {}
