"""What orders mean. In the town Ada is on B2 with Move 5; in the crypt, on F4 with Move 10."""

import pytest

from moderator.tactics.orders.situation import Action
from tests.tactics.orders.skirmish import (
    EIGHT_WAYS,
    Skirmish,
    action,
    crypt,
    monster,
    notes,
    player,
    town,
)

TO_F3_AND_HIT_2 = [
    "ok moving to f3 and hitting slime 2",
    "I'll go to F3 and attack #2",
    "F3, attack slime on G4",
    "to f3, attack the one on g4",
    "F3 + attack slime2",
    "F3 -> attack slime B",
    "from B2 to F3, atack the slmie to the south",
    "moev to f 3, whack the big green slime on the bottom",
    "Move: F3\nAction: attack Slime 2",
    "1) move to F3 2) attack slime 2",
    "MOVE TO F3 ATTACK SLIME 2!!!",
    "attack slime 2, move to F3",
    "F3; slime 2",
    "move F3, target slime 2",
    "attack slime 2 from F3",
    "my move: F3. my action: take a swing at slime 2",
    "go around the forest to F3 and hit 2",
    "to F3, atk s2",
    "to F3 and stab the second slime 😤",
    "attack slime 1. EDIT: F3, attack slime 2",
    "F3, attack slime 1, no wait, slime 2",
    "Ada grits her teeth and charges to F3, swinging at Slime 2!",
    '"Go north, all of you!" Ada shouts. She runs to F3 and attacks slime 2.',
    "Sorry I'm late. Moving to F3, attacking slime 2. Rolf, can you go to C4?",
    "Rolf should go north, I'll go to F3 and hit slime 2 with my trusty sword",
    "иду на F3, бью слизня 2",
    "бегу на Ф3 и атакую второго слизня",
    "на F3, атака слизень Б",
    "прохожу на F3, слизня 2 атакую",
    "Ada is moving to F3 and attacking slime 2",
]

