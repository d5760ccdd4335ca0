"""In a thread, most of what is said is no order."""

import pytest

from tests.tactics.orders.skirmish import town

CHAT = """
I think Rolf should go north | nice hit! | Rolf, go to F3 | go to F3, Rolf | +1 | lol | same
Rolf go to F3 and attack slime 2 | someone should attack slime 2 | we need to hold the door
should I attack slime 2? | F3, attack slime 2? | Attack is way too weak in this game | same here
Fireball is great against slimes | F3 looks dangerous | G3, that's where they bunch up | wait
good move | Go team! | Kill them all! | Defend the villagers! | wait, what? | 2 down, 3 to go
one down! | two left | right, so who is taking the door | up to you | hit me up on discord
I moved to F3 last round | I was going to attack slime 2 but changed my mind | I see | run!
nice attack on slime 2 | the slimes will attack Rolf next | Let's all go east 3 | don't go to F3
maybe fireball G3 + next turn | heal me please | can someone heal Rolf? | hold on, reading
going to bed, will post tomorrow | I'll post my move later | use the map, it helps | close one!
pass the popcorn | skip me if I'm late | I have 2 herbs left | I'm on B2 | R2 was brutal
My AGI is 24 so I can move 5 | stay safe | hold the line! | fix the map please | come on dice
If we lose the door we're done | If Rolf goes to F3 he can attack slime 2 | step 2 is spells
You could move to F3 and attack slime 2 | Herb costs 8 gold | Slime 2 has 3 hp left | *cheers*
"Attack slime 2" is what I would write | can I reach F3? | Slime 2 is at 3. Scratch that, at 4
move over to the other thread for that | go back to page 2 | a step toward victory
F3 or E3, not sure yet | hold up | Bang for your buck | Pass me a herb someone | get rekt slime 2
Рольф идёт на F3 | Rolf: F3, attack slime 2 | Move 5 is so slow | Fireball only hits five squares
Bang on G3 kills both slimes | Moving to F3 puts you next to both | Herb heals 20 | o7 | w8
Suggestion: go to F3 | Option 1: go to F3 | Heal on Rolf next round | I cannot attack slime 2
Use your herb Rolf | Open the door, Rolf | Go to F3, guys | Standing on B2 | Band slime 2
Слизни идут на F3 | На C4 болото | На F3 не ходите | Идти на F3 глупо | Взрыв мощный
До двери 3 вниз и 1 вправо | Взрыв на G3 убьёт обоих | Вместо этого можно защищаться
хороший удар! | Рольф, иди на F3 | надо бить слизня 2 | давайте все на север | иду спать
кто держит дверь? | атака слишком слабая | в 3 раунде было жарко | с 2 хп далеко не уйдёшь
"""


@pytest.mark.parametrize("text", CHAT.strip().replace("\n", " | ").split(" | "))
def test_chat_is_neither_an_order_nor_refused(text):
    game = town()
    game.post("E1, defend")
    assert not game.post(text)


@pytest.mark.parametrize(
    ("text", "bold"),
    [
        ("good plan, Rolf should heal Ada", "heal Ada"),
        ("whatever you do, don't go to F3", "go to F3"),
        ("should I go to F3?", "go to F3"),
        ("that was a nice hit", "nice hit"),
        ("Go team!", "Go team!"),
        ("F3 is the best square", "F3"),
        ("Round 3 was rough", "Round 3"),
    ],
)
def test_bold_that_is_advice_or_emphasis_is_talk(text, bold):
    assert not town().post(text, bold=bold)


@pytest.mark.parametrize(
    ("text", "bold", "meaning"),
    [
        (
            "I run to F3 in my mind. But really: E1, defend",
            "E1, defend",
            "Move 1 east, then Defend",
        ),
        ("Rolf has the door so I'll defend", "defend", "Defend"),
        ("Great work. To F3", "Great", "Move to F3"),
        ("Move: E1\nAction: defend", "Move:\nAction:", "Move 1 east, then Defend"),
        ("Defend until round 4. Bye!", "Defend", "Defend. Every round until round 4"),
        ("Defend, if you dare", "Defend", "Defend"),
        ("wait", "wait", "Stay put"),
        ("Defend!", "Defend!", "Defend"),
        ("I go to E3 and defend", "E3", "Move to E3, then Defend"),
        ("Tempting to go to F3, but defend", "defend", "Defend"),
        ("I cast Heal on Rolf.", "Heal", "Heal on Rolf"),
        ("Casting Heal on Rolf", "Heal\nRolf", "Heal on Rolf"),
        ("Move to F3 and attack slime 2", "Move to F3", "Move to F3, then Attack Slime 2"),
        ("If I'm under 10 HP, Herb.", "Herb", "If my HP is under 10: Herb on myself"),
    ],
)
def test_bold_marks_the_order_unless_it_holds_none(text, bold, meaning):
    game = town()
    assert game.post(text, bold=bold).refusal is None
    assert game.reading() == meaning


@pytest.mark.parametrize("bold", ["yeet slime 2 over yonder", "Meditate", "We go to F3"])
def test_a_bold_line_is_never_passed_over(bold):
    assert town().post(f"Ada sighs.\n{bold}", bold=bold).refusal.reason == "unclear_bold"


def test_an_order_in_bold_is_found_in_a_story_of_any_length():
    game = town()
    game.post("Ada thinks. " * 2000 + "Defend", bold="Defend")
    assert game.reading() == "Defend"


def test_the_fallen_may_chat_and_may_not_order():
    game = town()
    game.field.units["ada"].hp = 0
    assert not game.post("go to F3")
    assert game.say("go to F3").refusal.reason == "dead"
    assert game.post("go to F3", bold="go to F3").refusal.reason == "dead"
