import pytest

from moderator.engine.dice import Dice
from moderator.engine.rigged import RiggedDice, Rigging
from moderator.engine.ruleset import BadSetting


def dice(turn=1):
    return Dice(b"key", "main", turn)


def rigged(**rigging):
    return RiggedDice(b"key", "main", 1, Rigging(**rigging))


def test_one_roll_leaves_the_others_alone():
    busy = dice()
    busy.roll(10**6, "dodge", "Bob")
    assert busy.roll(10**6, "dodge", "Ann") == dice().roll(10**6, "dodge", "Ann")


def test_repeats_and_other_turns_fall_anew():
    same = dice()
    assert len({same.roll(10**6, "x"), same.roll(10**6, "x"), dice(2).roll(10**6, "x")}) == 3


def test_a_twin_and_a_rewind_have_the_same_luck():
    real = dice()
    first = real.roll(10**6, "x")
    assert real.twin().roll(10**6, "x") == first
    assert len(real.rolls) == 1
    real.rewind()
    assert (real.roll(10**6, "x"), len(real.rolls)) == (first, 1)


def test_a_chance_comes_up_about_as_often_as_it_says():
    fair = dice()
    assert 430 < sum(fair.chance(12.5, "x") for _ in range(4000)) < 570  # 500, give or take 21


def test_rigging_leaves_certainties_alone():
    assert [rigged(chance="fail").chance(percent, "x") for percent in (99.9, 100)] == [False, True]
    assert [rigged(chance="succeed").chance(percent, "x") for percent in (0, 0.1)] == [False, True]


def test_the_closest_rigging_counts_and_its_last_fall_repeats():
    falls = {("x", "", ""): [True], ("x", "Ann", ""): [25, 26]}
    loaded = rigged(chance="fail", falls=falls)
    assert [loaded.chance(25, "x", "Ann", "Bob") for _ in range(3)] == [True, False, False]
    assert (loaded.chance(25, "x", "Bob"), loaded.chance(25, "y")) == (True, False)


def test_faces_go_to_dice_and_not_to_lots():
    loaded = rigged(faces=[3, 4])
    assert loaded.pick("abcdef", "lot") == dice().pick("abcdef", "lot")
    assert [loaded.roll(6, "x"), loaded.twin().roll(6, "x"), loaded.roll(6, "x")] == [3, 3, 4]


def test_a_fall_that_cannot_be_is_a_mistake():
    with pytest.raises(BadSetting, match="faces 1 to 4"):
        rigged(faces=[5]).roll(4, "x")
    with pytest.raises(BadSetting, match="among a, b"):
        rigged(falls={("x", "", ""): ["c"]}).pick("ab", "x")