TOWN = {
    **dict.fromkeys(TO_F3_AND_HIT_2, "Move to F3, then Attack Slime 2"),
    # What is ruled out, put off or taken back
    "instead of attacking slime 1, I move to D3": "Move to D3",
    "на F3 не иду, защищаюсь": "Defend",
    "слизня не бью, иду на D3": "Move to D3",
    "move 2 east, no, 1 east": "Move 1 east",
    "Round 1: to C3. Round 2: to F3": "Move to C3",
    "defend for 2 rounds, then go to F3": "Defend. Every round until round 2",
    "bang G3, get rekt": "Bang on G3",
    "bang anything but the slimes": "Bang on Drakee 3",
    # One word that changes who is meant, or when
    "Move - N/A, Action - Heal (Rolf)": "Heal on Rolf",
    "move into melee with slime 2": "Move next to Slime 2",
    "move right of Rolf": "Move to C3",
    "bang the slime closest to the skeleton": "Bang on Slime 2",
    "бью взрывом слизня 2": "Bang on Slime 2",
    "bang slime 2 if its hp is under 5": "If Slime 2's HP is under 5: Bang on Slime 2",
    "bang #2, or #1 if it's dead": (
        "If Slime 2 is not alive: Bang on Slime 1; otherwise Bang on Slime 2"
    ),
    "defend, herb below 10 hp": "If my HP is under 10: Herb on myself; otherwise Defend",
    "before moving to D3, use herb": "Herb on myself, then move to D3",
    "move to D3 after using a herb": "Herb on myself, then move to D3",
    # Steps, and squares that look like them
    "scurry 1 south and 4 east": "Move 1 south, 4 east",
    "R1: defend": "Defend",
    "defend\nP.S. Rolf go to C3": "Defend",
    "Defend. If this works I'm a genius": "Defend",
    "move B2 -> D2": "Move to B2, to D2",
    "move 2E (B2 -> D2)": "Move 2 east, to D2",
    "to C3, next to Rolf": "Move to C3, next to Rolf",
    "goto E3": "Move to E3",
    "E3": "Move 3 east",
    "Move D1 R2": "Move 1 south, 2 east",
    "Move to E3": "Move to E3",
    "Going to E3": "Move to E3",
    "step to the right": "Move 1 east",
    "бегу к F3": "Move to F3",
    "F3": "Move to F3",
    "2r 1d": "Move 2 east, 1 south",
    "RRD": "Move 2 east, 1 south",
    "move two squares right and one down": "Move 2 east, 1 south",
    "I move east one space": "Move 1 east",
    "down, right 3": "Move 1 south, 3 east",
    "e, s, e": "Move 1 east, 1 south, 1 east",
    "step left": "Move 1 west",
    "back 1 west": "Move 1 west",
    "east x2": "Move 2 east",
    "go east as far as I can": "Move 3 east",
    "E2, no wait, E1": "Move 1 east",
    "move 3 east (E2)": "Move 3 east, to E2",
    "go to C3 D3 E3": "Move to C3, to D3, to E3",
    "go to A3 via A2": "Move to A2, to A3",
    "go 2 east of Rolf": "Move to D3",
    "head toward J1": "Move to J1",
    "иду на восток 2": "Move 2 east",
    "go to the east 2": "Move 2 east",
    "вправо на 3": "Move 3 east",
    "на две клетки вправо": "Move 2 east",
    "В1 Ю1": "Move 1 east, 1 south",
    "иду на С3": "Move to C3",
    "Е3": "Move 3 east",
    # Moves by what stands there
    "go next to slime 1 and hit it": "Move next to Slime 1, then Attack Slime 1",
    "charge slime 2": "Move next to Slime 2, then Attack Slime 2",
    "move and attack slime 2": "Move next to Slime 2, then Attack Slime 2",
    "go hit the nearest slime": "Move next to the nearest Slime, then Attack the nearest Slime",
    "go stand by the door": "Move next to C5",
    "go to the door and open it": "Move next to C5, then Open on C5",
    "follow Rolf": "Move next to Rolf",
    "занимаю место Рольфа": "Move to B3",
    # Spells and items
    "fireball g3+": "Fireball + on G3",
    "fierball plus on g3": "Fireball + on G3",
    "Fireball centered on G3 in an X pattern": "Fireball X on G3",
    "cast fire on slime 1 x": "Fireball X on Slime 1",
    "Cast Fireball\nTarget: G3\nShape: +": "Fireball + on G3",
    "Cast SpeedUp on A1 +": "SpeedUp + on A1",
    "speed up + on Rolf": "SpeedUp + on Rolf",
    "attack slime 1 with Bang": "Bang on Slime 1",
    "X fireball on slime 2": "Fireball X on Slime 2",
    "Bang east 2": "Bang on D2",
    "Cast Bang. Target G3.": "Bang on G3",
    "Bang on the monsters at G3": "Bang on G3",
    "Bang E3": "Bang on E3",
    "Bang E5 S1": "Bang on G3",
    "кастую огненный шар крестом на G3": "Fireball + on G3",
    "heal whoever is lowest": "Heal on the weakest ally",
    "give Rolf an herb": "Herb on Rolf",
    "eat a herb then move E2": "Herb on myself, then move 2 east",
    "herb after moving E2": "Move 2 east, then Herb on myself",
    "use my monster heart": "Slime Heart",
    "build a barrier east": "Build on C2",
    # Holding
    "I'll just defend this turn I guess": "Defend",
    "going to defend, too scared to move": "Defend",
    "don't move, just defend": "Defend",
    "otherwise defend": "Defend",
    "skip my turn": "Stay put",
    "стою на месте": "Stay put",
    # Conditions
    "if hp < 10 herb else defend": "If my HP is under 10: Herb on myself; otherwise Defend",
    "heal Rolf if under 10 HP": "If Rolf's HP is under 10: Heal on Rolf",
    "defend if I'm still alive": "If Ada is alive: Defend",
    "herb if I'm at 5 hp or less": "If my HP is under 6: Herb on myself",
    "if I drop below half health use a herb, otherwise go to F3": (
        "If my HP is under 50%: Herb on myself; otherwise move to F3"
    ),
    "F3, attack slime 1, if it's already dead hit the other one": (
        "Move to F3. If Slime 1 is not alive: Attack Slime 2; otherwise Attack Slime 1"
    ),
    "F3, attack slime 1 or slime 2": (
        "Move to F3. If possible: Attack Slime 1; otherwise Attack Slime 2"
    ),
    "F3 attack slime 2 (slime 1 if 2 is dead)": (
        "Move to F3. If Slime 2 is not alive: Attack Slime 1; otherwise Attack Slime 2"
    ),
    "F3 attack 1 if its still there if not 2": (
        "Move to F3. If Slime 1 is alive: Attack Slime 1; otherwise Attack Slime 2"
    ),
    "F3, attack the drakee. If it's out of range, defend": (
        "Move to F3. If possible: Attack Drakee 3; otherwise Defend"
    ),
    "if Rolf is hurt heal him, else if I have 5 mp bang G3, else defend": (
        "If Rolf's HP is under 100%: Heal on Rolf; "
        "otherwise if my MP is at least 5: Bang on G3; otherwise Defend"
    ),
    "if anyone's under 8 hp heal them": (
        "If the weakest ally's HP is under 8: Heal on the weakest ally"
    ),
    "defend unless an enemy is adjacent, otherwise attack it": (
        "If no enemy is adjacent: Defend; otherwise Attack the nearest enemy"
    ),
    "if a slime is within 3 and my hp is over 9, bang it": (
        "If any Slime is within 3 and my HP is at least 10: Bang on the nearest Slime"
    ),
    "съедаю траву, если хп меньше 10, иначе защищаюсь": (
        "If my HP is under 10: Herb on myself; otherwise Defend"
    ),
    # Standing orders
    "defend for the next three turns": "Defend. Every round until round 3",
    "Away this weekend, just defend for me until round 8": "Defend. Every round until round 8",
    "I will be defending rounds 1-3": "Defend. Every round until round 3",
    "defend this round and next": "Defend. Every round until round 2",
    "afk 2 rounds, autoattack nearest": "Attack the nearest enemy. Every round until round 2",
    "attack slimes every round": "Attack the nearest Slime. Every round until further notice",
    "keep attacking slime 1 until it's dead": (
        "If Slime 1 is alive: Attack Slime 1. Every round until further notice"
    ),
    "защищаюсь до 7-го раунда": "Defend. Every round until round 7",
}

