"""Wares, amounts, options, free actions, split moves and the queue."""

from dataclasses import replace

import pytest

from moderator.engine.orders import Illegal
from moderator.tactics.orders.turn import Fizzle, Turn, Walk
from tests.tactics.orders.skirmish import notes, town
from tests.tactics.orders.vault import Vault

READINGS = {
    "eat some meat and rest": "Rest (Dried Meat)",
    "fire special ammo at the goblin": "Shoot Goblin 3 (Special Ammo)",
    "drop sword, bow and 2 meat": "Drop Sword + Bow + 2 × Dried Meat",
    "drop the bow, E3, lockpick the door": "Drop Bow, then move 3 east, then Lockpick on J4",
    "E3, drop bow, pick the lock": "Move 3 east, then Drop Bow, then Lockpick on J4",
    "drop meat east, N2": "Drop Dried Meat on G4, then move 2 north",
    "drop the second sword": "Drop Sword #2",
    "E1, give Bob a health potion": "Move 1 east, then Drop Health Potion on Bob",
    "pick the coin up and go N2": "Pick up Lucky Coin, then move 2 north",
    "get to E3": "Move to E3",
    "switch to the maul": "Equip Maul",
    "sweep S, E2": "Sweep to the south, then move 2 east",
    "disarm": "Disarm on G5",
    "go home": "Return to the Guild",
    "tell my wolf to stay, search": "Command on Wolf 4 (stay), then Search",
    "poison my sword": "Basic Poison (Sword)",
    "place time bomb east with a 3 round fuse": "Time Bomb on G4 (countdown 3)",
    "spend 2 MP on fleetfoot": "Fleetfoot on myself (2 MP)",
    "ward on E3, E4, E5": "Barrier Ward on E3 + E4 + E5",
    "ward on G3, W2": "Barrier Ward on G3, then move 2 west",
    "cast teleology to find the nearest door": "Teleology (door)",
    "possess goblin: E3, attack beetle 1": "Possession on Goblin 3 → F3 → Beetle 1",
    "after Bob opens the door, E2": "Move 2 east. After Bob",
    "take Bob's spot once he's moved": "Move to H3. After Bob",
    "search if my body is under 8, otherwise rest": "If my Body is under 8: Search; otherwise Rest",
    "drop meat. If beetle 1 is alive shoot it, otherwise search": (
        "If Beetle 1 is alive: Drop Dried Meat, then Shoot Beetle 1; "
        "otherwise Drop Dried Meat, then Search"
    ),
    "выбрасываю 2 мяса на восток, стреляю в гоблина из лука": (
        "Drop 2 × Dried Meat on G4, then Shoot Goblin 3 (Bow)"
    ),
    "волк, к ноге": "Command on Wolf 4 (heel)",
    "быстроног на Bob за 2 маны": "Fleetfoot on Bob (2 MP)",
    "после Bob иду на E3, обыскиваю": "Move to E3, then Search. After Bob",
}


@pytest.mark.parametrize(("text", "reading"), READINGS.items())
def test_an_order_is_read_and_reads_back_in_both_languages(text, reading):
    game = Vault()
    assert game.say(text).refusal is None
    assert game.reading() == reading
    for language in ("en", "ru"):
        again = Vault()
        again.say(game.reading(language))
        assert again.plan == game.plan


@pytest.mark.parametrize(
    ("text", "reason", "stands"),
    [
        ("S1, attack beetle 1 with my maul", "no_such_ware", "Move 1 south"),
        ("fleetfoot with 7 mp", "bad_mp", None),
        ("time bomb countdown 9", "bad_rounds", None),
        ("E2, drop meat, E1", "split_move", "Move 2 east, then Drop Dried Meat"),
        ("search, then rest", "one_action", "Search"),
    ],
)
def test_what_is_not_allowed_is_named_and_the_rest_stands(text, reason, stands):
    game = Vault()
    assert game.say(text).refusal.reason == reason
    assert game.reading() == stands


@pytest.mark.parametrize(
    ("first", "second", "reading"),
    [
        ("drop my potion", "mana", "Drop Mana Potion"),
        ("teleology", "door", "Teleology (door)"),
        ("shoot goblin", "after Bob", "Shoot Goblin 3. After Bob"),
        ("search, wolf heel", "wolf, stay", "Command on Wolf 4 (stay), then Search"),
    ],
)
def test_a_second_message_completes_the_first(first, second, reading):
    game = Vault()
    game.say(first)
    game.say(second)
    assert game.reading() == reading


def test_a_game_without_such_actions_does_not_hear_their_verbs():
    game = town()
    game.say("rest")
    assert game.reading() == "Stay put"


def test_both_halves_of_a_split_move_count_against_the_points():
    heard = Vault(splits=True).say("S1, hit beetle 1, N3, W4, S3")
    halt = notes(heard)["halts_too_far"]
    assert (halt["square"], halt["cost"], halt["points"]) == ("B4", 11, 10)


def steps(game):
    turn, done = Turn(game.plan), []
    while step := turn.next(game.situation):
        if isinstance(step, Walk):
            game.field.move(game.field.units["ada"], step.squares)
            done.append(str(step.squares[-1]))
        else:
            done.append(step.why.reason if isinstance(step, Fizzle) else step.action)
    return done


def test_a_turn_gives_the_parts_in_the_order_of_writing():
    game = Vault(splits=True)
    game.say("drop bow, S1, wolf heel, hit beetle 1, then to C5")
    assert steps(game) == ["drop", "F5", "command", "attack", "C5"]


def test_further_actions_fail_unless_they_are_allowed_when_they_come_up():
    game = Vault(most_deeds=3, most_moves=3)
    game.say("S1, hit beetle 1, E2, search")
    game.allowed = {}
    assert steps(game) == ["F5", "attack", "one_action"]


def test_moves_to_spare_lengthen_a_long_one():
    game = Vault(most_moves=3)
    assert notes(game.say("N2 W4 S2 E2 N1 E2"))["ends"]["square"] == "F3"
    assert steps(game) == ["D4", "F3"]


def test_a_second_action_is_judged_from_the_end_of_a_lengthened_move():
    game = Vault(most_moves=3, most_deeds=3)
    game.points = 2
    assert game.say("W2 N1, attack goblin, then attack goblin").refusal is None


def test_no_steps_north_are_not_one():
    game = town()
    game.say("N0, defend")
    assert game.reading() == "Defend"


def test_n_before_a_number_is_north_and_not_and():
    game = town()
    game.say("E1 N1 W1")
    assert game.reading() == "Move 1 east, 1 north, 1 west"


def test_an_unsaid_amount_is_the_least_that_will_do():
    def check(field, unit, act):
        if act.amount < 2:
            raise Illegal("any")

    game = Vault()
    game.say("fleetfoot on Bob")
    assert Turn(game.plan).next(replace(game.situation, check=check)).amount == 2
