"""The shared machinery, with a vocabulary that is no game's."""

import pytest

from moderator.engine.datafiles import validate
from moderator.engine.effects import Effect, Trait
from moderator.engine.kit import Kit
from moderator.engine.ruleset import BadSetting
from moderator.engine.vocabulary import NUMBER, Lexicon, Vocabulary, unmet

VOCABULARY = Vocabulary({"stat": ["speed"], "moment": ["noon"], "colour": ["red", "blue"]})


@VOCABULARY.condition("colour", "...")
def painted(scope, *colours):
    return scope["colour"] in colours


@VOCABULARY.condition(NUMBER)
def older_than(scope, years):
    return scope["age"] > years


@VOCABULARY.selector
def target(scope):
    return [scope]


@VOCABULARY.effect("ring")
class Ring(Effect):
    times: int


def trait(**table):
    return validate(Trait, {"key": "x"} | table, "toy.toml", context=Lexicon(VOCABULARY, {}))


def test_conditions_take_arguments_and_negation():
    when = trait(when=["painted red blue", "not older_than 9"]).when
    assert unmet(when, {"colour": "blue", "age": 9}) is None
    assert unmet(when, {"colour": "blue", "age": 10}).text == "not older_than 9"


def test_modifiers_set_then_add_then_multiply():
    changes = [{"times": 2}, {"add": 1}, {"set": 5}]
    kit = Kit(trait(modifiers=[{"stat": "speed"} | change]) for change in changes)
    speed = 100
    for _, modifier, _ in kit.modifiers["speed"]:
        speed = modifier.changed(speed)
    assert speed == 12


def test_a_floor_stops_a_fall_and_never_raises():
    [modifier] = trait(modifiers=[{"stat": "speed", "add": -2, "floor": 1}]).modifiers
    assert [modifier.changed(speed) for speed in (0, 2, 5)] == [0, 1, 3]


def test_a_trigger_holds_the_games_own_effects_and_its_traits_conditions():
    trigger = {"on": "noon", "when": "older_than 1", "effects": [{"do": "ring", "times": 12}]}
    [(_, held, when)] = Kit([trait(when="painted red", triggers=[trigger])]).triggers["noon"]
    assert [condition.name for condition in when] == ["painted", "older_than"]
    assert (type(held.effects[0]), held.effects[0].times) == (Ring, 12)


def test_every_mistake_is_reported_with_its_file_and_key():
    with pytest.raises(BadSetting) as error:
        trait(when="painted rde", triggers=[{"on": "noon", "effects": [{"do": "ring", "time": 1}]}])
    assert str(error.value).splitlines() == [
        "toy.toml: when[1]: there is no colour 'rde'; did you mean 'red'?",
        "toy.toml: triggers[1].effects[1].time: unknown key; did you mean 'times'?",
    ]