CRYPT = {
    "> Move N2,W1,S1": "Move 2 north, 1 west, 1 south",
    "n1w2 stab gob": "Move 1 north, 2 west, then Attack Goblin 3",
    "3E 1N, serach": "Move 3 east, 1 north, then Search",
    "NNEE, search": "Move 2 north, 2 east, then Search",
    "Move NE": "Move 1 north, 1 east",
    "Move E3 and wait": "Move 3 east",
    "Ranged attack the monster that is W3, N1": "Shoot Goblin 3",
    "shoot the hurt one": "Shoot Beetle 1",
    "Shoot closest enemy then back off N2": "Shoot the nearest enemy, then move 2 north",
    "S1. If beetle 1 is still alive attack it, otherwise search": (
        "Move 1 south. If Beetle 1 is alive: Attack Beetle 1; otherwise Search"
    ),
    'Ada wipes her blade. "I\'ll go north!" She thinks better of it. Drink a potion': (
        "Health Potion"
    ),
    "shoot the goblin i guess (phone posting, can't bold)": "Shoot Goblin 3",
    "Mending on Jane before she rests": "Mending on Jane",
    "E7 into the dark, hit anything I meet": "Move 7 east, then Attack the nearest enemy",
    "Lance to F2": "Lance on F2",
    "lance under Bob": "Lance on Bob",
    "Lance east": "Lance on K4",
    "Snake E2 S1": "Snake along G4 H4 H5",
    "Snake E4 E3 D3": "Snake along E4 E3 D3",
    "snake w": "Snake along E4 D4 C4 B4",
}

DIAGONAL = {
    "NE2 then guard": "Move 2 northeast, then Defend",
    "move 2 diagonally up left": "Move 2 northwest",
    "nw w": "Move 1 northwest, 1 west",
    "up and left 2": "Move 1 north, 2 west",
    "на 2 на северо-восток": "Move 2 northeast",
    "Snake to I6": "Snake on I6",
    "snake at the goblin": "Snake on Goblin 3",
    "Snake G4 I4": "Snake along G4 I4",
    "Snake from G4 to I4": "Snake along G4 H4 I4",
    "Snake G5-I7": "Snake along G5 H6 I7",
    "snake north": "Snake along F3 F2 F1",
}

CASES = [
    *((town, *case) for case in TOWN.items()),
    *((crypt, *case) for case in CRYPT.items()),
    *((lambda: crypt(EIGHT_WAYS), *case) for case in DIAGONAL.items()),
]


@pytest.mark.parametrize(("scene", "text", "meaning"), CASES, ids=[case[1] for case in CASES])
def test_an_order_means_the_same_by_post_by_message_and_as_spelt(scene, text, meaning):
    game = scene()
    assert game.post(text).refusal is None
    assert game.reading() == meaning
    for words in (text, meaning, game.reading("ru")):
        other = scene()
        assert other.say(words).refusal is None
        assert other.plan == game.plan, words


@pytest.mark.parametrize(
    ("text", "reason", "stands"),
    [
        ("attack slime 1", "not_adjacent", None),
        ("E1, attack slime 1", "not_adjacent", "Move 1 east"),
        ("cast blaze on slime 1", "not_owned", None),
        ("cast meteor on G3", "unknown_action", None),
        ("throw a firepot at G3, else the drakee", "unknown_action", None),
        ("attack the dragon", "not_in_sight", None),
        ("Rolf is hurt. I heal him.", "needs_target", None),
        ("heal Zork", "not_in_sight", None),
        ("defend for 3 days", "until_when", "Defend"),
        ("what does Bang do?", "no_such_question", None),
        ("attack slime 7", "not_in_sight", None),
        ("move to G2, defend", "enemy_there", "Defend"),
        ("move to A5", "cannot_enter", None),
        ("move to Z99", "off_map", None),
        ("move to C6", "no_way", None),
        ("F3, attack slime 1 twice", "one_action", "Move to F3, then Attack Slime 1"),
        ("F3 attack slime 1 then defend", "one_action", "Move to F3, then Attack Slime 1"),
        ("E1, herb, E1", "split_move", "Move 1 east, then Herb on myself"),
        ("E1, attack if it looks safe, else defend", "judgement", "Move 1 east"),
        ("if Rolf is close to dying heal him, otherwise defend", "judgement", None),
        ("defend if my hp is under 5 and it's raining", "judgement", None),
        ("get behind Rolf", "where_to", None),
        ("stand in front of the door", "where_to", None),
        ("defend until my exams are over", "until_when", "Defend"),
        ("move next to rolf, heal him", "move_or_act", "Heal on Rolf"),
        ("same again", "no_earlier_order", None),
        ("hello", "no_order", None),
        ("E1 " * 4000, "too_long", None),
    ],
    ids=lambda value: str(value)[:40],
)
def test_of_a_refused_order_only_the_clear_and_legal_part_stands(text, reason, stands):
    game = town()
    assert game.say(text).refusal.reason == reason
    assert game.reading() == stands


def test_a_blow_out_of_reach_is_told_where_it_could_be_struck_from():
    assert town().say("attack slime 2").refusal.details["vantage"] == "F3"


@pytest.mark.parametrize(
    ("text", "kind", "details"),
    [
        ("defend", "stays", {"square": "B2"}),
        ("E3", "ends", {"square": "E2", "cost": 5, "points": 5}),
        ("E3", "steps_not_square", {"square": "E3"}),
        ("E4", "halts_too_far", {"square": "E2", "cost": 6}),
        ("W5", "halts_edge", {"square": "A2"}),
        ("S4", "halts_terrain", {"square": "B4", "cause": "B5", "terrain": "wall"}),
        ("S1", "halts_occupied", {"square": "B2", "cause": "B3"}),
        ("to C4", "harm", {"damage": 2}),
        ("F3 and attack slime 1 and slime 2", "unread", {"text": "slime 2"}),
        ("bang slime 1 and 2", "unread", {"text": "2"}),
        ("E1 then frobnicate the middle", "unread", {"text": "frobnicate the middle"}),
    ],
)
def test_the_receipt_says_what_the_order_will_come_to(text, kind, details):
    heard = town().post(text)
    assert heard.refusal is None
    assert details.items() <= notes(heard)[kind].items()


def test_no_clause_of_a_bold_order_is_dropped_in_silence():
    text = "to F3, dragon breath eastward"
    assert notes(town().post(text, bold=text))["unread"] == {"text": "dragon breath eastward"}


def test_a_move_after_opening_a_door_goes_through_it():
    game = crypt()
    game.field.move(game.field.units["ada"], [game.field.units["ada"].square.offset(3, 0)])
    assert notes(game.say("open the door, then E2"))["ends"]["square"] == "K4"


@pytest.mark.parametrize(
    "name",
    [
        *("North", "E3", "Mr. T", "xX_Sn1per_Xx", "A, B", "if", "Attack Dog", "*star*", "42"),
        *("Slime 1", "Барсук Ёжиков", '"Q"', "...", "me", "C++", "the nearest enemy"),
    ],
)
@pytest.mark.parametrize("language", ["en", "ru"])
def test_any_name_can_be_aimed_at_and_spoils_no_other_order(name, language):
    game = town()
    game.roster["rolf"] = name
    assert game.say(f"heal @{name}").refusal is None
    plan = game.plan
    assert plan.branches[0].deed.target.unit == "rolf"
    game.say("cancel")
    game.orders = [plan.order("ada")]
    spelt, game.orders = game.reading(language), []
    game.say(spelt)
    assert game.plan == plan
    game.say("north 1, then E3; if I can, attack the nearest enemy")
    assert game.reading() == "Move 1 north, 3 east. If possible: Attack the nearest enemy"


@pytest.mark.parametrize("text", ["heal barsuk", "heal Барсука", "лечение барсуку", "heal барс"])
def test_a_name_may_be_declined_shortened_or_in_the_other_alphabet(text):
    game = town()
    game.roster["rolf"] = "Барсук"
    game.say(text)
    assert game.reading() == "Heal on Барсук"


@pytest.mark.parametrize("square", ["AT1", "AN2", "BE1", "BY2", "DO1", "GO2", "A1", "I2", "X2"])
def test_a_column_that_is_also_a_word_is_a_square(square):
    far_bang = action("bang", "cast", "square", range=200)
    game = Skirmish(
        ["." * 200] * 2, [player("ada", "C1"), monster("wolf", 1, "D1")], [far_bang], 200
    )
    for text in (
        f"Bang on {square}, then to {square}",
        f"bang {square.lower()}, go {square.lower()}",
    ):
        game.say(text)
        assert game.reading() == f"Bang on {square}, then move to {square}"


@pytest.mark.parametrize("name", ["Zap", "Fire", "Drop", "Charge"])
def test_a_power_may_be_called_by_a_verb(name):
    game = crypt()
    game.actions = [*game.actions, Action("own", [name], "attack", "unit", range=9)]
    game.post(f"{name} the goblin")
    assert game.plan.branches[0].deed.action == "own"


@pytest.mark.parametrize(("name", "text"), [("One", "bang on E3"), ("Bange", "bang E3")])
def test_no_name_takes_a_squares_letter(name, text):
    game = town()
    game.roster["rolf"] = name
    game.say(text)
    assert game.reading() == "Bang on E3"


def test_a_monster_may_be_called_by_an_article():
    game = town()
    game.field.units["slime2"].name = "a"
    game.say("F3, attack a")
    assert game.plan.branches[0].deed.target.unit == "slime2"
    game.say("F3, attack a slime")
    assert game.reading() == "Move to F3, then Attack the nearest Slime"


def test_a_letter_in_a_monsters_own_name_outranks_its_number():
    game = town()
    game.field.units["slime1"].name, game.field.units["slime2"].name = "Slime B", "Slime A"
    game.say("F3, hit slime a")
    assert game.plan.branches[0].deed.target.unit == "slime2"


def test_of_two_alike_the_only_one_in_reach_is_meant():
    game = town()
    game.field.add(monster("slime", 6, "C2"))
    game.say("attack the slime")
    assert game.reading() == "Attack Slime 6"


def test_a_friend_who_may_yet_come_near_is_a_warning_and_no_refusal():
    game = town()
    game.field.add(player("cy", "E3"))
    game.roster["cy"] = "Cy"
    heard = game.say("herb on Cy")
    assert heard.refusal is None
    assert notes(heard)["will_fail"]["why"][0] == "not_adjacent"


@pytest.mark.parametrize(
    ("calendar", "last"),
    [([4, 5, 6, 0, 1], 4), ([4, 6, 1, 3], 2), ([0, 1, 2], 1), ([6, 6, 0, 0, 1], 4)],
)
def test_til_monday_is_the_last_round_to_close_by_then(calendar, last):
    assert notes(town().say("defend til Monday", calendar=calendar))["lasts"] == {"round": last}
